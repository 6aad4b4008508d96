import { createElement, type Element, isElement, LISTS, NO_ATTRIBUTES, type Node } from "../html/elements.ts";
import { type Notices, shortened } from "../notices.ts";
import type { Cascade } from "./cascade.ts";
import { numeral } from "./markers.ts";
import type { Style } from "./style.ts";
import { splitOutside, unquoted, words } from "./syntax.ts";

/** The counter that every list has without being told. */
const LIST_ITEM = "list-item";
/** What reading one counter costs, in the matcher's steps. */
const STEPS_PER_COUNTER = 10;

/** One of a name's nested counters. It ends where `scope` does. */
interface Counter {
  value: number;
  scope: Element | undefined;
}

/** `::before`, `::after` and `::marker`, made in one pass because counters follow the document's order. */
export class GeneratedContent {
  /** Only for elements that gain something. */
  readonly children = new Map<Element, Node[]>();
  readonly markers = new Map<Element, Element>();
  #counters = new Map<string, Counter[]>();
  /** The lists that gained a counter in the scopes that are still open, oldest first. */
  #opened: Counter[][] = [];

  constructor(private cascade: Cascade, private notices: Notices, private spend: (steps: number) => void) {}

  visit(element: Element, parent: Style): void {
    const style = this.cascade.styleOf(element, parent), { tag, attributes } = element;
    if (style.display === "none") return;
    if (LISTS.has(tag)) this.#reset(LIST_ITEM, (parseInt(attributes.start ?? "") || 1) - 1, element.parent);
    if (tag === "li") this.#innermost(LIST_ITEM, element.parent).value++;
    this.#count(element, style);

    const outside = this.#opened.length;
    const before = this.#generate("::before", element, style);
    if (tag === "li" && LISTS.has(element.parent!.tag)) {
      const marker = before[0] && isBullet(this.cascade.styleOf(before[0], style), style)
        ? before.pop()
        : this.#generate("::marker", element, style)[0];
      if (marker) this.markers.set(element, marker);
    }
    if (tag === "tr") {
      element.children = element.children.map((cell) =>
        isElement(cell) ? cell : createElement("td", element, NO_ATTRIBUTES, [cell])
      );
    }
    for (const child of element.children) if (isElement(child)) this.visit(child, style);
    const after = this.#generate("::after", element, style);
    if (before.length + after.length > 0) {
      if (tag === "tr") this.notices.ignore("::before or ::after on a row (put it on a cell)");
      else this.children.set(element, [...before, ...element.children, ...after]);
    }
    for (const counters of this.#opened.splice(outside)) counters.pop();
  }

  #generate(tag: string, parent: Element, parentStyle: Style): Element[] {
    const element = createElement(tag, parent);
    const style = this.cascade.styleOf(element, parentStyle);
    if (style.content === undefined) return [];
    this.#count(element, style);
    const text = words(style.content).map((word) => this.#textOf(word, parent)).join("");
    // A positioned bullet relies on its offset to stand clear of the text.
    element.children = [style.authored.has("position") ? `${text} ` : text];
    return text.trim() ? [element] : [];
  }

  #textOf(word: string, owner: Element): string {
    const [, name, inner] = /^(attr|counters?)\((.*)\)$/.exec(word) ?? [];
    const text = !name
      ? unquoted(word)
      : name === "attr"
      ? `${owner.attributes[inner.trim()] ?? ""}`
      : this.#counterText(name === "counters", splitOutside(inner, ","));
    if (text === undefined && !/^(none|normal)$/.test(word)) this.notices.ignore(shortened(`content: ${word}`));
    this.spend((text?.length ?? 0) * 4);
    return text ?? "";
  }

  /** Undefined for the page's counters, which only a header or footer can know. */
  #counterText(nested: boolean, [name = "", ...rest]: string[]): string | undefined {
    if (/^pages?$/.test(name)) return undefined;
    const separator = nested ? unquoted(rest.shift() ?? "") ?? "" : "";
    const values = this.#counters.get(name.toLowerCase())?.slice(nested ? 0 : -1).map(({ value }) => value) ?? [];
    this.spend(values.length * (STEPS_PER_COUNTER + separator.length));
    return (values.length ? values : [0]).map((value) => numeral(rest[0] ?? "", value) ?? value).join(separator);
  }

  #count({ parent }: Element, { counterReset, counterIncrement }: Style): void {
    this.spend((counterReset.length + counterIncrement.length) * STEPS_PER_COUNTER);
    for (const [name, value = 0] of counterReset) this.#reset(name, value, parent);
    for (const [name, step = 1] of counterIncrement) this.#innermost(name, parent).value += step;
  }

  /** A counter that a sibling began is taken over; any other is nested in. */
  #reset(name: string, value: number, scope: Element | undefined): Counter {
    const counters = this.#counters.get(name) ?? [], last = counters.at(-1);
    if (last && last.scope === scope) return Object.assign(last, { value });
    this.#counters.set(name, counters);
    this.#opened.push(counters);
    counters.push({ value, scope });
    return counters.at(-1)!;
  }

  #innermost(name: string, scope: Element | undefined): Counter {
    return this.#counters.get(name)?.at(-1) ?? this.#reset(name, 0, scope);
  }
}

/** Positioned in its item's padding, it is the item's marker in all but name. */
function isBullet({ authored, background }: Style, item: Style): boolean {
  return authored.has("position") && background === undefined && item.display === "block";
}
