import type { Frame, PathStep, Rect } from "../model/frames.ts";
import { pathLength, polygonPath, rectPath, type RoundedRect } from "../model/path.ts";
import { alphaOf, type Color, type Sides } from "../model/style.ts";
import { asSolid, shaded } from "../style/border-shades.ts";
import { PX } from "../style/length.ts";
import type { Stroke } from "../style/values.ts";
import { dashedPen, ruleFrames } from "../graphics/rule.ts";
import { inset } from "./shape.ts";

type Side = keyof Sides;

export const SIDES: Side[] = ["top", "right", "bottom", "left"];

/** Paints inside `outer`. */
export function paintBorder(
  frames: Frame[],
  outer: RoundedRect,
  widths: Sides,
  strokes: Sides<Stroke>,
  browser: boolean,
): void {
  const sides = SIDES.filter((side) => widths[side] > 0),
    shown = sides.filter((side) => alphaOf(strokes[side].color) > 0);
  if (shown.length === 0) return;
  const first = strokes[shown[0]], { style, color } = first, width = widths[shown[0]];
  const alike = sides.every((side) => strokes[side].color === color && strokes[side].style === style);
  const even = alike && SIDES.every((side) => widths[side] === width);
  const broken = style === "dashed" || style === "dotted";
  if (even && style === "solid" && outer.width > 2 * width && outer.height > 2 * width && keepsCorners(outer, width)) {
    frames.push({ kind: "path", steps: rectPath(inset(outer, widths, 0.5)), stroke: { width, color } });
  } else if (!outer.radii && alike && style === "solid") {
    for (const side of shown) frames.push({ kind: "rect", ...stripOf(outer, widths, side, false), color });
  } else if (alike && sides.length === 4 && (broken ? even && outer.radii : style === "solid" || style === "double")) {
    frames.push(...ringFrames(outer, widths, shown[0], first, browser));
  } else {
    for (const side of shown) {
      const stroke = outer.radii ? strokes[side] : asSolid(strokes[side], side),
        plain = stroke.style === "solid" || stroke.style === "dashed" || stroke.style === "dotted";
      const neighbours = SIDES.filter((_, i) => (i + SIDES.indexOf(side)) % 2 === 1);
      const square = !outer.radii && plain && neighbours.every((other) => widths[other] <= PX || (alike && broken));
      if (square) frames.push(...ruleFrames(stripOf(outer, widths, side, stroke.style !== "solid"), stroke));
      else if (!outer.radii && stroke.style === "solid") {
        frames.push({ kind: "path", steps: wedgeOf(outer, widths, side), fill: stroke.color });
      } else {
        const inner = !outer.radii && plain
          ? ruleFrames(stripOf(outer, widths, side, true), stroke)
          : ringFrames(outer, widths, side, stroke, browser);
        frames.push({ kind: "group", frames: inner, clip: { steps: wedgeOf(outer, widths, side) } });
      }
    }
  }
}

/** A stroke along the middle gives the right outer corners only where they are square, or round enough. */
function keepsCorners({ radii }: RoundedRect, width: number): boolean {
  return !radii || radii.every((radius, i) => radius === 0 || (radius >= width && radius === radii[i ^ 1]));
}

/** Without `corners`, the upright sides leave them to the level ones. */
export function stripOf({ x, y, width, height }: Rect, widths: Sides, side: Side, corners: boolean): Rect {
  if (side === "top") return { x, y, width, height: widths.top };
  if (side === "bottom") return { x, y: y + height - widths.bottom, width, height: widths.bottom };
  const top = corners ? 0 : widths.top, bottom = corners ? 0 : widths.bottom;
  return {
    x: side === "left" ? x : x + width - widths.right,
    y: y + top,
    width: widths[side],
    height: height - top - bottom,
  };
}

/** The whole border in one side's style. */
function ringFrames(outer: RoundedRect, widths: Sides, side: Side, stroke: Stroke, browser: boolean): Frame[] {
  const { style, color } = stroke, width = widths[side];
  const ring = (from: number, to: number, fill: Color): Frame => (
    { kind: "path", steps: [from, to].flatMap((share) => rectPath(inset(outer, widths, share))), fill, evenOdd: true }
  );
  const shade = (sunken: boolean): Color => shaded(stroke, sunken === (side === "top" || side === "left"));
  switch (style) {
    case "dashed":
    case "dotted": {
      const steps = rectPath(inset(outer, widths, 0.5));
      return [{ kind: "path", steps, stroke: dashedPen({ ...stroke, width }, pathLength(steps), true) }];
    }
    case "double": {
      const third = browser ? Math.round(width / PX / 3) * PX / width : 1 / 3;
      return browser && width < 3 * PX ? [ring(0, 1, color)] : [ring(0, third, color), ring(1 - third, 1, color)];
    }
    case "groove":
    case "ridge":
      return [ring(0, 0.5, shade(style === "groove")), ring(0.5, 1, shade(style === "ridge"))];
    case "inset":
    case "outset":
      return [ring(0, 1, shade(style === "inset"))];
    default:
      return [ring(0, 1, color)];
  }
}

/** The part of the border that is one side's. It meets its neighbours on lines from the outer corners through the inner. */
function wedgeOf(outer: RoundedRect, widths: Sides, side: Side): PathStep[] {
  const { x, y, width, height } = outer, inner = inset(outer, widths), index = SIDES.indexOf(side);
  const [[from, fromInside], [to, toInside]] = [index, (index + 1) % 4].map((corner) => {
    const right = corner === 1 || corner === 2, low = corner > 1;
    const across = right ? widths.right : widths.left, down = low ? widths.bottom : widths.top;
    const rx = inner.radii?.[corner * 2] ?? 0, ry = inner.radii?.[corner * 2 + 1] ?? 0;
    // As far as the chord of the inner curve.
    const reach = rx > 0 && across + down > 0 ? 1 + 1 / (across / rx + down / ry) : 1;
    const cornerX = right ? x + width : x, cornerY = low ? y + height : y;
    return [[cornerX, cornerY], [cornerX + (right ? -across : across) * reach, cornerY + (low ? -down : down) * reach]];
  });
  return polygonPath([...from, ...to, ...toInside, ...fromInside]);
}
