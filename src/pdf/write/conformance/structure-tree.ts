import type { PDFRef } from "pdf-lib";
import type { Bounds } from "../../../model/bounds.ts";
import type { OrderFrame, Tag } from "../../../model/frames.ts";
import type { PdfVersion } from "../../../model/standards.ts";
import { childElements, closest, type ElementRole, type StructureElement } from "./element.ts";
import { wrapperBetween } from "./nesting.ts";
import { completeGrid } from "./table-grid.ts";

/** A page, or a form on it. They number their marked content together, since many readers take no notice of the form. */
export interface MarkedStream {
  /** Its key in the parent tree. */
  key: number;
  page: PDFRef;
  form: PDFRef | undefined;
}

const NO_FIELDS: ElementRole[] = ["Link", "Reference", "Span", "Code", "Lbl"];
/** More than the places in any one flow. */
const FLOW_SPAN = 2 ** 28;

/** The document's logical structure, grown page by page. */
export class StructureTree {
  /** The place in the reading order of what is being painted. */
  order = 0;
  readonly elements: StructureElement[] = [];
  readonly root = this.#create("Document", undefined, undefined);
  /** For each page, the owner of each piece of marked content. */
  readonly contentOwners: StructureElement[][] = [];
  /** By key. */
  readonly pageOfStream: number[] = [];
  /** The element of each link and field, in the order in which they were painted. */
  readonly annotationOwners: StructureElement[] = [];
  /** From a contents entry to its heading, and both ways between a footnote and its mark. */
  readonly references = new Map<StructureElement, StructureElement[]>();
  /** Left, bottom, right and top of each figure. */
  readonly boxes = new Map<StructureElement, Bounds>();
  readonly #byTag = new Map<Tag, StructureElement>();
  readonly #byAnchor = new Map<string, StructureElement>();
  readonly #linkTargets = new Map<StructureElement, string>();
  readonly #flows = new Map<object, number>();
  #waitingAnchors: string[] = [];

  constructor(readonly version: PdfVersion) {}

  addStream(page: PDFRef, form?: PDFRef): MarkedStream {
    if (!form) this.contentOwners.push([]);
    return { key: this.pageOfStream.push(this.contentOwners.length - 1) - 1, page, form };
  }

