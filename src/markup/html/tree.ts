import { limitExceeded, MAX_BLOCKS, MAX_CELLS, MAX_DEPTH, MAX_ELEMENTS } from "../limits.ts";
import {
  type Attributes,
  BLOCKS,
  createElement,
  type Element,
  HEADINGS,
  isBlank,
  LISTS,
  names,
  NO_ATTRIBUTES,
  type Node,
  ROW_GROUPS,
  TABLE_PARTS,
  VOID,
} from "./elements.ts";

/** No end tag reaches out of these, but a table's own. */
const CELLS = names("td th caption table");
const HOLDS_ONLY_TABLE_PARTS = names("table thead tbody tfoot tr colgroup");
const ITEM_SCOPE = new Set([...CELLS, ...LISTS, "dl"]);
const TABLE_SCOPE = names("table");
const TERMS = names("dt dd");
/** `html` and `body`, which are never closed. */
const ROOT_DEPTH = 2;

/** Builds a tree from tags and text, supplying the tags that HTML lets an author leave out. */
export class TreeBuilder {
  readonly html: Element = createElement("html");
  readonly body: Element = createElement("body", this.html);
  #open = [this.html, this.body];
  /** Inline elements whose end tag came while a block inside them was open. */
  #overdue = new Set<Element>();
  #impliedTable?: Element;
  #elements = 0;
  #blocks = 0;
  #plainCells = 0;
  /** The text of an open `td` that has no attributes. It becomes an element only if it turns out to hold more. */
  #cellText: string | undefined;

  constructor() {
    this.html.children.push(this.body);
  }

  /** A `td` or `tr`: most of a large table's tags. */
  startInTable(tag: string, attributes: Attributes): void {
    this.#endPlainCell();
    this.#prepareTablePart(tag);
    if (tag === "td" && attributes === NO_ATTRIBUTES) this.#cellText = "";
    else this.#push(tag, attributes, this.#current);
  }

  start(tag: string, attributes: Attributes): Element {
    this.#openPlainCell();
    if (TABLE_PARTS.has(tag)) {
      this.#prepareTablePart(tag);
      return this.#push(tag, attributes, this.#current);
    }
    if (tag === "html" || tag === "body") {
      if (this[tag].attributes === NO_ATTRIBUTES) this[tag].attributes = attributes;
      return this[tag];
    }
    this.#closeImplied(tag);
    return this.#push(tag, attributes);
  }

