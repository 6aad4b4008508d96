import { type Bounds, boundsFrom, filling, rectOf, transformed } from "../model/bounds.ts";
import type { Frame, Rect } from "../model/frames.ts";
import { IDENTITY, type Matrix } from "../model/matrix.ts";
import { PX } from "../style/length.ts";
import { hrefOf, lengthOf } from "./attributes.ts";
import type { SvgNode } from "./tree.ts";

/** The coordinates in which an element is drawn. */
export interface View {
  /** Of the nearest viewport, for percentages. */
  width: number;
  height: number;
  /** To the outermost viewport's pixels. */
  matrix: Matrix;
  /** Only outlines count, as in a `clipPath`. */
  clipping?: boolean;
  /** Only plain text is wanted, to see where it falls. */
  lettersOnly?: boolean;
  /** Makes a frame that stands in for a `foreignObject` with HTML, to see where it falls. */
  markHtml?(node: SvgNode, area: Rect): Frame;
  /** In a marker: the shape that it marks. */
  context?: SvgNode;
  /** Draws a definition's children. */
  draw(nodes: readonly SvgNode[], view: View): Drawn;
}

export interface Drawn {
  frames: Frame[];
  /** SVG's object bounding box: the geometry alone, without strokes. */
  box(): Bounds;
}

const ACROSS = /^(x[12]?|[cdfr]x|width|refX|markerWidth)$/, DOWN = /^(y[12]?|[cdfr]y|height|refY|markerHeight)$/;

/** An attribute as a length, with percentages of the side that its name implies. */
export function measure(
  node: SvgNode,
  name: string,
  view: Pick<View, "width" | "height">,
  text = node.attributes[name],
): number | undefined {
  const whole = !text?.includes("%")
    ? 0
    : ACROSS.test(name)
    ? view.width
    : DOWN.test(name)
    ? view.height
    : diagonalOf(view);
  return lengthOf(text, whole, node.style.fontSize / PX);
}

export function diagonalOf({ width, height }: Pick<View, "width" | "height">): number {
  return Math.hypot(width, height) / Math.SQRT2;
}

/** A definition's own units: the user's, or shares of the bounding box of what uses it. */
export function unitsOf(
  units: string,
  view: View,
  box: () => Bounds,
): { whole: Pick<View, "width" | "height">; matrix: Matrix } {
  return units === "userSpaceOnUse"
    ? { whole: view, matrix: IDENTITY }
    : { whole: { width: 1, height: 1 }, matrix: filling(box()) };
}

/** The rectangle of a mask or a pattern. `defaults` are for x and y, and for the sides. */
export function regionOf(
  node: SvgNode,
  units: string | undefined,
  defaults: string[],
  view: View,
  box: () => Bounds,
): Bounds {
  const { whole, matrix } = unitsOf(units ?? "objectBoundingBox", view, box);
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name, i) =>
    measure(node, name, whole, node.attributes[name] ?? defaults[i >> 1]) ?? 0
  );
  return transformed(boundsFrom(x, y, width, height), matrix);
}

export function linkOver(area: Bounds, link: SvgNode): Frame[] {
  const target = hrefOf(link);
  return target ? [{ kind: "link", ...rectOf(area), target, description: "" }] : [];
}
