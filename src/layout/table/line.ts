import type { CellStyle } from "../../model/blocks.ts";
import { DEFAULT_LINE_SPACING } from "../../model/theme.ts";
import { type ShapedLine, simpleRun } from "../../text/typeset.ts";
import type { Canvas } from "../canvas.ts";
import { baselineIn } from "../paragraph.ts";
import type { Piece, Split } from "../piece.ts";
import { paintRun } from "../spans.ts";

/** One line in one style, with no need of a paragraph. Most cells are this. A string needs no shaping. */
export class CellLine implements Piece {
  readonly height: number;
  private readonly above: number;

  constructor(
    private readonly text: string | ShapedLine,
    private readonly style: CellStyle,
    private readonly width: number,
    private readonly offset: number,
  ) {
    const { size } = style.text, advance = size * (style.lineSpacing ?? DEFAULT_LINE_SPACING);
    const baseline = baselineIn(advance, size);
    this.above = typeof text === "string" ? baseline : Math.max(baseline, text.ascent);
    this.height = typeof text === "string" ? advance : this.above + Math.max(advance - baseline, text.descent);
  }

  split(_room: number, force: boolean): Split | undefined {
    return force ? { head: this } : undefined;
  }

  paint(canvas: Canvas, x: number, y: number): void {
    const { text, style: { text: style } } = this, left = x + this.offset, baseline = y + this.above;
    if (text === "" || canvas.options.probing) return;
    if (typeof text === "string") paintRun(canvas, simpleRun(text, style, this.width), style, left, baseline);
    else for (const placed of text.runs) paintRun(canvas, placed.run!, style, left + placed.x, baseline);
  }
}
