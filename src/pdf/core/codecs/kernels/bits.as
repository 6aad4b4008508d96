// The entropy coding of a JPEG's scans (ITU-T T.81, annexes C and F).

/** Codes up to this long are found in one step. */
const SHORT: i32 = 11;
/** So many bits are looked at to step over several coefficients at once. */
export const SKIP_BITS: i32 = 12;
/** In an entry or a skip: how many bits it takes. */
export const TAKEN: i32 = 0x3f;
/** In a skip: the last of its codes ends the block. */
export const ENDS_BLOCK: i32 = 0x80;

// The parts of a table. For each length it has the first code that is longer, and the way from a code to its symbol.
const LIMITS: usize = 4 << SHORT;
const OFFSETS: usize = LIMITS + 4 * 17;
const SYMBOLS: usize = OFFSETS + 4 * 17;
export const SKIPS: usize = SYMBOLS + 256;
export const TABLE_BYTES: i32 = <i32> SKIPS + (2 << SKIP_BITS);

/** Set once bits were no code. */
export let isDamaged = false;

/** From its low byte up: the bits that a code and its digits take, the digits, the places filled, and the zeros. */
@inline function entryFor(length: i32, symbol: i32): i32 {
  const digits = symbol & 15, zeros = symbol >> 4;
  return length + digits | digits << 8 | (symbol == 0 ? 64 : zeros + 1) << 16 | zeros << 24;
}

@inline export function digitsOf(entry: i32): i32 {
  return entry >> 8 & 0xff;
}

@inline export function placesOf(entry: i32): i32 {
  return entry >> 16 & 0xff;
}

@inline export function zerosOf(entry: i32): i32 {
  return entry >> 24;
}

/** The entry of the code with which the bits start. */
@inline export function entryOf(table: usize, bits: u64): i32 {
  let entry = load<i32>(table + (<usize> (bits >> 64 - SHORT) << 2));
  if (entry == 0) {
    const code = <i32> (bits >> 48);
    let length = SHORT + 1;
    while (length <= 16 && code >= load<i32>(table + (length << 2), LIMITS)) length++;
    if (length > 16) isDamaged = true;
    const place = (code >> 16 - length) + load<i32>(table + (length << 2), OFFSETS) & 0xff;
    entry = entryFor(length, length > 16 ? 0 : <i32> load<u8>(table + place, SYMBOLS));
  }
  return entry;
}

/** The signed value whose code and digits start the bits. It has no branch, since the sign is as good as random. */
@inline export function valueOf(entry: i32, bits: u64): i32 {
  const digits = digitsOf(entry), mask = (1 << digits) - 1, raw = <i32> (bits >> <u64> (64 - entry)) & mask;
  return raw - ((raw << 1 >> digits) - 1 & mask);
}

/** `definition` has how many codes there are of each length, and then their symbols. The table must be empty. */
export function buildTable(table: usize, definition: usize): void {
  memory.copy(table + SYMBOLS, definition + 16, 256);
  for (let length = 1, code = 0, count = 0; length <= 16; length++) {
    const span = 1 << 16 - length;
    store<i32>(table + (length << 2), count - (code >> 16 - length), OFFSETS);
    for (let left = <i32> load<u8>(definition + length - 1); left > 0 && code < 0x10000; left--, code += span) {
      const entry = entryFor(length, load<u8>(table + (count++ & 0xff), SYMBOLS));
      if (length > SHORT) continue;
      for (let at = code >> 16 - SHORT; at < code + span >> 16 - SHORT; at++) store<i32>(table + (at << 2), entry);
    }
    store<i32>(table + (length << 2), code, LIMITS);
  }
}

/** For each run of bits: how many the coefficients that start in it take, `ENDS_BLOCK`, and the places filled. */
export function buildSkips(table: usize): void {
  for (let run = 0; run < 1 << SKIP_BITS; run++) {
    let taken = 0, places = 0, ends = 0;
    while (taken < SKIP_BITS && !ends && places < 64) {
      const entry = load<i32>(table + (<u32> (run << 32 - SKIP_BITS + taken) >> 32 - SHORT << 2));
      if (entry == 0 || taken + (entry & TAKEN) - digitsOf(entry) > SKIP_BITS) break;
      taken += entry & TAKEN;
      if (placesOf(entry) == 64) ends = ENDS_BLOCK;
      else places += placesOf(entry);
    }
    // With no room left in any block, it is never used.
    store<u16>(table + (run << 1), taken == 0 ? 64 << 8 : places << 8 | ends | taken, SKIPS);
  }
}

/** Where a scan's first eight bytes lie. They run backwards in memory, since WebAssembly loads the low byte first. */
export let origin: usize = 0;
/** In bits. */
export let end: u32 = 0;

@inline export function bitsAt(position: u32): u64 {
  return load<u64>(origin - (position >> 3)) << <u64> (position & 7);
}

/**
 * Makes a scan the one that is read: copies it to below `top`, without the zero that follows each 0xff. Lists at
 * `restarts` where reading goes on after each restart marker, as far as there is room.
 */
export function openScan(start: usize, length: usize, top: usize, restarts: usize, restartsEnd: usize): void {
  let from = start, to = top;
  const last = start + length;
  while (from < last) {
    const bytes = v128.load(from);
    const plain = min<usize>(ctz(i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(-1))) | 1 << 16), last - from);
    v128.store(to - 16, i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    from += plain, to -= plain;
    if (plain == 16 || from == last) continue;
    const marker = load<u8>(from, 1);
    if (marker == 0) to--;
    else if ((marker & 0xf8) != 0xd0) break;
    else if (restarts < restartsEnd) store<u32>((restarts += 4) - 4, <u32> (top - to) << 3);
    from += 2;
  }
  origin = top - 8, end = <u32> (top - to) << 3, isDamaged = false;
}
