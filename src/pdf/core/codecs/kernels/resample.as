// Gives a plane another size. Each new sample is the mean of the area that it covers.

/** What the weights of a new sample's rows, and those of its columns, add up to. */
const DOWN_BITS: i32 = 7, ACROSS_BITS: i32 = 14;

/** How many pairs of old columns a new one can touch, where it is `across` of them wide. */
export function pairsFor(across: f64): i32 {
  return <i32> ceil(across) + 2 >> 1;
}

/** For each four new columns: the byte of each one's first sum, and then their weights, a pair of each to a vector. */
export function planColumns(plan: usize, width: i32, across: f64): void {
  const pairs = pairsFor(across);
  for (let x = 0; x < width; x++) {
    const left = <f64> x * across, first = <i32> left, own = plan + (x >> 2) * 16 * (pairs + 1) + 4 * (x & 3);
    store<i32>(own, 2 * first);
    for (let tap = 0; tap < 2 * pairs; tap++) {
      store<i16>(own + 16 * (1 + (tap >> 1)) + 2 * (tap & 1), weightOf(first + tap, left, across, ACROSS_BITS));
    }
  }
}

/** Edges are rounded, not weights, so that these add up exactly. */
function weightOf(index: i32, start: f64, length: f64, bits: i32): i32 {
  const whole = <f64> (1 << bits), from = (<f64> index - start) / length, to = (<f64> (index + 1) - start) / length;
  return <i32> (min(to, 1) * whole + 0.5) - <i32> (min(max(from, 0), 1) * whole + 0.5);
}

/** Leaves in `sums` each column's mean over `down` rows from `top`. */
export function sumRows(sums: usize, samples: usize, stride: i32, columns: i32, top: f64, down: f64): void {
  memory.fill(sums, 0, 2 * columns + 16);
  for (let row = <i32> top; <f64> row < top + down; row++) {
    const weight = i16x8.splat(<i16> weightOf(row, top, down, DOWN_BITS)), from = samples + row * stride;
    for (let x = 0; x < columns; x += 8) {
      v128.store(sums + 2 * x, i16x8.add(v128.load(sums + 2 * x), i16x8.mul(v128.load8x8_u(from + x), weight)));
    }
  }
}

/** The row needs three bytes to spare. */
export function writeRow(row: usize, width: i32, sums: usize, plan: usize, pairs: i32): void {
  for (let x = 0; x < width; x += 4) {
    const a = load<i32>(plan), b = load<i32>(plan, 4), c = load<i32>(plan, 8), d = load<i32>(plan, 12);
    let total = i32x4.splat(1 << DOWN_BITS + ACROSS_BITS - 1);
    plan += 16;
    for (let from = sums; from < sums + 4 * pairs; from += 4, plan += 16) {
      const half = v128.load32_lane(from + b, v128.load32_zero(from + a), 1);
      const levels = v128.load32_lane(from + d, v128.load32_lane(from + c, half, 2), 3);
      total = i32x4.add(total, i32x4.dot_i16x8_s(levels, v128.load(plan)));
    }
    total = i32x4.shr_s(total, DOWN_BITS + ACROSS_BITS);
    total = i16x8.narrow_i32x4_s(total, total);
    v128.store32_lane(row + x, i8x16.narrow_i16x8_u(total, total), 0);
  }
}
