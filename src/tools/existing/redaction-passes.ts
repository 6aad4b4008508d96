// A redaction is several isolated jobs, so that OCR can use every core and each page has its own time limit.
import { UserError } from "../../model/errors.ts";
import { formatPageRange } from "../../model/page-range.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import type { Album, Redacted, Redaction } from "../../pdf/redact/redact.ts";
import type { Seen } from "../../pdf/redact/sight/closer-look.ts";
import type { ToolContext } from "../tool.ts";
import { isolation } from "./derived.ts";
import { recognizePages } from "./recognize-pages.ts";

const MAX_PASSES = 3;

/** Redacts, and has OCR read the result wherever it found something, until it finds no more. */
export async function redactUntilUnseen(
  request: InputPdf & Redaction,
  language: string | undefined,
  context: ToolContext,
): Promise<Redacted> {
  let result = await redactOnce(request, language, context);
  for (let pass = 1; result.sighted.length > 0; pass++) {
    const { bytes, counts, sighted: again } = result;
    // The first pass has vouched for these pages, and black boxes are no writing.
    const rest = { bytes, again, reviewed: again, regions: new Map(), termsMayBeAbsent: true };
    const next = await redactOnce({ ...request, ...rest }, language, context);
    if (next.sighted.length === 0) break;
    if (pass === MAX_PASSES) {
      const message =
        `OCR still reads text that had to go on page ${formatPageRange(next.sighted)}, so no document was made. ` +
        "Cover it with a region, or leave the page out with select_pages.";
      throw new UserError("redaction_failed", message);
    }
    const sums = counts.map((count, needle) => count + next.counts[needle]);
    result = { ...result, bytes: next.bytes, sighted: next.sighted, counts: sums };
  }
  return result;
}

async function redactOnce(
  request: InputPdf & Redaction,
  language: string | undefined,
  context: ToolContext,
): Promise<Redacted> {
  const { runIsolated } = await isolation();
  let result = await runIsolated("redact", request, context.signal);
  while ("album" in result) {
    const seen = await readAlbum(result, language, context);
    result = await runIsolated("redact", { ...request, seen }, context.signal);
  }
  return result;
}

async function readAlbum(
  { album: bytes, pageCount, minLength, terms }: Album,
  language: string | undefined,
  context: ToolContext,
): Promise<Seen[]> {
  const { runIsolated } = await isolation(), indexes = Array.from({ length: pageCount }, (_, index) => index);
  const pages = await recognizePages({ bytes }, indexes, language, context);
  return Promise.all(
    pages.map(({ words, unread }, index) =>
      runIsolated("lookCloser", { bytes, index, language, words, unread, minLength, terms }, context.signal)
    ),
  );
}
