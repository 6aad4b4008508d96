// Walks the elements in order, and makes the boxes that their styles ask for.
import type { Diagrams } from "../diagrams/elements.ts";
import {
  childElements,
  CONTENTS_TAG,
  DIAGRAM_TAG,
  type Element,
  FOOTNOTE_MARK_TAG,
  FOOTNOTE_TAG,
  FORMULA_TAG,
  HEADINGS,
  isElement,
  LISTS,
  names,
  type Node,
} from "../markup/html/elements.ts";
import type { LoadedImages } from "../markup/html/images.ts";
import type { HtmlDocument } from "../markup/html/read.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { BYTES, spend } from "../model/meter.ts";
import type { Replaced } from "../model/replaced.ts";
import type { MarkupSource, Source } from "../model/source.ts";
import { alphaOf, type Color } from "../model/style.ts";
import type { Cascade } from "../style/cascade.ts";
import { PX } from "../style/length.ts";
import { restyled } from "../style/restyle.ts";
import type { Style } from "../style/style.ts";
import { checkpoint } from "../workers/task.ts";
import { Box, nextOrder, textBox } from "./box.ts";
import { containerBox, isInFlowBlock } from "./containers.ts";
import type { Landmarks } from "./content.ts";
import { controlBox, CONTROLS } from "./controls.ts";
import { Counters } from "./counters.ts";
import { styleFirstLine } from "./first-line.ts";
import { fieldsetBox } from "./fieldset.ts";
import { Footnotes } from "./footnotes.ts";
import type { Formulas } from "./formulas.ts";
import { GeneratedContent } from "./generated.ts";
import { inlineBoxes, splitFirstLetter } from "./inline-boxes.ts";
import type { Listings } from "./listings.ts";
import { checkBoxOf, makeRoomForMarkers, markerContent, outsideMarker, plainMarkerStyle, taskBox } from "./markers.ts";
import type { Located } from "./parts.ts";
import { imageBox, replacedBox, svgBox, withoutLineAround } from "./pictures.ts";
import { linkOf, plainText, roleOf } from "./roles.ts";
import { hasScrollbars, scrollbarsOf } from "./scrollbars.ts";
import { applyTableOptions } from "./table-options.ts";
import { PlainRows } from "./table-plain-rows.ts";

export interface BuilderInput {
  document: HtmlDocument;
  cascade: Cascade;
  notices: Notices;
  images: LoadedImages;
  svg: typeof import("../svg/inline.ts") | undefined;
  formulas: Formulas | undefined;
  diagrams: Diagrams | undefined;
  listings: Listings | undefined;
  source: Source & MarkupSource;
}

const LIST_ITEM = "list-item";
/** A page cannot show these. They keep their room where a browser gives them some. */
const EMBEDDED = names("audio canvas embed iframe object video");

const CANVAS = { width: 300, height: 150 };

export class BoxBuilder {
  readonly landmarks: Located[] = [];
  readonly #cascade: Cascade;
  readonly #counters = new Counters();
  readonly #generated: GeneratedContent;
  readonly #footnotes: Footnotes;
  /** No anchor from markup starts with a space. */
  readonly #anchorPrefix: string;
  #bodyStyle: Style;
  /** The nearest opaque background. */
  #paper: Color = 0xffffff;
  #depth = 0;
  #tableDepth = 0;
  readonly #rows: PlainRows;
  /** The page name that the ancestors ask for, and that of the content so far. */
  #inheritedPage = "";
  #currentPage = "";
  /** A task's check box, which its item has made a marker of. */
  #taken?: Element;

