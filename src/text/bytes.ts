/** Big-endian bytes in a growing buffer. */
export class Bytes {
  bytes: Uint8Array;
  length = 0;

  constructor(capacity = 1024) {
    this.bytes = new Uint8Array(capacity);
  }

  byte(value: number): this {
    this.#reserve(1);
    this.bytes[this.length++] = value;
    return this;
  }

  word(value: number): this {
    this.#reserve(2);
    this.bytes[this.length++] = value >> 8;
    this.bytes[this.length++] = value;
    return this;
  }

  long(value: number): this {
    return this.word(value >>> 16).word(value);
  }

  words(values: number[]): this {
    for (const value of values) this.word(value);
    return this;
  }

  copy(source: Uint8Array): this {
    this.#reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
    return this;
  }

  align(): this {
    this.#reserve(3);
    this.length += -this.length & 3;
    return this;
  }

  view(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array((this.length + count) * 2);
    grown.set(this.bytes);
    this.bytes = grown;
  }
}

/** Signed. */
export function wordAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24 >> 16) | bytes[at + 1];
}
