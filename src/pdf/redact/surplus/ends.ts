// Where packed data ends, in each format that says so. Undefined means that it is cut short or damaged.
import { Buffer } from "node:buffer";
import { inflateRawSync } from "node:zlib";
import { MAX_STREAM_BYTES } from "../../core/streams.ts";
import { START_OF_SCAN } from "../embedded-text.ts";

const [ZLIB_HEADER, ZLIB_CHECKSUM] = [2, 4];

/** The checksum is stepped over, since viewers accept a wrong one. */
export function endOfFlate(data: Buffer): number | undefined {
  try {
    const inflated = inflateRawSync(data.subarray(ZLIB_HEADER), { info: true, maxOutputLength: MAX_STREAM_BYTES });
    return ZLIB_HEADER + (inflated as unknown as { engine: { bytesWritten: number } }).engine.bytesWritten +
      ZLIB_CHECKSUM;
  } catch {
    return undefined;
  }
}

const [MARKER, FIRST_RESTART, END_OF_IMAGE] = [0xff, 0xd0, 0xd9];

/** Segments are stepped over, since a thumbnail in one has an end of its own. */
export function endOfJpeg(jpeg: Buffer): number | undefined {
  for (let at = 0, scanned = false; (at = jpeg.indexOf(MARKER, at)) >= 0;) {
    const code = jpeg[++at];
    if (code === END_OF_IMAGE && scanned) return at + 1;
    scanned ||= code === START_OF_SCAN;
    const hasLength = code > 1 && code !== MARKER && (code < FIRST_RESTART || code > END_OF_IMAGE);
    if (hasLength && at + 2 < jpeg.length) at += 1 + jpeg.readUInt16BE(at + 1);
  }
  return undefined;
}

const START_OF_CODESTREAM = Buffer.from([MARKER, 0x4f, MARKER, 0x51]);
const END_OF_CODESTREAM = Buffer.from([MARKER, END_OF_IMAGE]);
const [START_OF_TILE, TILE_LENGTH_AT, TILE_HEADER] = [0x90, 6, 12];
const [BOX_HEADER, LONG_BOX_HEADER] = [8, 16];

/** The end of the first codestream (ITU-T T.800, annex A). The boxes that a decoder needs stand before it. */
export function endOfJpeg2000(data: Buffer): number | undefined {
  const box = codestreamBoxOf(data);
  let at = data.indexOf(START_OF_CODESTREAM, box ?? 0) + 2;
  while (at > 1 && at + 2 <= data.length && data[at] === MARKER) {
    if (data[at + 1] === END_OF_IMAGE) return at + 2;
    if (at + TILE_HEADER > data.length) break;
    if (data[at + 1] !== START_OF_TILE) at += 2 + data.readUInt16BE(at + 2);
    // The last tile need not give its length.
    else at += data.readUInt32BE(at + TILE_LENGTH_AT) || data.indexOf(END_OF_CODESTREAM, at) - at;
  }
  return undefined;
}

/** Where the box of the first codestream starts (annex I). A bare codestream has none. */
export function codestreamBoxOf(data: Buffer): number | undefined {
  for (let at = 0; at + LONG_BOX_HEADER <= data.length;) {
    if (data.toString("latin1", at + 4, at + BOX_HEADER) === "jp2c") return at;
    const length = data.readUInt32BE(at);
    if (length < BOX_HEADER) break;
    at += length;
  }
  return undefined;
}

/** The types of segment in ITU-T T.88, clause 7.3. */
const JBIG2_TYPES = new Set([0, 4, 6, 7, 16, 20, 22, 23, 36, 38, 39, 40, 42, 43, 48, 49, 50, 51, 52, 53, 62]);
/** Encoders count from 0, so a higher number is other data that happens to look like a segment. */
const MAX_SEGMENT_NUMBER = 2 ** 24;
export const JBIG2_EXTENSION = 62;
const [MIN_SEGMENT_HEADER, LONG_PAGE_NUMBER, MANY_REFERRED, UNKNOWN_LENGTH] = [11, 0x40, 7, 0xffffffff];
const [REGION_HEADER, ROW_COUNT] = [17, 4];

/** The segments of JBIG2 data (clause 7.2), each with the place of its body. */
export function* jbig2Segments(data: Buffer): Generator<{ type: number; start: number; end: number }> {
  for (let at = 0; at + MIN_SEGMENT_HEADER <= data.length;) {
    const number = data.readUInt32BE(at), flags = data[at + 4], type = flags & 0x3f;
    const isLong = data[at + 5] >> 5 === MANY_REFERRED;
    const referred = isLong ? data.readUInt32BE(at + 5) & 0x1fffffff : data[at + 5] >> 5;
    const start = at + 5 + (isLong ? 4 + Math.ceil((referred + 1) / 8) : 1) +
      referred * (number <= 0x100 ? 1 : number <= 0x10000 ? 2 : 4) + (flags & LONG_PAGE_NUMBER ? 4 : 1) + 4;
    if (!JBIG2_TYPES.has(type) || number > MAX_SEGMENT_NUMBER || start > data.length) return;
    const length = data.readUInt32BE(start - 4);
    at = length === UNKNOWN_LENGTH ? endOfOpenRegion(data, start) : start + length;
    yield { type, start, end: Math.min(at, data.length) };
  }
}

function endOfOpenRegion(data: Buffer, start: number): number {
  const isFaxCoded = data[start + REGION_HEADER] & 1, mark = Buffer.from(isFaxCoded ? [0, 0] : [MARKER, 0xac]);
  const at = data.indexOf(mark, start + REGION_HEADER + 1);
  return at < 0 ? data.length : at + mark.length + ROW_COUNT;
}

export function endOfJbig2(data: Buffer): number | undefined {
  return [...jbig2Segments(data)].at(-1)?.end;
}

/** An end of line is so many zeros or more, and a one. No other code has as many (ITU-T T.4, clause 4.1.2). */
const ZEROS_IN_END_OF_LINE = 11;

/** Fax data may close with several ends of line in a row, and in mixed coding a set bit follows each. */
export function endOfFax(data: Buffer): number | undefined {
  let zeros = 0, inRow = 0, mayBeTag = false, end: number | undefined;
  for (let bit = 0; bit < 8 * data.length; bit++) {
    if (!(data[bit >> 3] & 0x80 >> (bit & 7))) {
      zeros++;
      continue;
    }
    const endsLine = zeros >= ZEROS_IN_END_OF_LINE;
    if (endsLine) inRow++;
    else if (zeros > 0 || !mayBeTag) inRow = 0;
    if (inRow >= 2) end = (bit >> 3) + 1;
    else if (end) break;
    [zeros, mayBeTag] = [0, endsLine];
  }
  return end;
}
