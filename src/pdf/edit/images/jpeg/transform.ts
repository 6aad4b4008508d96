// The inverse cosine transform of a block's lowest frequencies, which gives the block at a smaller size.

/** For each place in zigzag order, the place in the block. */
export const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
  const diagonal = (a >> 3) + (a & 7);
  return diagonal - (b >> 3) - (b & 7) || (diagonal % 2 ? a - b : b - a);
});

/** The frequencies to transform, each times its factor. */
export const block = new Float64Array(64);
const halfway = new Float64Array(64);

/** By size: the weight of each frequency in each sample, beside that in the first. */
const COSINES = Array.from(
  { length: 9 },
  (_, size) =>
    Float64Array.from(
      { length: 64 },
      (_, at) => (at & 7) < size ? cosine(at >> 3, at & 7, size) / cosine(0, at & 7, size) : 0,
    ),
);
const TAN_EIGHTH = Math.SQRT2 - 1, COT_EIGHTH = Math.SQRT2 + 1;

function cosine(sample: number, frequency: number, size: number): number {
  return Math.cos((2 * sample + 1) * frequency * Math.PI / (2 * size)) * (frequency ? 0.5 : Math.SQRT1_2 / 2);
}

/** In zigzag order, up to the last frequency that is used: its step, times its weight in the first sample. */
export function factorsOf(steps: Uint8Array, size: number): Float64Array {
  return Float64Array.from(
    ZIGZAG.subarray(0, ZIGZAG.indexOf(9 * (size - 1)) + 1),
    (place, at) =>
      Math.max(place >> 3, place & 7) < size ? steps[at] * cosine(0, place >> 3, size) * cosine(0, place & 7, size) : 0,
  );
}

/** Writes `size` × `size` samples, and leaves those frequencies of `block` empty. Each size is spelt out. */
export function transform(size: number, output: Uint8ClampedArray, start: number, stride: number): void {
  block[0] += 128;
  if (size === 1) output[start] = block[0];
  else if (size === 2) transform2(output, start, stride);
  else if (size === 3) transform3(output, start, stride);
  else if (size === 4) transform4(output, start, stride);
  else transformLarge(size, output, start, stride);
  block[0] = 0;
}

function transform2(output: Uint8ClampedArray, start: number, stride: number): void {
  const top = block[0] + block[8], bottom = block[0] - block[8];
  const topSlope = block[1] + block[9], bottomSlope = block[1] - block[9];
  output[start] = top + topSlope;
  output[start + 1] = top - topSlope;
  output[start + stride] = bottom + bottomSlope;
  output[start + stride + 1] = bottom - bottomSlope;
  block[1] = block[8] = block[9] = 0;
}

function transform3(output: Uint8ClampedArray, start: number, stride: number): void {
  for (let x = 0; x < 3; x++) {
    const a = block[x], b = block[x + 8], c = block[x + 16];
    halfway[x] = a + c + b;
    halfway[x + 8] = a - 2 * c;
    halfway[x + 16] = a + c - b;
    block[x] = block[x + 8] = block[x + 16] = 0;
  }
  for (let row = 0; row < 24; row += 8, start += stride) {
    const a = halfway[row], b = halfway[row + 1], c = halfway[row + 2];
    output[start] = a + c + b;
    output[start + 1] = a - 2 * c;
    output[start + 2] = a + c - b;
  }
}

function transform4(output: Uint8ClampedArray, start: number, stride: number): void {
  for (let x = 0; x < 4; x++) {
    const a = block[x], b = block[x + 8], c = block[x + 16], d = block[x + 24], odd = b * TAN_EIGHTH - d * COT_EIGHTH;
    halfway[x] = a + c + b + d;
    halfway[x + 8] = a - c + odd;
    halfway[x + 16] = a - c - odd;
    halfway[x + 24] = a + c - b - d;
    block[x] =
      block[x + 8] =
      block[x + 16] =
      block[x + 24] =
        0;
  }
  for (let row = 0; row < 32; row += 8, start += stride) {
    const a = halfway[row], b = halfway[row + 1], c = halfway[row + 2], d = halfway[row + 3];
    const odd = b * TAN_EIGHTH - d * COT_EIGHTH;
    output[start] = a + c + b + d;
    output[start + 1] = a - c + odd;
    output[start + 2] = a - c - odd;
    output[start + 3] = a + c - b - d;
  }
}

/** For five or six a side. Samples at opposite ends share their even frequencies, and have the odd ones negated. */
function transformLarge(size: number, output: Uint8ClampedArray, start: number, stride: number): void {
  const cosines = COSINES[size], last = size - 1;
  for (let x = 0; x < size; x++) {
    const a = block[x], b = block[x + 8], c = block[x + 16], d = block[x + 24], e = block[x + 32], f = block[x + 40];
    for (let y = 0, at = 0; y < 3; y++, at += 8) {
      const even = a + c * cosines[at + 2] + e * cosines[at + 4];
      const odd = b * cosines[at + 1] + d * cosines[at + 3] + f * cosines[at + 5];
      halfway[at + x] = even + odd;
      halfway[8 * (last - y) + x] = even - odd;
    }
    block[x] =
      block[x + 8] =
      block[x + 16] =
      block[x + 24] =
      block[x + 32] =
      block[x + 40] =
        0;
  }
  for (let row = 0; row < 8 * size; row += 8, start += stride) {
    const a = halfway[row], b = halfway[row + 1], c = halfway[row + 2], d = halfway[row + 3], e = halfway[row + 4];
    const f = halfway[row + 5];
    for (let x = 0, at = 0; x < 3; x++, at += 8) {
      const even = a + c * cosines[at + 2] + e * cosines[at + 4];
      const odd = b * cosines[at + 1] + d * cosines[at + 3] + f * cosines[at + 5];
      output[start + x] = even + odd;
      output[start + last - x] = even - odd;
    }
  }
}
