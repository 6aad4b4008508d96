// A parsed style sheet. It is plain data, so that the built-in sheets can be parsed when the program is built.
import type { Values } from "./value.ts";

export interface Declaration {
  /** In lower case, but for a custom property. */
  name: string;
  values: Values;
  important: boolean;
  /** Whether it uses `var()` or the like, and so cannot be read before its element is known. */
  substitutes: boolean;
  /** The value as written. Empty where no warning should name it. */
  text: string;
  /** Its longhands' computed values, once they have turned out to depend on no element. */
  computed: readonly unknown[] | undefined;
  /** Where it substitutes: the id of the variables that `computed` holds for. */
  computedWith: number;
}

export interface StyleRule {
  kind: "style";
  selectors: Selector[];
  declarations: Declaration[];
}

/** Nested rules are written out, so that declarations stand here only for a rule such as `@page`. */
export interface AtRule {
  kind: "at";
  name: string;
  prelude: Values;
  /** The prelude as written. */
  text: string;
  /** Undefined for a statement, which has no block. */
  rules: Rule[] | undefined;
  declarations: Declaration[];
}

export type Rule = StyleRule | AtRule | { kind: "unreadable"; text: string };

export type Combinator = " " | ">" | "+" | "~";

/** A compound selector, and through `before` those to its left. */
export interface Compound {
  /** In lower case. Empty for any. */
  tag: string;
  id: string;
  classes: string[];
  tests: Test[];
  combinator: Combinator;
  before: Compound | null;
}

export interface Selector {
  subject: Compound;
  /** A pseudo-element's name, or an empty string. */
  pseudo: string;
  specificity: number;
}

export type Test =
  | { kind: "attribute"; name: string; action: string; value: string; ignoreCase: boolean }
  | { kind: "is" | "not" | "has"; list: Compound[] }
  | { kind: "nth"; step: number; offset: number; fromEnd: boolean; ofType: boolean; list: Compound[] | null }
  | { kind: "lang" | "dir"; values: string[] }
  /** `anchor` is the element that `:has()` is asked of. */
  | { kind: "root" | "empty" | "anchor" | "never" };

export function createDeclaration(name: string, values: Values, text = "", important = false): Declaration {
  return {
    name,
    values,
    important,
    substitutes: substitutes(values),
    text,
    computed: undefined,
    computedWith: 0,
  };
}

export function descriptor({ declarations }: AtRule, name: string): Values | undefined {
  return declarations.findLast((declaration) => declaration.name === name)?.values;
}

function substitutes(values: Values): boolean {
  for (const { type, name, args } of values) {
    if ((type === "function" && (name === "var" || name === "env")) || (args.length && substitutes(args))) return true;
  }
  return false;
}

/** Keeps warnings from naming declarations, which in a framework's sheet may fail by design. */
export function unnamed(rules: Rule[], applies = (_: Declaration): boolean => true): Rule[] {
  for (const rule of rules) {
    if (rule.kind === "at") unnamed(rule.rules ?? [], applies);
    if (rule.kind === "style") { for (const declaration of rule.declarations.filter(applies)) declaration.text = ""; }
  }
  return rules;
}
