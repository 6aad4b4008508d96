import { Buffer } from "node:buffer";
// The package's main entry would look for a native add-on; this one is plain JavaScript.
import { Packr } from "msgpackr/pack";
import { noteCopy } from "../../workers/held-file.ts";
import type { SharedBytes } from "./backend.ts";

/**
 * MessagePack that keeps shared references. Many cells share one style, and layout caches by identity.
 * These options are part of the stored format.
 */
const packr = new Packr({ structuredClone: true, copyBuffers: true });

const BLOB_BYTES = 4 * 2 ** 20, FRESH_BUFFER_BYTES = 8192;
/** Names the field that the blob was taken from. */
const BLOB_FIELD = "$blob";

export function encode(value: unknown): Uint8Array {
  // A copy, because the result is a view of a buffer that later results share.
  const bytes = new Uint8Array(packr.pack(value));
  // That buffer would otherwise stay as large as the largest value ever encoded.
  if (bytes.length > BLOB_BYTES) packr.useBuffer(Buffer.allocUnsafeSlow(FRESH_BUFFER_BYTES));
  return bytes;
}

export function decode<T>(bytes: Uint8Array): T {
  return packr.unpack(bytes);
}

/** Takes a large byte array out of a value's own fields, so that it is held once however many threads use it. */
export function splitBlob<T extends object>(value: T): { rest: T; blob?: SharedBytes } {
  const [field, bytes] = Object.entries(value).find(([, item]) => item?.byteLength > BLOB_BYTES) ?? [];
  if (!(bytes instanceof Uint8Array)) return { rest: value };
  return { rest: { ...value, [field!]: undefined, [BLOB_FIELD]: field }, blob: shared(bytes) };
}

export function joinBlob<T extends object>(rest: T, blob: SharedBytes | undefined): T {
  if (!blob) return rest;
  const { [BLOB_FIELD]: field, ...fields } = rest as Record<string, unknown>;
  return { ...fields, [field as string]: blob } as T;
}

export function sharedBytes(length: number): SharedBytes {
  return new Uint8Array(new SharedArrayBuffer(length));
}

function shared(bytes: Uint8Array): SharedBytes {
  if (bytes.buffer instanceof SharedArrayBuffer) return bytes as SharedBytes;
  const copy = sharedBytes(bytes.length);
  copy.set(bytes);
  noteCopy(bytes, copy);
  return copy;
}
