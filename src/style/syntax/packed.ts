// Parsed style rules as JSON, which is read many times faster than CSS.
import { createDeclaration, type Selector, type StyleRule } from "./sheet.ts";
import { createValue, type Value } from "./value.ts";

export type DefaultSheetName = "common" | "browser" | "quirks" | "ours";

type PackedValue = [Value["type"], word: string, name: string, text: string, number: number, args?: PackedValue[]];
type PackedRule = [Selector[], [name: string, values: PackedValue[], important: boolean][]];

export function defaultSheetAsset(name: DefaultSheetName): string {
  return `style/${name}.json`;
}

export function themeAsset(name: string): string {
  return `style/themes/${name}.css`;
}

export function packRules(rules: StyleRule[]): string {
  const pack = ({ type, word, name, text, number, args }: Value): PackedValue =>
    args.length ? [type, word, name, text, number, args.map(pack)] : [type, word, name, text, number];
  return JSON.stringify(rules.map(({ selectors, declarations }): PackedRule => [
    selectors,
    declarations.map(({ name, values, important }) => [name, values.map(pack), important]),
  ]));
}

export function unpackRules(json: string): StyleRule[] {
  const unpack = (packed: PackedValue): Value => {
    const value = createValue(packed[0], packed[1], packed[2], packed[3], packed[4]);
    if (packed[5]) value.args = packed[5].map(unpack);
    return value;
  };
  return (JSON.parse(json) as PackedRule[]).map((rule) => ({
    kind: "style",
    selectors: rule[0],
    declarations: rule[1].map((packed) => createDeclaration(packed[0], packed[1].map(unpack), "", packed[2])),
  }));
}
