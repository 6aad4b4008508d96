// Small shapes that stand in a line: bullets and check boxes.
import type { Drawing } from "../model/canvas.ts";
import type { PathFrame, PathStep, Rect } from "../model/frames.ts";
import { translation } from "../model/matrix.ts";
import { rectPath, transformedPath } from "../model/path.ts";
import type { Color } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";
import { PX } from "../style/length.ts";

/** Draws shapes that are given from the drawing's own corner. With `alt` it is a figure. */
export function shapes(paths: Omit<PathFrame, "kind">[], alt?: string): Drawing {
  return {
    paint(canvas, left, top) {
      if (alt) canvas.begin({ role: "Figure", alt });
      for (const path of paths) {
        canvas.add({ ...path, kind: "path", steps: transformedPath(path.steps, translation(left, top)) });
      }
      if (alt) canvas.end();
    },
  };
}

export function roundedRect(rect: Rect, radius: number): PathStep[] {
  return rectPath({ ...rect, radii: radius > 0 ? Array(8).fill(radius) : undefined });
}

export function drawBullet(shape: "disc" | "circle" | "square", area: Rect, color: Color): Drawing {
  const steps = roundedRect(area, shape === "square" ? 0 : area.width / 2);
  return shapes([shape === "circle" ? { steps, stroke: { width: PX, color } } : { steps, fill: color }]);
}

export function checkMark(side: number, color: Color): Omit<PathFrame, "kind"> {
  const steps: PathStep[] = [["move", 0.22 * side, 0.52 * side], ["line", 0.43 * side, 0.73 * side], [
    "line",
    0.79 * side,
    0.28 * side,
  ]];
  return { steps, stroke: { width: side / 7, color } };
}

export function drawTaskBox(checked: boolean, side: number): Drawing {
  const steps = roundedRect({ x: 0, y: 0, width: side, height: side }, side / 6);
  const outline = { steps, stroke: { width: side / 12, color: PALETTE.muted } };
  return checked ? shapes([outline, checkMark(side, PALETTE.ink)], "☑") : shapes([outline], "☐");
}
