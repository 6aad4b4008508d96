import type { InputPdf } from "../core/file.ts";
import { keptObjects } from "../core/load.ts";
import { extract } from "../extract/extract.ts";
import { metadataOf } from "./metadata.ts";

const FIRST_PAGE = { wanted: { format: "text" }, pages: "1", offset: 0, maxBytes: 2000, usedBytes: 0 } as const;

/** What a human knows a file by. */
export async function glimpsePdf(input: InputPdf): Promise<{ title?: string; text?: string }> {
  const objects = await keptObjects(input);
  if (!objects) return {};
  const { items } = await extract({ ...input, ...FIRST_PAGE, ocr: "off", recognitions: new Map(), ocrBatch: 0 });
  return { title: metadataOf(objects.context).title, text: (items[0] as { text?: string } | undefined)?.text };
}
