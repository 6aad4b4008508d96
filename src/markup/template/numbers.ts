// A CSV file's numbers are text. Left to itself, Liquid takes 1,200.50 for 1, and 80 for more than 1200.
import { type Context, defaultOperators, type Liquid, type Operators, toValue } from "liquidjs";
import { shortened } from "../notices.ts";

/** A value that cannot serve where it is used. Its message says what to give instead. */
export class ValueFault extends Error {}

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const DECIMAL_POINT = /^[+-]?\d{1,3}([, '’]\d{2,3})*[, '’]\d{3}(\.\d+)?$/;
const DECIMAL_COMMA = /^[+-]?(\d+|\d{1,3}([. '’]\d{3})+)(,\d+)?$/;
/** Binary arithmetic leaves its errors beyond these. */
const SURE_DIGITS = 14;

const ARITHMETIC = "plus minus times divided_by modulo abs ceil floor round at_least at_most".split(" ");

function bare(text: string): string {
  return text.normalize("NFKC").replace(/\p{Sc}\s?/u, "").replace("−", "-").trim();
}

/** Unset for what is no number, or could be either of two. */
function read(value: unknown): number | undefined {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  const text = PLAIN.test(value) ? value : bare(value);
  if (PLAIN.test(text)) return Number(text);
  if (AMBIGUOUS.test(text)) return undefined;
  if (DECIMAL_POINT.test(text)) return Number(text.replace(/[, '’]/g, ""));
  return DECIMAL_COMMA.test(text) ? Number(text.replace(/[. '’]/g, "").replace(",", ".")) : undefined;
}

function isNumeric(value: unknown): boolean {
  return read(value) !== undefined || (typeof value === "string" && AMBIGUOUS.test(bare(value)));
}

/** What is no text, or is blank, is left to Liquid. */
function asNumber(given: unknown): unknown {
  const value = toValue(given), number = read(value);
  if (number !== undefined || typeof value !== "string" || !value.trim()) return number ?? given;
  const cause = isNumeric(value) ? "could have a thousands comma or a decimal one" : "is no number";
  throw new ValueFault(
    `"${shortened(value)}" ${cause}. Write it as 1200.5, or mend it with the filter remove or replace`,
  );
}

/** Text is compared as a number where the other side is one, and is ordered as one where both sides read as numbers. */
export const OPERATORS: Operators = { ...defaultOperators };
for (const sign of ["<", ">", "<=", ">=", "==", "!="]) {
  const usual = defaultOperators[sign] as (left: unknown, right: unknown, context: Context) => boolean;
  const orders = /[<>]/.test(sign);
  OPERATORS[sign] = (left: unknown, right: unknown, context: Context) => {
    const hasNumber = typeof left === "number" || typeof right === "number", both = isNumeric(left) && isNumeric(right);
    return (orders ? hasNumber || both : hasNumber && both)
      ? usual(asNumber(left), asNumber(right), context)
      : usual(left, right, context);
  };
}

type Filter = (this: unknown, ...args: unknown[]) => unknown;

export function readNumbersIn(liquid: Liquid): void {
  const { sum, sort, map, date } = liquid.filters as Record<string, Filter>;
  // Sums of money come out as decimals do: 0.1 and 0.2 make 0.3.
  const decimal = (result: number): number =>
    Number.isInteger(result) ? result : Number(result.toPrecision(SURE_DIGITS));
  for (const name of ARITHMETIC) {
    const usual = liquid.filters[name] as Filter;
    liquid.registerFilter(name, function* (...args: unknown[]): Generator<unknown, number, number> {
      return decimal(yield usual.apply(this, args.map(asNumber)));
    });
  }
  liquid.registerFilter("sum", function* (list: unknown, field?: string): Generator<unknown, number, unknown> {
    const values = [field ? yield map.call(this, list, field) : toValue(list)].flat();
    return decimal((yield sum.call(this, values.map(asNumber))) as number);
  });
  liquid.registerFilter("sort", function* (list: unknown, field?: string): Generator<unknown, unknown, unknown> {
    const sorted = (yield sort.call(this, list, field)) as unknown[];
    const keys = (field ? yield map.call(this, sorted, field) : sorted) as unknown[];
    if (!keys.every(isNumeric)) return sorted;
    const numbers = keys.map(asNumber) as number[];
    return [...keys.keys()].sort((a, b) => numbers[a] - numbers[b]).map((at) => sorted[at]);
  });
  liquid.registerFilter("date", function (given: unknown, ...rest: unknown[]): unknown {
    const [typed, a, b] = /^(\d\d?)[./-](\d\d?)[./-]\d\d(?:\d\d)?\b/.exec(String(toValue(given))) ?? [];
    if (typed && Number(a) !== Number(b) && Number(b) <= 12) {
      throw new ValueFault(
        `"${typed}" would be read with its month first. Write it as 2026-12-31, or print it with no filter`,
      );
    }
    return date.call(this, given, ...rest);
  });
}
