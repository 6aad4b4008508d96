// `@media`, `@supports` and `@container`.
import type { PageSize } from "../model/page.ts";
import type { Cascaded, Container } from "./cascaded.ts";
import { MEDIUM } from "./derive.ts";
import { quantityOf } from "./math.ts";
import { isCall, split, type Value, type Values } from "./syntax/value.ts";

/** Undefined is unknown, which `not` leaves unknown. */
type Answer = boolean | undefined;
type Features = (name: string) => number | string | undefined;

/** What Chromium answers while it prints. */
const ON_PAPER = new Map(Object.entries<number | string>({
  "resolution": 300 / 96,
  "device-pixel-ratio": 1,
  "color": 8,
  "color-index": 0,
  "monochrome": 0,
  "grid": 0,
  "color-gamut": "srgb",
  "dynamic-range": "standard",
  "display-mode": "browser",
  "hover": "none",
  "any-hover": "none",
  "pointer": "none",
  "any-pointer": "none",
  "update": "none",
  "scripting": "none",
  "forced-colors": "none",
  "overflow-block": "paged",
  "overflow-inline": "none",
  "prefers-color-scheme": "light",
  "prefers-contrast": "no-preference",
  "prefers-reduced-motion": "no-preference",
  "prefers-reduced-transparency": "no-preference",
}));

const COMPARISONS = new Map<string, (difference: number) => boolean>([
  ["=", (difference) => difference === 0],
  ["<", (difference) => difference < 0],
  ["<=", (difference) => difference <= 0],
  [">", (difference) => difference > 0],
  [">=", (difference) => difference >= 0],
]);

export function matchesMedia(list: Values, viewport: PageSize): boolean {
  const features: Features = (name) => sizeFeature(name.replace(/^device-(?!p)/, ""), viewport) ?? ON_PAPER.get(name);
  const test = (value: Value): Answer => value.type === "block" ? feature(value.args, features) : undefined;
  return !list.length || split(list).some((query) => {
    const modifier = query[1]?.type === "ident" && /^(not|only)$/.test(query[0].word) ? query[0].word : "";
    const [type, and, ...rest] = query.slice(modifier ? 1 : 0);
    if (type?.type !== "ident" || type.word === "not") return condition(query, test) === true;
    if (and && and.word !== "and") return false;
    const answer = (type.word === "all" || type.word === "print") && (!and || condition(rest, test));
    return answer === (modifier !== "not");
  });
}

export function matchesSupports(
  values: Values,
  accepts: { declaration(name: string, values: Values): boolean; selector(call: Value): boolean },
): boolean {
  return condition(values, (value) => {
    const [name, colon, ...rest] = value.args;
    if (value.type === "function") {
      return value.name === "selector" ? accepts.selector(value) : value.name === "font-format";
    }
    return name?.type === "ident" && colon?.word === ":" && accepts.declaration(name.word, rest);
  }) === true;
}

/** `onEstimate` is told when the answer rests on a width that only layout could settle. */
export function matchesContainer(list: Values, parent: Cascaded | undefined, onEstimate: () => void): boolean {
  return split(list).some((query) => {
    const name = query[0]?.type === "ident" && query[0].word !== "not" ? query[0].text : undefined;
    let container: Container | undefined = parent?.container;
    while (container && name && !container.names.includes(name)) container = container.outer;
    return condition(query.slice(name ? 1 : 0), (value) => {
      if (isCall(value, "style")) {
        const actual = parent?.variables.get(value.args[0]?.text ?? "");
        return value.args.length > 1 ? spelling(actual ?? []) === spelling(value.args.slice(2)) : actual !== undefined;
      }
      if (!container || value.type !== "block") return undefined;
      if (!container.exact) onEstimate();
      const size = { width: container.width, height: container.height ?? NaN };
      return feature(value.args, (name) => sizeFeature(name, size), container.fontSize);
    }) === true;
  });
}

function spelling(values: Values): string {
  return values.map(({ word, name, text, number, args }) => `${text || word}${number}${name}(${spelling(args)})`)
    .join();
}

function condition(values: Values, test: (value: Value) => Answer): Answer {
  const operand = (value: Value | undefined): Answer => {
    if (value?.type !== "block") return value?.type === "function" ? test(value) : undefined;
    const [first, second] = value.args;
    const isNested = first?.type === "block" || first?.word === "not" ||
      (first?.type === "function" && (!second || second.type === "ident"));
    return isNested ? condition(value.args, test) : test(value);
  };
  if (values[0]?.word === "not") {
    const answer = values.length === 2 ? operand(values[1]) : undefined;
    return answer === undefined ? undefined : !answer;
  }
  const operator = values[1]?.word ?? "and", operands = split(values, operator);
  if ((operator !== "and" && operator !== "or") || operands.some(({ length }) => length !== 1)) return undefined;
  const answers = operands.map(([value]) => operand(value)), decisive = operator === "or";
  return answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
}

function sizeFeature(name: string, { width, height }: PageSize): number | string | undefined {
  if (name === "width" || name === "inline-size") return width;
  if (name === "height" || name === "block-size") return height;
  if (name === "aspect-ratio") return width / height;
  return name === "orientation" ? width > height ? "landscape" : "portrait" : undefined;
}

function feature(values: Values, features: Features, em = MEDIUM): Answer {
  const [first, colon, ...rest] = values;
  if (first?.type === "ident" && (!colon || colon.word === ":")) {
    const [, bound, name] = /^(?:-webkit-)?(min-|max-)?(.*)/s.exec(first.word)!, actual = features(name);
    if (actual === undefined) return undefined;
    if (!colon) return actual !== 0 && actual !== "none" && actual !== "no-preference";
    if (typeof actual === "string") return actual === rest[0]?.word;
    return compare(actual, bound === "min-" ? ">=" : bound ? "<=" : "=", amountIn(rest, em));
  }
  const terms: Value[][] = [[]], signs: string[] = [];
  for (const value of values) {
    if (!COMPARISONS.has(value.word)) terms.at(-1)!.push(value);
    else if (signs.length && !terms.at(-1)!.length) signs[signs.length - 1] += value.word;
    else terms[signs.push(value.word)] = [];
  }
  const amounts = terms.map((term) => term[0]?.type === "ident" ? Number(features(term[0].word)) : amountIn(term, em));
  const answers = signs.map((sign, index) => compare(amounts[index], sign, amounts[index + 1]));
  return !answers.length || answers.includes(undefined) ? undefined : !answers.includes(false);
}

function compare(a: number, sign: string, b: number): Answer {
  return Number.isNaN(a - b) ? undefined : COMPARISONS.get(sign)?.(a - b);
}

/** A quantity or a ratio. NaN if it is neither. */
function amountIn(values: Values, em: number): number {
  const sizes = new Map([["rem", MEDIUM], ["em", em], ["ex", em / 2], ["ch", em / 2]]),
    units = { unit: (name: string) => sizes.get(name) };
  const [above, below = 1] = split(values, "/").map((part) =>
    Number(part.length === 1 ? quantityOf(part[0], { units })?.amount : NaN)
  );
  return above / below;
}
