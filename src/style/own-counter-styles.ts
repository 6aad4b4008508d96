// `@counter-style`: CSS Counter Styles, section 3.
import { type CounterStyle, formatCounter, letters, markerText, type OwnCounterStyle } from "./counter-styles.ts";
import { type AtRule, descriptor } from "./syntax/sheet.ts";
import { split, type Values } from "./syntax/value.ts";

/** The symbols in one number, past which CSS lets it fall back. */
const MAX_SYMBOLS = 60, MAX_SYMBOL_LENGTH = 40;

type System = (value: number) => string | undefined;

/** Undefined for a rule that is invalid or has pictures. `earlier` are those that it may extend or fall back on. */
export function counterStyleOf(
  rule: AtRule,
  earlier: ReadonlyMap<string, OwnCounterStyle>,
): OwnCounterStyle | undefined {
  const given = (name: string): Values => descriptor(rule, name) ?? [];
  const named = (name = "decimal"): CounterStyle => earlier.get(name) ?? name;
  const [kind, argument] = given("system"), base = kind?.word === "extends" ? named(argument?.text) : undefined;
  const system = base
    ? (value: number) => formatCounter(value, base)
    : systemOf(kind?.word ?? "symbolic", given("symbols"), argument?.number ?? 1, given("additive-symbols"));
  const isText = ({ type, text }: Values[0]): boolean => type !== "url" && text.length <= MAX_SYMBOL_LENGTH;
  if (!system || !rule.declarations.every(({ values }) => values.every(isText))) return undefined;

  const fallback = named(given("fallback")[0]?.text), [before, after] = given("negative");
  const least = Math.min(MAX_SYMBOLS, given("pad").find(({ type }) => type === "number")?.number ?? 0);
  const padding = given("pad").find(({ type }) => type !== "number")?.text ?? "";
  const isSigned = kind?.word !== "cyclic" && kind?.word !== "fixed";
  const ranges = split(given("range")).filter(({ length }) => length === 2);
  const inRange = (value: number): boolean =>
    ranges.length === 0 ||
    ranges.some(([from, to]) => (from.word || value >= from.number) && (to.word || value <= to.number));
  const inherited = typeof base === "object" ? base : undefined;
  return {
    prefix: given("prefix")[0]?.text ?? inherited?.prefix ?? "",
    suffix: given("suffix")[0]?.text ?? inherited?.suffix ??
      (base ? markerText(1, base).slice(formatCounter(1, base).length) : ". "),
    format(value): string {
      const signed = isSigned && value < 0, text = inRange(value) ? system(signed ? -value : value) : undefined;
      if (text === undefined) return formatCounter(value, fallback);
      const [opening, closing] = signed ? [before?.text ?? "-", after?.text ?? ""] : ["", ""];
      return opening + padding.repeat(Math.max(0, least - [...opening + text + closing].length)) + text + closing;
    },
  };
}

function systemOf(kind: string, given: Values, first: number, additive: Values): System | undefined {
  if (kind === "additive") return additive.length ? (value) => sumOfSymbols(value, split(additive)) : undefined;
  const symbols = given.map(({ text }) => text), { length } = symbols;
  if (length < (kind === "numeric" || kind === "alphabetic" ? 2 : 1)) return undefined;
  const cyclic = (value: number): string => symbols[((value - 1) % length + length) % length];
  const numeric = (value: number): string =>
    (value >= length ? numeric(Math.floor(value / length)) : "") + symbols[value % length];
  return new Map<string, System>([
    ["cyclic", cyclic],
    ["numeric", numeric],
    ["fixed", (value) => symbols[value - first]],
    ["alphabetic", (value) => value > 0 ? letters(value, symbols) : undefined],
    [
      "symbolic",
      (value) =>
        value > 0 && value <= MAX_SYMBOLS * length ? cyclic(value).repeat(Math.ceil(value / length)) : undefined,
    ],
  ]).get(kind);
}

function sumOfSymbols(value: number, pairs: Values[]): string | undefined {
  const symbols: string[] = [];
  for (const pair of pairs) {
    const weight = pair.find(({ type }) => type === "number")?.number ?? 0;
    const symbol = pair.find(({ type }) => type !== "number")?.text ?? "";
    if (weight === 0 && value === 0 && symbols.length === 0) return symbol;
    for (; weight > 0 && value >= weight && symbols.length < MAX_SYMBOLS; value -= weight) symbols.push(symbol);
  }
  return value === 0 && symbols.length > 0 ? symbols.join("") : undefined;
}