  end(tag: string): void {
    if (this.#cellText !== undefined && (tag === "td" || tag === "tr")) {
      this.#endPlainCell();
      if (tag === "td") return;
    }
    this.#openPlainCell();
    const depth = this.#open.length - 1;
    if (this.#current.tag === tag && depth >= ROOT_DEPTH) return this.#closeTo(depth);
    if (tag === "table" || TABLE_PARTS.has(tag)) this.#close(tag, TABLE_SCOPE);
    else if (HEADINGS.has(tag)) this.#close(HEADINGS, CELLS);
    else if (BLOCKS.has(tag)) this.#endBlock(tag);
    else if (tag === "br") this.start(tag, NO_ATTRIBUTES);
    else this.#endInline(tag);
  }

  text(text: string): void {
    const current = this.#current;
    if (this.#cellText !== undefined) this.#cellText += text;
    else if (HOLDS_ONLY_TABLE_PARTS.has(current.tag)) {
      if (!isBlank(text)) this.#append(`${text} `);
    } else if (current.children.length) current.children.push(text);
    else current.children = [text];
  }

  finish(): void {
    this.#endPlainCell();
    this.#closeTo(ROOT_DEPTH);
  }

  get #current(): Element {
    return this.#open[this.#open.length - 1];
  }

  #endPlainCell(): void {
    if (this.#cellText === undefined) return;
    if (++this.#plainCells > MAX_CELLS) {
      throw limitExceeded("The markup", MAX_CELLS, "table cells", "Add it in several calls.");
    }
    this.#current.children.push(this.#cellText);
    this.#cellText = undefined;
  }

  #openPlainCell(): void {
    if (this.#cellText === undefined) return;
    const cell = this.#push("td", NO_ATTRIBUTES, this.#current);
    if (this.#cellText) cell.children = [this.#cellText];
    this.#cellText = undefined;
  }

  #push(tag: string, attributes: Attributes, parent?: Element): Element {
    if (this.#open.length > MAX_DEPTH) {
      throw limitExceeded("The markup", MAX_DEPTH, "levels of nesting", "Close unclosed tags, or flatten it.");
    }
    if (++this.#elements > MAX_ELEMENTS) {
      throw limitExceeded("The markup", MAX_ELEMENTS, "elements", "Add it in several calls.");
    }
    if (!parent && BLOCKS.has(tag) && ++this.#blocks > MAX_BLOCKS) {
      throw limitExceeded("The markup", MAX_BLOCKS, "paragraphs, items and other blocks", "Add it in several calls.");
    }
    const element = createElement(tag, parent, attributes);
    if (parent) parent.children.push(element);
    else element.parent = this.#append(element);
    if (parent ? tag !== "col" : !VOID.has(tag)) this.#open.push(element);
    return element;
  }

  /** Returns the parent. What strays between a table's cells goes before the table, as in a browser. */
  #append(node: Node): Element {
    if (HOLDS_ONLY_TABLE_PARTS.has(this.#current.tag)) {
      const depth = this.#find("table", TABLE_SCOPE);
      const table = this.#open[depth];
      if (table !== this.#impliedTable) {
        const siblings = table.parent!.children;
        siblings.splice(siblings.lastIndexOf(table), 0, node);
        return table.parent!;
      }
      this.#closeTo(depth);
    }
    this.#current.children.push(node);
    return this.#current;
  }

  #prepareTablePart(tag: string): void {
    const isCell = tag === "td" || tag === "th";
    if (isCell && this.#current.tag === "tr") return;
    if (this.#find("table", TABLE_SCOPE) < 0) this.#impliedTable = this.start("table", NO_ATTRIBUTES);
    let depth = this.#find("table", TABLE_SCOPE) + 1;
    if (isCell || tag === "tr") this.#ensure(depth++, "tbody");
    if (isCell) this.#ensure(depth++, "tr");
    if (tag === "col" && this.#open[depth]?.tag === "colgroup") depth++;
    this.#closeTo(depth);
  }

  #ensure(depth: number, tag: "tbody" | "tr"): void {
    const open = this.#open[depth]?.tag;
    if (tag === "tr" ? open === tag : ROW_GROUPS.has(open)) return;
    this.#closeTo(depth);
    this.#push(tag, NO_ATTRIBUTES, this.#current);
  }

  #closeImplied(tag: string): void {
    if (tag === "table" && HOLDS_ONLY_TABLE_PARTS.has(this.#current.tag)) this.#close(tag, TABLE_SCOPE);
    else if (tag === "li") this.#close(tag, ITEM_SCOPE);
    else if (TERMS.has(tag)) this.#close(TERMS, ITEM_SCOPE);
    else if (tag === "a" || tag === "option") this.#endInline(tag);
    else if (HEADINGS.has(tag) && HEADINGS.has(this.#current.tag)) this.#close(HEADINGS, CELLS);
    if (BLOCKS.has(tag)) this.#close("p", CELLS);
  }

  #endBlock(tag: string): void {
    const closed = this.#close(tag, tag === "li" ? ITEM_SCOPE : CELLS);
    // A lone </p> still ends the line.
    if (!closed && tag === "p" && this.#current.children.at(-1) !== undefined) {
      this.#append(createElement("div", this.#current));
    }
  }

  #endInline(tag: string): void {
    const depth = this.#find(tag, CELLS);
    if (depth < 0) return;
    if (this.#open.slice(depth).some((element) => BLOCKS.has(element.tag))) this.#overdue.add(this.#open[depth]);
    else this.#closeTo(depth);
  }

  #close(wanted: string | ReadonlySet<string>, scope: ReadonlySet<string>): boolean {
    const depth = this.#find(wanted, scope);
    if (depth >= 0) this.#closeTo(depth);
    return depth >= 0;
  }

  /** The depth of the innermost such element, unless one of `scope` is nearer; else -1. */
  #find(wanted: string | ReadonlySet<string>, scope: ReadonlySet<string>): number {
    for (let depth = this.#open.length - 1; depth >= ROOT_DEPTH; depth--) {
      const { tag } = this.#open[depth];
      if (typeof wanted === "string" ? tag === wanted : wanted.has(tag)) return depth;
      if (scope.has(tag)) break;
    }
    return -1;
  }

  #closeTo(depth: number): void {
    while (this.#open.length > depth || (this.#overdue.size && this.#overdue.delete(this.#current))) this.#open.pop();
  }
}