  moveTo({ flow, order }: OrderFrame): void {
    if (!this.#flows.has(flow)) this.#flows.set(flow, (this.#flows.size + 1) * FLOW_SPAN);
    this.order = this.#flows.get(flow)! + order;
  }

  /** The tag's element, which is made on the tag's first appearance. */
  begin(tag: Tag, parent: StructureElement): StructureElement {
    let element = this.#byTag.get(tag);
    if (!element) this.#byTag.set(tag, element = this.#create(tag.role, tag, this.#holder(parent, tag.role)));
    if (this.#waitingAnchors.length > 0) {
      for (const name of this.#waitingAnchors.splice(0)) this.addAnchor(name, element);
    }
    return element;
  }

  /** Returns the id of a new piece of marked content. */
  addContent(parent: StructureElement, { page, form }: MarkedStream): number {
    const element = this.#holder(parent, "content");
    const id = this.contentOwners.at(-1)!.push(element) - 1;
    element.page ??= page;
    const own = element.page === page && !form;
    this.#adopt(element, own ? id : `<</Type/MCR/Pg ${page}${form ? `/Stm ${form}` : ""}/MCID ${id}>>`);
    return id;
  }

  addAnchor(name: string, element: StructureElement): void {
    if (element === this.root) this.#waitingAnchors.push(name);
    else if (!this.#byAnchor.has(name)) this.#byAnchor.set(name, element);
  }

  /** An element may hold links to one target only. */
  addLink(target: string, parent: StructureElement): void {
    const fits = (parent.role === "Link" || (parent.role === "Reference" && this.version === "2.0")) &&
      (this.#linkTargets.get(parent) ?? target) === target;
    const owner = fits ? parent : this.#create("Link", undefined, this.#holder(parent, "Link"));
    this.#linkTargets.set(owner, target);
    this.annotationOwners.push(owner);
  }

  addField(inside: StructureElement): void {
    const parent = closest(inside, ({ role }) => !NO_FIELDS.includes(role))!;
    this.annotationOwners.push(this.#create("Form", undefined, this.#holder(parent, "Form")));
  }

  elementAt(anchor: string): StructureElement {
    return this.#byAnchor.get(anchor) ?? this.root;
  }

  /** Does what needs every page. No element is added after this. */
  close(): void {
    for (const element of this.elements) sortKids(element);
    for (const element of this.#byTag.values()) {
      if (element.role === "Table") completeGrid(element, (row) => this.#create("TD", undefined, row));
      else if (element.tag!.refersTo !== undefined) this.#refer(element, this.#byAnchor.get(element.tag!.refersTo));
    }
    this.#byTag.clear();
    if (this.version === "1.7") closeHeadingGaps(this.root, []);
  }

  #refer(from: StructureElement, target: StructureElement | undefined): void {
    const note = closest(target, ({ role }) => role === "FENote");
    if (note) this.#addReference(note, from);
    if (target) this.#addReference(from, note ?? target);
  }

  #addReference(from: StructureElement, to: StructureElement): void {
    if (!this.references.get(from)?.push(to)) this.references.set(from, [to]);
  }

  /** `parent`, or a wrapper inside it, where it may not hold such a child itself. */
  #holder(parent: StructureElement, child: ElementRole | "content"): StructureElement {
    const role = wrapperBetween(parent.role, child);
    if (!role) return parent;
    const last = parent.kids.at(-1),
      goesOn = typeof last === "object" && last.role === role && !last.tag &&
        (parent.orders?.at(-1) ?? parent.order) === this.order;
    // An item has one body, in whatever order its parts are painted.
    const open = role === "LBody" ? childElements(parent).find((kid) => kid.role === role) : goesOn ? last : undefined;
    return this.#holder(open ?? this.#create(role, undefined, parent), child);
  }

  #create(role: ElementRole, tag: Tag | undefined, parent: StructureElement | undefined): StructureElement {
    const { order, elements } = this;
    const element = { index: elements.length, role, tag, parent, kids: [], order, orders: undefined, page: undefined };
    elements.push(element);
    if (parent) this.#adopt(parent, element);
    return element;
  }

  #adopt(parent: StructureElement, kid: StructureElement["kids"][number]): void {
    // A first push would reserve room for sixteen more, which most cells never use.
    if (parent.kids.length === 0) {
      parent.kids = [kid];
      parent.order = this.order;
    } else {
      parent.kids.push(kid);
      (parent.orders ??= [parent.order]).push(this.order);
    }
  }
}

/** PDF/UA-1 wants the first heading to be `H1`, and no level skipped. `open` holds the levels of the headings above. */
function closeHeadingGaps(element: StructureElement, open: number[]): void {
  const level = /^H\d$/.test(element.role) ? Number(element.role[1]) : 0;
  if (level > 0) {
    while (open.at(-1)! >= level) open.pop();
    element.role = `H${open.push(level)}` as ElementRole;
  }
  for (const kid of element.kids) if (typeof kid === "object") closeHeadingGaps(kid, open);
}

/** From painting order to reading order. A table's rows come in order, and a caption or a label leads. */
function sortKids(element: StructureElement): void {
  const { role, kids, orders } = element;
  if (!orders) return;
  element.orders = undefined;
  const leader = role === "LI" ? "Lbl" : "Caption";
  const places = kids.map((kid, i) =>
    typeof kid === "object" && kid.role === leader && role !== "Document" ? -1 : role === "Table" ? 0 : orders[i]
  );
  if (places.every((place, i) => i === 0 || places[i - 1] <= place)) return;
  element.kids = kids.map((_, i) => i).sort((a, b) => places[a] - places[b]).map((i) => kids[i]);
}
