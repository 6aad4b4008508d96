// The outline around which lines wrap: `shape-outside`, from CSS Shapes.
import { declared } from "../boxes/box.ts";
import { spend } from "../model/meter.ts";
import { followPath } from "../model/path.ts";
import type { Sides } from "../model/style.ts";
import { clipOf } from "../style/basic-shapes.ts";
import { type Length, resolve } from "../style/length.ts";
import type { ClipPath } from "../style/values.ts";
import { checkpoint } from "../workers/task.ts";
import type { Fragment } from "./fragment.ts";

/** One short rule can give a long outline to every float. */
const BYTES_IN_POINT = 80;

/** How far a float reaches into a line between two heights. All is from its margin box's top and its outer side. */
export type FloatShape = (top: number, bottom: number) => number;

/** Undefined for the many floats that are rectangles. `basis` is the containing block's width. */
export function floatShapeOf(fragment: Fragment, margins: Sides, basis: number): FloatShape | undefined {
  const { box, border, padding } = fragment, shape = declared<ClipPath>(box, "shape-outside");
  if (!shape) return undefined;
  const width = fragment.width + margins.left + margins.right, height = fragment.height + margins.top + margins.bottom;
  const depth = ["margin-box", "border-box", "padding-box", "content-box"].indexOf(shape.box ?? "margin-box");
  const [top, right, bottom, left] = (["top", "right", "bottom", "left"] as const)
    .map((side) => [margins, border, padding].slice(0, depth).reduce((sum, edge) => sum + edge[side], 0));
  const area = { x: left, y: top, width: width - left - right, height: height - top - bottom };
  const points: [x: number, y: number][] = [], onLeft = box.style.float === "left";
  followPath(clipOf(shape, area, box.style)?.steps ?? [], (x, y) => points.push([onLeft ? x : width - x, y]));
  spend(points.length * BYTES_IN_POINT);
  const margin = resolve(declared<Length>(box, "shape-margin") ?? 0, basis);

  return (from, to) => {
    checkpoint();
    let reach = 0;
    points.forEach(([x1, y1], i) => {
      const [x0, y0] = points.at(i - 1)!, low = Math.min(y0, y1), high = Math.max(y0, y1);
      // An edge reaches furthest at one of its ends, or where it comes nearest to the line.
      for (const at of [y0, y1, from, to]) {
        const y = Math.max(low, Math.min(high, at)), away = Math.max(0, from - y, y - to);
        const x = y0 === y1 ? Math.max(x0, x1) : x0 + (x1 - x0) * (y - y0) / (y1 - y0);
        if (away <= margin) reach = Math.max(reach, x + Math.sqrt(margin * margin - away * away));
      }
    });
    return Math.min(width, reach);
  };
}
