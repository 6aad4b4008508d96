// The job behind extract_text: what each of a few pages gives.
import { UserError } from "../../model/errors.ts";
import { parsePageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
import { truncated } from "../../model/wording.ts";
import { checkpoint } from "../../workers/task.ts";
import { watched } from "../../workers/watchdog.ts";
import { readPage } from "../content/read-page.ts";
import { checkPdf } from "../core/check.ts";
import type { InputPdf } from "../core/file.ts";
import { keptObjects, type Objects } from "../core/load.ts";
import type { Recognition } from "../ocr/recognition.ts";
import { boxOf, edgesOf } from "../structure/bounds.ts";
import { markdownOf } from "../structure/markdown.ts";
import { plainTextOf } from "../structure/plain-text.ts";
import { excerptOf, findOnPage, querySearch, type Search } from "../structure/search/find.ts";
import { annotationsOn, asidesOn } from "./annotations.ts";
import { blockItemsOf } from "./block-items.ts";
import { DAMAGED_PAGE, type OcrMode, PageReading } from "./reading.ts";

export type Wanted =
  | { format: "text" | "markdown" | "blocks" }
  | { query: string }
  | { pattern: string }
  | { list: "annotations" | "images" };

export interface ExtractRequest {
  wanted: Wanted;
  /** A range, as the tool takes it. */
  pages: string;
  /** It stops once it has read this many pages, or has about this many bytes of results. */
  maxPages: number;
  maxBytes: number;
  ocr: OcrMode;
  /** By the page's index. */
  recognitions?: Map<number, Recognition>;
}

/** What one page gives: its text, its blocks, or items of a list. */
export interface PageResult {
  index: number;
  text?: string;
  blocks?: unknown[];
  items?: unknown[];
  recognised?: boolean;
  /** It has no result until it is asked for again with its recognition. */
  needsOcr?: boolean;
  warnings: Warning[];
}

export interface Extraction {
  pageCount: number;
  /** Of the file as a whole. */
  warnings: Warning[];
  /** For the first pages of the range, at least one. */
  results: PageResult[];
}

/** A job ends well before its deadline, however slow its pages are. */
const MAX_READING_MS = 5000;
const MAX_ITEM_TEXT = 2000;
/** Roughly, as JSON, besides a page's text. */
const ITEM_BYTES = 150;

export async function extract(request: InputPdf & ExtractRequest): Promise<Extraction> {
  const search = await searchFor(request.wanted);
  const { pageCount, warnings } = await checkPdf(request), objects = await keptObjects(request);
  if (!objects) throw new UserError("damaged_pdf", "The PDF is too damaged for its text to be read. Try render_page.");
  await watched();
  const results: PageResult[] = [], stop = performance.now() + MAX_READING_MS;
  let bytes = 0;
  for (const index of parsePageRange(request.pages, pageCount).slice(0, request.maxPages)) {
    checkpoint();
    const result = resultOf(objects, index, request, search), { text = "", blocks, items } = result;
    results.push(result);
    bytes += text.length + (blocks ? JSON.stringify(blocks).length : (items?.length ?? 0) * ITEM_BYTES);
    if (bytes > request.maxBytes || performance.now() > stop) break;
  }
  return { pageCount, warnings, results };
}

function resultOf(objects: Objects, index: number, request: ExtractRequest, search?: Search): PageResult {
  const { wanted, ocr } = request, recognition = request.recognitions?.get(index);
  if (!objects.pages[index]) return { index, ..."format" in wanted && { text: "" }, warnings: [DAMAGED_PAGE] };
  if ("list" in wanted) return { index, items: listOn(objects, index, wanted.list), warnings: [] };
  const format = "format" in wanted ? wanted.format : undefined;
  const reading = new PageReading(objects, index, format === "markdown" || format === "blocks");
  if (reading.needsOcr(ocr)) {
    if (!recognition) return { index, needsOcr: true, warnings: [] };
    reading.useRecognition(recognition, ocr);
  }
  const page = { index, recognised: reading.recognised, warnings: reading.warnings };
  if (search) return { ...page, items: matchesOn(objects, index, reading, search) };
  const { blocks } = reading.structure;
  if (format === "blocks") return { ...page, blocks: blockItemsOf(blocks, index + 1) };
  return { ...page, text: format === "markdown" ? markdownOf(blocks) : plainTextOf(blocks) };
}

async function searchFor(wanted: Wanted): Promise<Search | undefined> {
  if ("query" in wanted) return querySearch(wanted.query);
  if (!("pattern" in wanted)) return undefined;
  const { compilePattern } = await import("../structure/search/patterns.ts");
  return {
    find: compilePattern(wanted.pattern),
    mayOccurIn: (phrases) => !/^email$/i.test(wanted.pattern) || phrases.includes("@"),
  };
}

function matchesOn(objects: Objects, index: number, reading: PageReading, { find, mayOccurIn }: Search): unknown[] {
  const { layers, recognised } = reading, page_number = index + 1;
  const mayOccur = recognised ||
    mayOccurIn(layers.flatMap(({ phrases }) => phrases.map(({ text }) => text)).join("\n"));
  const own = mayOccur ? findOnPage(reading.structure, find, layers) : [];
  return [
    ...own.map(({ text, boxes }) => ({ page_number, text: shortened(text), boxes, ...recognised && { ocr: true } })),
    ...asidesOn(objects, index).flatMap(({ text, box, source }) =>
      find(text).map(([start, end]) => ({
        page_number,
        text: shortened(excerptOf(text, start, end)),
        boxes: [box],
        ...source,
      }))
    ),
  ];
}

function shortened(text: string): string {
  return truncated(text, MAX_ITEM_TEXT);
}

function listOn(objects: Objects, index: number, list: "annotations" | "images"): unknown[] {
  if (list === "annotations") {
    return annotationsOn(objects, index).map((annotation) =>
      Object.fromEntries(
        Object.entries(annotation).filter(([, value]) => value !== undefined)
          .map(([name, value]) => [name, typeof value === "string" ? shortened(value) : value]),
      )
    );
  }
  return readPage(objects.pages[index].dict).images.map((image) => ({
    page_number: index + 1,
    box: boxOf(edgesOf(image)),
    pixel_width: image.pixelWidth,
    pixel_height: image.pixelHeight,
    dpi: Math.round(72 * image.pixelWidth / Math.hypot(image.matrix[0], image.matrix[1])),
  }));
}
