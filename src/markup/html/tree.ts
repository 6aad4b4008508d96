import { checkpoint } from "../../workers/task.ts";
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
import { ENDS_FOREIGN, foreignAttributes, foreignTag, holdsForeign } from "./foreign.ts";
import { FENCES, FORMATTING, Formatting, SPECIAL } from "./formatting.ts";

/** No end tag reaches out of these, but a table's own. */
const SCOPE = new Set([...FENCES, "table", "foreignObject"]);
const PARAGRAPH_SCOPE = new Set([...SCOPE, "button"]);
const LIST_SCOPE = new Set([...SCOPE, ...LISTS]);
/** A new item ends the last one, unless one of these lies between. */
const ITEM_SCOPE = SPECIAL.difference(names("address div p"));
const TABLE_SCOPE = names("table");
const HOLDS_ONLY_TABLE_PARTS = names("table thead tbody tfoot tr colgroup");
const TERMS = names("dt dd");
const RUBY_PARTS = names("rb rp rt");
/** `html` and `body`, which are never closed. */
const ROOT_DEPTH = 2;

/** Builds a tree from tags and text by HTML's rules, supplying the tags that an author may leave out. */
export class TreeBuilder {
  readonly html: Element = createElement("html");
  readonly body: Element = createElement("body", this.html);
  #open = [this.html, this.body];
  #formatting = new Formatting(this.#open, (element, parent) => element.parent = this.#append(element, parent));
  /** A browser drops the tags of rows that have no table, and runs their text together. */
  #impliedTable?: Element;
  #elements = 0;
  #blocks = 0;
  #plainCells = 0;
  /** The text of an open `td` that has no attributes. It becomes an element only if it turns out to hold more. */
  #cellText: string | undefined;

  constructor() {
    this.html.children.push(this.body);
  }

  get current(): Element {
    return this.#open[this.#open.length - 1];
  }

  /** A `td` or `tr`: most of a large table's tags. */
  startInTable(tag: string, attributes: Attributes): void {
    this.#endPlainCell();
    this.#prepareTablePart(tag);
    if (tag === "td" && attributes === NO_ATTRIBUTES) this.#cellText = "";
    else this.#push(tag, attributes, this.current);
  }

  /** A whole `td` that holds only text, in the open row. */
  addCell(text: string, attributes = NO_ATTRIBUTES): void {
    if (attributes !== NO_ATTRIBUTES) {
      this.#push("td", attributes, this.current).children = text ? [text] : [];
      this.#closeTo(this.#open.length - 1);
    } else if (++this.#plainCells > MAX_CELLS) {
      throw limitExceeded("The markup", MAX_CELLS, "table cells", "Add it in several calls.");
    } else this.current.children.push(text);
  }

  /** Ends the open row, and starts another. */
  nextRow(attributes: Attributes): void {
    this.#closeTo(this.#open.length - 1);
    this.#push("tr", attributes, this.current);
  }

  start(tag: string, attributes: Attributes): Element {
    this.#openPlainCell();
    if (holdsForeign(this.current)) {
      if (!ENDS_FOREIGN.has(tag)) return this.#pushForeign(tag, attributes);
      while (holdsForeign(this.current)) this.#open.pop();
    }
    if (TABLE_PARTS.has(tag)) {
      this.#prepareTablePart(tag);
      return this.#push(tag, attributes, this.current);
    }
    if (tag === "html" || tag === "body") {
      if (attributes !== NO_ATTRIBUTES) this[tag].attributes = { ...attributes, ...this[tag].attributes };
      return this[tag];
    }
    this.#closeImplied(tag);
    if (!BLOCKS.has(tag)) this.#formatting.reconstruct(this.#reopen);
    if (tag === "svg" || tag === "math") return this.#pushForeign(tag, attributes);
    const element = this.#push(tag, attributes);
    if (FORMATTING.has(tag)) this.#formatting.add(element);
    return element;
  }

