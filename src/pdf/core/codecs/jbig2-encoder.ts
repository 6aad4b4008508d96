// A black and white image as one generic region of JBIG2 (ITU-T T.88), which loses nothing and is smaller than fax coding.
import { Buffer } from "node:buffer";

const [PAGE_INFORMATION, LOSSLESS_GENERIC_REGION] = [48, 39];
/** Template 0's four movable pixels, in their usual places. */
const ADAPTIVE_PIXELS = [3, -1, -3, -1, 2, -2, -2, -2];

/** Table E.1. For each state: the odds of the rarer bit, and the next state after the commoner and after the rarer. */
// deno-fmt-ignore
const ODDS = [
  0x5601, 0x3401, 0x1801, 0x0ac1, 0x0521, 0x0221, 0x5601, 0x5401, 0x4801, 0x3801, 0x3001, 0x2401, 0x1c01, 0x1601,
  0x5601, 0x5401, 0x5101, 0x4801, 0x3801, 0x3401, 0x3001, 0x2801, 0x2401, 0x2201, 0x1c01, 0x1801, 0x1601, 0x1401,
  0x1201, 0x1101, 0x0ac1, 0x09c1, 0x08a1, 0x0521, 0x0441, 0x02a1, 0x0221, 0x0141, 0x0111, 0x0085, 0x0049, 0x0025,
  0x0015, 0x0009, 0x0005, 0x0001,
];
const AFTER_COMMON = ODDS.map((_, state) => state === 5 ? 38 : state === 13 ? 29 : Math.min(state + 1, 45));
// deno-fmt-ignore
const AFTER_RARE = [
  1, 6, 9, 12, 29, 33, 6, 14, 14, 14, 17, 18, 20, 21, 14, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 23, 24, 25, 26, 27,
  28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
];
/** In these states the rarer bit becomes the commoner. */
const SWITCHING = [0, 6, 14];

/** `data` has a bit a pixel and starts each row on a byte, as PDF's JBIG2Decode filter will give it back. */
export function encodeJbig2({ data, width, height }: { data: Uint8Array; width: number; height: number }): Uint8Array {
  const stride = Math.ceil(width / 8), coder = new ArithmeticCoder();
  // The two rows above and the row in hand, a byte a pixel, with room for the context to reach past the end.
  let [second, first, row] = [0, 0, 0].map(() => new Uint8Array(width + 4));
  for (let y = 0; y < height; y++) {
    [second, first, row] = [first, row, second];
    // To JBIG2 a set bit is black, and to PDF it is white.
    for (let x = 0; x < width; x++) row[x] = ~data[y * stride + (x >> 3)] >> 7 - (x & 7) & 1;
    let far = second[0] << 1 | second[1], near = first[0] << 2 | first[1] << 1 | first[2], own = 0;
    for (let x = 0; x < width; x++) {
      far = (far << 1 | second[x + 2]) & 0x1f;
      near = (near << 1 | first[x + 3]) & 0x7f;
      coder.encode(far << 11 | near << 4 | own, row[x]);
      own = (own << 1 | row[x]) & 0xf;
    }
  }
  const size = [...long(width), ...long(height), ...long(0), ...long(0)];
  return Buffer.concat([
    segment(0, PAGE_INFORMATION, Buffer.from([...size, 1, 0, 0])),
    segment(
      1,
      LOSSLESS_GENERIC_REGION,
      Buffer.concat([Buffer.from([...size, 0, 0, ...ADAPTIVE_PIXELS]), coder.finish()]),
    ),
  ]);
}

function long(value: number): number[] {
  return [value >> 24, value >> 16, value >> 8, value];
}

function segment(number: number, type: number, body: Buffer): Buffer {
  return Buffer.concat([Buffer.from([...long(number), type, 0, 1, ...long(body.length)]), body]);
}

/** The MQ coder of annex E, with its registers' names. */
class ArithmeticCoder {
  readonly #states = new Uint8Array(1 << 16);
  readonly #commonBits = new Uint8Array(1 << 16);
  /** The first is the byte before the output. */
  readonly #bytes = [0];
  #a = 0x8000;
  #c = 0;
  #ct = 12;

  encode(context: number, bit: number): void {
    const state = this.#states[context], odds = ODDS[state], isCommon = bit === this.#commonBits[context];
    this.#a -= odds;
    if (isCommon && this.#a & 0x8000) return void (this.#c += odds);
    if (this.#a < odds === isCommon) this.#a = odds;
    else this.#c += odds;
    if (!isCommon && SWITCHING.includes(state)) this.#commonBits[context] ^= 1;
    this.#states[context] = (isCommon ? AFTER_COMMON : AFTER_RARE)[state];
    do {
      this.#a <<= 1;
      this.#c <<= 1;
      if (--this.#ct === 0) this.#byteOut();
    } while (!(this.#a & 0x8000));
  }

  finish(): Buffer {
    const end = this.#c + this.#a;
    this.#c |= 0xffff;
    if (this.#c >= end) this.#c -= 0x8000;
    for (let left = 2; left > 0; left--) {
      this.#c <<= this.#ct;
      this.#byteOut();
    }
    return Buffer.from(this.#bytes.slice(1).concat(this.#bytes.at(-1) === 0xff ? [0xac] : [0xff, 0xac]));
  }

  #byteOut(): void {
    const bytes = this.#bytes, last = bytes.length - 1;
    if (bytes[last] !== 0xff && this.#c >= 0x8000000) {
      bytes[last]++;
      this.#c &= 0x7ffffff;
    }
    // After 0xff a bit is left free, to take a carry.
    const shift = bytes[last] === 0xff ? 20 : 19;
    bytes.push(this.#c >>> shift);
    this.#c &= (1 << shift) - 1;
    this.#ct = 27 - shift;
  }
}
