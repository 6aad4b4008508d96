// The default style sheets, which `config/style` parses when the program is built.
import { readJsonAsset } from "../assets/read.ts";
import { Buckets, DEFAULT_LAYER } from "./rule-index.ts";
import type { StyleRule } from "./syntax/sheet.ts";
import { defaultSheetAsset, type DefaultSheetName, unpackRules } from "./syntax/packed.ts";

const loaded = new Map<DefaultSheetName, Buckets>();
/** Each sheet's rules come after those of the sheets before it. */
const ORDER: DefaultSheetName[] = ["common", "browser", "quirks", "ours"];
const RULES_PER_SHEET = 1_000;

export function defaultSheets(whole: boolean, quirks: boolean): Buckets[] {
  const names: DefaultSheetName[] = !whole
    ? ["common", "ours"]
    : quirks
    ? ["common", "browser", "quirks"]
    : ["common", "browser"];
  return names.map((name) => loaded.get(name) ?? load(name));
}

function load(name: DefaultSheetName): Buckets {
  const buckets = new Buckets(), rules = unpackRules(readJsonAsset(defaultSheetAsset(name))) as StyleRule[];
  rules.forEach(({ selectors, declarations }, index) => {
    const order = ORDER.indexOf(name) * RULES_PER_SHEET + index;
    for (const selector of selectors) {
      buckets.add({ selector, declarations, layer: DEFAULT_LAYER, order, queries: undefined });
    }
  });
  loaded.set(name, buckets);
  return buckets;
}
