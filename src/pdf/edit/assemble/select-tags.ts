import { type PDFContext, PDFDict, type PDFObject } from "pdf-lib";
import { catalogOf, dictAt, put, refFinder, remove, removeDicts } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { runsOf } from "../../structure/lists.ts";
import { structureUnder } from "../../core/tags.ts";
import { indexTree, kidsOf, type Leaf, leavesOf, type StructureNode } from "./tag-tree.ts";

/** A page of the result, and the page of the input that it is or repeats. */
export interface SelectedPage {
  page: PdfPage;
  source: PdfPage;
  sourceIndex: number;
}

/** These may quote content that is no longer under the element. */
const DESCRIPTIONS = ["ActualText", "Alt", "E", "T"];

/** The tags of a file, read before its pages are rearranged and written afterwards. */
export class TagSelector {
  readonly #root?: PDFDict;
  readonly #elements: PDFDict[];
  readonly #leaves: Map<PDFDict | undefined, Leaf[]>;
  /** Each page's annotations as they were. */
  readonly #annotations: Map<PDFDict, PDFDict[]>;

  constructor(private readonly context: PDFContext, pages: PdfPage[]) {
    this.#root = dictAt(catalogOf(context), "StructTreeRoot");
    this.#elements = [...structureUnder(this.#root)].slice(1);
    this.#leaves = Map.groupBy(this.#root ? leavesOf(this.#root, pages) : [], ({ page }) => page);
    this.#annotations = new Map(pages.map((page) => [page.dict, annotationsOf(page)]));
  }

  /** Each run of pages in their old order gets its own part of the tree, so the reading order follows the new one. */
  write(placements: SelectedPage[]): void {
    const root = this.#root, { context } = this, refOf = refFinder(context);
    if (!root) return;
    const kids = new Map<PDFDict, PDFObject[]>([[root, []]]), sizes = new Map<PDFDict, [kept: number, whole: number]>();
    const hasOneTop = kidsOf(root).length === 1;
    for (const run of runsOf(placements, (each, last) => each.sourceIndex <= last.sourceIndex)) {
      const copies = new Map<StructureNode, PDFDict>();
      const copyOf = (element: StructureNode | undefined): PDFDict => {
        if (!element) return root;
        if (copies.has(element)) return copies.get(element)!;
        // The first use is the element itself, so that whatever points at it still does.
        const used = kids.has(element.dict), shared = used && hasOneTop && !element.parent;
        const copy = used && !shared ? element.dict.clone() : element.dict;
        copies.set(element, copy);
        if (shared) return copy;
        if (used) remove(copy, "ID");
        remove(copy, "Pg");
        kids.set(copy, []);
        sizes.set(copy, [0, element.size]);
        kids.get(copyOf(element.parent))!.push(refOf(copy));
        return copy;
      };
      const leaves = run.flatMap((placement) =>
        (this.#leaves.get(placement.source.dict) ?? []).map((leaf) => ({ leaf, placement }))
      );
      for (const { leaf, placement } of leaves.sort((a, b) => a.leaf.order - b.leaf.order)) {
        const owner = copyOf(leaf.owner);
        if (!dictAt(owner, "Pg")) put(owner, "Pg", placement.page.ref);
        const kid = this.#kidFor(leaf, placement, owner, refOf);
        if (kid) kids.get(owner)!.push(kid);
        for (let at: StructureNode | undefined = leaf.owner; at; at = at.parent) sizes.get(copyOf(at))![0]++;
      }
    }
    const gone = new Set<PDFObject>(this.#elements.filter((dict) => !kids.has(dict)));
    for (const [dict, own] of kids) {
      put(dict, "K", own);
      removeDicts(dict, "Ref", (target) => gone.has(target));
    }
    for (const [dict, [kept, whole]] of sizes) if (kept < whole) remove(dict, ...DESCRIPTIONS);
    // Deleted, because a bookmark that points at one would keep it in the file.
    for (const [ref, object] of context.enumerateIndirectObjects()) if (gone.has(object)) context.delete(ref);
    indexTree(context, root, placements.map(({ page }) => page));
  }

  #kidFor(
    { kid }: Leaf,
    { page, source }: SelectedPage,
    owner: PDFDict,
    refOf: (object: PDFObject) => PDFObject,
  ): PDFObject | undefined {
    if (!(kid instanceof PDFDict)) {
      return !kid || dictAt(owner, "Pg") === page.dict
        ? kid
        : this.context.obj({ Type: "MCR", Pg: page.ref, MCID: kid });
    }
    const reference = kid.clone(), object = dictAt(kid, "Obj");
    put(reference, "Pg", page.ref);
    if (!object) return reference;
    // A repeated page has copies of its annotations, in the same order. A link that led nowhere is gone.
    const annotation = annotationsOf(page)[this.#annotations.get(source.dict)!.indexOf(object)];
    if (annotation) put(reference, "Obj", refOf(annotation));
    return annotation && reference;
  }
}
