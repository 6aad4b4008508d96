// The entropy coding of a JPEG's scans (ITU-T T.81, annexes C and F).

/** Codes up to this long are found in a table small enough to stay in the processor's cache. */
const SHORT = 10, LONG_CODES = 1 << SHORT;
/** So many bits are looked at to step over several coefficients at once. */
export const SKIP_BITS = 12;
export const ENDS_BLOCK = 0x8000;
/** Reading may run this many bytes past the end within one block. */
const PADDING = 320;
const RESTART = 0xd0;

export interface CodedBits {
  bits: DataView;
  /** In bits, as are the places at which reading goes on after each restart marker. */
  end: number;
  restarts: number[];
}

/** Each entry is a code's length and its symbol, for every run of bits that starts with the code. */
export function readCodes(body: Uint8Array, codes: Uint16Array[]): void {
  for (let at = 0, symbol = 17; symbol <= body.length; at = symbol, symbol += 17) {
    const table = codes[body[at]] = new Uint16Array(LONG_CODES + 0x10000);
    for (let length = 1, code = 0; length <= 16; length++) {
      for (let left = body[at + length], span = 1 << 16 - length; left > 0; left--, code += span) {
        const entry = length << 8 | body[symbol++];
        if (length > SHORT) table.fill(entry, LONG_CODES + code, LONG_CODES + code + span);
        else table.fill(entry, code >> 16 - SHORT, code + span >> 16 - SHORT);
      }
    }
  }
}

/** At least the next 25 bits, from the top. */
export function ahead(bits: DataView, position: number): number {
  return bits.getInt32(position >>> 3) << (position & 7);
}

/** The entry of the code with which the bits start, or 0. */
export function entryOf(table: Uint16Array, bits: number): number {
  return table[bits >>> 32 - SHORT] || table[LONG_CODES + (bits >>> 16)];
}

/** The signed value that has so many digits. */
export function valueAt(bits: DataView, position: number, digits: number): number {
  const raw = ahead(bits, position) >>> 16 >> 16 - digits;
  // With no branch, since the sign is as good as random.
  return raw + ((raw << 1 >> digits) - 1 & 1 - (1 << digits));
}

/** For each run of bits: how many the coefficients that start in it take, how many places they fill, and `ENDS_BLOCK`. */
export function skipsOf(table: Uint16Array): Uint16Array {
  const skips = new Uint16Array(1 << SKIP_BITS);
  for (let run = 0; run < skips.length; run++) {
    let taken = 0, places = 0, ends = 0;
    while (taken < SKIP_BITS && !ends && places < 64) {
      const entry = entryOf(table, run << 32 - SKIP_BITS + taken);
      if (entry === 0 || taken + (entry >> 8) > SKIP_BITS) break;
      taken += (entry >> 8) + (entry & 15);
      if ((entry & 0xff) === 0) ends = ENDS_BLOCK;
      else places += (entry >> 4 & 15) + 1;
    }
    // With no room left in any block, it is never used.
    skips[run] = taken === 0 ? 64 << 8 : ends | places << 8 | taken;
  }
  return skips;
}

/** Where the next marker starts that is no restart. */
export function endOfScan(bytes: Uint8Array, start: number): number {
  const view = viewOf(bytes);
  let at = nextFf(view, start);
  while (bytes[at + 1] === 0 || isRestart(bytes[at + 1])) at = nextFf(view, at + 2);
  return at;
}

/** The scan with which the bytes start, without the zero that follows each 0xff. */
export function unstuffed(bytes: Uint8Array): CodedBits {
  const data = new Uint8Array(bytes.length + PADDING), restarts: number[] = [];
  const coded = { bits: viewOf(data), end: 0, restarts };
  data.set(bytes);
  for (let from = 0, length = 0;;) {
    const at = Math.min(nextFf(coded.bits, from), bytes.length), marker = at < bytes.length ? data[at + 1] : -1;
    data.copyWithin(length, from, at + 1);
    length += at - from + (marker === 0 ? 1 : 0);
    from = at + 2;
    coded.end = 8 * length;
    if (marker === 0) continue;
    if (!isRestart(marker)) return coded;
    restarts.push(coded.end);
  }
}

function isRestart(marker: number): boolean {
  return (marker & 0xf8) === RESTART;
}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Or the end. It steps over four bytes at a time, where `indexOf` takes one. */
function nextFf(view: DataView, at: number): number {
  const end = view.byteLength;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true);
    if ((word & 0x7f7f7f7f) + 0x01010101 & word & 0x80808080) break;
  }
  while (at < end && view.getUint8(at) !== 0xff) at++;
  return at;
}
