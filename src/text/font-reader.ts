/** Reads big-endian values in order. Reading past the end is a RangeError. */
export class FontReader {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  skip(count: number): this {
    if ((this.#at += count) > this.bytes.length) throw new RangeError("The font is cut short");
    return this;
  }

  take(count: number): Uint8Array {
    return this.bytes.subarray(this.#at, this.skip(count).#at);
  }

  byte(): number {
    return this.bytes[this.skip(1).#at - 1];
  }

  word(): number {
    return this.byte() << 8 | this.byte();
  }

  long(): number {
    return this.word() * 0x10000 + this.word();
  }

  tag(): string {
    return String.fromCharCode(...this.take(4));
  }

  /** WOFF2's `UIntBase128`. */
  base128(): number {
    let value = 0;
    for (let byte = 0x80; byte & 0x80;) value = value * 0x80 + ((byte = this.byte()) & 0x7f);
    return value;
  }

  /** WOFF2's `255UInt16`. */
  shortWord(): number {
    const code = this.byte();
    return code < 253 ? code : code === 253 ? this.word() : this.byte() + 253 * (code === 255 ? 1 : 2);
  }
}
