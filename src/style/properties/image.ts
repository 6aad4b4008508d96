// Pictures and gradients.
import { interpolationOf } from "../color.ts";
import { CENTER } from "../derive.ts";
import type { Length } from "../length.ts";
import { ANGLE, quantityOf } from "../math.ts";
import { each, isCall, split, type Value, type Values } from "../syntax/value.ts";
import type { ColorStop, CssImage, Gradient, Pair } from "../values.ts";
import type { Reader, Scope } from "./property.ts";
import * as read from "./readers.ts";

type GradientShape<Kind> = Omit<Extract<Gradient, { kind: Kind }>, "stops" | "repeating">;

const GRADIENT = /^(-webkit-)?(repeating-)?(linear|radial|conic)-gradient$/;
const DEGREES: Record<string, number | undefined> = { top: 0, right: 90, bottom: 180, left: 270 };
const MAX_STOPS = 1_000;
const radialSize = read.word("closest-side closest-corner farthest-side farthest-corner");

export function image(value: Value, scope: Scope): CssImage | undefined {
  if (value.type === "url") {
    const id = read.reference(value, scope);
    return id === undefined ? scope.picture(value) : { kind: "picture", image: undefined, id };
  }
  if (isCall(value, "image-set") || isCall(value, "-webkit-image-set")) {
    const [first] = value.args;
    return first && image(first.type === "string" ? { ...first, type: "url" } : first, scope);
  }
  const [, prefixed, repeating, kind] = (value.type === "function" && GRADIENT.exec(value.name)) || [];
  if (!kind) return undefined;
  const parts = split(value.args);
  const hasPrelude = parts[0].length > 0 && read.color(parts[0][0], scope) === undefined;
  const prelude = hasPrelude ? [...parts.shift()!] : [];
  // Chromium prints every gradient in sRGB, whatever space it names.
  const at = prelude.findIndex(({ word }) => word === "in");
  const method = at < 0 ? undefined : interpolationOf(prelude.splice(at, prelude[at + 3]?.word === "hue" ? 4 : 2));
  const shape = kind === "linear" ? linear(prelude, scope, Boolean(prefixed)) : centred(kind, prelude, scope);
  const stops = each(parts, (part) => colorStops(part, kind === "conic" ? turn : read.lengthOrPercentage, scope))
    ?.flat();
  if (!shape || (at >= 0 && !method) || !stops || stops.length > MAX_STOPS) return undefined;
  if (stops[0]?.color === undefined || stops.at(-1)!.color === undefined) return undefined;
  if (stops.length === 1) stops.push(stops[0]);
  return { ...shape, repeating: Boolean(repeating), stops };
}

function linear(values: Values, scope: Scope, prefixed: boolean): GradientShape<"linear"> | undefined {
  if (!values.length) return { kind: "linear", direction: DEGREES.bottom! };
  const angle = values.length === 1 ? read.angle(values[0], scope) : undefined;
  if (angle !== undefined) return { kind: "linear", direction: prefixed ? 90 - angle : angle };
  const sides = each(prefixed ? values : values[0].word === "to" ? values.slice(1) : [], ({ word }) => DEGREES[word])
    ?.map((degrees) => prefixed ? (degrees + 180) % 360 : degrees);
  if (sides?.length === 1) return { kind: "linear", direction: sides[0] };
  if (sides?.length !== 2 || sides[0] % 180 === sides[1] % 180) return undefined;
  return { kind: "linear", direction: [sides.includes(DEGREES.left!) ? -1 : 1, sides.includes(DEGREES.top!) ? -1 : 1] };
}

/** What stands before `at`, and the position after it. */
export function splitAtCenter(values: Values, scope: Scope): [Values, Pair<Length> | undefined] {
  const [before, after] = split(values, "at");
  return [before, after ? read.position(after, scope) : CENTER];
}

function centred(
  kind: string,
  values: Values,
  scope: Scope,
): GradientShape<"radial"> | GradientShape<"conic"> | undefined {
  const [before, center] = splitAtCenter(values, scope);
  if (!center) return undefined;
  if (kind === "conic") {
    const from = !before.length
      ? 0
      : before.length === 2 && before[0].word === "from"
      ? read.angle(before[1], scope)
      : undefined;
    return from === undefined ? undefined : { kind, from, center };
  }
  const shape = before.find(({ word }) => word === "circle" || word === "ellipse");
  const sizes = before.filter((value) => value !== shape);
  const size = sizes.length
    ? read.one(radialSize)(sizes, scope) ?? read.pairOf(read.extent)(sizes, scope)
    : "farthest-corner";
  if (!size) return undefined;
  const hasOneRadius = typeof size !== "string" && sizes.length === 1;
  if (hasOneRadius && typeof size[0] !== "number") return undefined;
  return { kind: "radial", circle: shape?.word === "circle" || hasOneRadius, size, center };
}

const turn: Reader<Length> = (value, scope) => {
  const quantity = quantityOf(value, { units: scope, percent: ANGLE });
  return quantity?.kind === ANGLE ? quantity.amount : read.angle(value, scope);
};

function colorStops(values: Values, readPosition: Reader<Length>, scope: Scope): ColorStop[] | undefined {
  const color = values.length ? read.color(values[0], scope) : undefined;
  const positions = each(values.slice(color === undefined ? 0 : 1), (value) => readPosition(value, scope));
  if (!positions || positions.length > 2 || (color === undefined && positions.length !== 1)) return undefined;
  return positions.length ? positions.map((position) => ({ color, position })) : [{ color }];
}
