// A stream may go on past the end of its packed data, and an image past its last row.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { PDFRawStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { asDict, itemsAt, nameAt, put, remove, streamAt, textOf, valueAt } from "../../core/objects.ts";
import { MAX_STREAM_BYTES } from "../../core/streams.ts";
import { decodeRows } from "../../core/unpack.ts";
import { overwrite } from "../../content/canvas.ts";
import { bufferOf, firstFilterOf, readingsOf } from "../embedded-text.ts";
import { repacked } from "../repack.ts";
import { byteLengthOf, samplesOf } from "../samples.ts";
import type { Scrubber } from "../scrubber.ts";
import {
  codestreamBoxOf,
  endOfFax,
  endOfFlate,
  endOfJbig2,
  endOfJpeg,
  endOfJpeg2000,
  JBIG2_EXTENSION,
  jbig2Segments,
} from "./ends.ts";

const ENDS: Record<string, ((data: Buffer) => number | undefined) | undefined> = {
  FlateDecode: endOfFlate,
  DCTDecode: endOfJpeg,
  JPXDecode: endOfJpeg2000,
  JBIG2Decode: endOfJbig2,
};
const FAX = "CCITTFaxDecode";
/** In bytes. A longer tail is more pixels or another picture, and goes without being searched. */
const MAX_SEARCHED = 2 ** 16;

/**
 * Leaves a stream with one filter, which is Flate or a picture's own. What followed the data of the others goes with
 * them, and the notes in a picture that they wrapped come within reach.
 */
export function unwrap(stream: PDFRawStream): void {
  const { dict } = stream;
  const listOf = (name: string): ReturnType<typeof itemsAt> =>
    itemsAt(dict, name).length > 0 ? itemsAt(dict, name) : [valueAt(dict, name)];
  for (let filter; (filter = firstFilterOf(stream)) && filter !== FAX;) {
    const [[, ...inner], [own, ...others]] = [listOf("Filter"), listOf("DecodeParms")], isLast = inner.length === 0;
    if (isLast && ENDS[filter]) return;
    // The last filter's prediction is kept, since Flate has the same.
    const DecodeParms = asDict(own)?.clone();
    if (isLast) remove(DecodeParms, "Predictor");
    const layer = dict.context.obj({ Subtype: nameAt(dict, "Subtype"), Filter: filter, DecodeParms });
    const data = decodeRows(PDFRawStream.of(layer, stream.contents));
    if (!data) return;
    put(dict, "Filter", isLast ? "FlateDecode" : inner.length > 1 ? inner : textOf(inner[0]));
    put(dict, "DecodeParms", isLast ? asDict(own) : inner.length > 1 ? others : asDict(others[0]));
    Object.assign(stream, { contents: isLast ? deflateSync(data) : data });
  }
}

/** Cuts off a tail whatever it holds, since it may be pixels too. */
export function trimStream(stream: PDFRawStream, scrubber: Scrubber, isInline = false): void {
  const { contents, dict } = stream, filter = firstFilterOf(stream) ?? "";
  const size = nameAt(dict, "Subtype") === "Image" ? byteLengthOf(dict) : undefined;
  if (size !== undefined && size > MAX_STREAM_BYTES / 2) return;
  if (filter === FAX) trimFax(stream, scrubber, isInline);
  else Object.assign(stream, { contents: trimmed(contents, filter, scrubber) });
  const globals = streamAt(asDict(itemsAt(dict, "DecodeParms")[0] ?? valueAt(dict, "DecodeParms")), "JBIG2Globals");
  const shared = globals && decodeRows(globals), kept = shared && trimmed(shared, filter, scrubber);
  if (kept !== shared) overwrite(globals!, kept!);
  const rows = size ? decodeRows(stream) : undefined;
  if (rows && hasTail(rows, size!, scrubber)) overwrite(stream, rows.subarray(0, size));
}

/** The same array if nothing goes. */
function trimmed(contents: Uint8Array, filter: string, scrubber: Scrubber): Uint8Array {
  const end = ENDS[filter]?.(bufferOf(contents));
  const data = end && hasTail(contents, end, scrubber) ? contents.subarray(0, end) : contents;
  if (filter === "JBIG2Decode") return withoutComments(data, scrubber);
  return filter === "JPXDecode" && data !== contents ? withLastBoxClosed(data) : data;
}

function hasTail(data: Uint8Array, end: number, scrubber: Scrubber): boolean {
  if (data.subarray(end).every(isPadding)) return false;
  scrubber.takes(readingsOf(data.subarray(end, end + MAX_SEARCHED)));
  return true;
}

function isPadding(byte: number): boolean {
  return byte === 0 || byte === 0x0a || byte === 0x0d || byte === 0x20;
}

/** Only decoding tells for sure where fax data ends, so unless it closes with its mark, the picture is stored anew. */
function trimFax(image: PDFRawStream, scrubber: Scrubber, isInline: boolean): void {
  const end = endOfFax(bufferOf(image.contents));
  if (end && !hasTail(image.contents, end, scrubber)) return;
  try {
    const samples = samplesOf(image);
    if (isInline) return overwrite(image, samples.data);
    const { dict, contents } = repacked(samples, image);
    remove(image.dict, "DecodeParms", "DL");
    put(image.dict, "Filter", nameAt(dict, "Filter"));
    Object.assign(image, { contents });
  } catch (error) {
    // What cannot be decoded shows nothing.
    if (!(error instanceof UserError)) throw error;
    if (end) Object.assign(image, { contents: image.contents.subarray(0, end) });
  }
}

/** The tail may have been inside the codestream's box. */
function withLastBoxClosed(jpeg2000: Uint8Array): Uint8Array {
  const copy = Buffer.from(jpeg2000), box = codestreamBoxOf(copy);
  if (box === undefined) return copy;
  const isLong = copy.readUInt32BE(box) === 1;
  copy.writeUInt32BE(copy.length - box, isLong ? box + 12 : box);
  return copy;
}

/** An extension that holds a term keeps its type and its length, and is emptied. */
function withoutComments(jbig2: Uint8Array, scrubber: Scrubber): Uint8Array {
  let data = jbig2;
  for (const { type, start, end } of jbig2Segments(bufferOf(jbig2))) {
    if (type !== JBIG2_EXTENSION || !scrubber.takes(readingsOf(jbig2.subarray(start + 4, end)))) continue;
    data = Uint8Array.from(data).fill(0, start + 4, end);
  }
  return data;
}
