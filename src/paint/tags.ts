// The structure tree follows the box tree, whatever the order in which boxes are painted.
import type { Box } from "../boxes/box.ts";
import type { Role, Tag } from "../model/frames.ts";

export interface TagNode {
  tag: Tag;
  parent: TagNode | undefined;
  depth: number;
  place: ReadingPlace;
  /** It is, or lies in, an element that holds running text and no paragraphs. */
  textual: boolean;
  language: string | undefined;
  /** It may have only one. */
  hasCaption?: boolean;
}

/** Where a box stands in the document. */
export interface ReadingPlace {
  /** The innermost tag around its content. */
  node: TagNode | undefined;
  /** The root of its box tree, and its place in that. */
  flow: Box;
  order: number;
  blockId: string | undefined;
}

const TEXTUAL = /^(P|H\d|Code|Lbl|Link|Span|Reference|TOCI|Formula)$/;
/** What running text may hold. A paragraph or a heading inside it gives its text to the element around. */
const IN_TEXT = /^(Artifact|Code|Figure|Link|Span|Reference|Lbl|FENote|Form|Formula)$/;
const ONLY_IN: Partial<Record<Role, Role[]>> = {
  LI: ["L"],
  LBody: ["LI"],
  TR: ["Table"],
  TH: ["TR"],
  TD: ["TR"],
  TOCI: ["TOC"],
  Caption: ["Table", "L", "Figure", "TOC"],
};
const BULLETS = /^(none|disc|circle|square|disclosure-)/;

/** Gives boxes their tags, for one file. A box keeps its tag, so that its parts on several pages make one element. */
export class Tagger {
  readonly #places = new Map<Box, ReadingPlace>();
  readonly #orders = new Map<Box, number>();

  placeOf(box: Box): ReadingPlace {
    let place = this.#places.get(box);
    if (place) return place;
    if (!box.parent) this.#number(box, this.#orders.size);
    const outer = box.parent && this.placeOf(box.parent), parent = outer?.node;
    // A box that layout made is in no list of children, and is read where its parent is.
    const order = this.#orders.get(box) ?? outer!.order;
    place = { node: parent, flow: outer?.flow ?? box, order, blockId: box.extras?.blockId ?? outer?.blockId };
    const role = roleOf(box, parent);
    if (role === "Caption") parent!.hasCaption = true;
    // A heading or a paragraph that is all one link holds the link.
    const linked = role && role !== "Link" && box.kind === "lines" && box.extras?.link && parent?.tag.role !== "Link";
    for (const each of linked ? [role, "Link"] as const : role ? [role] : []) {
      const parent = place.node;
      const { language } = box.style, tag = describe(box, each, place.blockId);
      if (language !== parent?.language) tag.language = language;
      const textual = TEXTUAL.test(each) || (each === "Figure" && parent?.textual === true);
      place.node = { tag, parent, depth: (parent?.depth ?? 0) + 1, place, textual, language };
    }
    this.#places.set(box, place);
    return place;
  }

  #number(box: Box, first: number): void {
    this.#orders.set(box, this.#orders.size - first);
    if (box.extras?.marker) this.#number(box.extras.marker, first);
    for (const child of box.children) this.#number(child, first);
  }
}

function roleOf(box: Box, parent: TagNode | undefined): Role | undefined {
  const { kind, role } = box;
  if (role && fits(box, role, parent)) return role;
  if (kind === "replaced") return box.replaced?.image ? "Figure" : undefined;
  if (kind === "lines" && !parent?.textual && !box.extras?.field) return "P";
  return kind === "text" && parent && box.style.language !== parent.language ? "Span" : undefined;
}

function fits(box: Box, role: Role, parent: TagNode | undefined): boolean {
  const only = ONLY_IN[role], outer = parent?.tag.role, { kind } = box;
  if (role === "Caption" && parent?.hasCaption) return false;
  if (only) return outer !== undefined && only.includes(outer);
  // A link around whole blocks would flatten them. Its annotation gets an element of its own.
  if (role === "Link") return outer !== "Link" && (kind === "inline" || kind === "lines" || kind === "replaced");
  if (role === "Lbl") return outer === "LI" || outer === "FENote" || outer === "TOCI" || outer === "Reference";
  if (role === "Code" && outer === "Code") return false;
  return !parent?.textual || IN_TEXT.test(role) || (outer === "P" && (role === "L" || role === "Table"));
}

function describe(box: Box, role: Role, blockId: string | undefined): Tag {
  const { extras, style: { listStyleType: marker } } = box;
  const tag: Tag = { role, blockId, refersTo: extras?.refersTo, colSpan: extras?.colSpan, rowSpan: extras?.rowSpan };
  tag.alt = extras?.alt;
  if (role === "L") tag.ordered = typeof marker === "string" && !BULLETS.test(marker);
  else if (role === "TH") tag.scope = scopeOf(box);
  return tag;
}

function scopeOf({ element, parent: row }: Box): Tag["scope"] {
  const given = element?.attributes.scope?.toLowerCase();
  if (given) return given.startsWith("row") ? "Row" : "Column";
  const inHead = row?.parent?.style.display === "table-header-group";
  return !inHead && row?.children.some(({ role }) => role === "TD") ? "Row" : "Column";
}
