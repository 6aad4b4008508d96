import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import { formatPageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
import { firstOf } from "../../model/wording.ts";
import { withdrawClaims } from "../core/claims.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { intersectionOf, viewOf } from "../core/geometry.ts";
import { loadPdf } from "../core/load.ts";
import { pagesOf, type PdfPage } from "../core/pages.ts";
import { ENCRYPTIONS, saveEdited, savePdf } from "../core/save.ts";
import { dropUnusedResources } from "../content/unused-resources.ts";
import { erase, type Erasure } from "./erase.ts";
import { removeExtras } from "./extras.ts";
import { drawPenStrokes } from "./pen-strokes.ts";
import { Scrubber } from "./scrubber.ts";
import { Needles } from "./search/needles.ts";
import { albumOf } from "./sight/album.ts";
import type { CloserLook, Seen } from "./sight/closer-look.ts";
import { Vouching } from "./sight/vouching.ts";
import { dropSurplus } from "./surplus/surplus.ts";
import { type Plan, Survey } from "./survey.ts";
import { leftovers } from "./verify.ts";

export interface Redaction {
  terms: string[];
  patterns: string[];
  /** The boxes to empty on each page, by its index. */
  regions: Map<number, Rect[]>;
  /** The indexes of the pages that a human has checked. */
  reviewed: number[];
  termsMayBeAbsent: boolean;
  /** As viewers count them. */
  pageCount: number;
  /** What OCR read on each page of the album that the same request was answered with. */
  seen?: Seen[];
  /** Set when the file is a redaction's result: the pages to look at again. */
  again?: number[];
}

export interface Redacted extends EditedPdf {
  /** How many times each term, and then each pattern, was removed. */
  counts: number[];
  /** The indexes of the pages that were also searched with OCR. */
  looked: number[];
  /** Those of them on which it found something. */
  sighted: number[];
}

/** A PDF of the pictures and drawings that OCR has to read first. */
export interface Album extends Pick<CloserLook, "minLength" | "terms"> {
  album: Uint8Array;
  pageCount: number;
}

/** Removing a term can bring the halves of another together, so a second and a third round are allowed. */
const MAX_ROUNDS = 3;
const MOST_NAMED = 20;

const SHARED_CONTENT: Warning = {
  code: "shared_content_kept",
  message: "An image or drawing that was redacted in one place also appears in another, where it is still whole. " +
    "Check the pages with render_page, and add regions if it must go there too.",
};

/** OCR takes seconds a page, so the caller spreads it over all cores and then asks again, with `seen`. */
export async function redactPdf(input: InputPdf & Redaction): Promise<Redacted | Album> {
  const needles = await Needles.of(input.terms, input.patterns);
  const context = await loadPdf(input), pages = pagesOf(context);
  checkRegions(pages, input);
  const warnings = [...withdrawClaims(context, pages), ...removeExtras(context, pages)];
  dropUnusedResources(context, pages);
  if (needles.count > 0) drawPenStrokes(context, pages);

  const survey = new Survey(context, pages, { needles, given: input.regions, seen: input.seen, again: input.again }),
    looks = survey.looks.list;
  if (looks.length > 0 && !input.seen) {
    const { minLength } = new Vouching(needles);
    return { album: albumOf(context, looks), pageCount: looks.length, minLength, terms: needles.terms };
  }
  const scrubber = new Scrubber(needles), erasure = await erase(context, pages, survey, scrubber);
  if (needles.count > 0) dropSurplus(context, scrubber);
  const counts = survey.counts.map((count, needle) => count + scrubber.counts[needle]);

  const absent = unmatched(needles, counts);
  const doubts = [
    ...input.termsMayBeAbsent ? [] : absent.map(({ message }) => message),
    ...unvouched(survey.plans, erasure, input.reviewed),
  ];
  if (doubts.length > 0) throw new UserError("redaction_unverified", `Nothing was redacted. ${doubts.join(" ")}`);
  // Where OCR has seen every place that draws it, a picture that stays whole holds no needle.
  warnings.push(...absent, ...(erasure.sharedContent && input.regions.size > 0 ? [SHARED_CONTENT] : []));
  warnings.push(...coveredWords(pagesWhere(survey.plans, (plan) => plan.coversWords)));
  const looked = pagesWhere(survey.plans, (plan) => plan.looked),
    sighted = pagesWhere(survey.plans, (plan) => plan.sighted);
  return {
    ...await verified(context, needles, input.regions),
    pageCount: pages.length,
    warnings,
    counts,
    looked,
    sighted,
  };
}

/** A region that misses its page is a mistake, most likely of pixels for points, and would remove nothing. */
function checkRegions(pages: PdfPage[], { regions, pageCount }: Redaction): void {
  if (pages.length !== pageCount) {
    const message = "The PDF's list of pages is damaged, so a region could land on the wrong one. Get an intact copy.";
    throw new UserError("damaged_pdf", message);
  }
  for (const [index, boxes] of regions) {
    const { width, height } = viewOf(pages[index].dict);
    const stray = boxes.find((box) => !intersectionOf(box, { x: 0, y: 0, width, height }));
    if (!stray) continue;
    const size = `${Math.round(width)} × ${Math.round(height)} pt`;
    const message = `The region at ${stray.x}, ${stray.y} lies outside its page of ${size}. Give points, not pixels.`;
    throw new UserError("invalid_argument", message);
  }
}

/** Saves the file and reads it afresh. Returns it only when no needle is left anywhere and no text in a region. */
async function verified(
  edited: PDFContext,
  needles: Needles,
  regions: Redaction["regions"],
): Promise<ReturnType<typeof saveEdited>> {
  const encryption = ENCRYPTIONS.get(edited);
  for (let round = 1;; round++) {
    const bytes = savePdf(edited), context = await loadPdf({ bytes }), pages = pagesOf(context);
    const given = leftovers({ bytes, context, pages }, needles, regions), scrubber = new Scrubber(needles);
    scrubber.scrubFile(context);
    if (given.size === 0 && scrubber.counts.every((count) => count === 0)) {
      return encryption ? saveEdited(edited, encryption) : { bytes };
    }
    if (round === MAX_ROUNDS) throw survivalError([...given.keys()].filter((index) => index < pages.length));
    await erase(context, pages, new Survey(context, pages, { needles, given }), scrubber);
    edited = context;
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

/** A pattern that matches nothing is no mistake: the file has no such thing. */
function unmatched(needles: Needles, counts: number[]): Warning[] {
  const names = counts.flatMap((count, needle) =>
    count === 0 && needle < needles.terms.length ? needles.nameOf(needle) : []
  );
  const message = `${firstOf(names, MOST_NAMED)} matched nothing: check the spelling with extract_text, ` +
    "or set accept_unverified if it may be absent.";
  return names.length > 0 ? [{ code: "term_not_found", message }] : [];
}

function coveredWords(pages: number[]): Warning[] {
  if (pages.length === 0) return [];
  const message = `In a picture on ${named(pages)}, text that had to go lay across other words, which went with it. ` +
    "Look with render_page.";
  return [{ code: "other_words_removed", message }];
}

/** Why some pages cannot be vouched for. Only a human's review excuses them. */
function unvouched(plans: Plan[], { overPatterns }: Erasure, reviewed: number[]): string[] {
  const doubts: string[] = [], excused = new Set(reviewed);
  const unread = pagesWhere(plans, (plan) => plan.unread && !excused.has(plan.page!));
  const fix = "Look with render_page, cover what must go with regions, and once a human has checked the page, " +
    "list it in reviewed_pages.";
  if (unread.length > 0) {
    const message =
      `OCR cannot read all the writing in the pictures, drawings or unmapped fonts of ${named(unread)}. ` +
      `If it is not English, set language. ${fix}`;
    doubts.push(message);
  }
  const kept = overPatterns.filter((page) => !excused.has(page));
  if (kept.length > 0) {
    const message = `A region on ${named(kept)} lies over a repeating pattern or a mask, whose picture stays in the ` +
      "file. If it holds nothing secret, list the page in reviewed_pages.";
    doubts.push(message);
  }
  return doubts;
}

function pagesWhere(plans: Plan[], test: (plan: Plan) => boolean): number[] {
  return [...new Set(plans.filter(test).flatMap(({ page }) => page ?? []))].sort((a, b) => a - b);
}

function named(indices: number[]): string {
  return `page ${formatPageRange(indices).replace(/^(.{400}[^,]*),.*/, "$1 and more")}`;
}
