// Numbers with units, and `calc()` with its kin.
import { type Length, percentage, PX, resolve } from "./length.ts";
import { each, split, type Value, type Values } from "./syntax/value.ts";

/** Kinds of quantity. They add up when quantities are multiplied. */
export const [NUMBER, LENGTH, ANGLE, TIME, RESOLUTION] = [0, 1, 1 << 6, 1 << 12, 1 << 18];

/** What depends on the element. */
export interface Units {
  /** Points in a unit such as `em`. */
  unit(name: string): number | undefined;
  /** What absolute lengths are multiplied by. */
  readonly zoom?: number;
}

export interface MathOptions {
  units: Units;
  /** The kind that a percentage stands for. Undefined where none is allowed. */
  percent?: number;
  /** Keywords that stand for numbers, as in a relative colour. */
  constants?: ReadonlyMap<string, number>;
}

/** Lengths are points, and angles degrees. */
export interface Quantity {
  kind: number;
  amount: Length;
}

/** A browser's own bound. */
const MAX_AMOUNT = 2 ** 25 * PX;
const DEGREE = Math.PI / 180;

const FIXED_UNITS = new Map<string, [kind: number, size: number]>([
  ["", [NUMBER, 1]],
  ["px", [LENGTH, PX]],
  ["pt", [LENGTH, 1]],
  ["pc", [LENGTH, 12]],
  ["in", [LENGTH, 72]],
  ["cm", [LENGTH, 72 / 2.54]],
  ["mm", [LENGTH, 72 / 25.4]],
  ["q", [LENGTH, 72 / 101.6]],
  ["deg", [ANGLE, 1]],
  ["grad", [ANGLE, 0.9]],
  ["rad", [ANGLE, 1 / DEGREE]],
  ["turn", [ANGLE, 360]],
  ["s", [TIME, 1]],
  ["ms", [TIME, 0.001]],
  ["dppx", [RESOLUTION, 1]],
  ["x", [RESOLUTION, 1]],
  ["dpi", [RESOLUTION, 1 / 96]],
  ["dpcm", [RESOLUTION, 2.54 / 96]],
]);

const CONSTANTS = new Map([["pi", Math.PI], ["e", Math.E], ["infinity", Infinity], ["-infinity", -Infinity]]);
const ROUNDINGS = new Map([["nearest", Math.round], ["up", Math.ceil], ["down", Math.floor], ["to-zero", Math.trunc]]);

type MathFunction = (...operands: number[]) => number;

/** Each with the kind of its result, where that is not the kind of its operands. */
const FUNCTIONS = new Map<string, [MathFunction, number?]>([
  ["calc", [(x) => x]],
  ["-webkit-calc", [(x) => x]],
  ["min", [Math.min]],
  ["max", [Math.max]],
  ["clamp", [(least, x, most) => Math.max(least, Math.min(x, most))]],
  ["abs", [Math.abs]],
  ["hypot", [Math.hypot]],
  ["rem", [(x, y) => x % y]],
  ["mod", [(x, y) => (x % y + y) % y]],
  ["sign", [Math.sign, NUMBER]],
  ["pow", [Math.pow, NUMBER]],
  ["sqrt", [Math.sqrt, NUMBER]],
  ["exp", [Math.exp, NUMBER]],
  ["log", [(x, base = Math.E) => Math.log(x) / Math.log(base), NUMBER]],
  ["sin", [Math.sin, NUMBER]],
  ["cos", [Math.cos, NUMBER]],
  ["tan", [Math.tan, NUMBER]],
  ["asin", [(x) => Math.asin(x) / DEGREE, ANGLE]],
  ["acos", [(x) => Math.acos(x) / DEGREE, ANGLE]],
  ["atan", [(x) => Math.atan(x) / DEGREE, ANGLE]],
  ["atan2", [(y, x) => Math.atan2(y, x) / DEGREE, ANGLE]],
]);
const MAX_OPERANDS = 100;

/** Always finite. */
export function quantityOf(value: Value, reading: MathOptions): Quantity | undefined {
  const isOperand = value.type === "number" || value.type === "function" || reading.constants?.has(value.word);
  const quantity = isOperand ? operand(value, reading) : undefined;
  if (!quantity) return undefined;
  const { amount } = quantity;
  if (typeof amount === "number") quantity.amount = bounded(amount);
  else if (value.type !== "number") {
    quantity.amount = amount.percent === undefined ? combine(bounded, [amount]) : percentage(bounded(amount.percent));
  }
  return quantity;
}

