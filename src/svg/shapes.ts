import { type Bounds, boundsFrom, rectOf } from "../model/bounds.ts";
import type { Frame, PathStep, Pen } from "../model/frames.ts";
import { apply, chain, invert, multiply, rotation, scaling, translation } from "../model/matrix.ts";
import { ellipsePath, pathBounds, pathLength, rectPath, transformedPath } from "../model/path.ts";
import { definite, PX, resolve } from "../style/length.ts";
import { viewBoxOf, viewTransform } from "./attributes.ts";
import { paintOf, penOf } from "./paints.ts";
import type { SvgNode } from "./tree.ts";
import { diagonalOf, type Drawn, measure, type View } from "./view.ts";

/** A point of a path, with the directions in degrees in which the path arrives and leaves. */
interface Vertex {
  x: number;
  y: number;
  arrives?: number;
  leaves?: number;
}

const MARKER_SIDE = 3;

export function outlineOf(node: SvgNode, view: View): PathStep[] {
  if (node.steps) return node.steps;
  const at = (name: string): number => measure(node, name, view) ?? 0;
  if (node.tag === "line") return [["move", at("x1"), at("y1")], ["line", at("x2"), at("y2")]];
  if (node.tag === "circle") return at("r") > 0 ? ellipsePath(at("cx"), at("cy"), at("r"), at("r")) : [];
  const rx = measure(node, "rx", view) ?? at("ry"), ry = measure(node, "ry", view) ?? rx, round = rx > 0 && ry > 0;
  if (node.tag === "ellipse") return round ? ellipsePath(at("cx"), at("cy"), rx, ry) : [];
  const width = sideOf(node, "width", view),
    height = sideOf(node, "height", view),
    across = Math.min(rx, width / 2),
    down = Math.min(ry, height / 2);
  const radii = round ? [across, down, across, down, across, down, across, down] : undefined;
  return width > 0 && height > 0 ? rectPath({ x: at("x"), y: at("y"), width, height, radii }) : [];
}

/** CSS goes before the attribute. */
function sideOf(node: SvgNode, side: "width" | "height", view: View): number {
  const given = definite(node.style[side], view[side] * PX);
  return given === undefined ? measure(node, side, view) ?? 0 : given / PX;
}

export function drawShape(node: SvgNode, view: View): Drawn {
  const steps = outlineOf(node, view), { svg, visibility } = node.style, box = (): Bounds => pathBounds(steps);
  if (steps.length === 0 || visibility !== "visible") return { frames: [], box };
  const claimed = Number(node.attributes.pathLength);
  const fill = node.tag === "line" ? undefined : paintOf(node, "fill", view, box);
  const stroke = penOf(node, view, box, claimed > 0 ? pathLength(steps) / claimed : 1);
  const evenOdd = (view.clipping ? svg.clipRule : svg.fillRule) === "evenodd", frames: Frame[] = [];
  if (stroke && (svg.strokeFirst || svg.nonScalingStroke)) {
    if (fill !== undefined) frames.push({ kind: "path", steps, fill, evenOdd });
    const line: Frame = svg.nonScalingStroke ? unscaled(steps, stroke, view) : { kind: "path", steps, stroke };
    frames.splice(svg.strokeFirst ? 0 : 1, 0, line);
  } else if (stroke || fill !== undefined) frames.push({ kind: "path", steps, fill, evenOdd, stroke });
  const { start, mid, end } = node.uses;
  if ((start || mid || end) && !view.clipping) {
    const vertices = verticesOf(steps), width = resolve(svg.strokeWidth, diagonalOf(view));
    vertices.forEach((vertex, i) => {
      const marker = i === 0 ? start : i === vertices.length - 1 ? end : mid;
      if (marker) frames.push(markerAt(marker, vertex, i === 0, width, { ...view, context: node }));
    });
  }
  return { frames, box };
}

function unscaled(steps: PathStep[], pen: Pen, { matrix }: View): Frame {
  const color = typeof pen.color === "number"
    ? pen.color
    : { ...pen.color, matrix: multiply(pen.color.matrix, matrix) };
  const line: Frame = { kind: "path", steps: transformedPath(steps, matrix), stroke: { ...pen, color } };
  return { kind: "group", transform: invert(matrix), frames: [line] };
}

function verticesOf(steps: readonly PathStep[]): Vertex[] {
  const vertices: Vertex[] = [];
  let start: Vertex = { x: 0, y: 0 };
  for (const [kind, ...given] of steps) {
    const points = kind === "close" ? [start.x, start.y] : given, [x, y] = points.slice(-2), last = vertices.at(-1)!;
    const vertex: Vertex = { x, y };
    vertices.push(vertex);
    if (kind === "move") {
      start = vertex;
      continue;
    }
    // A control point may lie on the end that it belongs to.
    const all = [last.x, last.y, ...points], directions: number[] = [];
    for (let i = 2; i < all.length; i += 2) {
      const dx = all[i] - all[i - 2], dy = all[i + 1] - all[i - 1];
      if (dx || dy) directions.push(Math.atan2(dy, dx) * 180 / Math.PI);
    }
    last.leaves = directions[0];
    vertex.arrives = directions.at(-1) ?? last.arrives;
    if (kind === "close") vertex.leaves = start.leaves, start.arrives = vertex.arrives;
  }
  return vertices;
}

function markerAt(
  marker: SvgNode,
  { x, y, arrives, leaves }: Vertex,
  first: boolean,
  strokeWidth: number,
  view: View,
): Frame {
  const { orient = "0", markerUnits, preserveAspectRatio } = marker.attributes;
  const from = arrives ?? leaves ?? 0, turn = ((leaves ?? from) - from + 540) % 360 - 180;
  const angle = !orient.startsWith("auto")
    ? parseFloat(orient) || 0
    : from + turn / 2 + (first && orient !== "auto" ? 180 : 0);
  const [width, height] = ["markerWidth", "markerHeight"].map((name) => measure(marker, name, view) ?? MARKER_SIDE);
  const viewport = boundsFrom(0, 0, width, height), scale = markerUnits === "userSpaceOnUse" ? 1 : strokeWidth;
  const inner = viewTransform(viewBoxOf(marker.attributes.viewBox), viewport, preserveAspectRatio);
  const [refX, refY] = apply(inner, [measure(marker, "refX", view) ?? 0, measure(marker, "refY", view) ?? 0]);
  const transform = chain(translation(-refX, -refY), scaling(scale, scale), rotation(angle), translation(x, y));
  const { frames } = view.draw(marker.children, { ...view, matrix: chain(inner, transform, view.matrix) });
  const clip = marker.style.overflowX === "visible" ? undefined : { steps: rectPath(rectOf(viewport)) };
  return { kind: "group", transform, clip, frames: [{ kind: "group", transform: inner, frames }] };
}
