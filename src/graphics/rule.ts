import type { Frame, Pen, Rect } from "../model/frames.ts";
import { PX } from "../style/length.ts";
import type { Stroke } from "../style/values.ts";

/** Up to this width dots are square and dashes are longer, as in Chromium. */
const THIN = 3 * PX;

/** A level or upright line that fills `rect`, in any border style. */
export function ruleFrames(rect: Rect, { style, color }: Stroke): Frame[] {
  const { x, y, width, height } = rect, level = width >= height, thickness = level ? height : width;
  if (thickness <= 0 || style === "none" || style === "hidden") return [];
  if (style === "double") {
    const third = thickness / 3, line = level ? { x, width, height: third } : { y, width: third, height };
    return [0, 2 * third].map((by) => ({ kind: "rect", x: x + by, y: y + by, ...line, color }));
  }
  if (style !== "dashed" && style !== "dotted") return [{ kind: "rect", x, y, width, height, color }];
  const stroke = dashedPen({ width: thickness, style, color }, level ? width : height, false);
  const half = thickness / 2, end = stroke.cap ? half : 0;
  const [x1, y1, x2, y2] = level
    ? [x + end, y + half, x + width - end, y + half]
    : [x + half, y + end, x + half, y + height - end];
  return [{ kind: "path", steps: [["move", x1, y1], ["line", x2, y2]], stroke }];
}

/** Spaces the dashes so that a line of this length starts and ends with one, or closes on itself. */
export function dashedPen({ width, style, color }: Stroke, length: number, closed: boolean): Pen {
  const dotted = style === "dotted", round = dotted && width > THIN, thin = width < THIN;
  const dash = dotted ? width : width * (thin ? 3 : 2), usual = !dotted && thin ? 2 * width : width;
  const span = closed ? length : length - dash, gaps = Math.round(span / (dash + usual));
  if (gaps < 1) return { width, color };
  // The last dot has no length, and must not be lost to rounding.
  const gap = span / gaps - dash - (round && !closed ? 0.001 : 0);
  return round ? { width, color, cap: "round", dashes: [0, dash + gap] } : { width, color, dashes: [dash, gap] };
}
