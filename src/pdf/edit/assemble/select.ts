import type { PDFContext, PDFDict } from "pdf-lib";
import { parsePageRange } from "../../../model/page-range.ts";
import type { Warning } from "../../../model/warning.ts";
import { eraseUnshownGlyphs } from "../../content/pruning/unshown-glyphs.ts";
import { claimOf, removeConformance, withdrawClaims } from "../../core/claims.ts";
import { editPdf } from "../edit.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { catalogOf, numberAt, put, refFinder, valueAt } from "../../core/objects.ts";
import { orphanPagesOf, type PdfPage, setPages } from "../../core/pages.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { counted } from "../../core/wording.ts";
import { dropPages } from "./drop-pages.ts";
import { readLabels, writeLabels } from "./labels.ts";
import { type NavigationLosses, repairNavigation } from "./navigation.ts";
import { repeatPage } from "./repeat-page.ts";
import { TagSelector } from "./select-tags.ts";

export interface Selection {
  /** A range such as `3,1-2`. Unset: all. */
  pages?: string;
  /** Degrees clockwise, a multiple of 90. */
  rotate?: number;
  /** Which of the input's pages turn. Unset: all. */
  rotatePages?: string;
}

export function selectPages(input: InputPdf & Selection): Promise<EditedPdf> {
  return editPdf(input, (context, pages) => {
    const indicesOf = (range?: string): number[] => range ? parsePageRange(range, pages.length) : [...pages.keys()];
    const order = indicesOf(input.pages);
    const kept = new Set(order.map((index) => pages[index]));
    const unmoved = order.length === pages.length && order.every((index, position) => index === position);
    // Each page of an archive conforms by itself. Accessibility also depends on the order of the headings.
    const warnings = withdrawClaims(context, pages, unmoved ? ["PDF/A", "PDF/UA"] : ["PDF/A"]);
    if (input.rotate) { for (const index of new Set(indicesOf(input.rotatePages))) turn(pages[index], input.rotate); }
    const all = [...pages, ...orphanPagesOf(context, pages)], drops = kept.size < all.length;
    if (unmoved && !drops) return warnings;

    warnings.push(...lossWarnings(repairNavigation(context, pages, kept)));
    const tags = new TagSelector(context, pages);
    const keptPages = [...kept];
    if (drops) warnings.push(...dropPages(context, all, keptPages));
    const labels = readLabels(catalogOf(context), pages.length);
    writeLabels(context, order.map((index) => labels[index]));
    const refOf = refFinder(context);
    const placements = order.map((sourceIndex) => {
      const source = pages[sourceIndex];
      return { source, sourceIndex, page: kept.delete(source) ? source : repeatPage(source, refOf) };
    });
    setPages(context, placements.map(({ page }) => page));
    tags.write(placements);
    if (drops) warnings.push(...eraseDroppedLetters(context, keptPages));
    return warnings;
  });
}

/** A font that loses letters also loses its list of them, which PDF/A-1 asks for. */
function eraseDroppedLetters(context: PDFContext, kept: PdfPage[]): Warning[] {
  const hasList = (dict: PDFDict): boolean => !!(valueAt(dict, "CIDSet") ?? valueAt(dict, "CharSet"));
  const listing = claimOf(context, "PDF/A").includes("part=1")
    ? [...reachableDicts(context)].map(({ dict }) => dict).filter(hasList)
    : [];
  eraseUnshownGlyphs(context, kept);
  return listing.every(hasList) ? [] : removeConformance(context, []);
}

function turn({ dict }: PdfPage, degrees: number): void {
  put(dict, "Rotate", (((numberAt(dict, "Rotate") ?? 0) + degrees) % 360 + 360) % 360);
}

function lossWarnings({ links, bookmarks }: NavigationLosses): Warning[] {
  return ([[links, "link"], [bookmarks, "bookmark"]] as const).filter(([count]) => count > 0).map(([count, noun]) => ({
    code: `${noun}s_removed`,
    message: `Removed ${counted(count, noun)} to pages that were left out. Select those pages to keep them.`,
  }));
}
