// Opacity, shadows, transforms, filters, clipping, and the state in which an animation ends.
import { alphaOf } from "../../model/style.ts";
import { type Length, percentage, resolve } from "../length.ts";
import { amountOf, combine, TIME } from "../math.ts";
import { each, isCall, split, type Value, type Values } from "../syntax/value.ts";
import { perspective, spatial } from "../transform.ts";
import type { ClipPath, Filter, Pair, Shadow, Transform } from "../values.ts";
import { blendMode } from "./background.ts";
import { cornerRadii } from "./border.ts";
import { splitAtCenter } from "./image.ts";
import {
  aroundBox,
  field,
  type Finisher,
  longhand,
  type Parser,
  PASSES,
  type Reader,
  type Scope,
  shorthand,
} from "./property.ts";
import * as read from "./readers.ts";

const { commaList, either, keyword, one, or, several, word } = read;
const DEGREE = Math.PI / 180;

/** Frameworks pad every list of shadows with transparent ones. */
const shadows: Parser<Shadow[]> = or("none", (values, scope) => {
  const visible = each(split(values), (part) => read.shadow(part, scope))?.filter(({ color }) => alphaOf(color) > 0);
  return visible?.length === 0 ? null : visible;
});
field("box-shadow", "boxShadow", shadows);
field("text-shadow", "textShadow", shadows);
field("opacity", "opacity", one(read.opacity));
field("mix-blend-mode", "mixBlendMode", one(blendMode));

const matrix = (a: number, b: number, c: number, d: number, e = 0, f = 0): Transform => ({
  kind: "matrix",
  matrix: [a, b, c, d, e, f],
});
const translation = (x: Length, y: Length = 0): Transform => ({ kind: "translate", by: [x, y] });
const scaling = (x: number, y = x): Transform => matrix(x, 0, 0, y);
const skew = (x: number, y = 0): Transform => matrix(1, Math.tan(y * DEGREE), Math.tan(x * DEGREE), 1);

/** About any axis. */
function rotation(degrees: number, axis = [0, 0, 1]): Transform {
  const [x, y, z] = axis.map((part) => part / Math.hypot(...axis) || 0);
  const sine = Math.sin(degrees * DEGREE), cosine = x || y || z ? Math.cos(degrees * DEGREE) : 1, rest = 1 - cosine;
  if (!x && !y) return matrix(cosine, z * sine, -z * sine, cosine);
  return spatial(
    [cosine + x * x * rest, x * y * rest + z * sine, x * z * rest - y * sine, 0],
    [x * y * rest - z * sine, cosine + y * y * rest, y * z * rest + x * sine, 0],
    [x * z * rest + y * sine, y * z * rest - x * sine, cosine + z * z * rest, 0],
    [0, 0, 0, 1],
  );
}

function towardsViewer(z: Length): Transform {
  return z === 0 ? translation(0) : spatial([1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, resolve(z, 0), 1]);
}

function transformFunction<T>(
  reader: Reader<T>,
  counts: number[],
  make: (...args: T[]) => Transform,
): Parser<Transform> {
  return (values, scope) => {
    const args = counts.includes(values.length) ? several(reader)(values, scope) : undefined;
    return args && make(...args);
  };
}

const { angle, factor, lengthOrPercentage: distance, number } = read;
const PX_PER_POINT = 4 / 3;
const TRANSFORMS = new Map(Object.entries({
  translate: transformFunction(distance, [1, 2], translation),
  translate3d: transformFunction(distance, [3], translation),
  translatex: transformFunction(distance, [1], translation),
  translatey: transformFunction(distance, [1], (y) => translation(0, y)),
  translatez: transformFunction<Length>(distance, [1], towardsViewer),
  perspective: transformFunction(read.length, [1], perspective),
  scale: transformFunction(factor, [1, 2], scaling),
  scale3d: transformFunction(factor, [3], scaling),
  scalex: transformFunction(factor, [1], (x) => scaling(x, 1)),
  scaley: transformFunction(factor, [1], (y) => scaling(1, y)),
  scalez: transformFunction<number>(factor, [1], () => scaling(1)),
  rotate: transformFunction(angle, [1], (degrees) => rotation(degrees)),
  rotatez: transformFunction(angle, [1], (degrees) => rotation(degrees)),
  rotatex: transformFunction(angle, [1], (degrees) => rotation(degrees, [1, 0, 0])),
  rotatey: transformFunction(angle, [1], (degrees) => rotation(degrees, [0, 1, 0])),
  rotate3d: transformFunction(either(number, angle), [4], (x, y, z, degrees) => rotation(degrees, [x, y, z])),
  skew: transformFunction(angle, [1, 2], skew),
  skewx: transformFunction(angle, [1], skew),
  skewy: transformFunction(angle, [1], (y) => skew(0, y)),
  matrix: transformFunction(number, [6], (a, b, c, d, e, f) => matrix(a, b, c, d, e / PX_PER_POINT, f / PX_PER_POINT)),
  matrix3d: transformFunction(
    number,
    [16],
    (...m) => matrix(m[0], m[1], m[4], m[5], m[12] / PX_PER_POINT, m[13] / PX_PER_POINT),
  ),
}));

