import type { OpenedDocument } from "../../model/opened-document.ts";
import type { Warning } from "../../model/warning.ts";
import type { InputPdf } from "./file.ts";
import { catalogOf, dictAt, numberAt } from "./objects.ts";
import { MAX_PAGES } from "./pages.ts";
import { keptObjects } from "./load.ts";
import { ENCRYPTIONS, protectionOf } from "./save.ts";

export type CheckedPdf = Omit<OpenedDocument, "kind" | "revision" | "bytes">;

const REPAIRED: Warning = {
  code: "repaired_pdf",
  message: "The file is damaged, and was read as far as possible; content may be missing. Check it with render_page.",
};

/** Throws if the file cannot be read. PDFium is loaded only for one that is damaged or will not open. */
export async function checkPdf(input: InputPdf): Promise<CheckedPdf> {
  const objects = await keptObjects(input);
  const stated = objects?.sound ? numberAt(dictAt(catalogOf(objects.context), "Pages"), "Count") : undefined;
  if (stated && stated === objects?.pages.length && stated <= MAX_PAGES) {
    const encryption = ENCRYPTIONS.get(objects.context);
    return { pageCount: stated, password: encryption?.password, ...protectionOf(encryption), warnings: [] };
  }
  const { pageCount, password, encrypted, restricted, damaged } = await (await import("./pdfium-document.ts"))
    .keptDocument(
      input,
    );
  return { pageCount, password, encrypted, restricted, warnings: damaged || !objects ? [REPAIRED] : [] };
}
