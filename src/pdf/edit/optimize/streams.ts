import { deflateSync } from "node:zlib";
import { type PDFContext, PDFRawStream } from "pdf-lib";
import { checkpoint } from "../../../workers/task.ts";
import { itemsAt, nameAt, put, remove, valueAt } from "../../core/objects.ts";
import { reachableDicts } from "../../core/reachable.ts";
import { decodeStream } from "../../core/streams.ts";

/** The filters that Flate can take the place of. */
const GENERAL = /^\/(Flate|LZW|RunLength|ASCII85|ASCIIHex)Decode$/;
/** The bit of a zlib header that stands for the usual effort or more, which a second try would not better. */
const THOROUGH = 0x80;

/** Packs every stream with Flate where that makes it smaller. */
export function repackStreams(context: PDFContext): void {
  for (const { dict, stream } of reachableDicts(context)) {
    // Archives keep their metadata readable without a PDF parser.
    if (!stream || nameAt(dict, "Type") === "Metadata" || valueAt(dict, "F")) continue;
    checkpoint();
    const filter = valueAt(dict, "Filter"),
      filters = (nameAt(dict, "Filter") ? [filter] : itemsAt(dict, "Filter")).map(String);
    if (!filters.every((name) => GENERAL.test(name))) continue;
    const isFlate = filters.join() === "/FlateDecode";
    if (isFlate && stream.contents[1] & THOROUGH) continue;
    // A predictor applies after Flate, so it can stay as it is.
    const bare = dict.clone();
    if (isFlate) remove(bare, "DecodeParms");
    else if (valueAt(dict, "DecodeParms")) continue;
    const data = decodeStream(PDFRawStream.of(bare, stream.contents)), packed = data && deflateSync(data);
    if (!packed || data.length === 0 || packed.length >= stream.contents.length) continue;
    Object.assign(stream, { contents: packed });
    if (!isFlate) put(dict, "Filter", "FlateDecode");
  }
}
