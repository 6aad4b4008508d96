// Header fields in HPACK (RFC 7541).
import { Buffer } from "node:buffer";
import hpack from "hpack.js";
import { MAX_FIELD_BYTES, OVERSIZED } from "../stream.ts";
import { COMPRESSION_ERROR, ConnectionError, ENHANCE_YOUR_CALM } from "./frames.ts";

const DEFAULT_TABLE_BYTES = 4096;
/** A field can take one byte to send, and costs far more to decode. */
const MAX_FIELDS = 2000;
/** What RFC 9113 counts for each field, besides its text. */
const FIELD_OVERHEAD = 32;
const EMPTY_THE_TABLE = 0x20, UNINDEXED_LITERAL = 0;

const NAME = /^:?[!#$%&'*+.^_`|~a-z\d-]+$/, BAD_VALUE = /[\0\r\n]|^[ \t]|[ \t]$/;
const PSEUDO_FIELDS = [":method", ":scheme", ":path", ":authority"];
const FOR_HTTP_1 = ["connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade"];

export type FieldLine = [name: string, value: string];

/** One connection's decoder. */
export function fieldDecoder(): (block: Buffer) => FieldLine[] {
  const decompressor = hpack.decompressor.create({ table: { maxSize: DEFAULT_TABLE_BYTES } });
  return (block) => {
    if (block.length > MAX_FIELDS && countFields(block) > MAX_FIELDS) throw new ConnectionError(ENHANCE_YOUR_CALM);
    try {
      decompressor.write(block);
      decompressor.execute();
    } catch {
      throw new ConnectionError(COMPRESSION_ERROR);
    }
    const lines: FieldLine[] = [];
    for (let field; (field = decompressor.read()) !== null;) lines.push([field.name, field.value]);
    return lines;
  };
}

/** Repeated fields are joined, as in HTTP/1.1. Nothing for a request that is malformed (RFC 9113, section 8.1.1). */
export function requestFields(lines: FieldLine[]): Map<string, string> | undefined {
  const size = lines.reduce((sum, [name, value]) => sum + name.length + value.length + FIELD_OVERHEAD, 0);
  if (size > MAX_FIELD_BYTES) return new Map([[OVERSIZED, ""]]);
  const fields = new Map<string, string>();
  let inPseudoFields = true;
  for (const [name, value] of lines) {
    const isPseudo = name[0] === ":", earlier = fields.get(name);
    inPseudoFields &&= isPseudo;
    if (isPseudo && !(inPseudoFields && PSEUDO_FIELDS.includes(name) && earlier === undefined)) return undefined;
    if (!NAME.test(name) || BAD_VALUE.test(value) || FOR_HTTP_1.includes(name)) return undefined;
    fields.set(name, earlier === undefined ? value : `${earlier}, ${value}`);
  }
  const isSound = [":method", ":scheme", ":path"].every((name) => fields.get(name)) &&
    /^trailers$/i.test(fields.get("te") ?? "trailers") && /^\d{1,15}$/.test(fields.get("content-length") ?? "0");
  return isSound ? fields : undefined;
}

/** Steps over each representation without decoding it. */
function countFields(block: Buffer): number {
  let at = 0, count = 0;
  function integer(prefixBits: number): number {
    const mask = 2 ** prefixBits - 1;
    let value = block[at++] & mask;
    for (let more = value === mask, scale = 1; more; scale *= 128) {
      value += (block[at] & 127) * scale;
      more = block[at++] > 127;
    }
    return value;
  }
  for (; at < block.length && count <= MAX_FIELDS; count++) {
    const first = block[at], isIndexed = first >= 0x80, isResize = first >> 5 === 1;
    const index = integer(isIndexed ? 7 : isResize ? 5 : first >= 0x40 ? 6 : 4);
    for (let strings = isIndexed || isResize ? 0 : index === 0 ? 2 : 1; strings > 0; strings--) {
      const length = integer(7);
      at += length;
    }
  }
  return count;
}

/** Replies have few fields, all ASCII, so they are sent as they are, with no table to keep in step. */
export function encodeFields(fields: Record<string, string>): Buffer {
  const bytes = [EMPTY_THE_TABLE];
  for (const field of Object.entries(fields)) {
    bytes.push(UNINDEXED_LITERAL);
    for (const text of field) bytes.push(...lengthPrefix(text.length), ...Buffer.from(text, "latin1"));
  }
  return Buffer.from(bytes);
}

function lengthPrefix(length: number): number[] {
  if (length < 127) return [length];
  const bytes = [127];
  for (length -= 127; length > 127; length >>= 7) bytes.push(length & 127 | 128);
  return [...bytes, length];
}
