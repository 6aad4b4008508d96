import type { InputPdf } from "../core/file.ts";
import { keptObjects } from "../core/load.ts";
import { extract } from "../extract/extract.ts";
import { metadataOf } from "./metadata.ts";

const FIRST_PAGE = { wanted: { format: "text" }, pages: "1", maxPages: 1, maxBytes: 1, ocr: "off" } as const;

/** What a human knows a file by. */
export async function glimpsePdf(input: InputPdf): Promise<{ title?: string; text?: string }> {
  const objects = await keptObjects(input);
  if (!objects) return {};
  const { results: [{ text }] } = await extract({ ...input, ...FIRST_PAGE });
  return { title: metadataOf(objects.context).title, text };
}
