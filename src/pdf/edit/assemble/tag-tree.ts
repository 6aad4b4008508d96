// A structure tree as a list of its leaves, from which the tree of any choice of pages can be built.
import { PDFArray, type PDFContext, PDFDict, PDFNumber, type PDFObject, PDFRawStream, type PDFRef } from "pdf-lib";
import { dictAt, nameAt, numberAt, put, refFinder, remove, streamAt, valueAt } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { structureUnder } from "../../core/tags.ts";
import { type NameTree, treeKey, writeNameTree } from "../../core/trees.ts";

export interface StructureNode {
  dict: PDFDict;
  parent?: StructureNode;
  /** How many leaves lie under it. */
  size: number;
}

/** Marked content, a reference to an annotation, or (without `kid`) the inside of an empty element. */
export interface Leaf {
  owner: StructureNode;
  kid?: PDFNumber | PDFDict;
  page?: PDFDict;
  order: number;
}

/** A content stream seldom marks a thousand pieces, and each number below the highest takes a place in an array. */
export const MAX_MARK = 1_000_000;

export function kidsOf(node: PDFDict | undefined): PDFObject[] {
  const kids = valueAt(node, "K");
  return (kids instanceof PDFArray ? kids.asArray() : [kids]).flatMap((kid) => node?.context.lookup(kid) ?? []);
}

export function isElement(kid: PDFObject): kid is PDFDict {
  return kid instanceof PDFDict && nameAt(kid, "S") !== undefined;
}

/** In reading order. An empty element counts as being on the page of what comes before it. */
export function leavesOf(root: PDFDict, pages: PdfPage[]): Leaf[] {
  const homes = new Map(pages.flatMap((page) => annotationsOf(page).map((annotation) => [annotation, page.dict])));
  const leaves: Leaf[] = [], seen = new Set<PDFDict>();
  const waiting: [kid: PDFObject | undefined, owner?: StructureNode, page?: PDFDict][] = kidsOf(root).reverse().map((
    kid,
  ) => [kid]);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [kid, owner, inherited] = next;
    if (kid && isElement(kid)) {
      if (seen.has(kid)) continue;
      seen.add(kid);
      const element = { dict: kid, parent: owner, size: 0 }, kids = kidsOf(kid), page = dictAt(kid, "Pg") ?? inherited;
      if (kids.length === 0) {
        waiting.push([undefined, element, dictAt(kid, "Pg") ?? leaves.at(-1)?.page ?? pages[0].dict]);
      }
      for (const each of kids.reverse()) waiting.push([each, element, page]);
    } else if (owner && (!kid || kid instanceof PDFNumber || kid instanceof PDFDict)) {
      const reference = kid instanceof PDFDict ? kid : undefined;
      const page = homes.get(dictAt(reference, "Obj")!) ?? dictAt(reference, "Pg") ?? inherited;
      leaves.push({ owner, kid, page, order: leaves.length });
      for (let at: StructureNode | undefined = owner; at; at = at.parent) at.size++;
    }
  }
  return leaves;
}

/** Makes anew all that follows from the elements: their parents, the way from content back to them, and their index. */
export function indexTree(context: PDFContext, root: PDFDict, pages: PdfPage[]): void {
  const refOf = refFinder(context), ids: NameTree = new Map();
  const marks = new Map<PDFDict, PDFRef[]>(), objects = new Map<PDFDict, PDFRef>();
  for (const { dict } of reachableDicts(context)) remove(dict, "StructParent", "StructParents");
  for (const node of structureUnder(root)) {
    for (const kid of kidsOf(node).filter(isElement)) put(kid, "P", refOf(node));
    const id = treeKey(valueAt(node, "ID"));
    if (id !== undefined) ids.set(id, refOf(node));
  }
  for (const { owner, kid, page } of leavesOf(root, pages)) {
    const reference = kid instanceof PDFDict ? kid : undefined, object = valueAt(reference, "Obj");
    const mark = kid instanceof PDFNumber ? kid.asNumber() : numberAt(reference, "MCID");
    const holder = streamAt(reference, "Stm")?.dict ?? page;
    if (object instanceof PDFDict || object instanceof PDFRawStream) {
      objects.set(object instanceof PDFDict ? object : object.dict, refOf(owner.dict));
    } else if (holder && mark !== undefined && mark >= 0 && mark <= MAX_MARK) {
      if (!marks.has(holder)) marks.set(holder, []);
      marks.get(holder)![mark] ??= refOf(owner.dict);
    }
  }
  const Nums: (number | PDFObject)[] = [];
  for (const [holder, owners] of marks) {
    put(holder, "StructParents", Nums.length / 2);
    Nums.push(Nums.length / 2, context.register(context.obj(Array.from(owners))));
  }
  for (const [object, owner] of objects) {
    put(object, "StructParent", Nums.length / 2);
    Nums.push(Nums.length / 2, owner);
  }
  put(root, "ParentTree", context.register(context.obj({ Nums })));
  put(root, "ParentTreeNextKey", Nums.length / 2);
  put(root, "IDTree", writeNameTree(context, ids));
}