function transformOf({ type, name, args }: Value, scope: Scope): Transform | undefined {
  const parse = type === "function" ? TRANSFORMS.get(name) : undefined;
  const values = each(split(args), (part) => part.length === 1 ? part[0] : undefined);
  return (values && parse?.(values, scope)) ?? undefined;
}

const finishTransform: Finisher = (style, draft) => {
  const list = ["translate", "rotate", "scale", "transform"].flatMap((name) => draft.get<Transform>(name) ?? []);
  style.transform = list.length ? list : undefined;
};
const AXES = read.meaning({ x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] });
const rotate: Parser<Transform> = (values, scope) => {
  const degrees = values.length ? angle(values.at(-1)!, scope) : undefined, rest = values.slice(0, -1);
  const axis = rest.length === 3 ? several(number)(rest, scope) : rest.length ? one(AXES)(rest, scope) : [0, 0, 1];
  return degrees === undefined || !axis ? undefined : rotation(degrees, [...axis]);
};
longhand("transform", or("none", several(transformOf)), { finish: finishTransform });
longhand("translate", or("none", transformFunction(distance, [1, 2, 3], translation)), { finish: finishTransform });
longhand("scale", or("none", transformFunction(factor, [1, 2, 3], scaling)), { finish: finishTransform });
longhand("rotate", or("none", rotate), { finish: finishTransform });
field("transform-origin", "transformOrigin", (values, scope) => read.position(values.slice(0, 2), scope));

function filterOf({ type, name, args }: Value, scope: Scope): Filter | undefined {
  if (type !== "function") return undefined;
  if (name === "drop-shadow") {
    const shadow = read.shadow(args, scope);
    return shadow && { kind: name, shadow };
  }
  if (!/^(blur|brightness|contrast|grayscale|hue-rotate|invert|opacity|saturate|sepia)$/.test(name)) return undefined;
  const reader = name === "blur"
    ? read.nonNegative(read.length)
    : name === "hue-rotate"
    ? angle
    : read.nonNegative(factor);
  const amount = args.length ? one(reader)(args, scope) : Number(name !== "blur" && name !== "hue-rotate");
  return typeof amount === "number" ? { kind: name as "blur", amount } : undefined;
}

const filters = or("none", several(filterOf));
longhand("filter", (values, scope) => one(read.reference)(values, scope) ?? filters(values, scope), {
  set(style, value) {
    if (typeof value === "string") style.svg = { ...style.svg, filter: value };
    else style.filter = (value ?? undefined) as Filter[] | undefined;
  },
});

/** Properties that draw nothing on paper, but still make a stacking context and a containing block. */
function containing(name: string, parse: Parser<unknown>): void {
  longhand(name, parse, {
    set(style, value) {
      if (value) style.isolated = style.containsPositioned = true;
    },
  });
}
containing("transform-style", or("flat", keyword("preserve-3d")));
longhand("backface-visibility", keyword("visible hidden"));
containing("backdrop-filter", filters);
containing("perspective", or("none", one(read.length)));
containing(
  "will-change",
  (values) => values.some(({ word }) => /^(transform|translate|rotate|scale|filter)$/.test(word)),
);
longhand("isolation", or("auto", keyword("isolate")), { set: (style, value) => style.isolated ||= Boolean(value) });

const fromEnd = (length: Length): Length => combine((whole, part) => whole - part, [percentage(100), length]);

/** `rect()` gives each edge's distance from the top or the left. */
function rectangle(values: Values, scope: Scope, radii: Pair<Length>[] = []): ClipPath | undefined {
  const edges = several(either(distance, word("auto")))(values.filter(({ word }) => word !== ","), scope);
  if (edges?.length !== 4) return undefined;
  const [top, right, bottom, left] = edges.map((edge, side) => edge === "auto" ? 0 : side % 3 ? fromEnd(edge) : edge);
  return { kind: "inset", insets: [top, right, bottom, left], radii };
}

