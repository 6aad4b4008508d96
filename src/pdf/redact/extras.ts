import { Buffer } from "node:buffer";
import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { removeXmpProperty } from "../core/claims.ts";
import { catalogOf, dictAt, nameAt, remove, streamAt } from "../core/objects.ts";
import { orphanPagesOf, type PdfPage } from "../core/pages.ts";
import { reachableDicts } from "../core/reachable.ts";
import { removeAnnotations } from "./annotations.ts";
import { dropJpegNotes } from "./embedded-text.ts";
import { proseOf } from "./scrubber.ts";
import { unwrap } from "./surplus/tails.ts";

const CARRIERS = ["FileAttachment", "Sound", "Movie", "Screen", "RichMedia", "3D"];
/** Thumbnails, an editor's private copy of the artwork, and other versions of an image. */
const SECOND_COPIES = ["Thumb", "PieceInfo", "Alternates", "OPI", "SpiderInfo"];
const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]), XMP_THUMBNAIL = "GImg:image";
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
  for (const { dict, stream } of reachableDicts(context)) {
    if (stream) unwrap(stream);
    // The thumbnail of a picture may show what was cropped or painted out of it.
    if (stream) dropJpegNotes(stream, (note) => note.includes(JPEG_START));
    if (proseOf(streamAt(dict, "Metadata"))?.includes(XMP_THUMBNAIL)) remove(dict, "Metadata");
  }
  const count = Math.max(attachments, removed);
  if (count === 0) return [];
  const message = `Removed ${count} attached file${count > 1 ? "s" : ""}, which cannot be searched. ` +
    "Redact and send any that is needed on its own.";
  return [{ code: "attachments_removed", message }];
}
