import type { Decoration } from "../model/blocks.ts";
import type { PathStep, Rect } from "../model/frames.ts";
import type { Border, Color, Sides } from "../model/style.ts";
import type { Canvas } from "./canvas.ts";

/** How far along its tangent a Bézier handle reaches to draw a quarter circle. */
const ARC_HANDLE = 0.5523;

/** The distance from the outer edge to the content. Neighbouring table cells each take half a border. */
export function insetsOf({ padding, border }: Decoration, borderShare = 1): Sides {
  const inset = (side: keyof Sides): number => (padding?.[side] ?? 0) + (border?.[side]?.width ?? 0) * borderShare;
  return { top: inset("top"), right: inset("right"), bottom: inset("bottom"), left: inset("left") };
}

/** Paints a background, and borders inside the area's edge. */
export function paintDecoration(canvas: Canvas, { background, border = {} }: Decoration, area: Rect, radius = 0): void {
  const { x, y, width, height } = area;
  const { top, right, bottom, left } = border;
  const even = [right, bottom, left].every((side) => sameBorder(side, top));
  if (even && (radius > 0 || top?.style === "double")) {
    const outline = (inset: number, fill?: Color, stroke?: Border): void => {
      const middle = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
      canvas.add({ kind: "path", steps: roundedRect(middle, radius - inset), fill, stroke });
    };
    if (top?.style === "double") {
      const line = { width: top.width / 3, color: top.color };
      outline(line.width / 2, background, line);
      outline(top.width - line.width / 2, undefined, line);
    } else if (background !== undefined || top) outline((top?.width ?? 0) / 2, background, top);
    return;
  }
  if (background !== undefined) canvas.rect(x, y, width, height, background);
  if (top) canvas.rule(x, y + top.width / 2, x + width, y + top.width / 2, top);
  if (bottom) canvas.rule(x, y + height - bottom.width / 2, x + width, y + height - bottom.width / 2, bottom);
  if (left) canvas.rule(x + left.width / 2, y, x + left.width / 2, y + height, left);
  if (right) canvas.rule(x + width - right.width / 2, y, x + width - right.width / 2, y + height, right);
}

export function roundedRect({ x, y, width, height }: Rect, radius: number): PathStep[] {
  const r = Math.max(0, Math.min(radius, width / 2, height / 2)), handle = r * (1 - ARC_HANDLE);
  const right = x + width, bottom = y + height;
  return [
    ["move", x + r, y],
    ["line", right - r, y],
    ["curve", right - handle, y, right, y + handle, right, y + r],
    ["line", right, bottom - r],
    ["curve", right, bottom - handle, right - handle, bottom, right - r, bottom],
    ["line", x + r, bottom],
    ["curve", x + handle, bottom, x, bottom - handle, x, bottom - r],
    ["line", x, y + r],
    ["curve", x, y + handle, x + handle, y, x + r, y],
    ["close"],
  ];
}

function sameBorder(a?: Border, b?: Border): boolean {
  return a?.width === b?.width && a?.color === b?.color && a?.style === b?.style;
}
