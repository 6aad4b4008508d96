// Reads a scan's coefficients (ITU-T T.81, annexes F and G), and keeps the low frequencies of each block.
import {
  bitsAt, digitsOf, end, ENDS_BLOCK, entryOf, isDamaged, origin, placesOf, SKIP_BITS, SKIPS, TAKEN, valueOf, zerosOf,
} from "./bits";

/** A component within a scan. Its fields are in the order in which `jpeg/scans.ts` gives them. */
@unmanaged class Part {
  dc: usize;
  ac: usize;
  /** Its blocks in one unit of the picture. */
  across: i32;
  down: i32;
  coefficients: usize;
  blockBytes: i32;
  rowBytes: i32;
  /** For each of the first `wanted` places in zigzag order, the byte of a block at which it is kept. */
  places: usize;
  wanted: i32;
  /** Of a progressive picture: for each block, a bit for each coefficient that is not zero. */
  known: usize;
  knownRowBytes: i32;
  level: i32;
}

/** The kinds of scan. Between these is the first pass over a band. */
const BASELINE: i32 = 0, REFINEMENT: i32 = 2;

let kind = BASELINE, first = 0, last = 0, bit = 0;
let position: u32 = 0, restarts: usize = 0, interval = 0, unitsToRestart = 0;
/** How many more blocks have nothing new in this band. */
let emptyRun = 0;

export function startScan(ofKind: i32, from: i32, to: i32, lowBit: i32, units: i32, restartList: usize): void {
  kind = ofKind, first = from, last = to, bit = lowBit, interval = units, restarts = restartList;
  position = 0, emptyRun = 0, unitsToRestart = units > 0 ? units : -1;
}

/** Reads a row of units into the coefficients' row `row`. False if the data is damaged. */
export function readRow(parts: usize, count: i32, columns: i32, row: i32): bool {
  for (let column = 0; column < columns; column++, unitsToRestart--) {
    const isRestart = unitsToRestart == 0;
    if (isRestart) position = load<u32>((restarts += 4) - 4) || end, unitsToRestart = interval, emptyRun = 0;
    for (let index = 0; index < count; index++) {
      const part = changetype<Part>(parts + index * offsetof<Part>());
      if (isRestart) part.level = 0;
      for (let y = row * part.down; y < (row + 1) * part.down; y++) {
        for (let x = column * part.across; x < (column + 1) * part.across; x++) {
          const block = part.coefficients + y * part.rowBytes + x * part.blockBytes;
          if (kind == BASELINE) readBlock(part, block);
          else readProgressively(part, block, part.known + y * part.knownRowBytes + (x << 3));
          if (position > end) return false;
        }
      }
    }
  }
  return !isDamaged;
}

/**
 * Most of the time goes here, where each look-up waits for the one before. So the bits stay in a register, which is
 * filled up without a branch while the look-up is under way. A shift heeds only the low bits of an entry.
 */
function readBlock(part: Part, block: usize): void {
  const ac = part.ac, places = part.places, wanted = part.wanted;
  let bits = bitsAt(position), next = origin - (position >> 3) - 7, count = 56 - <i32> (position & 7);
  let entry = entryOf(part.dc, bits), at = 1;
  store<i16>(block, part.level += valueOf(entry, bits));
  do {
    bits <<= <u64> entry, count -= entry & TAKEN;
    entry = entryOf(ac, bits);
    bits |= load<u64>(next) >> <u64> count, next -= 63 - count >> 3, count |= 56;
    at += placesOf(entry);
    if (at <= wanted) store<i16>(block + load<u8>(places + at - 1), valueOf(entry, bits));
  } while (at < wanted);
  while (at < 64) {
    bits <<= <u64> entry, count -= entry & TAKEN;
    entry = load<u16>(ac + (<usize> (bits >> 64 - SKIP_BITS) << 1), SKIPS);
    bits |= load<u64>(next) >> <u64> count, next -= 63 - count >> 3, count |= 56;
    if (at + (entry >> 8) < 64) at += entry >> 8 | entry & ENDS_BLOCK;
    else entry = entryOf(ac, bits), at += placesOf(entry);
  }
  position = (<u32> (origin - next) << 3) - count + (entry & TAKEN);
}

function readProgressively(part: Part, block: usize, known: usize): void {
  if (first > 0) {
    if (kind == REFINEMENT) refineBand(part, block, known);
    else if (emptyRun > 0) emptyRun--;
    else readBand(part, block, known);
  } else if (kind == REFINEMENT) store<i16>(block, load<i16>(block) | take(1) << bit);
  else {
    const bits = bitsAt(position), entry = entryOf(part.dc, bits);
    position += entry & TAKEN;
    store<i16>(block, (part.level += valueOf(entry, bits)) << bit);
  }
}

@inline function take(count: i32): i32 {
  return <i32> (bitsAt((position += count) - count) >> 32 >> <u64> (32 - count));
}

@inline function keep(part: Part, block: usize, known: usize, at: i32, value: i32): void {
  store<u64>(known, load<u64>(known) | <u64> 1 << <u64> at);
  if (at < part.wanted) store<i16>(block + load<u8>(part.places + at), value << bit);
}

function readBand(part: Part, block: usize, known: usize): void {
  for (let at = first; at <= last; at++) {
    const bits = bitsAt(position), entry = entryOf(part.ac, bits), zeros = zerosOf(entry);
    position += entry & TAKEN;
    if (digitsOf(entry) == 0 && zeros < 15) {
      emptyRun = (1 << zeros) + take(zeros) - 1;
      return;
    }
    at += zeros;
    if (digitsOf(entry) > 0 && at <= last) keep(part, block, known, at, valueOf(entry, bits));
  }
}

/** Each known coefficient that is passed has a bit of correction; a new one follows so many that are still zero. */
function refineBand(part: Part, block: usize, known: usize): void {
  const old = load<u64>(known);
  let at = first;
  for (; at <= last && emptyRun == 0; at++) {
    const bits = bitsAt(position), entry = entryOf(part.ac, bits), isNew = digitsOf(entry) > 0;
    let zeros = zerosOf(entry);
    position += entry & TAKEN;
    if (!isNew && zeros < 15) {
      emptyRun = (1 << zeros) + take(zeros);
      break;
    }
    for (; at <= last; at++) {
      if (old >> <u64> at & 1) correct(part, block, at);
      else if (zeros-- == 0) break;
    }
    if (isNew && at <= last) keep(part, block, known, at, valueOf(entry, bits));
  }
  if (emptyRun == 0) return;
  emptyRun--;
  for (let rest = old >> <u64> at << <u64> at; rest != 0 && <i32> ctz(rest) <= last; rest &= rest - 1) {
    correct(part, block, <i32> ctz(rest));
  }
}

@inline function correct(part: Part, block: usize, at: i32): void {
  const correction = take(1) << bit;
  if (at >= part.wanted) return;
  const place = block + load<u8>(part.places + at), value = <i32> load<i16>(place);
  store<i16>(place, value + correction * (value >> 31 | 1));
}
