// SVG's text: pieces of one style, each placed by coordinates or after the one before.
import { fontOf, textStyleOf } from "../style/font.ts";
import { type Bounds, NOTHING, union } from "../model/bounds.ts";
import type { Frame, TextFrame } from "../model/frames.ts";
import type { GlyphRun } from "../model/glyphs.ts";
import { frameBounds } from "../model/ink.ts";
import { scaling } from "../model/matrix.ts";
import { TRANSPARENT } from "../model/style.ts";
import { shadowOf } from "../paint/blur.ts";
import { decorationFrames } from "../paint/text.ts";
import { type Length, PX, resolve } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { shapeLine } from "../text/typeset.ts";
import { paintOf, penOf } from "./paints.ts";
import { alongPath } from "./text-path.ts";
import type { SvgNode } from "./tree.ts";
import { type Drawn, linkOver, measure, type View } from "./view.ts";

const POSITIONS = ["x", "y", "dx", "dy", "rotate"] as const;
type GlyphPosition = Partial<Record<typeof POSITIONS[number], number>>;

/** Text of one element, with a position for its first character only. */
interface TextChunk extends GlyphPosition {
  text: string;
  owner: SvgNode;
  path: SvgNode | undefined;
  link: SvgNode | undefined;
  /** How far its ancestors raise it. */
  rise: number;
}

/** A run at its place. Like all of the page's text it is in points, so a user unit is `PX` long here. */
export interface SetRun {
  x: number;
  y: number;
  run: GlyphRun;
  rotate?: number;
  /** How much wider than usual its glyphs are drawn. */
  stretch?: number;
  owner: SvgNode;
  link: SvgNode | undefined;
}

const ANCHORS = { start: 0, middle: 0.5, end: 1 };
/** In ems. */
const SHIFTS: Record<string, number> = { super: 0.57, sub: -0.57 };
const HANGING = 0.8;

export function drawText(node: SvgNode, view: View): Drawn {
  const runs = setRuns(node, view), frames: Frame[] = [];
  const inPoints = runs.map(({ x, y, run, rotate }): TextFrame => ({ kind: "text", x, y, run, rotate, color: 0 }));
  const box = (): Bounds =>
    inPoints.map(frameBounds).reduce(union, NOTHING).map((side) => side / PX) as unknown as Bounds;
  runs.forEach(({ owner, link, x, stretch }, i) => {
    if (owner.style.visibility !== "visible" || owner.style.fontSize === 0) return;
    const own = view.lettersOnly ? [inPoints[i]] : painted(inPoints[i], owner, view, box);
    if (stretch) frames.push({ kind: "group", transform: [stretch, 0, 0, 1, x * (1 - stretch), 0], frames: own });
    else frames.push(...own);
    if (link) frames.push(...linkOver(frameBounds(inPoints[i]), link));
  });
  return { frames: frames.length > 0 ? [{ kind: "group", transform: scaling(1 / PX, 1 / PX), frames }] : [], box };
}

function painted(frame: TextFrame, owner: SvgNode, view: View, box: () => Bounds): Frame[] {
  const { style } = owner, fill = paintOf(owner, "fill", view, box), pen = penOf(owner, view, box, PX);
  if (fill === undefined && !pen) return [];
  const scaled = (paint: TextFrame["color"]): TextFrame["color"] =>
    typeof paint === "number"
      ? paint
      : { ...paint, matrix: paint.matrix.map((value) => value * PX) as unknown as typeof paint.matrix };
  const text = { ...frame, color: scaled(fill ?? TRANSPARENT) },
    stroke = pen && { ...pen, width: pen.width * PX, color: scaled(pen.color) };
  const frames = (style.textShadow ?? []).toReversed().flatMap(({ x, y, blur, color }) =>
    shadowOf([frame], x, y, blur / 2, color)
  );
  // A halo is a shape, and no second copy of the text.
  if (stroke && style.svg.strokeFirst && typeof stroke.color === "number") {
    frames.push(...shadowOf([{ ...frame, stroke: { ...stroke, color: 0 } }], 0, 0, 0, stroke.color), text);
  } else frames.push({ ...text, stroke });
  for (const decoration of frame.rotate ? [] : style.textDecorations ?? []) {
    frames.push(
      ...decorationFrames({ ...decoration, color: typeof fill === "number" ? fill : decoration.color }, style, frame),
    );
  }
  return frames;
}

