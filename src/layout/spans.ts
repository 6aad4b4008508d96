import type { Span } from "../model/blocks.ts";
import type { Tag } from "../model/frames.ts";
import type { GlyphRun } from "../model/glyphs.ts";
import type { TextStyle } from "../model/style.ts";
import type { PlacedRun } from "../text/typeset.ts";
import type { Canvas } from "./canvas.ts";
import { paintPicture, type PictureSize } from "./figure.ts";
import type { Piece } from "./piece.ts";

/** What a span holds beside its text. */
export interface Extra {
  link?: { target: string; description: string; tag: Tag };
  /** Only a note's first mark has its body. */
  note?: { body?: Piece; tag: Tag };
  pictureSize?: PictureSize;
  /** For text in another language than its paragraph. */
  foreign?: Tag;
}

/** In ems from the baseline: a highlight's reach up and down, and where the two kinds of line run. */
const REACH_UP = 0.92, REACH_DOWN = 0.26, UNDERLINE = 0.11, STRIKE = -0.3, LINE_WIDTH = 0.055;

/** Paints one line of a paragraph from its left edge. */
export function paintRuns(
  canvas: Canvas,
  runs: readonly PlacedRun[],
  { spans, extras }: { spans: Span[]; extras: (Extra | undefined)[] },
  left: number,
  baseline: number,
): void {
  for (const { x: offset, width, span, run } of runs) {
    const { style, picture } = spans[span], extra = extras[span], x = left + offset;
    if (!run) {
      const size = extra!.pictureSize!;
      paintPicture(canvas, { link: style.link, ...picture! }, size, x, baseline - size.height);
      continue;
    }
    const y = baseline - (style.rise ?? 0), { link, note, foreign } = extra ?? {};
    if (note) canvas.begin(note.tag);
    if (link) canvas.begin(link.tag);
    if (foreign) canvas.begin(foreign);
    paintRun(canvas, run, style, x, y);
    if (foreign) canvas.end();
    if (link) {
      const area = { x, y: y - REACH_UP * style.size, width, height: (REACH_UP + REACH_DOWN) * style.size };
      canvas.link(area, link.target, link.description);
      canvas.end();
    }
    if (note) {
      if (note.body) canvas.note(note.body);
      canvas.end();
    }
  }
}

/** Paints a run with its style's highlight and lines. */
export function paintRun(canvas: Canvas, run: GlyphRun, style: TextStyle, x: number, y: number): void {
  const { size, color, background } = style, { width } = run;
  if (background !== undefined) canvas.rect(x, y - REACH_UP * size, width, (REACH_UP + REACH_DOWN) * size, background);
  canvas.add({ kind: "text", x, y, run, color });
  if (style.underline) canvas.rect(x, y + UNDERLINE * size, width, LINE_WIDTH * size, color);
  if (style.strike) canvas.rect(x, y + STRIKE * size, width, LINE_WIDTH * size, color);
}
