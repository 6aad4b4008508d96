import type { PDFContext, PDFRef } from "pdf-lib";
import type { Conformance, Metadata } from "../../../model/document.ts";
import { claimOf, versionFor } from "../../../model/standards.ts";
import type { Entries } from "../deflate.ts";
import type { PackedObjects } from "../file.ts";
import type { StructureLinks } from "../navigation.ts";
import type { PageSize } from "../../../model/page.ts";
import type { Pacer } from "../../../model/pacer.ts";
import { Inspector } from "./inspector.ts";
import { guessLanguage } from "./language.ts";
import { outputIntent } from "./output-intent.ts";
import { PageMarker } from "./page-marker.ts";
import { StructureTree } from "./structure-tree.ts";
import { StructureWriter } from "./structure-writer.ts";

/** A claim that holds, and what is left to write for it. */
export interface MetClaim {
  /** With a language, where the claim needs one. */
  metadata: Metadata;
  structure: StructureLinks;
  /** Call it after links and bookmarks are written. */
  finish(pacer: Pacer): Promise<{ catalog: Entries; packed: PackedObjects[] }>;
}

/** All that PDF/A and PDF/UA add to a file. Both get the structure tree. */
export class Claim {
  readonly #tree: StructureTree;
  readonly #inspector: Inspector;

  constructor(readonly standards: readonly Conformance[], readonly context: PDFContext) {
    this.#tree = new StructureTree(versionFor(standards));
    this.#inspector = new Inspector(standards);
  }

  /** Pages come in order. */
  observe(page: PDFRef, index: number, size: PageSize): PageMarker {
    this.#inspector.page(size, index + 1);
    return new PageMarker(this.#tree, this.#inspector, page, index + 1);
  }

  /** Call it after the last page. Throws if the claim does not hold. */
  check(metadata: Metadata): MetClaim {
    this.#inspector.metadata(metadata);
    this.#inspector.throwIfFaulty();
    this.#tree.close();
    const structure = new StructureWriter(this.context, this.#tree);
    const needsLanguage = !metadata.language && claimOf(this.standards, "pdfua");
    return {
      metadata: needsLanguage ? { ...metadata, language: guessLanguage(this.#inspector.sample) } : metadata,
      structure,
      finish: async (pacer) => {
        const OutputIntents = claimOf(this.standards, "pdfa") ? [outputIntent(this.context)] : undefined;
        const { root, packed } = await structure.write(pacer);
        return { catalog: { MarkInfo: { Marked: true }, StructTreeRoot: root, OutputIntents }, packed };
      },
    };
  }
}