function setRuns(node: SvgNode, view: View): SetRun[] {
  const pieces = piecesOf(node, view), runs: SetRun[] = [];
  let x = 0, y = 0;
  for (let from = 0, to = 1; from < pieces.length; from = to++) {
    // A chunk, which is anchored as a whole, runs up to the next absolute position.
    const first = pieces[from], { path, owner: { style } } = first, rtl = style.direction === "rtl";
    while (to < pieces.length && pieces[to].path === path && (path || (pieces[to].x ?? pieces[to].y) === undefined)) {
      to++;
    }
    const start = x = path ? 0 : first.x ?? x, chunk: SetRun[] = [];
    y = path ? 0 : first.y ?? y;
    const ordered = rtl ? pieces.slice(from, to).reverse() : pieces.slice(from, to);
    let span = { x, run: 0 };
    for (const [index, piece] of ordered.entries()) {
      const { owner, link, text, rotate } = piece, font = textStyleOf(owner.style), line = shapeLine(text, font);
      x += piece.dx ?? 0, y += piece.dy ?? 0;
      if (owner !== ordered[index - 1]?.owner) span = { x, run: chunk.length };
      const baseline = y - piece.rise + baselineDrop(owner.style);
      for (const { x: offset, run } of line.runs) {
        if (run) chunk.push({ x: x + offset, y: baseline, run, owner, link, rotate: rotate && -rotate });
      }
      x += text.endsWith(" ")
        ? shapeLine(text.replace(/ +$/, (spaces) => "\u00a0".repeat(spaces.length)), font).width
        : line.width;
      if (owner.tag === "tspan" && owner !== ordered[index + 1]?.owner) {
        x += fitLength(chunk.slice(span.run), owner, span.x, x, view);
      }
    }
    if (from === 0 && to === pieces.length) x += fitLength(chunk, path ?? node, start, x, view);
    const share = ANCHORS[style.svg.textAnchor], shift = (x - start) * (rtl ? 1 - share : share);
    for (const run of chunk) run.x -= shift;
    if (!path && node.style.writingMode !== "horizontal-tb") turnDown(chunk, start, first.y ?? y);
    for (const run of path ? alongPath(chunk, path, view) : chunk) runs.push(run);
  }
  return runs;
}

/** Turns a line a quarter clockwise about its start. */
function turnDown(runs: SetRun[], x: number, y: number): void {
  for (const run of runs) [run.x, run.y, run.rotate] = [x - (run.y - y), y + (run.x - x), (run.rotate ?? 0) - 90];
}

/** Brings the runs between `start` and `end` to an element's `textLength`. Returns how much longer they now are. */
function fitLength(runs: SetRun[], owner: SvgNode, start: number, end: number, view: View): number {
  const wanted = (measure(owner, "textLength", view) ?? 0) * PX, extra = wanted - (end - start);
  if (!(wanted > 0 && end > start)) return 0;
  if (owner.attributes.lengthAdjust === "spacingAndGlyphs" && owner.tag !== "textPath") {
    const stretch = wanted / (end - start);
    for (const set of runs) [set.x, set.stretch] = [start + (set.x - start) * stretch, (set.stretch ?? 1) * stretch];
    return extra;
  }
  const counts = runs.map(({ run }) => run.clusters?.length ?? run.text.length);
  const gap = extra / Math.max(1, counts.reduce((sum, count) => sum + count, 0) - 1);
  let before = 0;
  runs.forEach((set, i) => {
    set.x += before * gap;
    set.run = { ...set.run, letterSpacing: set.run.letterSpacing + gap, width: set.run.width + counts[i] * gap };
    before += counts[i];
  });
  return extra;
}

