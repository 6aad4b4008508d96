// Colours, gradients and patterns, for fills and strokes.
import { type Bounds, boundsFrom, filling, hasArea, rectOf, transformed } from "../model/bounds.ts";
import type { Frame, Paint, Pen } from "../model/frames.ts";
import { invert, type Matrix, multiply, scaling, translation } from "../model/matrix.ts";
import { between, normalized, repeated, type Stop } from "../model/ramp.ts";
import { alphaOf, type Color, withAlpha } from "../model/style.ts";
import { resolve } from "../style/length.ts";
import { lengthOf, parseTransform, viewBoxOf, viewTransform } from "./attributes.ts";
import type { SvgNode } from "./tree.ts";
import { diagonalOf, measure, regionOf, unitsOf, type View } from "./view.ts";

/** Less is written as 0, which readers draw as a hairline. */
const THINNEST = 0.0005;

export function faded(color: Color, opacity: number): Color {
  return opacity < 1 ? withAlpha(color, alphaOf(color) * opacity) : color;
}

/** Undefined where nothing is painted. */
export function paintOf(node: SvgNode, part: "fill" | "stroke", view: View, box: () => Bounds): Paint | undefined {
  if (view.clipping) return part === "fill" ? 0 : undefined;
  const { svg, color } = node.style, value = svg[part], server = node.uses[part];
  const opacity = part === "fill" ? svg.fillOpacity : svg.strokeOpacity;
  if (server) return (server.tag === "pattern" ? patternOf : gradientOf)(server, opacity, view, box);
  if (value === "context-fill" || value === "context-stroke") {
    return view.context &&
      paintOf(view.context, value === "context-fill" ? "fill" : "stroke", { ...view, context: undefined }, box);
  }
  const plain = value === "currentcolor" ? color : typeof value === "object" ? value.fallback : value;
  return typeof plain === "number" && alphaOf(plain) * opacity > 0 ? faded(plain, opacity) : undefined;
}

/** `scale` turns the lengths of dashes into user units. */
export function penOf(node: SvgNode, view: View, box: () => Bounds, scale = 1): Pen | undefined {
  const { svg } = node.style;
  if (svg.stroke === "none") return undefined;
  const whole = diagonalOf(view), width = resolve(svg.strokeWidth, whole);
  const color = width >= THINNEST ? paintOf(node, "stroke", view, box) : undefined;
  if (color === undefined) return undefined;
  const pen: Pen = {
    color,
    width,
    cap: svg.strokeLinecap,
    join: svg.strokeLinejoin,
    miterLimit: Math.max(1, svg.strokeMiterlimit),
  };
  const dashes = svg.strokeDasharray.map((length) => resolve(length, whole) * scale);
  if (dashes.length === 0 || !dashes.every((length) => length >= 0)) return pen;
  return { ...pen, dashes, dashOffset: resolve(svg.strokeDashoffset, whole) * scale };
}

function gradientOf(node: SvgNode, opacity: number, view: View, box: () => Bounds): Paint | undefined {
  const { gradientUnits = "objectBoundingBox", gradientTransform, spreadMethod } = node.attributes;
  let offset = 0;
  const stops = node.children.filter(({ tag }) => tag === "stop").map(({ attributes, style: { svg } }): Stop => ({
    offset: offset = Math.min(1, Math.max(offset, lengthOf(attributes.offset, 1, 0) ?? 0)),
    color: faded(svg.stopColor, svg.stopOpacity * opacity),
  }));
  if (stops.length === 0 || (gradientUnits !== "userSpaceOnUse" && !hasArea(box()))) return undefined;
  const units = unitsOf(gradientUnits, view, box), matrix = multiply(parseTransform(gradientTransform), units.matrix);
  const at = (name: string, fallback: string): number =>
    measure(node, name, units.whole) ?? measure(node, name, units.whole, fallback) ?? 0;
  const { cx = "50%", cy = "50%" } = node.attributes, linear = node.tag === "linearGradient";
  const from = linear ? [at("x1", "0"), at("y1", "0")] : [at("fx", cx), at("fy", cy), Math.max(0, at("fr", "0"))];
  const to = linear ? [at("x2", "100%"), at("y2", "0")] : [at("cx", "50%"), at("cy", "50%"), at("r", "50%")];
  const back = invert(matrix);
  if (!back || stops.length === 1 || (linear ? from[0] === to[0] && from[1] === to[1] : to[2] <= 0)) {
    return stops.at(-1)!.color;
  }
  let ramp = between(stops, 0, 1);
  if (spreadMethod === "repeat" || spreadMethod === "reflect") {
    ramp = repeated(ramp, ...rangeOver(transformed(box(), back), from, to), spreadMethod === "reflect");
  }
  const coordinates = [ramp[0], ramp.at(-1)!].flatMap(({ offset }) =>
    from.map((start, i) => start + (to[i] - start) * offset)
  );
  return { kind: "gradient", coordinates, stops: normalized(ramp), matrix };
}

/** The offsets that a gradient takes over an area, with a period to spare for strokes. */
function rangeOver([left, top, right, bottom]: Bounds, from: number[], to: number[]): [number, number] {
  const dx = to[0] - from[0], dy = to[1] - from[1];
  const offsets = [[left, top], [right, top], [left, bottom], [right, bottom]].map(([x, y]) =>
    to.length === 2
      ? ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy)
      : Math.hypot(x - from[0], y - from[1]) / Math.max(to[2] - from[2] - Math.hypot(dx, dy), to[2] / 10)
  );
  return [to.length === 2 ? Math.floor(Math.min(...offsets)) - 1 : 0, Math.ceil(Math.max(...offsets)) + 1];
}

function patternOf(node: SvgNode, opacity: number, view: View, box: () => Bounds): Paint | undefined {
  const { patternUnits, patternContentUnits, patternTransform, preserveAspectRatio } = node.attributes;
  const region = regionOf(node, patternUnits, ["0", "0"], view, box), { x, y, width, height } = rectOf(region);
  if (!hasArea(region)) return undefined;
  const viewBox = viewBoxOf(node.attributes.viewBox);
  let transform: Matrix = viewTransform(viewBox, boundsFrom(0, 0, width, height), preserveAspectRatio);
  if (!viewBox && patternContentUnits === "objectBoundingBox") {
    transform = scaling(filling(box())[0], filling(box())[3]);
  }
  const frames: Frame[] = [{ kind: "group", transform, opacity, frames: view.draw(node.children, view).frames }];
  return { kind: "tile", frames, width, height, matrix: multiply(translation(x, y), parseTransform(patternTransform)) };
}
