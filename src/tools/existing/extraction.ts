// What extract_text does in the engine: it gets the bytes, and fills one reply.
import { Buffer } from "node:buffer";
import { clearTimeout, setTimeout } from "node:timers";
import { formatPageRange, parsePageRange } from "../../model/page-range.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import { runIsolated } from "../../pdf/isolation/run.ts";
import { pdfOf } from "../pdf-of.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { readPdf } from "./derived.ts";
import { DocumentReader, type ReadOptions } from "./page-reader.ts";
import { MAX_REPLY_BYTES, portionOf, Reply } from "./portions.ts";

interface Input extends InputPdf {
  /** Came from a source, so nobody has been told yet what is wrong with it. */
  unopened: boolean;
}

interface Request extends ReadOptions {
  pages?: string;
  offset: number;
}

/** No further pages are read after this, so that the reply comes before a host gives up on the call. */
const MAX_READING_MS = 20_000;

/** A long file is read in several calls. Given the very same bytes, the worker need not load them again. */
let lastSource: WeakRef<Uint8Array> | undefined;
/** Holds a source that is partly read, since the pages that were read ahead are collected with its bytes. */
let holder: ReturnType<typeof setTimeout> | undefined;
const HOLD_MS = 60_000;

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
  const { wanted, pages = "all" } = request, stop = performance.now() + MAX_READING_MS;
  const reader = new DocumentReader(input, request, context), file = await reader.open(pages);
  const indices = parsePageRange(pages, file.pageCount), reply = new Reply();
  const warnings = input.unopened ? [...file.warnings] : [];
  let done = 0, offset = request.offset;
  for (; done < indices.length; done++, offset = 0) {
    if (done > 0 && !reader.has(indices[done]) && performance.now() > stop) break;
    const result = await reader.resultAt(indices, done), before = reply.items.length, next = reply.add(result, offset);
    if (next === undefined || reply.items.length > before) {
      for (const warning of result.warnings) warnings.push({ ...warning, page_number: result.index + 1 });
    }
    if (next === undefined) continue;
    offset = next;
    break;
  }
  reader.keep(indices.slice(done));
  if (input.unopened) {
    clearTimeout(holder);
    holder = done < indices.length ? setTimeout(() => input.bytes, HOLD_MS).unref() : undefined;
  }
  return {
    page_count: file.pageCount,
    ["list" in wanted ? wanted.list : "format" in wanted ? "pages" : "matches"]: reply.items,
    ...done < indices.length && { next_pages: formatPageRange(indices.slice(done)) },
    ...offset > 0 && { next_offset: offset },
    ...warningsField(warnings),
  };
}
