// The inverse cosine transform of a block's lowest frequencies, which gives the block at a smaller size.
// A vector is one row of a block. Levels are kept in eighths.

/**
 * Writes `size` × `size` samples for each of a row's blocks, and empties those. Rows need eight bytes to spare.
 * `steps` and `cosines` have a vector for each frequency: its row of steps, and its weight in each sample.
 */
export function transformRow(
  size: i32, blocks: usize, count: i32, steps: usize, cosines: usize, samples: usize, stride: i32,
): void {
  // Each size is compiled by itself, with no loop within a block.
  if (size == 1) rowOf(1, blocks, count, steps, cosines, samples, stride);
  else if (size == 2) rowOf(2, blocks, count, steps, cosines, samples, stride);
  else if (size == 3) rowOf(3, blocks, count, steps, cosines, samples, stride);
  else if (size == 4) rowOf(4, blocks, count, steps, cosines, samples, stride);
  else if (size == 5) rowOf(5, blocks, count, steps, cosines, samples, stride);
  else rowOf(6, blocks, count, steps, cosines, samples, stride);
  memory.fill(blocks, 0, count * blockBytesOf(size));
}

/** Its frequencies row by row, and one more place for those that are read but not wanted. */
export function blockBytesOf(size: i32): i32 {
  return 2 * (size * size + 1);
}

@inline function rowOf(
  size: i32, block: usize, count: i32, steps: usize, cosines: usize, samples: usize, stride: i32,
): void {
  for (; count > 0; count--, block += 2 * (size * size + 1), samples += size) {
    const a = across(size, 0, block, steps, cosines), b = across(size, 1, block, steps, cosines);
    const c = across(size, 2, block, steps, cosines), d = across(size, 3, block, steps, cosines);
    const e = across(size, 4, block, steps, cosines), f = across(size, 5, block, steps, cosines);
    // Rows at opposite ends share their even frequencies, and have the odd ones negated.
    for (let y = 0; 2 * y < size; y++) {
      const weights = cosines + (y << 1);
      let even = add(size, 0, i16x8.splat(128 * 8 + 4), a, weights), odd = add(size, 1, i16x8.splat(0), b, weights);
      even = add(size, 4, add(size, 2, even, c, weights), e, weights);
      odd = add(size, 5, add(size, 3, odd, d, weights), f, weights);
      write(samples + y * stride, i16x8.add_sat_s(even, odd));
      write(samples + (size - 1 - y) * stride, i16x8.sub_sat_s(even, odd));
    }
  }
}

/** One row of frequencies, transformed along it. */
@inline function across(size: i32, row: i32, block: usize, steps: usize, cosines: usize): v128 {
  if (row >= size) return i16x8.splat(0);
  const levels = i16x8.mul(v128.load(block + 2 * size * row), v128.load(steps + 16 * row));
  let sum = i16x8.q15mulr_sat_s(i16x8.splat(i16x8.extract_lane_s(levels, 0)), v128.load(cosines));
  if (size > 1) sum = addLane(sum, i16x8.shuffle(levels, levels, 1, 1, 1, 1, 1, 1, 1, 1), cosines + 16);
  if (size > 2) sum = addLane(sum, i16x8.shuffle(levels, levels, 2, 2, 2, 2, 2, 2, 2, 2), cosines + 32);
  if (size > 3) sum = addLane(sum, i16x8.shuffle(levels, levels, 3, 3, 3, 3, 3, 3, 3, 3), cosines + 48);
  if (size > 4) sum = addLane(sum, i16x8.shuffle(levels, levels, 4, 4, 4, 4, 4, 4, 4, 4), cosines + 64);
  if (size > 5) sum = addLane(sum, i16x8.shuffle(levels, levels, 5, 5, 5, 5, 5, 5, 5, 5), cosines + 80);
  return sum;
}

@inline function addLane(sum: v128, level: v128, weights: usize): v128 {
  return i16x8.add_sat_s(sum, i16x8.q15mulr_sat_s(level, v128.load(weights)));
}

@inline function add(size: i32, frequency: i32, sum: v128, row: v128, weights: usize): v128 {
  if (frequency >= size) return sum;
  return i16x8.add_sat_s(sum, i16x8.q15mulr_sat_s(row, v128.load16_splat(weights + 16 * frequency)));
}

@inline function write(samples: usize, eighths: v128): void {
  const levels = i16x8.shr_s(eighths, 3);
  v128.store64_lane(samples, i8x16.narrow_i16x8_u(levels, levels), 0);
}
