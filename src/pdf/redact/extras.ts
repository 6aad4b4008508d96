import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { removeXmpProperty } from "../core/claims.ts";
import { catalogOf, dictAt, nameAt, remove } from "../core/objects.ts";
import { orphanPagesOf, type PdfPage } from "../core/pages.ts";
import { removeAnnotations } from "./annotations.ts";
import { reachableDicts } from "../core/reachable.ts";

const CARRIERS = ["FileAttachment", "Sound", "Movie", "Screen", "RichMedia", "3D"];
/** Thumbnails, an editor's private copy of the artwork, and other versions of an image. */
const SECOND_COPIES = ["Thumb", "PieceInfo", "Alternates", "OPI", "SpiderInfo"];
const NAMED_LISTS = ["Font", "XObject", "ExtGState", "Pattern", "CharProcs", "Dests", "N", "D"];

/** Removes what cannot be searched and may repeat the pages: attachments, media, private data, deleted pages. */
export function removeExtras(context: PDFContext, pages: PdfPage[]): Warning[] {
  const catalog = catalogOf(context);
  for (const { ref } of orphanPagesOf(context, pages)) context.delete(ref);
  const dicts = [...reachableDicts(context)].map(({ dict }) => dict);
  // In these the keys are the producer's own, and a font may well be called AF.
  const lists = new Set(dicts.flatMap((dict) => NAMED_LISTS.map((name) => dictAt(dict, name))));
  const records = dicts.filter((dict) => !lists.has(dict));
  const attachments = records.filter((dict) => dictAt(dict, "EF")).length;
  for (const dict of records) remove(dict, "EF", "RF", "AF", ...SECOND_COPIES);
  const removed = removeAnnotations(pages, (annotation) => CARRIERS.includes(nameAt(annotation, "Subtype") ?? ""));
  remove(dictAt(catalog, "Names"), "EmbeddedFiles", "Templates", "Renditions", "AlternatePresentations");
  remove(catalog, "Collection");
  removeXmpProperty(context, "(?:xmp|xap):(?:Thumbnails|PageInfo)");
  const count = Math.max(attachments, removed);
  if (count === 0) return [];
  const message = `Removed ${count} attached file${count > 1 ? "s" : ""}, which cannot be searched. ` +
    "Redact and send any that is needed on its own.";
  return [{ code: "attachments_removed", message }];
}
