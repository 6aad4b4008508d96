// Readers of the value types that many properties share.
import type { Color } from "../../model/style.ts";
import { colorOf } from "../color.ts";
import { type Length, percentage, PX } from "../length.ts";
import { amountOf, ANGLE, combine, LENGTH, NUMBER, quantityOf } from "../math.ts";
import { each, soleWord, split, type Values } from "../syntax/value.ts";
import type { Pair, Shadow, Size } from "../values.ts";
import type { Parser, Reader, Scope } from "./property.ts";

type Words<List extends string> = List extends `${infer First} ${infer Rest}` ? First | Words<Rest> : List;

export function one<T>(read: Reader<T>): Parser<T> {
  return (values, scope) => values.length === 1 ? read(values[0], scope) : undefined;
}

export function word<List extends string>(list: List): Reader<Words<List>> {
  const words = list.split(" ") as Words<List>[];
  return (value) => words[words.indexOf(value.word as Words<List>)];
}

export function keyword<List extends string>(list: List): Parser<Words<List>> {
  return one(word(list));
}

export function meaning<const T>(meanings: Record<string, T>): Reader<T> {
  return ({ word }) => Object.hasOwn(meanings, word) ? meanings[word] : undefined;
}

export function either<A, B>(first: Reader<A>, second: Reader<B>): Reader<A | B> {
  return (value, scope) => {
    const result = first(value, scope);
    return result === undefined ? second(value, scope) : result;
  };
}

/** Also takes keywords that stand for the initial value. */
export function or<T>(keywords: string, parse: Parser<T>): Parser<T> {
  const words = keywords.split(" ");
  return (values, scope) => words.includes(soleWord(values)) ? null : parse(values, scope);
}

export function several<T>(read: Reader<T>): Parser<T[]> {
  return (values, scope) => values.length ? each(values, (value) => read(value, scope)) : undefined;
}

export function commaList<T>(parse: Parser<T>): Parser<(T | null)[]> {
  return (values, scope) => each(split(values), (part) => parse(part, scope));
}

export function pairOf<T>(read: Reader<T>, second?: T): Parser<Pair<T>> {
  return (values, scope) => {
    const found = values.length <= 2 ? several(read)(values, scope) : undefined;
    return found ? [found[0], found[1] ?? second ?? found[0]] : undefined;
  };
}

/** A negative value is invalid as written, and 0 where it is calculated. */
export function nonNegative<T extends Length>(read: Reader<T>): Reader<T> {
  return (value, scope) => {
    const amount = value.number < 0 ? undefined : read(value, scope);
    if (amount === undefined || (typeof amount === "number" ? amount : amount.percent ?? -1) >= 0) return amount;
    return combine(Math.max, [amount, 0]) as T;
  };
}

export const number: Reader<number> = (value, units) => amountOf(value, NUMBER, { units });
/** A number, or a percentage of 1. */
export const factor: Reader<number> = (value, units) => amountOf(value, NUMBER, { units }, 1);
export const color: Reader<Color> = (value, scope) =>
  colorOf(value.type === "ident" && isHex(value.text) && scope.quirks ? { ...value, type: "hash" } : value, scope);
export const string: Reader<string> = ({ type, text }) => type === "string" ? text : undefined;
export const name: Reader<string> = ({ type, text }) => type === "ident" ? text : undefined;

export const opacity: Reader<number> = (value, scope) => {
  const amount = factor(value, scope);
  return amount && Math.max(0, Math.min(1, amount));
};

export const integer: Reader<number> = (value, scope) => {
  const amount = Number.isInteger(value.number) ? number(value, scope) : undefined;
  return amount && Math.round(amount);
};

export const count: Reader<number> = (value, scope) => nonNegative(integer)(value, scope) || undefined;

export const angle: Reader<number> = (value, units) =>
  value.type === "number" && value.name === "" && value.number === 0 ? 0 : amountOf(value, ANGLE, { units });

export const lengthOrPercentage: Reader<Length> = (value, scope) => {
  if (value.type === "number" && value.name === "" && (value.number === 0 || scope.quirks)) {
    value = { ...value, name: "px" };
  }
  const quantity = quantityOf(value, { units: scope, percent: LENGTH });
  return quantity?.kind === LENGTH ? quantity.amount : undefined;
};

export const length: Reader<number> = (value, scope) => {
  const amount = lengthOrPercentage(value, scope);
  return typeof amount === "number" ? amount : undefined;
};

export const extent = nonNegative(lengthOrPercentage);
export const lineWidth = either(meaning({ thin: PX, medium: 3 * PX, thick: 5 * PX }), nonNegative(length));

export const size: Reader<Size> = either(
  either(extent, word("auto min-content max-content fit-content stretch")),
  meaning({
    "-webkit-fill-available": "stretch",
    "-webkit-fit-content": "fit-content",
    "-webkit-max-content": "max-content",
    "-webkit-min-content": "min-content",
  }),
);

/** A fragment such as `url(#shade)`. */
export const reference: Reader<string> = ({ type, text }) =>
  type === "url" && text.startsWith("#") ? text.slice(1) : undefined;

const EDGES: Record<string, number> = { left: 0, top: 0, center: 50, right: 100, bottom: 100 };

/** One axis of a position: a keyword, a length, or a length from an edge. */
export function offset(values: Values, scope: Scope, edges: string): Length | undefined {
  const [first, second] = values;
  if (!first || values.length > 2) return undefined;
  if (first.type !== "ident") return second ? undefined : lengthOrPercentage(first, scope);
  if (first.word !== "center" && !edges.split(" ").includes(first.word)) return undefined;
  if (!second) return percentage(EDGES[first.word]);
  const distance = first.word === "center" ? undefined : lengthOrPercentage(second, scope);
  if (distance === undefined || EDGES[first.word] === 0) return distance;
  return combine((whole, part) => whole - part, [percentage(100), distance]);
}

export function position(values: Values, scope: Scope): Pair<Length> | undefined {
  const cut = values.length > 2 && values[1].type !== "ident" ? 2 : 1;
  const [first, second] = [values.slice(0, cut), values.slice(cut)];
  if (values.length > 2 && (first[0].type !== "ident" || second[0].type !== "ident")) return undefined;
  const axis = (part: Values, edges: string): Length | undefined =>
    part === second && !part.length ? percentage(50) : offset(part, scope, edges);
  let [x, y] = [axis(first, "left right"), axis(second, "top bottom")];
  if ((x === undefined || y === undefined) && first[0]?.type === "ident" && second[0]?.word !== "") {
    [x, y] = [axis(second, "left right"), axis(first, "top bottom")];
  }
  return x === undefined || y === undefined ? undefined : [x, y];
}

export function shadow(values: Values, scope: Scope): Shadow | undefined {
  const lengths: number[] = [];
  let [inset, shade]: [boolean, Color?] = [false];
  for (const value of values) {
    const amount = length(value, scope);
    if (amount !== undefined) lengths.push(amount);
    else if (value.word === "inset") inset = true;
    else if (shade !== undefined || (shade = color(value, scope)) === undefined) return undefined;
  }
  const [x, y, blur = 0, spread = 0] = lengths;
  if (lengths.length < 2 || lengths.length > 4 || blur < 0) return undefined;
  return { x, y, blur, spread, color: shade ?? scope.currentColor, inset };
}

function isHex(text: string): boolean {
  return /^([\da-f]{3}){1,2}$/i.test(text);
}
