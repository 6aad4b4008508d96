import type { Color } from "../model/style.ts";
import type { PlacedRun } from "../text/typeset.ts";
import type { Canvas } from "../model/canvas.ts";

/** Paints one shaped line of plain text from its left edge. */
export function paintLabel(
  canvas: Canvas,
  label: { runs: PlacedRun[] },
  x: number,
  baseline: number,
  color: Color,
): void {
  for (const { x: offset, run } of label.runs) {
    if (run) canvas.add({ kind: "text", x: x + offset, y: baseline, run, color });
  }
}
