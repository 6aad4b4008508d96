import { boundsFrom, grown, rectOf } from "../model/bounds.ts";
import type { Frame, Rect } from "../model/frames.ts";
import { rectPath, type RoundedRect } from "../model/path.ts";
import { alphaOf } from "../model/style.ts";
import { fittedRadii } from "../style/basic-shapes.ts";
import type { Shadow } from "../style/values.ts";
import { BLUR_REACH, blurredRect } from "./blur.ts";
import { spend } from "./budget.ts";
import { type BoxShape, inset, outset } from "./shape.ts";

const HAIR = 0.75;

/** Paints the shadows inside the box, or those outside it. */
export function paintBoxShadows(frames: Frame[], shape: BoxShape, inside: boolean): void {
  const { style, outer, whole, border } = shape;
  const shadows = style.boxShadow!.filter((shadow) =>
    shadow.inset === inside && alphaOf(shadow.color) > 0 && reachOf(shadow) > 1
  ).reverse();
  if (shadows.length === 0) return;
  spend(shadows.length);
  if (inside) {
    const cast = shadows.map((shadow) => innerShadow(inset(whole, border), shadow));
    return void frames.push({ kind: "group", frames: cast, clip: { steps: rectPath(inset(outer, border)) } });
  }
  const cast = shadows.flatMap((shadow) => outerShadow(whole, shadow));
  const covered = alphaOf(style.backgroundColor) === 1 && style.backgroundColorClip === "border-box";
  if (covered && whole === outer) return void frames.push(...cast);
  const reach = Math.max(...shadows.map(reachOf)), steps = [...rectPath(beyond(shape, reach)), ...rectPath(outer)];
  frames.push({ kind: "group", frames: cast, clip: { steps, evenOdd: true } });
}

function reachOf({ x, y, blur, spread }: Shadow): number {
  return Math.abs(x) + Math.abs(y) + Math.abs(spread) + blur / 2 * BLUR_REACH + 1;
}

/** The fragment's area, grown at the sides where it is not cut. */
function beyond({ outer, whole }: BoxShape, reach: number): Rect {
  const own = boundsFrom(outer.x, outer.y, outer.width, outer.height);
  const all = boundsFrom(whole.x, whole.y, whole.width, whole.height);
  const [left, top, right, bottom] = grown(own, reach).map((side, i) => Math.abs(own[i] - all[i]) < 1 ? side : own[i]);
  return rectOf([left, top, right, bottom]);
}

function outerShadow(box: RoundedRect, { x, y, blur, spread, color }: Shadow): Frame[] {
  const rect = { ...outset(box, spread) };
  if (!(rect.width > 0 && rect.height > 0)) return [];
  // A small radius grows less than the spread, so that a nearly square corner stays so.
  const grownBy = (radius: number): number => radius + spread * (radius < spread ? 1 + (radius / spread - 1) ** 3 : 1);
  if (box.radii && spread > 0) rect.radii = fittedRadii(box.radii.map(grownBy), rect);
  rect.x += x, rect.y += y;
  return [blur > 0 ? blurredRect(rect, blur / 2, color) : { kind: "path", steps: rectPath(rect), fill: color }];
}

function innerShadow(box: RoundedRect, shadow: Shadow): Frame {
  const { x, y, blur, spread, color } = shadow, hole = { ...outset(box, -spread) };
  hole.x += x, hole.y += y;
  if (blur > 0) return blurredRect(hole, blur / 2, color, box);
  // Where the shadow has no width, readers would draw a hairline along the hole's edge.
  const flush = (gap: number): number => Math.abs(gap) < 0.01 ? -HAIR : 0;
  const clear = inset(hole, {
    top: flush(spread + y),
    right: flush(spread - x),
    bottom: flush(spread - y),
    left: flush(spread + x),
  });
  const steps = [...rectPath(outset({ ...box, radii: undefined }, reachOf(shadow))), ...rectPath(clear)];
  return { kind: "path", steps, fill: color, evenOdd: true };
}