/** `xywh()` gives a corner and a size. */
function insetsAround([x, y, width, height, extra]: Length[]): Length[] | undefined {
  if (height === undefined || extra !== undefined) return undefined;
  const [right, bottom] = [[x, width], [y, height]].map((parts) => fromEnd(combine((a, b) => a + b, parts)));
  return [y, right, bottom, x];
}

function shapeOf(value: Value, scope: Scope): ClipPath | undefined {
  const id = read.reference(value, scope), { name, args } = value;
  if (id !== undefined) return { kind: "reference", id };
  if (name === "inset" || name === "rect" || name === "xywh") {
    const [sides, corners] = split(args, "round"), radii = corners ? cornerRadii(corners, scope) : [];
    if (!radii || name === "rect") return radii && rectangle(sides, scope, radii);
    const lengths = several(distance)(sides, scope) ?? [],
      insets = (name === "xywh" ? insetsAround : aroundBox)(lengths);
    return insets && { kind: "inset", insets: insets as [Length, Length, Length, Length], radii };
  }
  if (name === "circle" || name === "ellipse") {
    const [sizes, center] = splitAtCenter(args, scope),
      radius = either(read.extent, word("closest-side farthest-side"));
    const radii = sizes.length ? read.pairOf(radius)(sizes, scope) : ["closest-side", "closest-side"] as const;
    return radii && center ? { kind: "ellipse", circle: name === "circle", radii, center } : undefined;
  }
  const parts = split(args), rule = /^(evenodd|nonzero)$/.test(args[0]?.word) ? parts.shift()![0].word : "";
  const evenOdd = rule === "evenodd";
  if (name === "path") {
    return parts[0]?.[0]?.type === "string" ? { kind: name, data: parts[0][0].text, evenOdd } : undefined;
  }
  const points = each(
    parts,
    (part) => part.length === 2 ? read.pairOf(distance)(part, scope) as Pair<Length> : undefined,
  );
  return name === "polygon" && points?.length ? { kind: name, points, evenOdd } : undefined;
}

const finishClip: Finisher = (style, draft) => {
  const isAbsolute = style.position === "absolute" || style.position === "fixed";
  style.clipPath = draft.get("clip-path") ?? (isAbsolute ? draft.get("clip") : undefined);
};
const referenceBox = either(
  word("margin-box border-box padding-box content-box"),
  read.meaning({ "fill-box": "content-box", "stroke-box": "border-box" }),
);

const basicShape: Parser<ClipPath> = or("none", (values, scope) => {
  const rest = values.filter((value) => !referenceBox(value, scope));
  const box = values.map((value) => referenceBox(value, scope)).find(Boolean);
  const shape = box && rest.length === 0 ? { kind: "box" } as const : one(shapeOf)(rest, scope);
  return shape && { ...shape, box };
});

longhand("clip-path", basicShape, { finish: finishClip });
/** Every line beside a float is tried against each of its edges. */
const MAX_SHAPE_POINTS = 500, MAX_SHAPE_DATA = 4000;

longhand("shape-outside", (values, scope) => {
  const shape = basicShape(values, scope);
  const isTooLong = shape?.kind === "polygon"
    ? shape.points.length > MAX_SHAPE_POINTS
    : shape?.kind === "path" && shape.data.length > MAX_SHAPE_DATA;
  return isTooLong ? undefined : shape;
});
longhand("shape-margin", one(read.extent));
longhand("clip", or("auto", one((value, scope) => isCall(value, "rect") ? rectangle(value.args, scope) : undefined)), {
  finish: finishClip,
});

const ANIMATION: [string, Reader<unknown>][] = [
  ["animation-iteration-count", either(number, word("infinite"))],
  ["animation-direction", word("normal reverse alternate alternate-reverse")],
  ["animation-fill-mode", word("none forwards backwards both")],
  ["animation-name", either(read.name, read.string)],
];
for (const [name, reader] of ANIMATION) longhand(name, commaList(one(reader)), { pass: PASSES.context });
shorthand("animation", ANIMATION.map(([name]) => name), (values, scope) => {
  const isTiming = (value: Value): boolean =>
    amountOf(value, TIME, { units: scope }) !== undefined ||
    /^(ease(-in)?(-out)?|linear|step-.*|running|paused)$/.test(value.word);
  const layers = split(values).map((part) => {
    const found: unknown[] = [];
    for (const value of part.filter((value) => !isTiming(value))) {
      ANIMATION.some(([, reader], at) => found[at] === undefined && (found[at] = reader(value, scope)) !== undefined);
    }
    return found;
  });
  return ANIMATION.map((_, index) => layers.map((layer) => layer[index]));
});
