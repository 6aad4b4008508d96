import type { Paragraph, Span } from "../model/blocks.ts";
import type { Role, Tag } from "../model/frames.ts";
import type { Align } from "../model/style.ts";
import { DEFAULT_LINE_SPACING } from "../model/theme.ts";
import { type Line, typeset, type TypesetText } from "../text/typeset.ts";
import type { Canvas } from "./canvas.ts";
import { fitPicture, pictureSize } from "./figure.ts";
import { numberNotes } from "./footnotes.ts";
import { EPSILON, type Piece, type Split } from "./piece.ts";
import { alignOffset, type Scope, type Space } from "./scope.ts";
import { type Extra, paintRuns } from "./spans.ts";

/** The fewest lines left at the foot of a page, or carried to the head of the next. */
const LEAST_LINES = 2;
/** How far below the middle of its line a baseline lies, in ems. */
const BASELINE_DROP = 0.345;

const TOO_NARROW = {
  code: "overlap",
  message: "A letter is wider than the room for it, and runs over. Use a smaller size, or give it more width.",
};

export function baselineIn(lineHeight: number, size: number): number {
  return lineHeight / 2 + BASELINE_DROP * size;
}

/** The paragraph's text, with its pictures at the size they ask for. */
export function textOf(paragraph: Paragraph, scope: Scope): TypesetText {
  let text = scope.texts.get(paragraph);
  if (text) return text;
  const spans = paragraph.spans.map((span) => span.picture ? { ...span, box: pictureSize(span.picture, 120) } : span);
  scope.texts.set(paragraph, text = counted(typeset(spans, paragraph), scope));
  return text;
}

function counted(text: TypesetText, scope: Scope): TypesetText {
  scope.countRuns(Math.max(0, text.items.length - 1));
  return text;
}

interface SetParagraph {
  spans: Span[];
  text: TypesetText;
  lines: Line[];
  /** Each line's top, and then the paragraph's height. */
  tops: number[];
  baselines: number[];
  width: number;
  indent: number;
  align?: Align;
  tag: Tag;
  anchors: string[];
  /** By span, for those that are more than text. */
  extras: (Extra | undefined)[];
}

export function measureParagraph(paragraph: Paragraph, space: Space): Piece {
  const { scope, width } = space;
  const extras: Extra[] = [];
  let { spans } = paragraph, text: TypesetText;
  if (spans.some((span) => span.picture || span.note)) {
    spans = numberNotes(spans, extras, space).map((span, i) => {
      if (!span.picture) return span;
      const box = fitPicture(span.picture, { ...space, pageHeight: Math.max(1, space.pageHeight - span.style.size) });
      extras[i] = { pictureSize: box };
      return { ...span, box };
    });
    text = counted(typeset(spans, paragraph), scope);
  } else text = scope.texts.get(paragraph) ?? counted(typeset(spans, paragraph), scope);
  scope.addMissing(text.missing);
  tagLinks(spans, extras, scope);

  const indent = Math.min(paragraph.indent ?? 0, width / 2);
  const lines = text.lines(width + EPSILON, width - indent + EPSILON);
  scope.countRuns(lines.length);
  if (lines.some((line) => line.width > width - Math.min(0, indent) + 1)) scope.warnings.push(TOO_NARROW);
  const tops = [0], baselines: number[] = [];
  for (const { size, ascent, descent, boxHeight } of lines) {
    const advance = size * (paragraph.lineSpacing ?? DEFAULT_LINE_SPACING), baseline = baselineIn(advance, size);
    const above = Math.max(baseline, ascent, boxHeight), top = tops.at(-1)!;
    baselines.push(top + above);
    tops.push(top + above + Math.max(advance - baseline, descent));
  }

  const heading = paragraph.level ? scope.headings.get(paragraph) : undefined;
  const anchors = heading ? [heading, ...paragraph.anchors ?? []] : paragraph.anchors ?? [];
  const role = paragraph.level ? `H${paragraph.level}` as Role : paragraph.code ? "Code" : "P";
  const tag = { role, language: tagLanguages(spans, extras) };
  const align = paragraph.align ?? space.align;
  const set = { spans, text, lines, tops, baselines, width, indent, align, tag, anchors, extras };
  return new Lines(set, 0, lines.length);
}

/** Neighbouring spans with one target are one link. */
function tagLinks(spans: Span[], extras: Extra[], scope: Scope): void {
  spans.forEach(({ style: { link: target }, text, picture, note }, i) => {
    if (target === undefined || picture || note) return;
    if (target.startsWith("#")) scope.targets.add(target.slice(1));
    const previous = extras[i - 1]?.link;
    const link = previous?.target === target ? previous : { target, description: "", tag: { role: "Link" as const } };
    link.description += text;
    extras[i] = { link };
  });
}

/** Returns the language of the longest span, and tags those that are in another. */
function tagLanguages(spans: Span[], extras: Extra[]): string | undefined {
  const main = spans.reduce((longest, span) => span.text.length > longest.text.length ? span : longest).style.language;
  spans.forEach(({ style: { language } }, i) => {
    if (language && language !== main) extras[i] = { ...extras[i], foreign: { role: "Span", language } };
  });
  return main;
}

class Lines implements Piece {
  readonly height: number;
  readonly baseline: number;

  constructor(private readonly set: SetParagraph, private readonly from: number, private readonly to: number) {
    this.height = set.tops[to] - set.tops[from];
    this.baseline = set.baselines[from] - set.tops[from];
  }

  split(room: number, force: boolean): Split | undefined {
    const { set, from, to } = this;
    let fitting = from;
    while (fitting < to && set.tops[fitting + 1] - set.tops[from] <= room + EPSILON) fitting++;
    let cut = Math.min(fitting, to - LEAST_LINES);
    if (cut < from + LEAST_LINES || (set.tag.role[0] === "H" && !force)) {
      if (!force) return undefined;
      cut = Math.max(fitting, from + 1);
    }
    return { head: new Lines(set, from, cut), tail: cut < to ? new Lines(set, cut, to) : undefined };
  }

  paint(canvas: Canvas, x: number, y: number): void {
    const { set, from, to } = this;
    canvas.begin(set.tag);
    if (from === 0) { for (const name of set.anchors) canvas.anchor(name, x, y); }
    if (!canvas.options.probing || set.extras.length > 0) {
      for (let i = from; i < to; i++) {
        const line = set.lines[i], indent = i === 0 ? set.indent : 0, room = set.width - indent;
        const left = line.direction === "rtl" ? x : x + indent;
        const justified = set.align === "justify" && !line.last;
        const runs = set.text.runs(line, justified ? room : undefined);
        const width = justified ? runs.reduce((end, run) => Math.max(end, run.x + run.width), 0) : line.width;
        const align = set.align && set.align !== "justify" ? set.align : line.direction === "rtl" ? "right" : "left";
        paintRuns(canvas, runs, set, left + alignOffset(align, room - width), y + set.baselines[i] - set.tops[from]);
      }
    }
    canvas.end();
  }
}
