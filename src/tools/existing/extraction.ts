// What extract_text does in the engine: it gets the bytes, and takes turns between the reading job and OCR.
import { Buffer } from "node:buffer";
import { formatPageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import type { Wanted } from "../../pdf/extract/extract.ts";
import type { OcrMode } from "../../pdf/extract/reading.ts";
import { MAX_WORKERS, runIsolated } from "../../pdf/isolation/run.ts";
import type { Recognition } from "../../pdf/ocr/recognition.ts";
import { pdfOf } from "../pdf-of.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { readPdf } from "./derived.ts";
import { MAX_REPLY_BYTES, portionOf } from "./portions.ts";
import { recognizePages } from "./recognize-pages.ts";

interface Input extends InputPdf {
  /** Came from a source, so nobody has been told yet what is wrong with it. */
  unopened: boolean;
}

interface Request {
  wanted: Wanted;
  pages?: string;
  offset: number;
  ocr?: OcrMode;
  language?: string;
}

/** No further pages are recognised after this, so that the reply comes before a host gives up on the call. */
const MAX_OCR_MS = 20_000;
const MAX_KEPT_RECOGNITIONS = 300;

/** A long file is read in several calls. Given the very same bytes, the worker need not load them again. */
let lastSource: WeakRef<Uint8Array> | undefined;
/** OCR takes seconds a page, so a search after a reading reuses it. */
const recognized = new WeakMap<Uint8Array, Map<string, Recognition>>();

export async function inputOf(
  { document_id, source, password }: { document_id?: string; source?: string; password?: string },
  context: ToolContext,
): Promise<Input> {
  if (document_id) {
    const { bytes, password } = await pdfOf(await context.documents.get(document_id), context);
    return { bytes, password, unopened: false };
  }
  const read = await readPdf(source!, context), last = lastSource?.deref();
  const bytes = last && Buffer.compare(last, read) === 0 ? last : read;
  lastSource = new WeakRef(bytes);
  return { bytes, password, unopened: true };
}

export async function listOfFile(
  { bytes, password }: Input,
  list: "outline" | "form_fields" | "signatures" | "attachments",
  offset: number,
  { signal }: ToolContext,
): Promise<Record<string, unknown>> {
  const all = list === "attachments"
    ? await runIsolated("attachments", { bytes, password }, signal)
    : (await runIsolated("inspect", { bytes, password }, signal)).description[list];
  const { items, next } = portionOf<unknown>(all, offset, MAX_REPLY_BYTES);
  return { [list]: items, ...next && { next_offset: next } };
}

export async function readPages(
  input: Input,
  request: Request,
  context: ToolContext,
): Promise<Record<string, unknown>> {
  const { bytes, password } = input,
    { wanted, language, ocr = "auto" } = request,
    stop = performance.now() + MAX_OCR_MS;
  const job = { bytes, password, wanted, ocr, ocrBatch: MAX_WORKERS * 2, maxBytes: MAX_REPLY_BYTES };
  let from = {
    pages: request.pages ?? "all",
    offset: request.offset,
    usedBytes: 0,
    recognitions: new Map<number, Recognition>(),
  };
  let items: unknown[] = [], warnings: Warning[] = [];
  for (let round = 0;; round++) {
    const portion = await runIsolated("extract", { ...job, ...from }, context.signal), { rest, toRecognize } = portion;
    items = items.concat(portion.items);
    warnings = warnings.concat(portion.warnings);
    if (!rest || !toRecognize || (round > 0 && performance.now() > stop)) {
      return {
        page_count: portion.pageCount,
        ["list" in wanted ? wanted.list : "format" in wanted ? "pages" : "matches"]: items,
        ...rest && { next_pages: formatPageRange(rest.indices) },
        ...rest?.offset && { next_offset: rest.offset },
        ...warningsField([...input.unopened ? portion.fileWarnings : [], ...warnings]),
      };
    }
    const recognitions = await recognitionsOf(input, toRecognize, language, context);
    from = { pages: formatPageRange(rest.indices), offset: rest.offset, usedBytes: portion.usedBytes, recognitions };
  }
}

async function recognitionsOf(
  input: Input,
  indices: number[],
  language: string | undefined,
  context: ToolContext,
): Promise<Map<number, Recognition>> {
  const kept = recognized.get(input.bytes) ?? new Map<string, Recognition>();
  recognized.set(input.bytes, kept);
  const keyOf = (index: number): string => `${index} ${language ?? ""}`;
  const found = new Map(indices.map((index) => [index, kept.get(keyOf(index))!]));
  const missing = indices.filter((index) => !found.get(index));
  (await recognizePages(input, missing, language, context)).forEach((recognition, at) => {
    found.set(missing[at], recognition);
    kept.set(keyOf(missing[at]), recognition);
    if (kept.size > MAX_KEPT_RECOGNITIONS) kept.delete(kept.keys().next().value!);
  });
  return found;
}
