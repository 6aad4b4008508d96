import { UserError } from "../../model/errors.ts";
import { formatPageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
import { dropUnusedResources } from "../content/unused-resources.ts";
import { withdrawClaims } from "../core/claims.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { pagesOf } from "../core/pages.ts";
import { savePdf } from "../core/save.ts";
import { loadPdf } from "../core/load.ts";
import type { Box } from "../read/geometry.ts";
import { ILLEGIBILITY } from "../read/legibility.ts";
import { fold, TermFinder } from "../read/matching.ts";
import { canvasesOf } from "./canvas.ts";
import { erase, type Erasure } from "./erase.ts";
import { removeExtras } from "./extras.ts";
import { Scrubber } from "./scrubber.ts";
import { type Findings, survey } from "./survey.ts";

export interface Redaction {
  terms: string[];
  /** The boxes to empty on each page, by its index. */
  regions: Map<number, Box[]>;
  acceptUnverified: boolean;
  /** As viewers count them. */
  pageCount: number;
}

/** Removing a term can bring the halves of another together, so a second and a third round are allowed. */
const MAX_ROUNDS = 3;

const SHARED_CONTENT: Warning = {
  code: "shared_content_kept",
  message: "An image or drawing that was redacted in one place also appears in another, where it is still whole. " +
    "Check the pages with render_page, and add regions if it must go there too.",
};

/** `counts` says how many times each term was removed. Messages name a term by its place, since they may be logged. */
export async function redactPdf(input: InputPdf & Redaction): Promise<EditedPdf & { counts: number[] }> {
  const blank = input.terms.findIndex((term) => fold(term) === "");
  if (blank >= 0) throw new UserError("invalid_argument", `terms[${blank}] holds only spaces or dashes. Remove it.`);
  const finder = new TermFinder(input.terms);
  const context = await loadPdf(input);
  const pages = pagesOf(context);
  if (pages.length !== input.pageCount) {
    throw new UserError(
      "damaged_pdf",
      "The PDF's list of pages is damaged, so a region could land on the wrong one. Get an intact copy.",
    );
  }
  const warnings = [...withdrawClaims(context, pages), ...removeExtras(context, pages)];
  dropUnusedResources(context, pages);

  const canvases = canvasesOf(context, pages);
  const findings = survey(context, canvases, finder, input.regions);
  const scrubber = new Scrubber(finder);
  const targets = findings.map(({ termTargets, regions }) => [...termTargets, ...regions.map((rect) => ({ rect }))]);
  const erasure = erase(context, pages, canvases, targets, scrubber);
  const { counts } = scrubber;
  for (const { terms } of findings) for (const term of terms) counts[term]++;

  const onPages = findings.slice(0, pages.length);
  const doubts = doubtsAbout(onPages, counts, erasure);
  if (doubts.length > 0 && !input.acceptUnverified) {
    const causes = doubts.map(({ message }) => message).join(" ");
    throw new UserError(
      "redaction_unverified",
      `Nothing was redacted. ${causes} To go on regardless, set accept_unverified.`,
    );
  }
  warnings.push(
    ...doubts,
    ...(counts.length > 0 ? blindSpotWarnings(onPages) : []),
    ...(erasure.sharedContent ? [SHARED_CONTENT] : []),
  );
  return { bytes: await verified(savePdf(context), finder, input.regions), pageCount: pages.length, warnings, counts };
}

/** Reads the result afresh, and returns it only when no term is left anywhere and no text in a region. */
async function verified(bytes: Uint8Array, finder: TermFinder, regions: Redaction["regions"]): Promise<Uint8Array> {
  for (let round = 1;; round++) {
    const context = await loadPdf({ bytes });
    const pages = pagesOf(context), canvases = canvasesOf(context, pages);
    const findings = survey(context, canvases, finder, regions);
    const targets = findings.map((
      { termTargets, textInRegions },
    ) => [...termTargets, ...textInRegions.map((rect) => ({ rect, letters: rect }))]);
    const scrubber = new Scrubber(finder);
    scrubber.scrubFile(context);
    const left = findings.flatMap(({ terms }, index) => terms.length + targets[index].length > 0 ? [index] : []);
    if (left.length === 0 && scrubber.counts.every((count) => count === 0)) return bytes;
    if (round === MAX_ROUNDS) throw survivalError(left.filter((index) => index < pages.length));
    erase(context, pages, canvases, targets, scrubber);
    bytes = savePdf(context);
  }
}

function survivalError(pages: number[]): UserError {
  const [place, fix] = pages.length > 0
    ? [`on ${named(pages)}`, "Cover it with a larger region, or leave the page out with select_pages."]
    : ["outside the pages' content", "Use a longer term, or flatten the form first."];
  return new UserError(
    "redaction_failed",
    `Text that had to go is still found ${place}, so no document was made. ${fix}`,
  );
}

function doubtsAbout(pages: Findings[], counts: number[], { overPatterns }: Erasure): Warning[] {
  const doubts: Warning[] = [];
  const unmatched = counts.flatMap((count, term) => count === 0 ? [`terms[${term}]`] : []);
  if (unmatched.length > 0) {
    const message = `${unmatched.slice(0, 20).join(", ")}${
      unmatched.length > 20 ? " and more" : ""
    } matched nothing: check the spelling with extract_text.`;
    doubts.push({ code: "term_not_found", message });
  }
  for (const [kind, cause] of counts.length > 0 ? Object.entries(ILLEGIBILITY) : []) {
    const indices = pages.flatMap(({ illegibility }, index) => illegibility === kind ? [index] : []);
    const message = `Cannot search ${named(indices)}, which ${cause}: look with render_page, and use regions.`;
    if (indices.length > 0) doubts.push({ code: "page_not_searched", message });
  }
  if (overPatterns.length > 0) {
    const message = `A region on ${
      named(overPatterns)
    } lies over a repeating pattern or a mask, whose picture stays in the file.`;
    doubts.push({ code: "pattern_kept", message });
  }
  return doubts;
}

function blindSpotWarnings(pages: Findings[]): Warning[] {
  const indices = pages.flatMap(({ hasBlindSpots, illegibility }, index) =>
    hasBlindSpots && !illegibility ? [index] : []
  );
  const place = named(indices);
  const message = `Images, or glyphs with no known letter, on ${place} cannot be searched. ` +
    "Look with render_page, and cover any words in them with regions.";
  return indices.length > 0 ? [{ code: "content_not_searched", message }] : [];
}

function named(indices: number[]): string {
  return `page ${formatPageRange(indices).replace(/^(.{120}[^,]*),.*/, "$1 and more")}`;
}
