// Parsed rules as JSON, which is read many times faster than CSS. Warnings name none of their declarations.
import { type AtRule, createDeclaration, type Declaration, type Rule, type Selector, type StyleRule } from "./sheet.ts";
import { createValue, type Value } from "./value.ts";

export type DefaultSheetName = "common" | "browser" | "quirks" | "ours";

type PackedValue = [Value["type"], word: string, name: string, text: string, number: number, args?: PackedValue[]];
type PackedDeclaration = [name: string, values: PackedValue[], important: boolean];
type PackedStyleRule = [Selector[], PackedDeclaration[]];

/** A style rule is JSON inside the JSON, and is read only once a document has one of the classes that it needs. */
export type PackedRule = { needs: string[] | null; rule: string | StyleRule } | PackedAtRule;

interface PackedAtRule {
  name: string;
  prelude: PackedValue[];
  rules: PackedRule[] | undefined;
  declarations: PackedDeclaration[];
}

export function defaultSheetAsset(name: DefaultSheetName): string {
  return `style/${name}.json`;
}

export function themeAsset(name: string): string {
  return `style/themes/${name}.css`;
}

export function packRules(rules: Rule[]): PackedRule[] {
  return rules.filter((rule) => rule.kind !== "unreadable").map((rule): PackedRule => {
    const declarations = rule.declarations.map((
      { name, values, important },
    ): PackedDeclaration => [name, values.map(packValue), important]);
    if (rule.kind === "at") {
      const { name, prelude, rules } = rule;
      return { name, prelude: prelude.map(packValue), rules: rules && packRules(rules), declarations };
    }
    const needs = rule.selectors.map(({ subject }) => subject.classes[0] ?? subject.before?.classes[0]);
    return { needs: needs.every(Boolean) ? needs : null, rule: JSON.stringify([rule.selectors, declarations]) };
  });
}

/** With `classes`, only the rules that could match in a document that has no others. */
export function unpackRules(packed: PackedRule[], classes?: ReadonlySet<string>): Rule[] {
  const rules: Rule[] = [];
  for (const each of packed) {
    if ("name" in each) rules.push(unpackAtRule(each, classes));
    else if (!classes || !each.needs || each.needs.some((name) => classes.has(name))) {
      rules.push(typeof each.rule === "string" ? each.rule = unpackStyleRule(JSON.parse(each.rule)) : each.rule);
    }
  }
  return rules;
}

function unpackAtRule(packed: PackedAtRule, classes: ReadonlySet<string> | undefined): AtRule {
  return {
    kind: "at",
    name: packed.name,
    prelude: packed.prelude.map(unpackValue),
    text: "",
    rules: packed.rules && unpackRules(packed.rules, classes),
    declarations: packed.declarations.map(unpackDeclaration),
  };
}

function unpackStyleRule(packed: PackedStyleRule): StyleRule {
  return { kind: "style", selectors: packed[0], declarations: packed[1].map(unpackDeclaration) };
}

function unpackDeclaration(packed: PackedDeclaration): Declaration {
  return createDeclaration(packed[0], packed[1].map(unpackValue), "", packed[2]);
}

function packValue({ type, word, name, text, number, args }: Value): PackedValue {
  return args.length ? [type, word, name, text, number, args.map(packValue)] : [type, word, name, text, number];
}

function unpackValue(packed: PackedValue): Value {
  const value = createValue(packed[0], packed[1], packed[2], packed[3], packed[4]);
  if (packed[5]) value.args = packed[5].map(unpackValue);
  return value;
}
