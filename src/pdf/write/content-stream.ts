const SPACE = 0x20, MINUS = 0x2d, POINT = 0x2e, ZERO = 0x30;
/** The largest integer that PDF readers must support. */
const MAX_NUMBER = 2 ** 31 - 1;

/** To six decimal places, and within what readers support. */
export function rounded(value: number): number {
  return Math.round(Math.max(-MAX_NUMBER, Math.min(MAX_NUMBER, value || 0)) * 1e6) / 1e6;
}

/** A growing buffer of content operators. Numbers are written straight to bytes, because strings cost most of the time. */
export class ContentStream {
  bytes = new Uint8Array(16_384);
  length = 0;

  /** Makes room for `count` more bytes, which a hot loop may then write directly. */
  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array(Math.max(this.bytes.length * 2, this.length + count));
    grown.set(this.bytes);
    this.bytes = grown;
  }

  /** Operators and names, in ASCII. Never a user's text. */
  ascii(text: string): this {
    this.reserve(text.length);
    for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
    return this;
  }

  /** Writes a number to three decimal places, and a space. */
  number(value: number): this {
    this.reserve(32);
    const bytes = this.bytes;
    let at = this.length;
    // In 32-bit integers, whose division is far quicker.
    const size = Math.min(Math.abs(value) + 0.0005, MAX_NUMBER);
    let whole = size | 0, fraction = (size - whole) * 1000 | 0;
    if (value < 0 && (whole | fraction) > 0) bytes[at++] = MINUS;
    for (let rest = whole; rest >= 10; rest = rest / 10 | 0) at++;
    for (let digit = at++; digit === at - 1 || whole > 0; whole = whole / 10 | 0) bytes[digit--] = ZERO + whole % 10;
    if (fraction > 0) bytes[at++] = POINT;
    for (; fraction > 0; fraction = fraction % 100 * 10) bytes[at++] = ZERO + (fraction / 100 | 0);
    bytes[at++] = SPACE;
    this.length = at;
    return this;
  }

  /** The same to six places, for a factor. */
  precise(value: number): this {
    return Number.isInteger(value) ? this.number(value) : this.ascii(`${rounded(value)} `);
  }

  /** A view of what was written. It is valid until the next write, which starts a new stream. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.length = 0;
    return written;
  }
}
