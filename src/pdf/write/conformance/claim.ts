import type { PDFContext, PDFRef } from "pdf-lib";
import type { Conformance, Metadata } from "../../../model/document.ts";
import type { Entries } from "../deflate.ts";
import type { PackedObjects } from "../file.ts";
import type { StructureLinks } from "../navigation.ts";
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

/** All that PDF/A-4 and PDF/UA-2 add to a file. Both get the structure tree. */
export class Claim {
  readonly #tree = new StructureTree();
  readonly #inspector: Inspector;

  constructor(readonly standards: readonly Conformance[], readonly context: PDFContext) {
    this.#inspector = new Inspector(standards);
  }

  /** Pages come in order. */
  observe(page: PDFRef, index: number): PageMarker {
    return new PageMarker(this.#tree, this.#inspector, page, index + 1);
  }

  /** Call it after the last page. Throws if the claim does not hold. */
  check(metadata: Metadata): MetClaim {
    this.#inspector.metadata(metadata);
    this.#inspector.throwIfFaulty();
    this.#tree.close();
    const structure = new StructureWriter(this.context, this.#tree);
    const needsLanguage = !metadata.language && this.standards.includes("pdfua-2");
    return {
      metadata: needsLanguage ? { ...metadata, language: guessLanguage(this.#inspector.sample) } : metadata,
      structure,
      finish: async (pacer) => {
        const OutputIntents = this.standards.includes("pdfa-4") ? [outputIntent(this.context)] : undefined;
        const { root, packed } = await structure.write(pacer);
        return { catalog: { MarkInfo: { Marked: true }, StructTreeRoot: root, OutputIntents }, packed };
      },
    };
  }
}
