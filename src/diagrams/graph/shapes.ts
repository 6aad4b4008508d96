// The outlines of nodes, each about the origin.
import type { PathStep } from "../../model/frames.ts";
import { ellipsePath, polygonPath } from "../../model/path.ts";
import { rounded } from "../sketch.ts";

export interface NodeShape {
  /** For a label of this size. */
  size(width: number, height: number): [width: number, height: number];
  /** `x` and `y` are half of its width and height. */
  outline(x: number, y: number): PathStep[];
  /** Lines inside it. */
  detail?(x: number, y: number): PathStep[];
  /** How far its label lies below its middle. */
  drop?: number;
  /** An edge that is alone on its side meets it in the middle. */
  pointed?: boolean;
  /** It is a sign, with no room for a label. */
  bare?: boolean;
  /** It is filled with the colour of lines. */
  solid?: boolean;
}

const PAD_X = 10, PAD_Y = 6.5, SLANT = 8, LID = 4.5, FOLD = 6, WAVE = 3, PILE = 2.5, ROUND_END = 10;

const padded = (across = 0, down = 0): NodeShape["size"] => (width, height) => [
  Math.max(width, 12) + 2 * PAD_X + across,
  height + 2 * PAD_Y + down,
];
const round = (extra: number): NodeShape["size"] => (width, height) => {
  const diameter = Math.hypot(width, height) + extra;
  return [diameter, diameter];
};
const polygon = (corners: (x: number, y: number) => number[]): NodeShape["outline"] => (x, y) =>
  polygonPath(corners(x, y));
const strokes = (...lines: number[][]): PathStep[] => lines.flatMap((points) => polygonPath(points, false));
const ellipse = (x: number, y: number): PathStep[] => ellipsePath(0, 0, x, y);
const rhombus = polygon((x, y) => [0, -y, x, 0, 0, y, -x, 0]);
const slanted = (corners: (x: number, y: number) => number[]): NodeShape => ({
  size: padded(SLANT * 1.5),
  outline: polygon(corners),
});
const sign = (width: number, height: number, outline: NodeShape["outline"], own?: Partial<NodeShape>): NodeShape => ({
  size: () => [width, height],
  outline,
  bare: true,
  pointed: true,
  ...own,
});
/** Half of an ellipse from (x, y) to (-x, y). */
const bow = (
  x: number,
  y: number,
  depth: number,
): PathStep => ["curve", x, y + depth * 4 / 3, -x, y + depth * 4 / 3, -x, y];

const sheet: NodeShape["outline"] = (x, y) => [
  ...strokes([-x, y - WAVE, -x, -y, x, -y, x, y - WAVE]),
  ["curve", x / 3, y - 4 * WAVE, -x / 3, y + 2 * WAVE, -x, y - WAVE],
  ["close"],
];
/** The edges of two more under it, along the top and down the right to `bottom`. */
const pile = (x: number, y: number, bottom: number): PathStep[] =>
  strokes(...[PILE, 2 * PILE].map((inset) => [-x, inset - y, x - inset, inset - y, x - inset, bottom]));
/** Half of an ellipse from (x, y) to (x, -y). */
const side = (
  x: number,
  y: number,
  depth: number,
): PathStep => ["curve", x + depth * 4 / 3, y, x + depth * 4 / 3, -y, x, -y];

export function box(radius: number): NodeShape["outline"] {
  return (x, y) => rounded({ x: -x, y: -y, width: 2 * x, height: 2 * y }, radius);
}