  constructor(private readonly input: BuilderInput) {
    const { cascade, document, source } = input;
    this.#cascade = cascade;
    this.#bodyStyle = cascade.root;
    this.#rows = new PlainRows(cascade);
    this.#anchorPrefix = ` ${source.id}`;
    this.#generated = new GeneratedContent(this.#counters, (box, textOn) => {
      const anchor = `${this.#anchorPrefix} reference ${this.landmarks.length}`;
      this.#mark(box, ({ references }) => references.push({ box, textOn, anchor }));
    });
    this.#footnotes = new Footnotes(
      document.footnotes,
      this.#anchorPrefix,
      (note) => this.#boxesOf(note, this.#cascade.styleOf(note, this.#bodyStyle))[0],
      (mark) => this.#mark(mark.box, ({ noteMarks }) => noteMarks.push(mark)),
    );
  }

  /** An anonymous block that holds `html`. */
  build(): Box {
    const { root } = this.#cascade, children: Box[] = [];
    this.#add(this.input.document.html, root, children);
    return containerBox(root, children);
  }

  #mark(box: Box, addTo: (marks: Landmarks) => void): void {
    this.landmarks.push({ box, addTo });
  }

  #add(element: Element, parent: Style, out: Box[]): void {
    const style = this.#cascade.styleOf(element, parent), { tag } = element;
    if (style.display === "none" || element === this.#taken) return;
    checkpoint();
    if (tag === FOOTNOTE_TAG) {
      const note = this.#footnotes.unmarked(element);
      if (note) out.push(note);
    } else for (const box of this.#boxesOf(element, style)) out.push(box);
  }

  #boxesOf(element: Element, style: Style): Box[] {
    const { tag } = element, outerPage = this.#inheritedPage, order = nextOrder();
    if (tag === "body") this.#bodyStyle = style;
    if (style.page) this.#inheritedPage = style.page;
    this.#count(element, style);
    const strings = style.stringSet && this.#strings(element, style);
    const special = this.#special(element, style),
      boxes = special ? [special] : this.#container(element, tag === "button" ? asButton(style) : style);
    if (boxes.length === 1 && boxes[0].element === element) boxes[0].order = order;
    if (style.display !== "contents") this.#describe(element, style, boxes);
    if (strings) boxes[0]?.with({ strings });
    if (style.clipPath && !element.foreign) this.#followClip(element, style, boxes);
    this.#inheritedPage = outerPage;
    return boxes;
  }

  /** The box of an element whose children are not its content. */
  #special(element: Element, style: Style): Box | undefined {
    const { tag } = element, { images, notices, document, svg } = this.input;
    switch (tag) {
      case "br":
        return new Box("break", style, element);
      case "wbr":
        return textBox("\u200b", style);
      case "img":
        return imageBox(element, style, images.get(element)!, notices);
      case "svg": {
        const drawing = svg!.inlineSvg(element, style, this.#cascade, { images, root: document.html }, notices);
        return svgBox(drawing, style, element, this.#build);
      }
      case "math":
      case FORMULA_TAG:
        return this.input.formulas?.boxOf(element, style, this.#cascade);
      case DIAGRAM_TAG:
        return this.input.diagrams?.boxOf(element, style, this.#paper);
      case FOOTNOTE_MARK_TAG:
        return this.#footnotes.mark(element, style);
      case CONTENTS_TAG: {
        const box = new Box("block", style, element);
        box.role = "TOC";
        this.#mark(box, ({ contents }) => contents.push(box));
        return box;
      }
      case "tr":
        return style.display === "table-row" ? this.#rows.rowOf(element, style) : undefined;
    }
    if (CONTROLS.has(tag)) return controlBox(element, style, this.#cascade, this.#build);
    if (!EMBEDDED.has(tag)) return undefined;
    notices.ignore(`<${tag}>`, element);
    // Our own defaults print the text that stands in for it.
    if (!style.browser || tag === "object" || tag === "audio") return undefined;
    return replacedBox(tag === "canvas" ? canvasSize(element) : {}, style, element);
  }

  readonly #build = (element: Element, style: Style): Box => this.#container(element, style)[0];

  #container(element: Element, style: Style): Box[] {
    const { tag } = element, { display } = style, isTable = display === "table" || display === "inline-table";
    const children: Box[] = [], marker = display === "list-item" ? this.#marker(element, style, children) : undefined;
    const outerPaper = this.#paper;
    if (alphaOf(style.backgroundColor) === 1) this.#paper = style.backgroundColor;
    this.#depth++;
    if (isTable) this.#tableDepth++;
    this.#addPseudo(element, "before", style, children);
    const coloured = this.input.listings?.boxesOf(element, style);
    if (coloured) { for (const box of coloured) children.push(box); }
    const nodes = coloured ? [] : this.#shownChildren(element, style);
    if (tag === "details") this.#addDetails(element, nodes, style, children);
    else this.#addNodes(nodes, style, children);
    this.#addPseudo(element, "after", style, children);
    this.#counters.close(this.#depth--);
    this.#paper = outerPaper;
    if (isTable) this.#tableDepth--;
    if (display === "contents") return children;
    if (display === "inline" || display === "ruby" || display === "ruby-text") {
      return inlineBoxes(style, children, element);
    }

    const fieldset = tag === "fieldset" ? fieldsetBox(style, children, element, this.#paper) : undefined;
    const box = fieldset ?? containerBox(style, children, element), { tableOptions } = this.input.source;
    if (marker) marker.parent = box.with({ marker });
    if (isTable && tableOptions && this.#tableDepth === 0) applyTableOptions(box, tableOptions);
    if (tag === "button") box.with({ fitsContent: true });
    if (style.browser && hasScrollbars(style)) {
      box.with({ scrollbars: scrollbarsOf(style, this.#cascade.pseudoStyleOf(element, "-webkit-scrollbar", style)) });
    }
    if (!style.browser && LISTS.has(tag)) makeRoomForMarkers(box, this.#counters.values(LIST_ITEM).length);
    if (!style.browser && box.kind === "lines" && !marker && display === "block") withoutLineAround(box);
    if ((box.kind === "lines" || box.kind === "block") && this.#cascade.pseudoStyleOf(element, "first-letter", style)) {
      splitFirstLetter(box, (parent) => this.#cascade.pseudoStyleOf(element, "first-letter", parent)!);
    }
    const firstLine = this.#cascade.pseudoStyleOf(element, "first-line", style);
    if (firstLine) styleFirstLine(box, firstLine);
    return [box];
  }

  #addNodes(nodes: Node[], style: Style, out: Box[]): void {
    for (const node of nodes) {
      if (typeof node === "string") out.push(textBox(node, style));
      else this.#add(node, style, out);
    }
  }

  /** All but the summary stands in a box of its own, where that matters: if a rule is for it, or if it is an item. */
  #addDetails(details: Element, nodes: Node[], style: Style, out: Box[]): void {
    const content: Box[] = [],
      own = this.#cascade.pseudoStyleOf(details, "details-content", style) ??
        (style.cascaded?.holdsItems ? this.#cascade.plainStyleIn(style) : undefined);
    if (!own || details.attributes.open === undefined) return this.#addNodes(nodes, style, out);
    const summary = nodes.find((node) => isElement(node) && node.tag === "summary");
    this.#addNodes(summary ? [summary] : [], style, out);
    const order = nextOrder();
    this.#addNodes(nodes.filter((node) => node !== summary), own, content);
    const box = containerBox(own.display === "inline" ? restyled(own, { display: "block" }) : own, content);
    box.order = order;
    out.push(box.with({ generated: true }));
  }

  #shownChildren(element: Element, style: Style): Node[] {
    const { tag, children, attributes } = element;
    if (tag === "tr") return childElements(element);
    if (style.containment === "size" && style.cascaded!.values.get("content-visibility") === "hidden") return [];
    if (tag !== "details" || !style.browser || attributes.open !== undefined) return children;
    const summary = children.find((child) => isElement(child) && child.tag === "summary");
    const message = "A closed <details> prints only its summary, as in a browser. Add `open` to print the rest.";
    this.input.notices.warn({ code: "unsupported_markup", message }, element);
    return summary ? [summary] : [];
  }

  #addPseudo(element: Element, which: "before" | "after", parent: Style, out: Box[]): void {
    const style = this.#cascade.pseudoStyleOf(element, which, parent);
    if (!style?.content || style.display === "none") return;
    const { display } = style, order = nextOrder();
    this.#count(undefined, style);
    const children = this.#generated.boxes(style.content, style, element);
    for (const { text } of children) spend(text.length * BYTES.character);
    const boxes = display === "contents"
      ? children
      : display === "inline"
      ? inlineBoxes(style, children)
      : [containerBox(style, children)];
    if (display !== "contents") boxes[0].with({ generated: true }).order = order;
    if (style.clipPath) this.#followClip(element, style, boxes);
    for (const box of boxes) out.push(box);
  }

  #followClip(element: Element, { clipPath, display }: Style, boxes: Box[]): void {
    if (clipPath?.kind !== "reference" || display === "contents") return;
    const { svg, images, document, notices } = this.input;
    if (!svg) notices.ignore(`clip-path: url(#${shortened(clipPath.id)}), which names nothing`, element);
    const clip = svg?.svgClip(element, clipPath.id, this.#cascade, { images, root: document.html }, notices);
    for (const box of boxes) box.with({ clip });
  }

  /** Returns an outside marker, and adds an inside one to `children`. */
  #marker(item: Element, itemStyle: Style, children: Box[]): Box | undefined {
    const style = this.#cascade.pseudoStyleOf(item, "marker", itemStyle) ?? plainMarkerStyle(itemStyle);
    const checkBox = this.#taken = itemStyle.browser ? undefined : checkBoxOf(item);
    const content = checkBox
      ? [taskBox(checkBox.attributes.checked !== undefined, style)]
      : style.content
      ? this.#generated.boxes(style.content, style, item)
      : markerContent(itemStyle, style, this.#counters.get(LIST_ITEM, this.#depth).value);
    if (content.length === 0) return undefined;
    if (itemStyle.listStylePosition === "outside") return outsideMarker(content, style);
    children.push(...content);
    return undefined;
  }

  #count(element: Element | undefined, { counterReset, counterIncrement, counterSet, display }: Style): void {
    const counters = this.#counters, depth = this.#depth, isList = element !== undefined && LISTS.has(element.tag);
    if (!counterReset && !counterIncrement && !counterSet && display !== "list-item" && !isList) return;
    for (const { name, value } of counterReset ?? []) if (name !== LIST_ITEM) counters.reset(name, value, depth);
    for (const { name, value } of counterIncrement ?? []) counters.get(name, depth).value += value;
    if (
      display === "list-item" && element?.tag !== "summary" && !counterIncrement?.some(({ name }) => name === LIST_ITEM)
    ) {
      const counter = counters.get(LIST_ITEM, depth);
      counter.value = integer(element?.attributes.value) ?? counter.value + counter.step;
    }
    for (const { name, value } of counterSet ?? []) counters.get(name, depth).value = value;

    // A list's count ends with the list, where another counter would reach its later siblings.
    const given = counterReset?.find(({ name }) => name === LIST_ITEM);
    if (given) counters.reset(LIST_ITEM, given.value, depth + 1);
    else if (isList) {
      const { start, reversed } = element.attributes, step = reversed === undefined ? 1 : -1;
      const first = integer(start) ?? (step > 0 ? 1 : childElements(element).filter(({ tag }) => tag === "li").length);
      counters.reset(LIST_ITEM, first - step, depth + 1, step);
    }
  }

  #strings(element: Element, style: Style): Record<string, string> {
    return Object.fromEntries(
      style.stringSet!.map(({ name, content }) => [
        name,
        content.map((item) => this.#generated.text(item, style, element)).join(""),
      ]),
    );
  }

  /** Gives the element's boxes their role, names and link. */
  #describe(element: Element, style: Style, boxes: Box[]): void {
    const { tag, attributes } = element, role = roleOf(element, style), first = boxes[0];
    if (!first) return;
    if (role) { for (const box of boxes) if (box.element === element) box.role ??= role; }
    if (HEADINGS.has(tag)) this.#heading(first, Number(tag[1]));
    this.#notePage(first);
    if (role === "TD" || role === "TH") {
      const colSpan = integer(attributes.colspan), rowSpan = integer(attributes.rowspan);
      if (colSpan !== undefined || rowSpan !== undefined) first.with({ colSpan, rowSpan });
    }
    if (attributes.id) this.#name(first, attributes.id);
    if (tag !== "a") return;
    if (attributes.name) this.#name(first, attributes.name);
    const href = attributes.href?.trim(), link = href && href !== "#" ? linkOf(href) : "";
    if (link === undefined) {
      this.input.notices.ignore(
        `link to ${shortened(href!)} (only http, https, mailto and #name are clickable)`,
        element,
      );
    }
    if (!link) return;
    if (link.startsWith("#")) this.#mark(first, ({ targets }) => targets.push(link.slice(1)));
    for (const box of boxes) {
      box.with({ link: box.extras?.link ?? link });
      box.role ??= "Link";
    }
  }

  #name(box: Box, name: string): void {
    box.with({ anchors: [...box.extras?.anchors ?? [], name] });
    this.#mark(box, ({ anchors }) => anchors.push(name));
  }

  #heading(box: Box, level: number): void {
    const title = plainText(box),
      anchor = `${this.#anchorPrefix} ${this.landmarks.length}`,
      listed = this.#tableDepth === 0;
    if (!title) return;
    box.with({ anchors: [anchor] });
    this.#mark(box, ({ headings }) => headings.push({ title, level, anchor, listed }));
  }

  /** A page of another name starts at the first block that belongs to it. */
  #notePage(box: Box): void {
    if (this.#inheritedPage === this.#currentPage || !isInFlowBlock(box) || this.#tableDepth > 0) return;
    if (box.kind === "block" && box.children.some((child) => child.element && isInFlowBlock(child))) return;
    box.with({ page: this.#currentPage = this.#inheritedPage });
  }
}

/** A button is never an inline box, and its label stands in the middle of its height. */
const asButton = (style: Style): Style =>
  style.cascaded?.holdsItems ? style : restyled(style, {
    display: style.display === "inline" ? "inline-block" : style.display,
    alignContent: { value: "center", safe: true },
  });

function canvasSize({ attributes }: Element): Replaced {
  const width = (integer(attributes.width) || CANVAS.width) * PX;
  const height = (integer(attributes.height) || CANVAS.height) * PX;
  return { width, height, ratio: width / height };
}

function integer(text = ""): number | undefined {
  return /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}
