import type { PDFRef } from "pdf-lib";
import type { Tag } from "../../../model/frames.ts";
import { closest, type Element, type ElementRole } from "./element.ts";
import { wrapperBetween } from "./nesting.ts";
import { completeGrid } from "./table-grid.ts";

/** The document's logical structure, grown page by page. */
export class StructureTree {
  readonly elements: Element[] = [];
  readonly root = this.#create("Document", undefined, undefined);
  /** For each page, the owner of each piece of marked content. */
  readonly contentOwners: Element[][] = [];
  /** The element of each link frame, in the order in which they were painted. */
  readonly linkOwners: Element[] = [];
  /** From a contents entry to its heading, and both ways between a footnote and its mark. */
  readonly references = new Map<Element, Element[]>();
  /** Left, bottom, right and top of each figure. */
  readonly boxes = new Map<Element, number[]>();
  readonly #byTag = new Map<Tag, Element>();
  readonly #byAnchor = new Map<string, Element>();
  readonly #linkTargets = new Map<Element, string>();
  #waitingAnchors: string[] = [];

  /** The tag's element, which is made on the tag's first appearance. */
  begin(tag: Tag, parent: Element): Element {
    let element = this.#byTag.get(tag);
    if (!element) this.#byTag.set(tag, element = this.#create(tag.role, tag, this.#holder(parent, tag.role)));
    if (this.#waitingAnchors.length > 0) {
      for (const name of this.#waitingAnchors.splice(0)) this.addAnchor(name, element);
    }
    return element;
  }

  /** Returns the id of a new piece of marked content on the last page. */
  addContent(parent: Element, page: PDFRef): number {
    const element = this.#holder(parent, "content");
    const id = this.contentOwners.at(-1)!.push(element) - 1;
    element.page ??= page;
    const kid = element.page === page ? id : `<</Type/MCR/Pg ${page}/MCID ${id}>>`;
    // A first push would reserve room for sixteen more, which most cells never use.
    if (element.kids.length === 0) element.kids = [kid];
    else element.kids.push(kid);
    return id;
  }

  addAnchor(name: string, element: Element): void {
    if (element === this.root) this.#waitingAnchors.push(name);
    else if (!this.#byAnchor.has(name)) this.#byAnchor.set(name, element);
  }

  /** An element may hold links to one target only. */
  addLink(target: string, parent: Element): void {
    const fits = (parent.role === "Link" || parent.role === "Reference") &&
      (this.#linkTargets.get(parent) ?? target) === target;
    const owner = fits ? parent : this.#create("Link", undefined, this.#holder(parent, "Link"));
    this.#linkTargets.set(owner, target);
    this.linkOwners.push(owner);
  }

  elementAt(anchor: string): Element {
    return this.#byAnchor.get(anchor) ?? this.root;
  }

  /** Does what needs every page. No element is added after this. */
  close(): void {
    for (const element of this.#byTag.values()) {
      if (element.role === "Table") completeGrid(element, (row) => this.#create("TD", undefined, row));
      else if (element.tag!.refersTo !== undefined) this.#refer(element, this.#byAnchor.get(element.tag!.refersTo));
    }
    this.#byTag.clear();
  }

  #refer(from: Element, target: Element | undefined): void {
    const note = closest(target, ({ role }) => role === "FENote");
    if (note) this.#addReference(note, from);
    if (target) this.#addReference(from, note ?? target);
  }

  #addReference(from: Element, to: Element): void {
    if (!this.references.get(from)?.push(to)) this.references.set(from, [to]);
  }

  /** `parent`, or a wrapper inside it, where it may not hold such a child itself. */
  #holder(parent: Element, child: ElementRole | "content"): Element {
    const role = wrapperBetween(parent.role, child);
    if (!role) return parent;
    const last = parent.kids.at(-1);
    return typeof last === "object" && last.role === role && !last.tag ? last : this.#create(role, undefined, parent);
  }

  #create(role: ElementRole, tag: Tag | undefined, parent: Element | undefined): Element {
    const element: Element = { index: this.elements.length, role, tag, parent, kids: [], page: undefined };
    this.elements.push(element);
    parent?.kids.push(element);
    return element;
  }
}