function baselineDrop(style: Style): number {
  const { dominantBaseline } = style.svg, isTurned = style.writingMode !== "horizontal-tb";
  const kind = dominantBaseline === "auto" && isTurned ? "central" : dominantBaseline;
  // Not rounded to pixels as a line's are, since a view box may enlarge a size of 2 or 3.
  const font = fontOf(style).face.proportions();
  const [ascent, descent, xHeight] = [font.ascent, font.descent, font.xHeight].map((ems) => ems * style.fontSize);
  if (kind === "middle") return xHeight / 2;
  if (kind === "central") return (ascent - descent) / 2;
  if (kind === "hanging" || kind === "mathematical") return ascent * (kind === "hanging" ? HANGING : 0.5);
  if (kind.endsWith("before-edge")) return ascent;
  return kind.endsWith("after-edge") || kind === "ideographic" ? -descent : 0;
}

function piecesOf(root: SvgNode, view: View): TextChunk[] {
  const pieces: TextChunk[] = [], positions: GlyphPosition[] = [];
  let count = 0, afterSpace = true;
  const visit = (
    owner: SvgNode,
    outerPath: SvgNode | undefined,
    outerRise: number,
    em: number,
    outerLink?: SvgNode,
  ): void => {
    const { attributes, style } = owner,
      path = owner.tag === "textPath" ? owner : outerPath,
      shift = style.cascaded?.values.get("baseline-shift") as Length | "sub" | "super" | null | undefined;
    const rise = outerRise +
      (typeof shift === "string" ? SHIFTS[shift] * style.fontSize : resolve(shift ?? 0, em / PX) * PX);
    const keeps = style.whiteSpaceCollapse !== "collapse" || attributes["xml:space"] === "preserve";
    const start = count, link = owner.tag === "a" ? owner : outerLink;
    for (const child of owner.children) {
      if (child.text === undefined) {
        visit(child, path, rise, style.fontSize, link);
        continue;
      }
      let text = cased(child.text.replace(keeps ? /[\t\n]/g : /[ \t\n]+/g, " "), style);
      if (afterSpace && !keeps) text = text.replace(/^ /, "");
      if (!text) continue;
      afterSpace = text.endsWith(" ");
      count += [...text].length;
      pieces.push({ text, owner, path, link, rise });
    }
    for (const name of POSITIONS) {
      const values = attributes[name]?.trim().split(/[\s,]+/) ?? [], unit = name === "rotate" ? 1 : PX;
      // The last angle holds for all the characters after it. A child's own positions come first.
      const length = name === "rotate" && values.length > 0 ? count - start : Math.min(values.length, count - start);
      for (let i = 0; i < length; i++) {
        const value = measure(owner, name, view, values[i] ?? values.at(-1));
        if (value !== undefined) (positions[start + i] ??= {})[name] ??= value * unit;
      }
    }
  };
  visit(root, undefined, 0, root.style.fontSize);
  const last = pieces.at(-1);
  if (last) last.text = last.text.replace(/ $/, "");
  return splitAt(pieces, positions);
}

function splitAt(pieces: TextChunk[], positions: GlyphPosition[]): TextChunk[] {
  const split: TextChunk[] = [];
  let index = 0;
  for (const piece of pieces) {
    [...piece.text].forEach((character, i) => {
      const position = positions[index++];
      if (i === 0 || position) split.push({ ...piece, ...position, text: character });
      else split.at(-1)!.text += character;
    });
  }
  return split;
}

function cased(text: string, { textTransform }: Style): string {
  if (textTransform === "capitalize") return text.replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
}
