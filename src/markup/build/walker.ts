import type { Box } from "../../model/blocks.ts";
import type { TableOptions } from "../context.ts";
import type { Cascade } from "../css/cascade.ts";
import { isInline, marginOf, type Style } from "../css/style.ts";
import {
  CONTENTS_TAG,
  type Element,
  FOOTNOTE_TAG,
  isElement,
  isKnown,
  LISTS,
  names,
  type Node,
  UNDRAWABLE,
} from "../html/elements.ts";
import type { LoadedImages } from "../html/images.ts";
import { type Notices, shortened } from "../notices.ts";
import { addBeside } from "./beside.ts";
import { boxAround, closedEnds, inset, isDecorated, isNarrowed, needsBox } from "./box.ts";
import { addFlex, addGrid } from "./flex.ts";
import { Flow } from "./flow.ts";
import type { Footnotes } from "./footnotes.ts";
import { standsBeside } from "./inline-boxes.ts";
import { addContent, addInline } from "./inline.ts";
import { addList } from "./list.ts";
import { ruleOf } from "./rule.ts";
import { tableOf } from "./table.ts";

export interface WalkerParts {
  cascade: Cascade;
  notices: Notices;
  images: LoadedImages;
  footnotes: Footnotes;
  /** Set when the caller asked for a table, and not for a document. */
  tableOptions?: TableOptions;
}

const WRAPPERS = names("html body div main section article center form");
/** Elements that apply their own width, and whose children are not a flow. */
const SELF_SIZED = names("table img svg hr");

/** Walks the tree, and adds what each element shows to a flow. */
export class Walker {
  constructor(readonly parts: WalkerParts) {}

  /** `parent` is the style of the nodes' parent. */
  nodes(nodes: Node[], parent: Style, flow: Flow): void {
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (!isElement(node)) {
        flow.line.text(node, parent);
        continue;
      }
      const style = this.styleOf(node, parent);
      if (style.display === "none") continue;
      if (standsBeside(node, style, this)) index = addBeside({ nodes, index, parent }, flow, this) - 1;
      else if (isInline(style)) addInline(node, style, flow, this);
      else this.block(node, style, flow);
    }
  }

  styleOf(element: Element, parent: Style): Style {
    return this.parts.cascade.styleOf(element, parent);
  }

  childrenOf(element: Element): Node[] {
    return this.parts.cascade.childrenOf(element);
  }

  /** Notes the element's anchor, and what it asks for that is not drawn. */
  enter({ tag, attributes }: Element, style: Style, flow: Flow): void {
    this.report(style);
    if (UNDRAWABLE.has(tag) || !(isKnown(tag) || tag.includes(":"))) this.parts.notices.ignore(`<${shortened(tag)}>`);
    flow.anchor(attributes.id);
    if (tag === "a") flow.anchor(attributes.name);
  }

  report({ ignored }: Style): void {
    for (const what of ignored) this.parts.notices.ignore(what);
  }

  block(element: Element, style: Style, flow: Flow): void {
    if (element.tag === FOOTNOTE_TAG) return this.parts.footnotes.addIfUnused(element, flow, this);
    flow.endLine();
    if (style.breakBefore) this.pageBreak(flow);
    flow.margin(style, "top");
    this.enter(element, style, flow);
    const isPage = (element.tag === "html" || element.tag === "body") && !isDecorated(style);
    if (isPage || SELF_SIZED.has(element.tag) || !needsBox(style)) this.content(element, style, flow);
    else if (flow.options.onBlock && this.#isWrapper(element, style)) this.#spread(element, style, flow);
    else flow.add(this.#boxOf(element, style, flow));
    if (style.keepWithNext) flow.keepLastWithNext();
    flow.margin(style, "bottom");
    if (style.breakAfter) this.pageBreak(flow);
  }

  /** The element as one of several that stand side by side. */
  item(element: Element, style: Style, outer: Flow): Box {
    const flow = new Flow(style, { compact: outer.options.compact });
    this.enter(element, style, flow);
    const width = style.width ?? style.minWidth;
    this.content(element, style, flow);
    const blocks = flow.finishInside();
    if (!SELF_SIZED.has(element.tag)) return boxAround(blocks, { ...style, width });
    // The box takes a percentage over, so that it is not applied twice.
    const [first] = blocks;
    if (typeof width !== "object" || !first || !("width" in first)) {
      return { kind: "box", blocks, ...sideMargins(style) };
    }
    first.width = { percent: 100 };
    return { kind: "box", blocks, width, ...sideMargins(style) };
  }

  /** What is inside a block element, without its own box. */
  content(element: Element, style: Style, flow: Flow): void {
    const outer = flow.style;
    const { tag } = element;
    flow.style = style;
    if (tag === "table") flow.add(tableOf(element, style, flow, this));
    else if (tag === "hr") flow.add(ruleOf(style));
    else if (tag === CONTENTS_TAG) flow.add({ kind: "contents", style: style.text });
    else if (style.display === "flex" && !SELF_SIZED.has(tag)) addFlex(element, style, flow, this);
    else if (style.display === "grid" && !SELF_SIZED.has(tag)) addGrid(element, style, flow, this);
    else if (LISTS.has(tag)) addList(element, style, flow, this);
    else addContent(element, style, flow, this);
    flow.endLine();
    flow.style = outer;
  }

  pageBreak(flow?: Flow): void {
    if (flow?.options.paged) flow.add({ kind: "page_break" });
    else this.parts.notices.ignore("a page break inside a table, list or row");
  }

  #boxOf(element: Element, style: Style, outer: Flow): Box {
    const flow = new Flow(style, { ...outer.options, onBlock: undefined });
    this.content(element, style, flow);
    const box = boxAround(flow.finishInside(closedEnds(style)), style);
    if (element.tag === "blockquote") box.role = "quote";

    return box;
  }

  #isWrapper(element: Element, style: Style): boolean {
    return WRAPPERS.has(element.tag) && style.display === "block" && !isDecorated(style) && !style.keepTogether &&
      style.width !== "fit" && style.height === undefined &&
      element.children.some((child) => isElement(child) && !isInline(this.styleOf(child, style)));
  }

  /** Gives each block in a wrapper the wrapper's sides, so that each stays a top-level block that can be replaced. */
  #spread(element: Element, style: Style, flow: Flow): void {
    const padded = { ...style, margin: style.padding };
    if (isNarrowed(style)) flow.wrappers.push((block) => inset(block, style));
    flow.margin(padded, "top");
    this.content(element, style, flow);
    flow.margin(padded, "bottom");
    if (isNarrowed(style)) flow.wrappers.pop();
  }
}

function sideMargins(style: Style): Pick<Box, "marginLeft" | "marginRight"> {
  return { marginLeft: marginOf(style, "left"), marginRight: marginOf(style, "right") };
}
