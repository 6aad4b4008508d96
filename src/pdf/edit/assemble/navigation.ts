import { PDFArray, type PDFContext, PDFDict, type PDFObject } from "pdf-lib";
import { Destinations } from "../../core/destinations.ts";
import {
  catalogOf,
  dictAt,
  dictsAt,
  ensureDict,
  key,
  nameAt,
  put,
  remove,
  removeDicts,
  valueAt,
} from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { type NameTree, treeKey, treeKeyString, writeNameTree } from "../../core/trees.ts";
import { type OutlineItem, readOutline, writeOutline } from "../../core/outline.ts";

/** A destination on a page that is being left out. One that never led anywhere is undefined. */
const DROPPED = Symbol();
type Target = PDFObject | typeof DROPPED | undefined;

export interface NavigationLosses {
  links: number;
  bookmarks: number;
}

/**
 * Makes every link, bookmark and named destination point straight at a kept page, and removes those that led to
 * another. Run it before the tags change, because a destination may name a tag in place of a page.
 */
export function repairNavigation(
  context: PDFContext,
  pages: PdfPage[],
  kept: Set<PdfPage>,
  rename: (name: string) => string = (name) => name,
): NavigationLosses {
  const catalog = catalogOf(context);
  const jumps = new Jumps(context, pages, kept, rename);
  const losses = { links: 0, bookmarks: 0 };
  for (const page of kept) {
    jumps.repair(page.dict);
    const dead = new Set(
      annotationsOf(page).filter((dict) => !jumps.repair(dict) && nameAt(dict, "Subtype") === "Link"),
    );
    removeDicts(page.dict, "Annots", (dict) => dead.has(dict));
    losses.links += dead.size;
  }
  const prune = (bookmarks: OutlineItem[]): OutlineItem[] =>
    bookmarks.flatMap((bookmark) => {
      const { dict } = bookmark;
      const isFolder = !valueAt(dict, "Dest") && !valueAt(dict, "A") && bookmark.children.length > 0;
      const children = prune(bookmark.children);
      if (isFolder ? children.length > 0 : jumps.repair(dict)) return [{ ...bookmark, children }];
      losses.bookmarks++;
      return children;
    });
  writeOutline(context, prune(readOutline(catalog)));
  jumps.repairEntry(catalog, "OpenAction");

  const named: NameTree = new Map();
  for (const { name, target } of jumps.named.values()) if (target && target !== DROPPED) named.set(name, target);
  remove(catalog, "Dests");
  if (jumps.named.size > 0) put(ensureDict(catalog, "Names"), "Dests", writeNameTree(context, named));
  return losses;
}

class Jumps {
  readonly named = new Map<string, { name: string; target: Target }>();
  readonly #destinations: Destinations;
  /** Actions can be shared and chained in loops; each is repaired once. */
  readonly #alive = new Map<PDFDict, boolean>();

  constructor(
    private readonly context: PDFContext,
    private readonly pages: PdfPage[],
    private readonly kept: Set<PdfPage>,
    rename: (name: string) => string,
  ) {
    this.#destinations = new Destinations(catalogOf(context), pages);
    for (const [name, value] of this.#destinations.named) {
      this.named.set(name, { name: rename(name), target: this.#explicit(value) });
    }
  }

  /** Repairs what an annotation, bookmark or page jumps to. False when it led to a dropped page. */
  repair(holder: PDFDict): boolean {
    if (this.#alive.has(holder)) return this.#alive.get(holder)!;
    const triggers = dictAt(holder, "AA");
    for (const name of triggers?.keys() ?? []) this.repairEntry(triggers!, name.decodeText());
    const alive = [this.repairEntry(holder, "Dest"), this.repairEntry(holder, "A")].every(Boolean);
    this.#alive.set(holder, alive);
    return alive;
  }

  repairEntry(holder: PDFDict, name: string): boolean {
    const value = valueAt(holder, name);
    if (!value) return true;
    const target = value instanceof PDFDict ? this.#action(value) && holder.get(key(name)) : this.#destination(value);
    const alive = target !== DROPPED && target !== false;
    put(holder, name, alive ? target : undefined);
    return alive;
  }

  #action(action: PDFDict): boolean {
    if (this.#alive.has(action)) return this.#alive.get(action)!;
    this.#alive.set(action, true);
    if (dictAt(action, "Next")) this.repairEntry(action, "Next");
    else if (dictsAt(action, "Next").length > 0) removeDicts(action, "Next", (next) => !this.#action(next));
    if (nameAt(action, "S") !== "GoTo") return true;
    const tagged = valueAt(action, "SD");
    if (!valueAt(action, "D")) put(action, "D", tagged);
    if (this.#explicit(tagged) !== tagged) remove(action, "SD");
    const alive = this.repairEntry(action, "D");
    this.#alive.set(action, alive);
    return alive;
  }

  #destination(value: PDFObject): Target {
    const name = treeKey(value);
    if (name === undefined) return this.#explicit(value);
    const found = this.named.get(name);
    return found?.target && found.target !== DROPPED ? treeKeyString(found.name) : found?.target;
  }

  #explicit(value: PDFObject | undefined): Target {
    if (!(value instanceof PDFArray)) return undefined;
    const [first, ...view] = value.asArray();
    const page = this.pages[this.#destinations.pageIndexOf(value) ?? -1];
    if (!page) return undefined;
    if (!this.kept.has(page)) return DROPPED;
    return first === page.ref || this.context.lookup(first) instanceof PDFDict
      ? value
      : this.context.obj([page.ref, ...view]);
  }
}
