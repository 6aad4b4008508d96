import type { PDFDict, PDFRawStream } from "pdf-lib";
import { type FontMetrics, metricsOf } from "../read/content/font-metrics.ts";
import type { FontUse } from "./font-traces.ts";
import type { Scrubber } from "./scrubber.ts";

export type Font = FontMetrics & FontUse;

/** What the walks over a file's content learn, for the clearing up that follows them. */
export class Ledger {
  readonly fonts = new Map<PDFDict | undefined, Font>();
  /** Images and forms that some place still draws as they were. */
  readonly drawn = new Set<PDFRawStream>();
  /** Those for which some place now draws a redacted copy. */
  readonly replaced = new Set<PDFRawStream>();
  /** Tagged content that changed: its key in the parent tree, and its id there if it is marked content. */
  readonly touchedTags: { parentKey: number; id?: number }[] = [];
  copies = 0;
  readonly #results = new Map<PDFRawStream, Map<unknown, PDFRawStream>>();

  constructor(readonly scrubber: Scrubber) {}

  fontOf(dict: PDFDict | undefined): Font {
    if (!this.fonts.has(dict)) this.fonts.set(dict, { dict, ...metricsOf(dict), kept: new Set(), removed: new Set() });
    return this.fonts.get(dict)!;
  }

  touchTag(parentKey: number | undefined, id?: number): void {
    if (parentKey !== undefined) this.touchedTags.push({ parentKey, id });
  }

  /** Redacts an object once for all the places that draw it in the same circumstances. */
  once(original: PDFRawStream, circumstances: unknown, redact: () => PDFRawStream): PDFRawStream {
    const results = this.#results.get(original) ?? new Map();
    this.#results.set(original, results);
    if (!results.has(circumstances)) results.set(circumstances, redact());
    return results.get(circumstances);
  }
}