/** A plain number of the given kind. A percentage is of `whole`, if that is given. */
export function amountOf(value: Value, kind: number, reading: MathOptions, whole?: number): number | undefined {
  const quantity = quantityOf(value, whole === undefined ? reading : { ...reading, percent: kind });
  return quantity?.kind === kind ? resolve(quantity.amount, whole ?? 0) : undefined;
}

export function combine(operation: MathFunction, operands: Length[]): Length {
  if (operands.every((operand) => typeof operand === "number")) return operation(...operands);
  return { of: (basis) => operation(...operands.map((operand) => resolve(operand, basis))) };
}

/** For sums and multiples. Of bare percentages they make a bare one, which is all that a table's column takes. */
function linear(operation: MathFunction, operands: Length[], staysBare: boolean): Length {
  const amount = combine(operation, operands);
  return staysBare && typeof amount !== "number" ? percentage(amount.of(100)) : amount;
}

function isBare(amount: Length): boolean {
  return typeof amount !== "number" && amount.percent !== undefined;
}

function bounded(amount: number): number {
  return Math.max(-MAX_AMOUNT, Math.min(MAX_AMOUNT, amount)) || 0;
}

function operand(value: Value, reading: MathOptions): Quantity | undefined {
  const { type, name, number } = value;
  if (type === "number") {
    if (name === "%") {
      return reading.percent === undefined ? undefined : { kind: reading.percent, amount: percentage(bounded(number)) };
    }
    const fixed = FIXED_UNITS.get(name), { units } = reading;
    const size = fixed ? fixed[1] * (fixed[0] === LENGTH ? units.zoom ?? 1 : 1) : units.unit(name);
    return size === undefined ? undefined : { kind: fixed ? fixed[0] : LENGTH, amount: number * size };
  }
  if (type === "function") return call(name, value.args, reading);
  if (type === "block") return name === "(" ? sum(value.args, reading) : undefined;
  const amount = reading.constants?.get(value.word) ?? CONSTANTS.get(value.word);
  return amount === undefined ? undefined : { kind: NUMBER, amount };
}

function call(name: string, args: Values, reading: MathOptions): Quantity | undefined {
  let [operation, resultKind] = FUNCTIONS.get(name) ?? [];
  if (name === "round") {
    const strategy = ROUNDINGS.get(args[0]?.word);
    operation = (x, step = 1) => (strategy ?? Math.round)(x / step) * step;
    if (strategy) args = args.slice(2);
  }
  const operands = operation && each(split(args), (part) => sum(part, reading));
  if (!operands || operands.length > MAX_OPERANDS) return undefined;
  const { kind } = operands[0];
  if (operands.some((other) => other.kind !== kind) || (name === "clamp" && operands.length !== 3)) return undefined;
  const takesRadians = kind === ANGLE && /^(sin|cos|tan)$/.test(name);
  const amounts = operands.map(({ amount }) => takesRadians ? combine((x) => x * DEGREE, [amount]) : amount);
  return { kind: resultKind ?? kind, amount: name === "calc" ? amounts[0] : combine(operation!, amounts) };
}

function sum(values: Values, reading: MathOptions): Quantity | undefined {
  if (values.length % 2 === 0 || values.length > 2 * MAX_OPERANDS) return undefined;
  const terms: Quantity[] = [];
  for (let at = 0; at < values.length; at += 2) {
    const sign = at ? values[at - 1].word : "+", next = operand(values[at], reading);
    if (!next) return undefined;
    if (sign === "+") terms.push(next);
    else if (sign === "-") {
      terms.push({ kind: next.kind, amount: linear((x) => -x, [next.amount], isBare(next.amount)) });
    } else if (sign === "*" || sign === "/") {
      const last = terms.pop()!, amounts = [last.amount, next.amount];
      const scales = (one: Quantity, by: Quantity): boolean =>
        isBare(one.amount) && by.kind === NUMBER && typeof by.amount === "number";
      const staysBare = scales(last, next) || (sign === "*" && scales(next, last));
      terms.push(
        sign === "*"
          ? { kind: last.kind + next.kind, amount: linear((x, y) => x * y, amounts, staysBare) }
          : { kind: last.kind - next.kind, amount: linear((x, y) => x / y, amounts, staysBare) },
      );
    } else return undefined;
  }
  const [{ kind }] = terms;
  if (terms.some((term) => term.kind !== kind)) return undefined;
  if (terms.length === 1) return terms[0];
  const amounts = terms.map(({ amount }) => amount);
  return { kind, amount: linear((...all) => all.reduce((x, y) => x + y), amounts, amounts.every(isBare)) };
}
