import { PDFDict, PDFParser } from "pdf-lib";
import { lastPlaceOf } from "./object-parser.ts";
import { valueAt } from "./objects.ts";
import { pagesOf, setPages } from "./pages.ts";
import { savePdf } from "./save.ts";
import { watched } from "../../workers/watchdog.ts";
import "./unpack.ts";

/** A file that has lost its end, rebuilt from the objects that remain; undefined if they make no document. */
export async function salvage(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  await watched();
  const end = lastPlaceOf("endobj", bytes) + "endobj".length;
  try {
    const context = await PDFParser.forBytesWithOptions(bytes.subarray(0, end)).parseDocument();
    const encrypted = context.trailerInfo.Encrypt || context.enumerateIndirectObjects()
      .some(([, object]) => object instanceof PDFDict && ["Filter", "O", "U"].every((name) => valueAt(object, name)));
    if (encrypted) return undefined;
    setPages(context, pagesOf(context));
    return savePdf(context);
  } catch {
    return undefined;
  }
}
