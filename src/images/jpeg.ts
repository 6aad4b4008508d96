import type { Buffer } from "node:buffer";
import { UserError } from "../model/errors.ts";
import { bitmapPicture, type Declared, type DecodedPicture } from "./bitmap.ts";
import { hasText, joined } from "./bytes.ts";
import { exifOrientation } from "./exif.ts";
import { checkSize, damaged, truncated } from "./limits.ts";

const BASELINE = 0xc0, PROGRESSIVE = 0xc2, HUFFMAN = 0xc4, LAST_FRAME_TYPE = 0xcf;
const END = 0xd9, SCAN = 0xda, QUANTIZATION = 0xdb;
const JFIF = 0xe0, EXIF = 0xe1, ICC = 0xe2, ADOBE = 0xee, LAST_APPLICATION = 0xef;
/** A reader passes over the whole picture once for each scan. Encoders write about ten. */
const MAX_SCANS = 100;
const MAX_SEGMENTS = 10_000;

interface Segment {
  marker: number;
  body: Buffer;
  /** With its marker and length and, for a scan, the coded data. */
  whole: Buffer;
}

/** The coded picture is kept as it is. Camera metadata, with its thumbnail and location, is left out. */
export function readJpeg(file: Buffer): DecodedPicture {
  const segments = readSegments(file);
  const labelled = (marker: number, label: string): Buffer[] =>
    segments.filter((segment) => segment.marker === marker && hasText(segment.body, 0, label)).map(({ body }) => body);
  const { columns, rows, channels } = readFrame(segments);
  const kept = segments.filter(({ marker }) => marker <= JFIF || marker === ADOBE || marker > LAST_APPLICATION);
  const data = joined([file.subarray(0, 2), ...kept.map(({ whole }) => whole), Uint8Array.of(0xff, END)]);
  const inverted = channels === 4 && labelled(ADOBE, "Adobe").length > 0;
  const profileParts = labelled(ICC, "ICC_PROFILE\0").sort((a, b) => a[12] - b[12]);
  return bitmapPicture({ columns, rows, channels, inverted, color: { encoding: "jpeg", bits: 8, data } }, {
    orientation: labelled(EXIF, "Exif\0").map(exifOrientation)[0],
    resolution: labelled(JFIF, "JFIF\0").map(jfifResolution)[0],
    profile: joined(profileParts.map((part) => part.subarray(14))),
  });
}

function readSegments(file: Buffer): Segment[] {
  const segments: Segment[] = [];
  for (let at = nextMarker(file, 2); file[at + 1] !== END;) {
    if (at + 4 > file.length) throw truncated("JPEG");
    if (segments.length === MAX_SEGMENTS) throw damaged("JPEG", `it has over ${MAX_SEGMENTS} segments`);
    const marker = file[at + 1], end = at + 2 + file.readUInt16BE(at + 2);
    if (end < at + 4) throw damaged("JPEG", "a segment has no length");
    const next = nextMarker(file, end);
    segments.push({ marker, body: file.subarray(at + 4, end), whole: file.subarray(at, marker === SCAN ? next : end) });
    at = next;
  }
  return segments;
}

/** Passes over coded data, restart markers and padding. */
function nextMarker(file: Buffer, from: number): number {
  for (let at = from; at + 1 < file.length; at++) {
    if (file[at] !== 0xff) continue;
    const code = file[at + 1];
    if (code >= BASELINE && code !== 0xff && (code < 0xd0 || code > 0xd7)) return at;
  }
  throw truncated("JPEG");
}

function readFrame(segments: Segment[]): { columns: number; rows: number; channels: 1 | 3 | 4 } {
  const frames = segments.filter(({ marker }) => marker <= LAST_FRAME_TYPE && marker !== HUFFMAN);
  if (frames.length === 0 || frames[0].body.length < 6) throw damaged("JPEG", "it has no frame header");
  const { marker, body } = frames[0];
  const rows = body.readUInt16BE(1), columns = body.readUInt16BE(3), channels = body[5];
  if (marker > PROGRESSIVE || body[0] !== 8 || (channels !== 1 && channels !== 3 && channels !== 4)) {
    throw new UserError(
      "unsupported_image",
      "PDF readers cannot show this kind of JPEG (lossless, arithmetic-coded, 12-bit or with odd channels). " +
        "Save it as an ordinary JPEG or a PNG.",
    );
  }
  checkSize("JPEG", columns, rows);
  if (frames.length > 1 || body.length !== 6 + channels * 3) throw damaged("JPEG", "its frame header is wrong");
  if (!segments.some(({ marker }) => marker === QUANTIZATION)) throw damaged("JPEG", "it has no quantization table");
  const scans = segments.filter(({ marker }) => marker === SCAN);
  if (scans.length > MAX_SCANS) throw damaged("JPEG", `it has over ${MAX_SCANS} scans`);
  // Even a blank picture spends a bit on each block of 8 × 8 pixels.
  const codedBytes = scans.reduce((sum, scan) => sum + scan.whole.length - scan.body.length - 4, 0);
  if (codedBytes * 8 < columns * rows / 64) throw truncated("JPEG");
  return { columns, rows, channels };
}

function jfifResolution(body: Buffer): Declared["resolution"] {
  if (body.length < 12) return undefined;
  const unitsPerInch = [0, 1, 2.54][body[7]] ?? 0;
  return [body.readUInt16BE(8) * unitsPerInch, body.readUInt16BE(10) * unitsPerInch];
}
