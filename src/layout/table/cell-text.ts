// Paints a cell of simple text, which has no fragments.
import { stretchStyle } from "../../boxes/table-plain-rows.ts";
import type { Canvas } from "../../model/canvas.ts";
import { textStyleOf } from "../../style/font.ts";
import { simpleRun, stretchWidth } from "../../text/simple.ts";
import { lineRun } from "../inline/simple-lines.ts";
import { alignmentOffset, lineAlignment } from "../inline/text-align.ts";
import type { PlacedCell } from "./across.ts";
import type { Rows } from "./rows.ts";

/** The top left of its content box is at (left, top). */
export function paintCellText(
  canvas: Canvas,
  rows: Rows,
  row: number,
  placed: PlacedCell,
  left: number,
  top: number,
): void {
  const { contents } = rows, { cell, edges, font, line } = placed, { style } = cell, { color } = style;
  const width = contents.lineWidth(row, cell);
  if (!(width > 0)) return;
  const room = placed.width - edges.left - edges.right, align = lineAlignment(style, false, true);
  const text = contents.lineOf(row, cell),
    lines = rows.linesOf(row, placed),
    stretches = contents.stretchesOf(row, cell);
  let x = left + alignmentOffset(align, false, room - width), y = top + line.baseline, start = 0;

  if (lines) {
    for (let at = 0; at < lines.length; at += 2, y += line.height) {
      const run = lineRun(text, start, lines[at], font, lines[at + 1]);
      if (run) canvas.add({ kind: "text", x: left + alignmentOffset(align, false, room - run.width), y, run, color });
      start = lines[at];
    }
  } else if (stretches) {
    for (const { end, emphasis } of stretches) {
      const own = stretchStyle(style, emphasis), ownFont = textStyleOf(own);
      const run = simpleRun(text.slice(start, end), ownFont, stretchWidth(text, start, end, ownFont));
      canvas.add({ kind: "text", x, y, run, color: own.color });
      x += run.width;
      start = end;
    }
  } else canvas.add({ kind: "text", x, y, run: simpleRun(text, font, width), color });
}
