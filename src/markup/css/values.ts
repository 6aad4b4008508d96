import { type Color, type Length, resolveLength } from "../../model/style.ts";
import { blend, parsePaint } from "../color.ts";
import type { Style } from "./style.ts";
import { findOutside, words } from "./syntax.ts";

/** Stands in for the parent's width where a percentage must be resolved before layout: A4 less its margins. */
export const NOMINAL_WIDTH = 480;
export const MAX_LENGTH = 14_400;
const MAX_SUBSTITUTIONS = 64;
const MAX_VALUE_LENGTH = 4_000;

const POINTS_PER_UNIT = new Map(
  Object.entries({ "": 0.75, px: 0.75, pt: 1, pc: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4 }),
);
const EMS_PER_UNIT = new Map(Object.entries({ em: 1, ex: 0.5, ch: 0.55 }));
const DIMENSION = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))([a-z]*|%)$/;

export function parseLength(value: string, style: Style): Length | undefined {
  if (value.startsWith("calc(")) return calculate(words(value.slice(5, -1)), style);
  const [, digits, unit] = DIMENSION.exec(value) ?? [];
  if (!digits) return undefined;
  if (unit === "%" || unit === "vw") return { percent: clamp(Number(digits), -1000, 1000) };
  const scale = unit === "rem"
    ? style.rootSize
    : POINTS_PER_UNIT.get(unit) ?? EMS_PER_UNIT.get(unit)! * style.text.size;
  return isNaN(scale) ? undefined : clamp(Number(digits) * scale, -MAX_LENGTH, MAX_LENGTH);
}

/** A length that is not negative. */
export function parseSize(value: string, style: Style): Length | undefined {
  return parsePoints(value, style)! < 0 ? undefined : parseLength(value, style);
}

export function parsePoints(value: string, style: Style, whole = NOMINAL_WIDTH): number | undefined {
  const length = parseLength(value, style);
  return length === undefined ? undefined : resolveLength(length, whole);
}

/** A sum of products, without inner brackets. With a percentage in it, the result is one. */
function calculate(terms: string[], style: Style): Length | undefined {
  if (terms.some((term) => term.includes("("))) return undefined;
  let [sum, product] = [0, 1];
  for (let index = 0; index < terms.length; index += 2) {
    const operator = terms[index - 1] ?? "*";
    const operand = isFinite(Number(terms[index])) ? Number(terms[index]) : parsePoints(terms[index], style) ?? NaN;
    if (operator === "*") product *= operand;
    else if (operator === "/") product /= operand;
    else [sum, product] = [sum + product, operator === "+" ? operand : operator === "-" ? -operand : NaN];
  }
  if (!isFinite(sum + product)) return undefined;
  const points = clamp(sum + product, -MAX_LENGTH, MAX_LENGTH);
  return terms.some((term) => term.endsWith("%")) ? { percent: points / NOMINAL_WIDTH * 100 } : points;
}

/** As it looks on the element's backdrop. */
export function parseStyleColor(value: string, style: Style): Color | undefined {
  if (value === "currentcolor") return style.text.color;
  const paint = parsePaint(value);
  return paint && blend(paint, style.backdrop);
}

/** Replaces each `var()`. Undefined when one has no value, or they refer to each other without end. */
export function substituteVariables(value: string, variables: Style["variables"]): string | undefined {
  for (let count = 0; count < MAX_SUBSTITUTIONS; count++) {
    const start = value.indexOf("var(");
    if (start < 0) return value;
    const end = findOutside(value, ")", start + 4);
    const comma = findOutside(value, ",)", start + 4);
    const fallback = comma < end ? value.slice(comma + 1, end).trim() : undefined;
    const replacement = variables[value.slice(start + 4, comma).trim()] ?? fallback;
    if (replacement === undefined) break;
    value = value.slice(0, start) + replacement + value.slice(end + 1);
    if (value.length > MAX_VALUE_LENGTH) break;
  }
  return undefined;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