  end(tag: string): void {
    if (this.#cellText !== undefined && (tag === "td" || tag === "tr" || tag === "table")) {
      this.#endPlainCell();
      if (tag === "td") return;
    }
    this.#openPlainCell();
    const { current } = this, depth = this.#open.length - 1;
    if (current.foreign && this.#endForeign(foreignTag(tag))) return;
    if (FORMATTING.has(tag) && this.#formatting.find(tag)) this.#formatting.close(tag, this.#isInScope);
    else if (current.tag === tag && depth >= ROOT_DEPTH) this.#closeTo(depth);
    else if (tag === "table" || TABLE_PARTS.has(tag)) this.#close(tag, TABLE_SCOPE);
    else if (HEADINGS.has(tag)) this.#close(HEADINGS, SCOPE);
    else if (tag === "p") this.#endParagraph();
    else if (tag === "br") this.start(tag, NO_ATTRIBUTES);
    else this.#close(tag, tag === "li" ? LIST_SCOPE : BLOCKS.has(tag) || SPECIAL.has(tag) ? SCOPE : SPECIAL);
  }

  text(text: string): void {
    if (this.#cellText !== undefined) return void (this.#cellText += text);
    const isStray = holdsOnlyTableParts(this.current);
    if (isStray && isBlank(text)) return;
    if (!this.current.foreign) this.#formatting.reconstruct(this.#reopen);
    const { current } = this;
    if (isStray) this.#append(`${text} `, current);
    else if (current.children.length) current.children.push(text);
    else current.children = [text];
  }

  finish(): void {
    this.#endPlainCell();
    this.#closeTo(ROOT_DEPTH);
  }

  #reopen = ({ tag, attributes }: Element): Element => this.#push(tag, attributes);
  #isInScope = (element: Element): boolean =>
    this.#open.findLast((open) => open === element || SCOPE.has(open.tag)) === element;

  #endPlainCell(): void {
    if (this.#cellText === undefined) return;
    this.addCell(this.#cellText);
    this.#cellText = undefined;
  }

  #openPlainCell(): void {
    if (this.#cellText === undefined) return;
    const cell = this.#push("td", NO_ATTRIBUTES, this.current);
    if (this.#cellText) cell.children = [this.#cellText];
    this.#cellText = undefined;
  }

  #pushForeign(tag: string, attributes: Attributes): Element {
    const element = this.#push(foreignTag(tag), foreignAttributes(attributes));
    element.foreign = true;
    return element;
  }

  /** `parent` is given for a part of a table. */
  #push(tag: string, attributes: Attributes, parent?: Element): Element {
    checkpoint();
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
    else element.parent = this.#append(element, this.current);
    if (!VOID.has(tag)) this.#open.push(element);
    if (FENCES.has(tag)) this.#formatting.add(element);
    return element;
  }

  /** Returns where it went. What strays between a table's cells goes before the table. */
  #append(node: Node, parent: Element): Element {
    if (!holdsOnlyTableParts(parent)) {
      parent.children.push(node);
      return parent;
    }
    const depth = this.#find("table", TABLE_SCOPE), table = this.#open[depth], siblings = table.parent!.children;
    if (table !== this.#impliedTable) siblings.splice(siblings.lastIndexOf(table), 0, node);
    else {
      if (parent === this.current) this.#closeTo(depth);
      siblings.push(node);
    }
    return table.parent!;
  }

  #prepareTablePart(tag: string): void {
    const isCell = tag === "td" || tag === "th";
    if (isCell && this.current.tag === "tr") return;
    if (this.#find("table", TABLE_SCOPE) < 0) {
      while (holdsForeign(this.current)) this.#open.pop();
      this.#impliedTable = this.start("table", NO_ATTRIBUTES);
    }
    let depth = this.#find("table", TABLE_SCOPE) + 1;
    if (isCell || tag === "tr") this.#ensure(depth++, "tbody");
    if (isCell) this.#ensure(depth++, "tr");
    if (tag === "col") this.#ensure(depth++, "colgroup");
    this.#closeTo(depth);
  }

  #ensure(depth: number, tag: string): void {
    const open = this.#open[depth]?.tag;
    if (tag === "tbody" ? ROW_GROUPS.has(open) : open === tag) return;
    this.#closeTo(depth);
    this.#push(tag, NO_ATTRIBUTES, this.current);
  }

  #closeImplied(tag: string): void {
    if (tag === "table" && HOLDS_ONLY_TABLE_PARTS.has(this.#open.findLast(isTablePart)?.tag ?? "")) {
      this.#close(tag, TABLE_SCOPE);
    } else if (tag === "li") this.#close(tag, ITEM_SCOPE);
    else if (TERMS.has(tag)) this.#close(TERMS, ITEM_SCOPE);
    else if (tag === "button") this.#close(tag, SCOPE);
    else if (tag === "a" || tag === "nobr") this.#endNested(tag);
    else if (tag === "option" || tag === "optgroup") {
      this.#close("option", SPECIAL);
      this.#close(tag, SPECIAL);
    } else if (RUBY_PARTS.has(tag) && RUBY_PARTS.has(this.current.tag)) this.#open.pop();
    if (BLOCKS.has(tag) && tag !== "legend") this.#close("p", PARAGRAPH_SCOPE);
    if (HEADINGS.has(tag) && HEADINGS.has(this.current.tag)) this.#open.pop();
  }

  #endNested(tag: string): void {
    if (tag === "nobr") this.#formatting.reconstruct(this.#reopen);
    const outer = this.#formatting.find(tag);
    if (!outer) return;
    this.#formatting.close(tag, this.#isInScope);
    this.#formatting.forget(outer);
    if (this.#open.includes(outer)) this.#open.splice(this.#open.indexOf(outer), 1);
  }

  /** A lone `</p>` makes an empty paragraph. */
  #endParagraph(): void {
    if (this.#close("p", PARAGRAPH_SCOPE)) return;
    this.start("p", NO_ATTRIBUTES);
    this.#open.pop();
  }

  #endForeign(tag: string): boolean {
    for (let depth = this.#open.length - 1; this.#open[depth].foreign; depth--) {
      if (this.#open[depth].tag !== tag) continue;
      this.#closeTo(depth);
      return true;
    }
    return false;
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
    while (this.#open.length > depth) {
      const element = this.#open.pop()!;
      // An array that was pushed to keeps room for 16 more, which is most of what a cell or a list item holds.
      if (element.children.length > 0) element.children = element.children.slice();
      if (FENCES.has(element.tag)) this.#formatting.leave(element);
    }
  }
}

function holdsOnlyTableParts({ tag, foreign }: Element): boolean {
  return !foreign && HOLDS_ONLY_TABLE_PARTS.has(tag);
}

function isTablePart({ tag }: Element): boolean {
  return tag === "table" || TABLE_PARTS.has(tag);
}
