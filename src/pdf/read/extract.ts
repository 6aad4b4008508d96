import { Buffer } from "node:buffer";
import type { PDFDict } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Warning } from "../../model/warning.ts";
import type { InputPdf } from "../core/file.ts";
import { dictAt } from "../core/objects.ts";
import { contentOf } from "../core/streams.ts";
import { stopIfAbandoned } from "../isolation/watchdog.ts";
import { plainTextOf } from "./content/plain-text.ts";
import { keptDocument } from "../core/pdfium-document.ts";
import { keptObjects } from "../core/load.ts";
import type { Box } from "./geometry.ts";
import { ILLEGIBILITY, illegibilityOf, MAX_STAMP_LENGTH } from "./legibility.ts";
import { fold, TermFinder } from "./matching.ts";
import { type PageText, withText } from "./page-text.ts";
import { PageView } from "./page-view.ts";
import { matchesIn, type Reading, readingsOf } from "./readings.ts";

export interface ExtractRequest {
  /** Counted from 0. */
  indices: number[];
  /** How much of the first page an earlier reply held: characters, or matches. */
  offset: number;
  /** The size of the reply's items, as JSON. */
  maxBytes: number;
}

export interface SearchRequest extends ExtractRequest {
  query: string;
}

export interface Portion<Item> {
  items: Item[];
  warnings: Warning[];
  /** Where to go on, if the reply is full: how many of the pages are done, and the offset into the next. */
  rest?: { pagesDone: number; offset: number };
}

interface ExtractedPage {
  page_number: number;
  text: string;
}

interface FoundText {
  page_number: number;
  /** The match with the words around it. */
  text: string;
  /** One for each line. */
  boxes: Box[];
}

const DAMAGED_PAGE: Warning = {
  code: "damaged_page",
  message: "The page is damaged and cannot be read. Get an intact copy of the file.",
};

const CONTEXT_LENGTH = 40;
/** A reply comes well before the job's deadline, however few of the pages hold a match. */
const MAX_READING_MS = 20_000;

export function extractText(request: InputPdf & ExtractRequest): Promise<Portion<ExtractedPage>> {
  return readPages(request, ({ plainText, withPdfium, page_number, offset, room }) => {
    const item = { page_number, text: (plainText ?? withPdfium((_, [{ text }]) => text) ?? "").slice(offset) };
    if (sizeOf(item) <= room) return { items: [item] };
    // Only a page that would not fit any reply is cut.
    if (room < request.maxBytes) return { items: [], next: offset };
    while (sizeOf(item) > room) item.text = headOf(item.text, Math.floor(item.text.length * room / sizeOf(item)) - 1);
    return { items: [item], next: offset + item.text.length };
  });
}

export function searchText(request: InputPdf & SearchRequest): Promise<Portion<FoundText>> {
  if (fold(request.query) === "") {
    throw new UserError("invalid_argument", "query holds only spaces or dashes. Give a word to look for.");
  }
  const finder = new TermFinder([request.query]);
  return readPages(request, ({ dict, plainText, withPdfium, page_number, offset, room }) => {
    const items: FoundText[] = [];
    if (plainText !== undefined && !finder.mayOccurIn(plainText)) return { items };
    const next = withPdfium((page, readings) => {
      const view = new PageView(page, dict);
      for (const { start, end, reading, rects } of matchesIn(readings, finder).slice(offset)) {
        const around = reading.text.slice(Math.max(0, start - CONTEXT_LENGTH), end + CONTEXT_LENGTH);
        const boxes = rects.map((rect) => view.boxOf(rect));
        const item = { page_number, text: around.replace(/\s+/g, " ").trim().toWellFormed(), boxes };
        if (sizeOf(item) > room && room < request.maxBytes) return offset + items.length;
        room -= sizeOf(item);
        items.push(item);
      }
      return undefined;
    });
    return { items, next };
  });
}

interface PageToRead {
  dict?: PDFDict;
  /** Set for a page that is simple enough to read without PDFium. */
  plainText?: string;
  /** Returns undefined for a damaged page. Either way, it notes what cannot be read. */
  withPdfium<T>(use: (page: number, readings: Reading[]) => T): T | undefined;
  page_number: number;
  offset: number;
  room: number;
}

/** `read` returns the items that fit the room, and as `next` the offset of the first that does not. */
async function readPages<Item>(
  request: InputPdf & ExtractRequest,
  read: (page: PageToRead) => { items: Item[]; next?: number },
): Promise<Portion<Item>> {
  const document = await keptDocument(request);
  const { pages } = await keptObjects(request) ?? {};
  const portion: Portion<Item> = { items: [], warnings: [] };
  const stop = performance.now() + MAX_READING_MS;
  let room = request.maxBytes;
  for (const [pagesDone, index] of request.indices.entries()) {
    stopIfAbandoned();
    if (performance.now() > stop) return { ...portion, rest: { pagesDone, offset: 0 } };
    const page_number = index + 1;
    const dict = pages?.length === document.pageCount ? pages[index].dict : undefined;
    let warning: Warning | undefined;
    const withPdfium: PageToRead["withPdfium"] = (use) => {
      warning = DAMAGED_PAGE;
      return document.withPage(index, (page) =>
        withText(page, (text) => {
          warning = textLayerWarning(page, text);
          return use(page, readingsOf(text, dict && contentOf(dict), dictAt(dict, "Resources")));
        }));
    };
    const plainText = dict && ampleText(dict);
    const { items, next } = read({
      dict,
      plainText,
      withPdfium,
      page_number,
      room,
      offset: pagesDone === 0 ? request.offset : 0,
    });
    for (const item of items) {
      portion.items.push(item);
      room -= sizeOf(item);
    }
    if (next !== undefined) return { ...portion, rest: { pagesDone, offset: next } };
    if (warning) portion.warnings.push({ ...warning, page_number });
  }
  return portion;
}

/** A page with little text may be a scan, which only PDFium can tell. */
function ampleText(page: PDFDict): string | undefined {
  const text = plainTextOf(page);
  return text && text.length > MAX_STAMP_LENGTH ? text : undefined;
}

function textLayerWarning(page: number, text: PageText): Warning | undefined {
  const illegibility = illegibilityOf(page, text);
  if (!illegibility && text.text.trim() !== "") return undefined;
  const cause = illegibility ? ILLEGIBILITY[illegibility] : "has no text layer";
  return { code: "no_text_layer", message: `The page ${cause}. Look at it with render_page.` };
}

function sizeOf(item: unknown): number {
  return Buffer.byteLength(JSON.stringify(item));
}

/** At most so many units, ending with a line where one ends in the latter half, and never inside a surrogate pair. */
function headOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf("\n", length - 1) + 1;
  return text.slice(0, lineEnd > length / 2 ? lineEnd : length).replace(/[\ud800-\udbff]$/, "");
}
