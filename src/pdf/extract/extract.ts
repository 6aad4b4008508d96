// The job behind extract_text: as many of the pages as fit one reply.
import { UserError } from "../../model/errors.ts";
import { parsePageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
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
import { type Fitted, fittedBlocks, fittedItems, fittedText, type Room } from "./portion.ts";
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
  /** How much of the first page an earlier reply held: characters, or items. */
  offset: number;
  /** The size of the reply's items, as JSON, and how much of that is taken. */
  maxBytes: number;
  usedBytes: number;
  ocr: OcrMode;
  /** By the page's index. */
  recognitions: Map<number, Recognition>;
  /** How many pages to name at once for OCR. */
  ocrBatch: number;
}

export interface Portion {
  pageCount: number;
  items: unknown[];
  usedBytes: number;
  /** Of the file as a whole, and of these pages. */
  fileWarnings: Warning[];
  warnings: Warning[];
  /** Where to go on: the indices of the pages that are left, and the offset into the first. */
  rest?: { indices: number[]; offset: number };
  /** Set if it stopped for want of OCR: the pages to recognise before going on. */
  toRecognize?: number[];
}

/** A reply comes well before the job's deadline, however few of the pages hold a match. */
const MAX_READING_MS = 20_000;
const MAX_ITEM_TEXT = 2000;

export async function extract(request: InputPdf & ExtractRequest): Promise<Portion> {
  const { wanted, ocr, recognitions, maxBytes } = request, search = await searchFor(wanted);
  const { pageCount, warnings: fileWarnings } = await checkPdf(request), objects = await keptObjects(request);
  if (!objects) throw new UserError("damaged_pdf", "The PDF is too damaged for its text to be read. Try render_page.");
  await watched();
  const indices = parsePageRange(request.pages, pageCount), stop = performance.now() + MAX_READING_MS;
  const portion: Portion = { pageCount, items: [], usedBytes: request.usedBytes, fileWarnings, warnings: [] };
  for (const [done, index] of indices.entries()) {
    checkpoint();
    const offset = done === 0 ? request.offset : 0, page_number = index + 1;
    const stoppedAt = (offset: number): Portion => ({ ...portion, rest: { indices: indices.slice(done), offset } });
    if (performance.now() > stop) return stoppedAt(offset);
    if (!objects.pages[index]) {
      portion.warnings.push({ ...DAMAGED_PAGE, page_number });
      continue;
    }
    const room = { offset, bytes: maxBytes - portion.usedBytes, isEmpty: portion.usedBytes === 0 };
    let fitted: Fitted<unknown>, warnings: Warning[] = [];
    if ("list" in wanted) fitted = fittedItems(listOn(objects, index, wanted.list), room);
    else {
      const reading = new PageReading(objects, index, "format" in wanted && wanted.format !== "text");
      if (reading.needsOcr(ocr)) {
        if (!recognitions.has(index)) {
          return { ...stoppedAt(offset), toRecognize: scansAmong(indices.slice(done), objects, request) };
        }
        reading.useRecognition(recognitions.get(index)!, ocr);
      }
      fitted = "format" in wanted
        ? pageIn(wanted.format, reading, page_number, room)
        : fittedItems(matchesOn(objects, index, reading, search!), room);
      warnings = reading.warnings;
    }
    for (const item of fitted.items) portion.items.push(item);
    portion.usedBytes += fitted.bytes;
    if (fitted.next === undefined || fitted.items.length > 0) {
      for (const warning of warnings) portion.warnings.push({ ...warning, page_number });
    }
    if (fitted.next !== undefined) return stoppedAt(fitted.next);
  }
  return portion;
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

/** The first page, and those close after it that need OCR too, so that every core has one. */
function scansAmong([first, ...others]: number[], objects: Objects, { ocr, ocrBatch }: ExtractRequest): number[] {
  const near = others.slice(0, ocrBatch - 1).filter((index) => objects.pages[index]);
  return [...new Set([first, ...near.filter((index) => new PageReading(objects, index, false).needsOcr(ocr))])];
}

function pageIn(format: string, reading: PageReading, page_number: number, room: Room): Fitted<unknown> {
  const { blocks } = reading.structure, page = { page_number, ...reading.recognised && { ocr: true } };
  if (format === "blocks") return fittedBlocks(page, blockItemsOf(blocks, page_number), room);
  return fittedText(page, format === "markdown" ? markdownOf(blocks) : plainTextOf(blocks), room);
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
  return text.length > MAX_ITEM_TEXT ? text.slice(0, MAX_ITEM_TEXT).toWellFormed() + "…" : text;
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
