import { PDFArray, PDFDict, PDFNumber, type PDFObject } from "pdf-lib";
import { asDict, dictAt, nameAt, valueAt } from "./objects.ts";
import type { PdfPage } from "./pages.ts";
import { structureUnder } from "./tags.ts";
import { readNameTree, treeKey } from "./trees.ts";

/** The destination of a link or a bookmark. */
export function targetOf(holder: PDFDict): PDFObject | undefined {
  const action = dictAt(holder, "A");
  return valueAt(holder, "Dest") ?? (nameAt(action, "S") === "GoTo" ? valueAt(action, "D") : undefined);
}

/** Where a file's links and bookmarks lead. */
export class Destinations {
  /** What each name stands for. A name holds one character a byte. */
  readonly named = new Map<string, PDFObject | undefined>();
  readonly #indices: Map<PDFObject | undefined, number>;

  constructor(private readonly catalog: PDFDict, pages: PdfPage[]) {
    this.#indices = new Map(pages.map(({ dict }, index) => [dict, index]));
    const oldStyle = dictAt(catalog, "Dests")?.entries().map(([name, value]) => [treeKey(name)!, value] as const);
    for (const [name, value] of [...oldStyle ?? [], ...readNameTree(dictAt(dictAt(catalog, "Names"), "Dests"))]) {
      const found = catalog.context.lookup(value);
      this.named.set(name, found instanceof PDFDict ? valueAt(found, "D") : found);
    }
  }

  /** A destination may be a name, and may give its page by number or through a tag on it. */
  pageIndexOf(destination: PDFObject | undefined): number | undefined {
    const explicit = destination instanceof PDFArray ? destination : this.named.get(treeKey(destination)!);
    const target = explicit instanceof PDFArray ? this.catalog.context.lookup(explicit.get(0)) : undefined;
    if (target instanceof PDFNumber) {
      const index = target.asNumber();
      return Number.isInteger(index) && index >= 0 && index < this.#indices.size ? index : undefined;
    }
    if (this.#indices.has(target)) return this.#indices.get(target);
    for (const node of structureUnder(asDict(target))) {
      if (dictAt(node, "Pg")) return this.#indices.get(dictAt(node, "Pg"));
    }
    return undefined;
  }
}
