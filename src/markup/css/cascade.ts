import type { TextStyle } from "../../model/style.ts";
import type { MarkupContext } from "../context.ts";
import { type Element, NO_ATTRIBUTES, type Node } from "../html/elements.ts";
import { type Notices, shortened } from "../notices.ts";
import { computeStyle, linkOf } from "./compute.ts";
import { affectsStyle } from "./defaults.ts";
import { GeneratedContent } from "./generated.ts";
import { Matcher } from "./matcher.ts";
import { parseSelector, type Selector } from "./selectors.ts";
import type { Style } from "./style.ts";
import type { Declaration, StyleRule } from "./syntax.ts";

interface Rule {
  selector: Selector;
  declarations: Declaration[];
  order: number;
}

/** A path of tag, rules and attributes leads to the style that they gave last time. */
class Memo {
  style?: Style;
  #next?: Map<unknown, Memo>;

  at(key: unknown): Memo {
    let memo = (this.#next ??= new Map()).get(key);
    if (!memo) this.#next.set(key, memo = new Memo());
    return memo;
  }
}

/** What computing a style costs, in the matcher's steps. */
const STEPS_PER_STYLE = 300;
const STEPS_PER_DECLARATION = 40;
const NO_RULES: Rule[] = [];

/** Gives each element its style. Elements alike in parent style, tag, rules and attributes share the work. */
export class Cascade {
  #matcher = new Matcher();
  /** By `#id`, `.class`, tag, or `*`. */
  #rules = new Map<string, Rule[]>();
  #memo = new Memo();
  #textStyles = new Map<string, TextStyle>();
  #generatesContent = false;
  #generated?: GeneratedContent;

  constructor(rules: StyleRule[], private context: MarkupContext, private notices: Notices) {
    this.#share(context.font);
    let order = 0;
    for (const { selectors, declarations } of rules) {
      for (const text of selectors) {
        const selector = parseSelector(text);
        if (!selector) notices.ignore(`selector ${shortened(text)}`);
        else this.#add({ selector, declarations, order: order++ });
      }
    }
  }

  /** Whether a bare `td` can be styled without looking at where it stands. */
  get treatsCellsAlike(): boolean {
    const isPositional = ({ selector }: Rule): boolean => selector.tests.length > 0 || /[+~]/.test(selector.combinator);
    return !this.#generatesContent && !["td", "*"].some((key) => this.#rules.get(key)?.some(isPositional));
  }

  styleOf(element: Element, parent: Style): Style {
    const rules = this.#rules.size ? this.#rulesFor(element) : NO_RULES;
    let memo = this.#memo.at(parent).at(element.tag);
    for (const rule of rules) memo = memo.at(rule);
    const { attributes } = element;
    if (attributes === NO_ATTRIBUTES) return memo.style ??= this.#compute(element, parent, rules);

    // Links differ only in their targets, so a thousand of them are still computed once.
    const link = linkOf(element);
    for (const name in attributes) {
      if (affectsStyle(name)) memo = memo.at(name).at(link && name === "href" ? true : attributes[name]);
    }
    const style = memo.style ??= this.#compute(element, parent, rules);
    return !link || link === style.text.link ? style : { ...style, text: { ...style.text, link } };
  }

  /** A parent style whose children are bold unless they say otherwise. */
  emboldened(parent: Style): Style {
    if (parent.authored.has("font-weight")) return parent;
    return this.#memo.at(parent).style ??= { ...parent, text: this.#share({ ...parent.text, bold: true }) };
  }

  /** Makes the document's generated content. Call it before `childrenOf`. */
  generate(html: Element, root: Style): void {
    if (!this.#generatesContent) return;
    this.#generated = new GeneratedContent(this, this.notices, (steps) => this.#matcher.spend(steps));
    this.#generated.visit(html, root);
  }

  /** The element's children, with any `::before` and `::after`. */
  childrenOf(element: Element): Node[] {
    return this.#generated?.children.get(element) ?? element.children;
  }

  /** The generated element that stands for an item's marker. */
  markerOf(item: Element): Element | undefined {
    return this.#generated?.markers.get(item);
  }

  #add(rule: Rule): void {
    const { key = rule.selector.tag ?? "*", tag } = rule.selector;
    const rules = this.#rules.get(key);
    if (rules) rules.push(rule);
    else this.#rules.set(key, [rule]);
    const generates = ({ property, value }: Declaration): boolean => property === "content" && value.length > 2;
    if (tag?.startsWith("::") && rule.declarations.some(generates)) this.#generatesContent = true;
  }

  #rulesFor(element: Element): Rule[] {
    const matched: Rule[] = [];
    this.#collect("*", element, matched);
    this.#collect(element.tag, element, matched);
    for (const key of this.#matcher.keysOf(element)) this.#collect(key, element, matched);
    return matched;
  }

  #collect(key: string, element: Element, matched: Rule[]): void {
    for (const rule of this.#rules.get(key) ?? NO_RULES) {
      if (this.#matcher.matches(rule.selector, element)) matched.push(rule);
    }
    this.#matcher.spend(matched.length * 2);
  }

  #compute(element: Element, parent: Style, rules: Rule[]): Style {
    const declarations = rules
      .toSorted((a, b) => a.selector.specificity - b.selector.specificity || a.order - b.order)
      .flatMap(({ declarations }) => {
        for (const { value } of declarations) this.#matcher.spend(STEPS_PER_DECLARATION + value.length);
        return declarations;
      });
    this.#matcher.spend(STEPS_PER_STYLE);
    const style = computeStyle(element, parent, declarations, this.context);
    style.text = this.#share(style.text);
    return style;
  }

  /** Equal text styles become one object, without its unset fields, so that neighbouring spans can join. */
  #share(text: TextStyle): TextStyle {
    const fields = Object.entries(text).filter(([name, value]) =>
      value || (value === 0 && /color|background/.test(name))
    );
    const key = fields.sort(([a], [b]) => a < b ? -1 : 1).join("\n");
    if (!this.#textStyles.has(key)) {
      this.#textStyles.set(key, text === this.context.font ? text : Object.fromEntries(fields) as TextStyle);
    }
    return this.#textStyles.get(key)!;
  }
}
