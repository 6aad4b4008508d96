// The package's main entry would look for a native add-on; this one is plain JavaScript.
import { Packr } from "msgpackr/pack";

/**
 * MessagePack that keeps shared references. Many cells share one style, and layout caches by identity.
 * These options are part of the stored format.
 */
const packr = new Packr({ structuredClone: true, copyBuffers: true });

export function encode(value: unknown): Uint8Array {
  // A copy, because the result is a view of a buffer that later results share.
  return new Uint8Array(packr.pack(value));
}

export function decode<T>(bytes: Uint8Array): T {
  return packr.unpack(bytes);
}
