// In code a line's end means something, so one that layout made is shown for what it is. The mark is drawn, and so is
// not copied with the text.
import type { Drawing } from "../../model/canvas.ts";
import { polygonPath } from "../../model/path.ts";
import { withAlpha } from "../../model/style.ts";
import type { Style } from "../../style/style.ts";

/** In ems: two letters of a monospaced font. */
export const WRAP_INDENT = 1.2;
/** A hooked arrow, in ems from the start of the line's baseline. */
const STROKES = [[-1.05, -0.7, -1.05, -0.28, -0.4, -0.28], [-0.6, -0.48, -0.4, -0.28, -0.6, -0.08]];
const STROKE_WIDTH = 0.07, ALPHA = 0.55;

export function marksWraps({ whiteSpaceCollapse, cascaded }: Style): boolean {
  return whiteSpaceCollapse === "preserve" && cascaded?.variables.get("--pdf-marks-wraps") !== undefined;
}

export function wrapMark({ fontSize, color }: Style, baseline: number): Drawing {
  return {
    paint(canvas, x, y): void {
      const placed = (ems: number, at: number): number => ems * fontSize + (at % 2 ? y + baseline : x);
      canvas.add({
        kind: "path",
        steps: STROKES.flatMap((points) => polygonPath(points.map(placed), false)),
        stroke: { width: STROKE_WIDTH * fontSize, color: withAlpha(color, ALPHA) },
      });
    },
  };
}