export const SHAPES = {
  "rect": { size: padded(), outline: box(1.5) },
  "rounded": { size: padded(), outline: box(7) },
  "text": { size: padded(-PAD_X, -PAD_Y), outline: box(0) },
  "stadium": { size: (width, height) => padded(height / 2)(width, height), outline: box(Infinity) },
  "subroutine": {
    size: padded(10),
    outline: box(0),
    detail: (x, y) => strokes([5 - x, -y, 5 - x, y], [x - 5, -y, x - 5, y]),
  },
  "cylinder": {
    size: padded(0, 2.5 * LID),
    outline: (
      x,
      y,
    ) => [["move", -x, LID - y], bow(-x, LID - y, -LID), ["line", x, y - LID], bow(x, y - LID, LID), ["close"]],
    detail: (x, y) => [["move", x, LID - y], bow(x, LID - y, LID)],
    drop: LID * 0.8,
  },
  "circle": { size: round(10), outline: ellipse, pointed: true },
  "double circle": { size: round(16), outline: ellipse, detail: (x, y) => ellipse(x - 3, y - 3), pointed: true },
  "diamond": {
    // The label's corners touch a rhombus in which its shares of the width and of the height add up to one.
    size: (width, height) => [(width + 6) + (height + 4) * 1.7, (height + 4) + (width + 6) / 1.7],
    outline: rhombus,
    pointed: true,
  },
  "hexagon": slanted((x, y) => [SLANT - x, -y, x - SLANT, -y, x, 0, x - SLANT, y, SLANT - x, y, -x, 0]),
  "flag": slanted((x, y) => [-x, -y, x, -y, x, y, -x, y, SLANT - x, 0]),
  "lean right": slanted((x, y) => [SLANT - x, -y, x, -y, x - SLANT, y, -x, y]),
  "lean left": slanted((x, y) => [-x, -y, x - SLANT, -y, x, y, SLANT - x, y]),
  "trapezoid": slanted((x, y) => [SLANT - x, -y, x - SLANT, -y, x, y, -x, y]),
  "inverted trapezoid": slanted((x, y) => [-x, -y, x, -y, x - SLANT, y, SLANT - x, y]),
  "card": { size: padded(), outline: polygon((x, y) => [SLANT - x, -y, x, -y, x, y, -x, y, -x, SLANT - y]) },
  "manual input": { size: padded(0, FOLD), outline: polygon((x, y) => [-x, FOLD - y, x, -y, x, y, -x, y]), drop: 2 },
  "document": { size: padded(0, 2 * WAVE), outline: sheet, drop: -WAVE },
  "documents": {
    size: padded(2 * PILE, 2 * WAVE + 2 * PILE),
    outline: sheet,
    detail: (x, y) => pile(x, y, y - 1.5 * WAVE),
  },
  "processes": {
    size: padded(2 * PILE, 2 * PILE),
    outline: box(0),
    detail: (x, y) => pile(x, y, y),
    drop: PILE,
  },
  "lined": { size: padded(5), outline: box(0), detail: (x, y) => strokes([5 - x, -y, 5 - x, y]) },
  "divided": { size: padded(0, 5), outline: box(0), detail: (x, y) => strokes([-x, 5 - y, x, 5 - y]), drop: 2.5 },
  "delay": {
    size: padded(ROUND_END / 2),
    outline: (x, y) => [...strokes([-x, -y, -x, y, x - ROUND_END, y]), side(x - ROUND_END, y, ROUND_END), ["close"]],
  },
  "drum": {
    size: padded(3 * LID),
    outline: (
      x,
      y,
    ) => [["move", x - LID, y], side(x - LID, y, LID), ["line", LID - x, -y], side(LID - x, -y, -LID), ["close"]],
    detail: (x, y) => [["move", x - LID, y], side(x - LID, y, -LID)],
  },
  "note": {
    size: padded(-4, -3),
    outline: polygon((x, y) => [-x, -y, x - FOLD, -y, x, FOLD - y, x, y, -x, y]),
    detail: (x, y) => strokes([x - FOLD, -y, x - FOLD, FOLD - y, x, FOLD - y]),
  },
  "start": sign(11, 11, ellipse, { solid: true }),
  "stop": sign(14, 14, ellipse, { detail: () => ellipse(4, 4) }),
  "choice": sign(20, 20, rhombus),
  "fork": sign(64, 5, box(1), { solid: true, pointed: false }),
} satisfies Record<string, NodeShape>;

export type ShapeName = keyof typeof SHAPES;
