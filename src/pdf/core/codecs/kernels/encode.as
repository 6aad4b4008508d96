// Samples to the symbols of a baseline scan, and those to bits (ITU-T T.81, annex F).

/** Its fields are in the order in which `jpeg-encoder.ts` gives them. */
@unmanaged class Channel {
  samples: usize;
  width: i32;
  height: i32;
  stride: i32;
  /** Its blocks along a side of one unit of the picture. */
  side: i32;
  /** The number of its DC table, which its AC table follows. */
  table: i32;
  /** What each result of the transform is multiplied by, column after column. */
  factors: usize;
  level: i32;
}

const END_OF_BLOCK: i32 = 0x00, SIXTEEN_ZEROS: i32 = 0xf0;
const EDGE_BLOCK = memory.data(64, 16), BLOCK = memory.data(256, 16), TURNED = memory.data(256, 16);
const QUANTISED = memory.data(128, 16), ORDERED = memory.data(128, 16);

/** Each entry of the list has a table and a symbol over sixteen bits of digits, and counts under those two. */
let list: usize = 0, counts: usize = 0, zigzag: usize = 0;

/** `order` has, for each place in zigzag order, the place among the columns. */
export function startSymbols(symbolList: usize, symbolCounts: usize, order: usize): void {
  list = symbolList, counts = symbolCounts, zigzag = order;
}

/** Lists the symbols of a row of units, and returns where the list now ends. */
export function encodeRow(channels: usize, count: i32, columns: i32, row: i32): usize {
  for (let column = 0; column < columns; column++) {
    for (let index = 0; index < count; index++) {
      const channel = changetype<Channel>(channels + index * offsetof<Channel>()), side = channel.side;
      for (let block = 0; block < side * side; block++) {
        sample(channel, 8 * (column * side + (block & 1)), 8 * (row * side + (block >> 1)));
        transformColumns(BLOCK);
        transpose();
        transformColumns(TURNED);
        listBlock(channel, quantise(channel.factors));
      }
    }
  }
  return list;
}

/** Past an edge, the last sample repeats. */
function sample(channel: Channel, left: i32, top: i32): void {
  for (let y = 0; y < 8; y++) {
    const row = channel.samples + min(top + y, channel.height - 1) * channel.stride, isCut = left + 8 > channel.width;
    for (let x = 0; isCut && x < 8; x++) store<u8>(EDGE_BLOCK + x, load<u8>(row + min(left + x, channel.width - 1)));
    const levels = i16x8.sub(v128.load8x8_u(isCut ? EDGE_BLOCK : row + left), i16x8.splat(128));
    v128.store(BLOCK + 32 * y, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(levels)));
    v128.store(BLOCK + 32 * y, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(levels)), 16);
  }
}

@inline function times(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

@inline function storeBoth(at: usize, sumRow: i32, differenceRow: i32, a: v128, b: v128): void {
  v128.store(at + 32 * sumRow, f32x4.add(a, b));
  v128.store(at + 32 * differenceRow, f32x4.sub(a, b));
}

/** The cosine transform of four columns at a time, in place, after Arai, Agui and Nakajima. */
function transformColumns(block: usize): void {
  for (let at = block; at < block + 32; at += 16) {
    const v0 = v128.load(at), v1 = v128.load(at, 32), v2 = v128.load(at, 64), v3 = v128.load(at, 96);
    const v4 = v128.load(at, 128), v5 = v128.load(at, 160), v6 = v128.load(at, 192), v7 = v128.load(at, 224);
    const s0 = f32x4.add(v0, v7), s1 = f32x4.add(v1, v6), s2 = f32x4.add(v2, v5), s3 = f32x4.add(v3, v4);
    const d0 = f32x4.sub(v0, v7), d1 = f32x4.sub(v1, v6), d2 = f32x4.sub(v2, v5), d3 = f32x4.sub(v3, v4);
    const outer = f32x4.sub(s0, s3), inner = f32x4.add(d3, d2), edge = f32x4.add(d1, d0);
    const middle = times(f32x4.add(d2, d1), Mathf.SQRT1_2), shared = times(f32x4.sub(inner, edge), 0.382683433);
    storeBoth(at, 0, 4, f32x4.add(s0, s3), f32x4.add(s1, s2));
    storeBoth(at, 2, 6, outer, times(f32x4.add(f32x4.sub(s1, s2), outer), Mathf.SQRT1_2));
    storeBoth(at, 5, 3, f32x4.sub(d0, middle), f32x4.add(times(inner, 0.5411961), shared));
    storeBoth(at, 1, 7, f32x4.add(d0, middle), f32x4.add(times(edge, 1.306562965), shared));
  }
}

function transpose(): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    const from = BLOCK + 128 * (quarter >> 1) + 16 * (quarter & 1);
    const to = TURNED + 128 * (quarter & 1) + 16 * (quarter >> 1);
    const a = v128.load(from), b = v128.load(from, 32), c = v128.load(from, 64), d = v128.load(from, 96);
    const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5), abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
    const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5), cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
    v128.store(to, f32x4.shuffle(abLow, cdLow, 0, 1, 4, 5));
    v128.store(to, f32x4.shuffle(abLow, cdLow, 2, 3, 6, 7), 32);
    v128.store(to, f32x4.shuffle(abHigh, cdHigh, 0, 1, 4, 5), 64);
    v128.store(to, f32x4.shuffle(abHigh, cdHigh, 2, 3, 6, 7), 96);
  }
}

