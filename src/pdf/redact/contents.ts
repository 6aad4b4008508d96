import { type PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, key, nameAt } from "../core/objects.ts";
import { valuesIn } from "../core/reachable.ts";
import { contentOf, decodeRows } from "../core/unpack.ts";
import { overwrite, pageCanvas, setContent } from "../content/canvas.ts";

/** Changes the content of a page, a form or a pattern, or of a Type 3 font's glyphs. Undefined leaves it as it is. */
export function editContentOf(
  dict: PDFDict,
  stream: PDFRawStream | undefined,
  edit: (content: Uint8Array) => Uint8Array | undefined,
): void {
  if (nameAt(dict, "Type") === "Page" || (!stream && dict.has(key("Contents")) && dict.has(key("MediaBox")))) {
    const content = contentOf(dict), edited = content && edit(content);
    if (edited) setContent(pageCanvas(dict), edited);
  }
  for (const drawing of dict.has(key("BBox")) ? [stream] : valuesIn(dictAt(dict, "CharProcs"))) {
    if (!(drawing instanceof PDFRawStream)) continue;
    const content = decodeRows(drawing), edited = content && edit(content);
    if (edited) overwrite(drawing, edited);
  }
}
