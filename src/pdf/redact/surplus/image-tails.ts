import type { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import type { PDFRawStream } from "pdf-lib";
import { MAX_STREAM_BYTES } from "../../core/streams.ts";
import { decodeRows } from "../../core/unpack.ts";
import { overwrite } from "../../content/canvas.ts";
import { bufferOf, firstFilterOf, readingsOf, START_OF_SCAN } from "../embedded-text.ts";
import { byteLengthOf } from "../samples.ts";
import type { Scrubber } from "../scrubber.ts";

const [MARKER, FIRST_RESTART, END_OF_IMAGE] = [0xff, 0xd0, 0xd9];
/** In bytes. A longer tail is more pixels or another picture, and goes without being searched. */
const MAX_SEARCHED = 2 ** 16;

/** Cuts off what follows an image's last row, whatever it is, since it may be pixels too. Says whether any did. */
export function trimImage(image: PDFRawStream, scrubber: Scrubber): boolean {
  const { contents } = image, size = byteLengthOf(image.dict), filter = firstFilterOf(image);
  if (size !== undefined && size > MAX_STREAM_BYTES / 2) return false;
  const hasTail = (data: Uint8Array, end: number): boolean => {
    const tail = data.subarray(end, end + MAX_SEARCHED);
    if (data.subarray(end).every(isPadding)) return false;
    scrubber.takes(readingsOf(tail));
    return true;
  };
  const end = filter === "DCTDecode" ? endOfJpeg(bufferOf(contents)) : filter === "FlateDecode" && endOfFlate(contents);
  if (end && hasTail(contents, end)) Object.assign(image, { contents: contents.subarray(0, end) });
  const rows = size ? decodeRows(image) : undefined;
  if (rows && hasTail(rows, size!)) overwrite(image, rows.subarray(0, size));
  return image.contents !== contents;
}

function isPadding(byte: number): boolean {
  return byte === 0 || byte === 0x0a || byte === 0x0d || byte === 0x20;
}

function endOfFlate(contents: Uint8Array): number | undefined {
  try {
    const inflated = inflateSync(contents, { info: true, maxOutputLength: MAX_STREAM_BYTES });
    return (inflated as unknown as { engine: { bytesWritten: number } }).engine.bytesWritten;
  } catch {
    // Data that is cut short or damaged has no end to find.
    return undefined;
  }
}

/** Segments are stepped over, since a thumbnail in one has an end of its own. */
function endOfJpeg(jpeg: Buffer): number | undefined {
  for (let at = 0, scanned = false; (at = jpeg.indexOf(MARKER, at)) >= 0;) {
    const code = jpeg[++at];
    if (code === END_OF_IMAGE && scanned) return at + 1;
    scanned ||= code === START_OF_SCAN;
    const hasLength = code > 1 && code !== MARKER && (code < FIRST_RESTART || code > END_OF_IMAGE);
    if (hasLength && at + 2 < jpeg.length) at += 1 + jpeg.readUInt16BE(at + 1);
  }
  return undefined;
}