@inline function rounded(at: usize, factors: usize): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(TURNED + at), v128.load(factors + at))));
}

/** Leaves the coefficients in `ORDERED`, and returns a bit for each that is not zero. */
function quantise(factors: usize): u64 {
  let zeros: u64 = 0;
  for (let row: usize = 0; row < 8; row++) {
    v128.store(QUANTISED + 16 * row, i16x8.narrow_i32x4_s(rounded(32 * row, factors), rounded(32 * row + 16, factors)));
  }
  for (let at: usize = 0; at < 64; at++) store<i16>(ORDERED + 2 * at, load<i16>(QUANTISED + 2 * load<u8>(zigzag + at)));
  for (let row: usize = 0; row < 8; row++) {
    zeros |= <u64> i16x8.bitmask(i16x8.eq(v128.load(ORDERED + 16 * row), i16x8.splat(0))) << <u64> (8 * row);
  }
  return ~zeros;
}

function listBlock(channel: Channel, present: u64): void {
  const level = <i32> load<i16>(ORDERED), ac = channel.table + 1;
  listSymbol(channel.table, 0, level - channel.level);
  channel.level = level;
  let before = 0;
  for (present &= ~<u64> 1; present != 0; present &= present - 1) {
    const at = <i32> ctz(present);
    for (; at - before > 16; before += 16) listSymbol(ac, SIXTEEN_ZEROS, 0);
    listSymbol(ac, at - before - 1 << 4, load<i16>(ORDERED + 2 * at));
    before = at;
  }
  if (before < 63) listSymbol(ac, END_OF_BLOCK, 0);
}

@inline function listSymbol(table: i32, run: i32, value: i32): void {
  const digits = 32 - clz(abs(value)), symbol = table << 8 | run | digits, count = counts + (symbol << 2);
  store<i32>((list += 4) - 4, symbol << 16 | value + (value >> 31) & (1 << digits) - 1);
  store<i32>(count, load<i32>(count) + 1);
}

let pending: u64 = 0, pendingCount = 0;

/** `codes` has each symbol's code over its length, as they were counted. Returns where the bytes now end. */
export function writeSymbols(from: usize, to: usize, codes: usize, bytes: usize): usize {
  for (; from < to; from += 4) {
    const entry = load<i32>(from), code = load<i32>(codes + (entry >> 16 << 2)), digits = entry >> 16 & 15;
    bytes = write(bytes, <u64> (code >> 8) << <u64> digits | <u64> (entry & 0xffff), (code & 0xff) + digits);
  }
  return bytes;
}

/** Fills the last byte with ones. */
export function finishBytes(bytes: usize): usize {
  bytes = write(bytes, 0x7f, 7);
  pendingCount = 0;
  return bytes;
}

@inline function write(bytes: usize, bits: u64, count: i32): usize {
  pending = pending << <u64> count | bits;
  for (pendingCount += count; pendingCount >= 8; pendingCount -= 8) {
    const byte = <i32> (pending >> <u64> (pendingCount - 8)) & 0xff;
    store<u16>(bytes, byte);
    // A zero follows each byte that would start a marker.
    bytes += byte == 0xff ? 2 : 1;
  }
  return bytes;
}
