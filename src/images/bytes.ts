import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

/** The same memory, with readers for numbers and text. */
export function view(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function hasText(bytes: Buffer, at: number, text: string): boolean {
  return bytes.toString("latin1", at, at + text.length) === text;
}

/** Joins into memory of its own: a view would keep its whole buffer alive, and be cloned with it. */
export function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** A fast level, since a caller waits for every picture. */
export function compressed(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(deflateSync(bytes, { level: 2, chunkSize: Math.min(1 << 18, bytes.length + 64) }));
}
