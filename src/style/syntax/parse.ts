// CSS Syntax's rules and declarations, over css-tree's tokenizer. Its own parser misreads nested rules that lack `&`.
import { parseSelectors, SELF } from "./selectors.ts";
import { type AtRule, createDeclaration, type Declaration, type Rule, type Selector } from "./sheet.ts";
import { parseValues } from "./tokens.ts";
import type { Value, Values } from "./value.ts";

export { parseSelectors, parseValues };

/** At-rules that hold style rules, and may stand inside one. */
const GROUPING = new Set(["media", "supports", "layer", "container", "scope", "starting-style"]);

/** `file` is where the sheet was read. */
export function parseSheet(text: string, file?: string): Rule[] {
  const source = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  return new RuleReader(source).rules(parseValues(source, file), undefined);
}

/** What a `style` attribute holds. */
export function parseDeclarations(source: string): Declaration[] {
  return new RuleReader(source).descriptors(parseValues(source)).declarations;
}

class RuleReader {
  constructor(private source: string) {}

  /** `parent` has the selectors of the style rule that these stand in. */
  rules(values: Values, parent: Selector[] | undefined): Rule[] {
    const rules: Rule[] = [];
    let declarations: Declaration[] | undefined;
    this.#read(values, parent !== undefined, (declaration) => {
      if (!declarations) rules.push({ kind: "style", selectors: parent!, declarations: declarations = [] });
      declarations.push(declaration);
    }, (prelude, block) => {
      declarations = undefined;
      if (prelude[0]?.type === "at") return void rules.push(this.#atRule(prelude, block, parent));
      const text = this.#textOf(prelude), selectors = block && parseSelectors(text, parent);
      if (selectors) { for (const rule of this.rules(block.args, selectors)) rules.push(rule); }
      else if (text) rules.push({ kind: "unreadable", text });
    });
    return rules;
  }

  /** The block of `@page`, `@font-face` and the like. A keyframe becomes an at-rule with no name. */
  descriptors(values: Values): Pick<AtRule, "rules" | "declarations"> {
    const rules: Rule[] = [], declarations: Declaration[] = [];
    this.#read(values, true, (declaration) => declarations.push(declaration), (prelude, block) => {
      const name = prelude[0]?.type === "at" ? prelude[0].name : "";
      if (block) rules.push({ kind: "at", name, prelude, text: "", ...this.descriptors(block.args) });
    });
    return { rules, declarations };
  }

  #atRule([{ name }, ...prelude]: Values, block: Value | undefined, parent: Selector[] | undefined): AtRule {
    const rule: AtRule = { kind: "at", name, prelude, text: this.#textOf(prelude), rules: undefined, declarations: [] };
    if (!block) return rule;
    if (!GROUPING.has(name)) return { ...rule, ...this.descriptors(block.args) };
    if (name === "scope" && prelude[0]?.name === "(") {
      parent = parseSelectors(`:where(${this.#textOf(prelude[0].args) || SELF})`, parent) ?? [];
    }
    return { ...rule, rules: this.rules(block.args, parent) };
  }

  #read(
    values: Values,
    nested: boolean,
    onDeclaration: (declaration: Declaration) => void,
    onRule: (prelude: Values, block: Value | undefined) => void,
  ): void {
    for (let start = 0, end; start < values.length; start = end + 1) {
      const first = values[start];
      const isNamed = nested && first.type === "ident" && values[start + 1]?.word === ":";
      const isCustom = isNamed && first.text.startsWith("--"), endsAtSemicolon = nested || first.type === "at";
      for (end = start; end < values.length; end++) {
        const { word, name, type } = values[end];
        if ((word === ";" && endsAtSemicolon) || (name === "{" && type === "block" && !isCustom)) break;
      }
      const block = values[end]?.type === "block" ? values[end] : undefined;
      if (isNamed && !block) onDeclaration(this.#declaration(first, values.slice(start + 2, end), isCustom));
      else if (block || first.type === "at" || !nested) onRule(values.slice(start, end), block);
    }
  }

  #declaration(name: Value, values: Value[], isCustom: boolean): Declaration {
    const important = values.at(-1)?.word === "important" && values.at(-2)?.word === "!";
    if (important) values.length -= 2;
    return createDeclaration(isCustom ? name.text : name.word, values, this.#textOf(values), important);
  }

  #textOf(values: Values): string {
    return values.length ? this.source.slice(values[0].start, values[values.length - 1].end) : "";
  }
}
