// Header fields in HPACK (RFC 7541).
import { Buffer } from "node:buffer";
import hpack from "hpack.js";
import { COMPRESSION_ERROR, ConnectionError } from "./frames.ts";

const DEFAULT_TABLE_BYTES = 4096;
const EMPTY_THE_TABLE = 0x20, UNINDEXED_LITERAL = 0;

/** One connection's decoder. Of a repeated field, the first counts. */
export function fieldDecoder(): (block: Buffer) => Map<string, string> {
  const decompressor = hpack.decompressor.create({ table: { maxSize: DEFAULT_TABLE_BYTES } });
  return (block) => {
    try {
      decompressor.write(block);
      decompressor.execute();
    } catch {
      throw new ConnectionError(COMPRESSION_ERROR);
    }
    const fields = new Map<string, string>();
    for (let field; (field = decompressor.read()) !== null;) {
      if (!fields.has(field.name)) fields.set(field.name, field.value);
    }
    return fields;
  };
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
