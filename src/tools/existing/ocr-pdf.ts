import type { Rect } from "../../model/frames.ts";
import { formatPageRange, parsePageRange } from "../../model/page-range.ts";
import type { Warning } from "../../model/warning.ts";
import type { Recognition } from "../../pdf/ocr/recognition.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, isolation } from "./derived.ts";
import { recognizePages } from "./recognize-pages.ts";
import { inputOf } from "./run-edit.ts";

/** Any scan has a few words that are hard to read. */
const MAX_UNREAD_SHARE = 0.15;

export const ocrPdf = defineTool({
  name: "ocr_pdf",
  description: "Make scans searchable with invisible text, into a new document. extract_text reads scans without it.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    pages: { type: "string", description: "Default: the scanned ones" },
    language: { type: "string", description: 'E.g. "deu+eng"' },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run(args, context) {
    const input = await inputOf(args.document_id, context), { bytes, password, pageCount } = input.pdf;
    const { runIsolated } = await isolation();
    const indexes = args.pages
      ? [...new Set(parsePageRange(args.pages, pageCount))].sort((a, b) => a - b)
      : await runIsolated("findScans", { bytes, password }, context.signal);
    const pages = await recognizePages(input.pdf, indexes, args.language, context);
    const layers = pages.map(({ words }, at) => ({ index: indexes[at], words }));
    const { added, ...edited } = await runIsolated("addTextLayers", { bytes, password, layers }, context.signal);
    const changed = indexes.filter((_, at) => added[at] > 0);
    // A file that gains nothing keeps its signatures.
    const made = changed.length > 0 ? edited : { ...input.pdf, warnings: [NOTHING_ADDED] };
    made.warnings.push(...pages.flatMap((page, at) => isPoorlyRead(page) ? poorlyRead(indexes[at]) : []));
    const fields = { pages_recognized: formatPageRange(changed), words: added.reduce((sum, count) => sum + count, 0) };
    return addDerived({ inputs: [input], made, discardInput: args.discard_input, fields }, context);
  },
});

const NOTHING_ADDED: Warning = {
  code: "nothing_recognized",
  message: "No words were added: the pages show none that they do not already hold as text. Name pages to try others.",
};

function isPoorlyRead({ words, unread }: Recognition): boolean {
  const areaOf = (boxes: Rect[]): number => boxes.reduce((sum, { width, height }) => sum + width * height, 0);
  return areaOf(unread) > areaOf(words.map(({ box }) => box)) * MAX_UNREAD_SHARE;
}

function poorlyRead(index: number): Warning {
  return {
    code: "poorly_recognized",
    message: "Much of the writing could not be read, so a search may miss it. " +
      "Set language if it is not English; look at handwriting with render_page.",
    page_number: index + 1,
  };
}
