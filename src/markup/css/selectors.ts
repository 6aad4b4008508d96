import type { Element } from "../html/elements.ts";
import type { Matcher } from "./matcher.ts";
import { findOutside, splitOutside, unescaped, unquoted } from "./syntax.ts";

type Test = (element: Element, matcher: Matcher) => boolean;

/** One step of a selector, such as `td.total`, with the steps to its left. */
export interface Selector {
  tag?: string;
  /** `#id` or `.class` that the element must have, by which rules are indexed. */
  key?: string;
  tests: Test[];
  /** Of this step and all those to its left. */
  specificity: number;
  left?: Selector;
  combinator: string;
}

const [ID, CLASS, TYPE] = [1e6, 1e3, 1];
const MAX_SELECTOR_LENGTH = 2_000;
const MAX_SELECTOR_DEPTH = 16;
const NAME = /(?:[\w\u0080-\uffff-]|\\.)+/y;
const COMBINATOR = /\s*([>+~])\s*|\s+/y;
const ATTRIBUTE = /^([\w-]+)\s*(?:([~|^$*]?)=(.*))?$/;
/** States that nothing on paper is in. */
const NEVER = /^(hover|active|visited|target|focus.*|selection|placeholder|backdrop|invalid|disabled|-.*)$/;

/** Undefined for a selector outside the subset. `a::before` is read as `a > ::before`, with that for a tag. */
export function parseSelector(text: string, depth = 0): Selector | undefined {
  if (text.length > MAX_SELECTOR_LENGTH || depth > MAX_SELECTOR_DEPTH) return undefined;
  let step: Selector = { tests: [], specificity: 0, combinator: "" };
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const enclosed = (closer: string): string => text.slice(at, (at = findOutside(text, closer, at) + 1) - 1).trim();
  const next = (combinator: string): Selector => ({ tests: [], specificity: step.specificity, left: step, combinator });

  while (at < text.length) {
    const combinator = take(COMBINATOR);
    const sigil = combinator ? "" : take(/::|[.#:[*]/y)?.[0];
    const name = combinator || sigil === "*" || sigil === "[" ? "" : unescaped(take(NAME)?.[0] ?? "");
    if (combinator) step = next(combinator[1] ?? " ");
    else if (sigil === "*") continue;
    else if (sigil === "[") {
      if (!add(step, CLASS, attributeTest(enclosed("]")))) return undefined;
    } else if (!name) return undefined;
    else if (!sigil) Object.assign(step, { tag: name.toLowerCase(), specificity: step.specificity + TYPE });
    else if (sigil === "#" || sigil === ".") {
      step.key = sigil + name;
      add(step, sigil === "#" ? ID : CLASS, (element, matcher) => matcher.keysOf(element).includes(sigil + name));
    } else if (/^(before|after|marker)$/i.test(name)) step = { ...next(">"), tag: `::${name.toLowerCase()}` };
    else if (!addPseudoClass(step, name.toLowerCase(), take(/\(/y) ? enclosed(")") : "", depth)) return undefined;
  }
  return step;
}

function add(step: Selector, specificity: number, test: Test | undefined): boolean {
  if (!test) return false;
  step.tests.push(test);
  step.specificity += specificity;
  return true;
}

function addPseudoClass(step: Selector, name: string, argument: string, depth: number): boolean {
  if (name === "not" || name === "is" || name === "where") {
    const options = splitOutside(argument, ",").map((option) => parseSelector(option, depth + 1));
    if (!options.every((option) => option !== undefined)) return false;
    const specificity = name === "where" ? 0 : Math.max(0, ...options.map((option) => option.specificity));
    const test: Test = (element, matcher) => options.some((option) => matcher.matches(option, element));
    return add(step, specificity, name === "not" ? (element, matcher) => !test(element, matcher) : test);
  }
  if (name === "root") return add(step, CLASS, (element) => element.tag === "html");
  if (name === "empty") return add(step, CLASS, (element) => element.children.every((child) => child === ""));
  if (name === "link" || name === "any-link") return add(step, CLASS, attributeTest("href"));
  if (name === "checked") return add(step, CLASS, attributeTest("checked"));
  return add(step, CLASS, NEVER.test(name) ? () => false : positionTest(name, argument.toLowerCase()));
}

function positionTest(name: string, argument: string): Test | undefined {
  const [, kind, scope] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
  const formula = kind?.startsWith("nth") ? argument.replace("odd", "2n+1").replace("even", "2n") : "1";
  const terms = /^(?:([+-]?)(\d*)(n))?([+-]?\d+)?$/.exec(formula.replace(/\s/g, ""));
  if (!kind || !terms) return undefined;
  const stride = terms[3] ? Number(terms[1] + (terms[2] || "1")) : 0;
  const offset = Number(terms[4] ?? 0);
  const [anyTag, fromEnd] = [scope === "child", kind.endsWith("last")];
  return (element, matcher) => {
    const place = matcher.placeOf(element);
    const forward = anyTag ? place.child : place.ofType;
    const total = fromEnd || kind === "only" ? place.totals.get(anyTag ? "*" : element.tag) ?? 1 : 0;
    if (kind === "only") return total === 1;
    const distance = (fromEnd ? total + 1 - forward : forward) - offset;
    return stride ? distance % stride === 0 && distance / stride >= 0 : distance === 0;
  };
}

function attributeTest(text: string): Test | undefined {
  const [, name, operator, operand] = ATTRIBUTE.exec(text) ?? [];
  if (!name) return undefined;
  const wanted = unquoted(operand?.trim() ?? "") ?? operand?.trim();
  const compare = {
    "": (value: string) => value === wanted,
    "~": (value: string) => value.split(/\s+/).includes(wanted),
    "|": (value: string) => `${value}-`.startsWith(`${wanted}-`),
    "^": (value: string) => value.startsWith(wanted),
    "$": (value: string) => value.endsWith(wanted),
    "*": (value: string) => value.includes(wanted),
  }[operator];
  const key = name.toLowerCase();
  return ({ attributes }, matcher) => {
    const value = attributes[key];
    if (typeof value !== "string") return false;
    matcher.spend(value.length >> 2);
    return !compare || compare(value);
  };
}
