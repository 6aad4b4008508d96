// The filter primitives from which shadows and glows are built. Each result is some copies of the source, changed.
import type { Element } from "../markup/html/elements.ts";
import type { Frame } from "../model/frames.ts";
import { translation } from "../model/matrix.ts";
import { alphaOf, type Color, colorOf } from "../model/style.ts";
import { blurred, shadowOf } from "../paint/blur.ts";
import { filtered } from "../paint/filters.ts";
import { numbersOf } from "./attributes.ts";
import { faded } from "./paints.ts";
import type { SvgNode } from "./tree.ts";

interface FilterCopy {
  /** Unset for a flood, which has no shape until it is composited with one. */
  frames: Frame[] | undefined;
  x: number;
  y: number;
  sigma: number;
  opacity: number;
  /** Set once it is a silhouette. */
  tint?: Color;
}

/** A merge may double the copies each time. */
const MAX_COPIES = 8;

export function isDrawnFilter({ tag, attributes: { type = "matrix", operator = "over", values } }: Element): boolean {
  if (tag === "feColorMatrix") return type === "saturate" || (type === "matrix" && isTint(numbersOf(values)));
  if (tag === "feComposite") return ["over", "in", "out"].includes(operator);
  return ["feDropShadow", "feGaussianBlur", "feOffset", "feFlood", "feMerge", "feBlend", "feComponentTransfer"]
    .includes(tag);
}

/** Whether a colour matrix gives one colour, whatever it is given. */
function isTint(matrix: number[]): boolean {
  return matrix.length === 20 && matrix.every((value, i) => value === 0 || i % 5 === 4 || i === 18);
}

/** `scale` turns the primitives' lengths into user units. */
export function applyFilter(filter: SvgNode, frames: Frame[], scale: number): Frame[] {
  const source: FilterCopy = { frames, x: 0, y: 0, sigma: 0, opacity: 1 };
  const results = new Map<string | undefined, FilterCopy[]>([["SourceGraphic", [source]], ["SourceAlpha", [{
    ...source,
    tint: 0,
  }]]]);
  let last = [source];
  for (const primitive of filter.children) {
    last = resultOf(primitive, (name) => results.get(name) ?? last, scale).slice(-MAX_COPIES);
    if (primitive.attributes.result) results.set(primitive.attributes.result, last);
  }
  // Only one copy of the source keeps its text and its links.
  const real = last.findLast(({ frames, tint }) => frames && tint === undefined);
  return last.flatMap((copy): Frame[] => {
    const { frames, x, y, sigma, opacity, tint } = copy;
    if (!frames) return [];
    if (tint !== undefined) return shadowOf(frames, x, y, sigma, faded(tint, opacity));
    if (copy !== real && sigma === 0) return [];
    const shown = copy === real ? filtered(frames, [{ kind: "blur", amount: sigma }]) : blurred(frames, sigma, false);
    return [{ kind: "group", transform: translation(x, y), opacity, frames: shown }];
  });
}

function resultOf(primitive: SvgNode, named: (name: string | undefined) => FilterCopy[], scale: number): FilterCopy[] {
  const { tag, attributes, children } = primitive, input = named(attributes.in);
  const length = (name: string, fallback: number): number => (numbersOf(attributes[name])[0] ?? fallback) * scale;
  const moved = (fallback: number) => (copy: FilterCopy): FilterCopy => ({
    ...copy,
    x: copy.x + length("dx", fallback),
    y: copy.y + length("dy", fallback),
    sigma: Math.hypot(copy.sigma, length("stdDeviation", fallback)),
  });
  switch (tag) {
    case "feGaussianBlur":
    case "feOffset":
      return input.map(moved(0));
    case "feDropShadow":
      return [...input.map(moved(2)).map((copy) => ({ ...copy, tint: floodOf(primitive) })), ...input];
    case "feFlood":
      return [{ frames: undefined, x: 0, y: 0, sigma: 0, opacity: 1, tint: floodOf(primitive) }];
    case "feMerge":
      return children.flatMap((node) => named(node.attributes.in));
    case "feBlend":
    case "feComposite": {
      const { operator = "over" } = attributes, other = named(attributes.in2), [flood] = input;
      if (operator === "over") return [...other, ...input];
      return operator === "in" && flood && !flood.frames ? other.map((copy) => ({ ...copy, tint: flood.tint })) : input;
    }
    case "feComponentTransfer": {
      const slope = numbersOf(children.find(({ tag }) => tag === "feFuncA")?.attributes.slope)[0] ?? 1;
      return input.map((copy) => ({ ...copy, opacity: Math.max(0, Math.min(1, copy.opacity * slope)) }));
    }
    case "feColorMatrix": {
      const values = numbersOf(attributes.values), saturate = [{ kind: "saturate", amount: values[0] ?? 1 }] as const;
      if (attributes.type === "saturate") {
        return input.map((copy) => ({ ...copy, frames: copy.frames && filtered(copy.frames, saturate) }));
      }
      if (!isTint(values)) return input;
      const tint = (old: Color = 0): Color =>
        colorOf([values[4], values[9], values[14]], Math.max(0, Math.min(1, alphaOf(old) * values[18])));
      return input.map((copy) => ({ ...copy, tint: tint(copy.tint) }));
    }
    case "feTurbulence":
    case "feImage":
      return [];
    default:
      return input;
  }
}

function floodOf({ style: { svg } }: SvgNode): Color {
  return faded(svg.floodColor, svg.floodOpacity);
}
