import { PDFArray, type PDFContext, type PDFDict } from "pdf-lib";
import { dropUnusedResources } from "../content/unused-resources.ts";
import { asDict, catalogOf, dictAt, remove } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { readNumberTree } from "../core/trees.ts";
import { stopIfAbandoned } from "../isolation/watchdog.ts";
import { clearAnnotations, dropStaleAppearances } from "./annotations.ts";
import { type Canvas, readCanvas, writeCanvas } from "./canvas.ts";
import { ContentRedactor, type Sheet } from "./content.ts";
import { eraseFontTraces } from "./font-traces.ts";
import { Ledger } from "./ledger.ts";
import { DESCRIPTIONS } from "./marked-content.ts";
import { unreadableContent } from "./operations.ts";
import type { Scrubber } from "./scrubber.ts";
import type { Target } from "./target.ts";

export interface Erasure {
  /** The canvases on which a region lies over a pattern or a mask whose own content stays. */
  overPatterns: number[];
  /** An image or a form lost content in one place, and is still drawn whole in another. */
  sharedContent: boolean;
}

/** Removes what lies under each canvas's targets, and whatever else in the file repeats or describes it. */
export function erase(
  context: PDFContext,
  pages: PdfPage[],
  canvases: Canvas[],
  targets: Target[][],
  scrubber: Scrubber,
): Erasure {
  const ledger = new Ledger(scrubber);
  const overPatterns: number[] = [];
  const redacted = new Set<PDFDict>();
  for (const [index, canvas] of canvases.entries()) {
    stopIfAbandoned();
    const content = readCanvas(canvas);
    if (!content) throw unreadableContent();
    const sheet: Sheet = { targets: targets[index], ledger };
    const changed = new ContentRedactor(content, canvas.dict, canvas.resources, sheet).run();
    if (sheet.coversPattern) overPatterns.push(index);
    if (sheet.targets.length > 0) redacted.add(canvas.dict);
    if (changed || sheet.targets.length > 0) {
      writeCanvas(
        canvas,
        changed ?? content,
        sheet.targets.map(({ rect }) => rect),
      );
    }
  }
  clearAnnotations(context, pages, targets);
  dropStaleAppearances(context, pages, scrubber, redacted);
  removeTagDescriptions(context, ledger);
  eraseFontTraces([...ledger.fonts.values()]);

  // Tags and shared resource lists may still refer to an original that nothing draws.
  const undrawn = ledger.replaced.difference(ledger.drawn).difference(new Set(canvases.map((canvas) => canvas.stream)));
  for (const [ref, object] of undrawn.size > 0 ? context.enumerateIndirectObjects() : []) {
    if ((undrawn as Set<unknown>).has(object)) context.delete(ref);
  }
  dropUnusedResources(context, pages);
  scrubber.scrubFile(context);
  return { overPatterns, sharedContent: undrawn.size < ledger.replaced.size };
}

function removeTagDescriptions(context: PDFContext, { touchedTags }: Ledger): void {
  const parents = readNumberTree(dictAt(dictAt(catalogOf(context), "StructTreeRoot"), "ParentTree"));
  const elements = new Set(touchedTags.map(({ parentKey, id }) => {
    const entry = context.lookup(parents.get(parentKey));
    return asDict(entry instanceof PDFArray && id !== undefined ? entry.lookup(id) : entry);
  }));
  for (const element of elements) {
    remove(element, "T", ...DESCRIPTIONS);
    elements.add(dictAt(element, "P"));
  }
}
