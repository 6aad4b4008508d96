// Baseline JPEG (ITU-T T.81). Given the tables of the JPEG that the pixels came from, it keeps their size and quality.
import { Buffer } from "node:buffer";

export interface JpegSettings {
  /** The quantisation steps for brightness and for colour, in zigzag order. */
  tables: [number[], number[]];
  /** Colour at half the resolution in both directions. */
  subsampled: boolean;
}

const MARKER = { start: 0xd8, end: 0xd9, frame: 0xc0, progressiveFrame: 0xc2, huffman: 0xc4, scan: 0xda, tables: 0xdb };
const [END_OF_BLOCK, SIXTEEN_ZEROS] = [0x00, 0xf0];
const MAX_CODE_LENGTH = 16;

/** For each place in zigzag order, the place in the block. */
const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
  const diagonal = (a >> 3) + (a & 7), other = (b >> 3) + (b & 7);
  return diagonal - other || (diagonal % 2 ? a - b : b - a);
});
/** The factors that the fast transform leaves in its results. */
const SCALES = Array.from({ length: 8 }, (_, at) => at ? Math.SQRT2 * Math.cos(at * Math.PI / 16) : 1);

/** Steps that grow with frequency, times `coarseness`. At 1, text stays crisp. */
export function jpegSettings(coarseness: number): JpegSettings {
  const table = (first: number, slope: number): number[] =>
    Array.from(
      ZIGZAG,
      (at) => Math.min(255, Math.max(1, Math.round(coarseness * (first + slope * ((at >> 3) + (at & 7)))))),
    );
  return { tables: [table(3, 2), table(4, 3)], subsampled: true };
}

/** Undefined if the bytes are no JPEG with tables. */
export function settingsOfJpeg(bytes: Uint8Array): JpegSettings | undefined {
  const tables: number[][] = [];
  let subsampled = false;
  for (let at = 2; bytes[at] === 0xff && bytes[at + 1] !== MARKER.scan;) {
    const marker = bytes[at + 1], body = bytes.subarray(at + 4, at += 2 + (bytes[at + 2] << 8 | bytes[at + 3]));
    if (marker >= MARKER.frame && marker <= MARKER.progressiveFrame) subsampled = body[7] !== 0x11;
    for (let start = 0; marker === MARKER.tables && body[start] < 4 && start + 65 <= body.length; start += 65) {
      tables[body[start]] = Array.from(body.subarray(start + 1, start + 65), (step) => step || 1);
    }
  }
  return tables[0] && { tables: [tables[0], tables[1] ?? tables[0]], subsampled };
}

interface Image {
  data: Uint8Array;
  width: number;
  height: number;
}

/** `data` holds one byte a pixel for grey, or three for RGB. */
export function encodeJpeg(image: Image, settings: JpegSettings): Uint8Array {
  const isGrey = image.data.length === image.width * image.height, step = settings.subsampled ? 2 : 1;
  return encodePlanes(
    isGrey ? [image] : WEIGHTS.map((weights, channel) => planeOf(image, weights, channel ? step : 1)),
    settings,
  );
}

/** Brightness alone, or with the blue and red differences, which have half its size if the settings say so. */
export function encodePlanes(images: Image[], settings: JpegSettings): Uint8Array {
  const [{ width, height }] = images, channels = images.length;
  const factor = channels > 1 && settings.subsampled ? 2 : 1, symbols = new Symbols();
  const planes = images.map((image, channel) => new Plane(image, channel, settings.tables[Math.min(channel, 1)]));
  for (let y = 0; y < height; y += 8 * factor) encodeRow(planes, y, width, factor, symbols);
  const codes = symbols.counts.slice(0, channels > 1 ? 4 : 2).map(huffmanCode);
  const components = planes.map((_, channel) => [channel + 1, channel ? 0x11 : 0x11 * factor, Math.min(channel, 1)]);
  return Buffer.concat([
    Buffer.of(0xff, MARKER.start),
    segment(MARKER.tables, settings.tables.flatMap((table, id) => [id, ...table])),
    segment(MARKER.frame, [8, height >> 8, height, width >> 8, width, channels, ...components.flat()]),
    segment(MARKER.huffman, codes.flatMap(({ definition }, id) => [(id & 1) << 4 | id >> 1, ...definition])),
    segment(MARKER.scan, [channels, ...components.flatMap(([id, , table]) => [id, 0x11 * table]), 0, 63, 0]),
    symbols.written(codes),
    Buffer.of(0xff, MARKER.end),
  ]);
}

/** `factor` is how many blocks of brightness a unit has along a side. */
function encodeRow(planes: Plane[], y: number, width: number, factor: number, symbols: Symbols): void {
  for (let x = 0; x < width; x += 8 * factor) {
    for (let block = 0; block < factor * factor; block++) {
      planes[0].encode(x + 8 * (block & 1), y + 8 * (block >> 1), symbols);
    }
    for (let channel = 1; channel < planes.length; channel++) {
      planes[channel].encode(x >> factor - 1, y >> factor - 1, symbols);
    }
  }
}

function segment(marker: number, body: number[]): Buffer {
  return Buffer.from([0xff, marker, body.length + 2 >> 8, body.length + 2, ...body]);
}

/** From RGB to Y, Cb and Cr. */
const WEIGHTS = [[0.299, 0.587, 0.114, 0], [-0.168736, -0.331264, 0.5, 128], [0.5, -0.418688, -0.081312, 128]];

/** Each sample is the mean of `step` × `step` pixels. */
function planeOf({ data, width, height }: Image, [red, green, blue, offset]: number[], step: number): Image {
  const columns = Math.ceil(width / step),
    rows = Math.ceil(height / step),
    samples = new Uint8ClampedArray(columns * rows);
  const levelAt = (at: number): number => red * data[3 * at] + green * data[3 * at + 1] + blue * data[3 * at + 2];
  for (let y = 0, to = 0; y < height; y += step) {
    const row = y * width, next = Math.min(y + 1, height - 1) * width;
    for (let x = 0; x < width; x += step) {
      const right = Math.min(x + 1, width - 1);
      samples[to++] = offset +
        (step === 1
          ? levelAt(row + x)
          : (levelAt(row + x) + levelAt(row + right) + levelAt(next + x) + levelAt(next + right)) / 4);
    }
  }
  return { data: new Uint8Array(samples.buffer), width: columns, height: rows };
}

class Plane {
  readonly #block = new Float64Array(64);
  readonly #factors: Float64Array;
  #lastDc = 0;

  constructor(
    private readonly image: Image,
    private readonly channel: number,
    table: number[],
  ) {
    this.#factors = Float64Array.from(
      ZIGZAG,
      (place, at) => 1 / (8 * table[at] * SCALES[place >> 3] * SCALES[place & 7]),
    );
  }

  /** Codes the block at a pixel. */
  encode(left: number, top: number, symbols: Symbols): void {
    const block = this.#block, factors = this.#factors, dcTable = this.channel ? 2 : 0;
    this.#sample(left, top);
    for (let at = 0; at < 8; at++) transform(block, 8 * at, 1);
    for (let at = 0; at < 8; at++) transform(block, at, 8);
    const dc = Math.round(block[0] * factors[0]) | 0;
    symbols.add(dcTable, 0, dc - this.#lastDc);
    this.#lastDc = dc;
    let zeros = 0;
    for (let at = 1; at < 64; at++, zeros++) {
      const exact = block[ZIGZAG[at]] * factors[at];
      if (exact < 0.5 && exact > -0.5) continue;
      for (; zeros > 15; zeros -= 16) symbols.add(dcTable + 1, SIXTEEN_ZEROS, 0);
      symbols.add(dcTable + 1, zeros << 4, exact + (exact < 0 ? -0.5 : 0.5) | 0);
      zeros = -1;
    }
    if (zeros > 0) symbols.add(dcTable + 1, END_OF_BLOCK, 0);
  }

  /** Past an edge, the last sample repeats. */
  #sample(left: number, top: number): void {
    const { data, width, height } = this.image, block = this.#block, last = width - 1 - left;
    for (let y = 0; y < 8; y++) {
      const row = Math.min(top + y, height - 1) * width + left;
      for (let x = 0; x < 8; x++) block[8 * y + x] = data[row + (x < last ? x : last)] - 128;
    }
  }
}

/** The cosine transform of eight values in place, after Arai, Agui and Nakajima. */
function transform(v: Float64Array, at: number, step: number): void {
  const s0 = v[at] + v[at + 7 * step], d0 = v[at] - v[at + 7 * step];
  const s1 = v[at + step] + v[at + 6 * step], d1 = v[at + step] - v[at + 6 * step];
  const s2 = v[at + 2 * step] + v[at + 5 * step], d2 = v[at + 2 * step] - v[at + 5 * step];
  const s3 = v[at + 3 * step] + v[at + 4 * step], d3 = v[at + 3 * step] - v[at + 4 * step];
  const even = (s1 - s2 + s0 - s3) * Math.SQRT1_2, middle = (d2 + d1) * Math.SQRT1_2;
  const shared = (d3 + d2 - d1 - d0) * 0.382683433;
  const low = 0.5411961 * (d3 + d2) + shared, high = 1.306562965 * (d1 + d0) + shared;
  v[at] = s0 + s3 + s1 + s2;
  v[at + 4 * step] = s0 + s3 - s1 - s2;
  v[at + 2 * step] = s0 - s3 + even;
  v[at + 6 * step] = s0 - s3 - even;
  v[at + 5 * step] = d0 - middle + low;
  v[at + 3 * step] = d0 - middle - low;
  v[at + step] = d0 + middle + high;
  v[at + 7 * step] = d0 + middle - high;
}

interface HuffmanCode {
  /** As the file states it: how many codes have each length, and then their symbols. */
  definition: number[];
  codes: Uint16Array;
  lengths: Uint16Array;
}

/** The coefficients as symbols, kept until their counts have given the best codes. */
class Symbols {
  /** For the DC and the AC table of brightness, and then of colour. */
  readonly counts = Array.from({ length: 4 }, () => new Uint32Array(256));
  #list = new Uint32Array(1 << 16);
  #length = 0;

  add(table: number, run: number, value: number): void {
    const size = 32 - Math.clz32(Math.abs(value)), bits = (value < 0 ? value - 1 : value) & (1 << size) - 1;
    if (this.#length === this.#list.length) {
      // Not `transfer`: the first buffer that a thread detaches undoes all its optimised code that reads typed arrays.
      const longer = new Uint32Array(2 * this.#length);
      longer.set(this.#list);
      this.#list = longer;
    }
    this.#list[this.#length++] = table << 24 | (run | size) << 16 | bits;
    this.counts[table][run | size]++;
  }

  written(tables: HuffmanCode[]): Uint8Array {
    const writer = new BitWriter(8 * this.#length + 2);
    for (let at = 0; at < this.#length; at++) writer.writeSymbol(this.#list[at], tables);
    return writer.finish();
  }
}

class BitWriter {
  readonly #bytes: Uint8Array;
  #length = 0;
  #pending = 0;
  #count = 0;

  constructor(room: number) {
    this.#bytes = new Uint8Array(room);
  }

  writeSymbol(entry: number, tables: HuffmanCode[]): void {
    const { codes, lengths } = tables[entry >> 24], symbol = entry >> 16 & 0xff;
    this.#write(codes[symbol], lengths[symbol]);
    this.#write(entry & 0xffff, symbol & 0xf);
  }

  finish(): Uint8Array {
    this.#write(0x7f, 7);
    return this.#bytes.subarray(0, this.#length);
  }

  #write(bits: number, size: number): void {
    // No more than 7 bits wait, and no code has more than 16.
    this.#pending = (this.#pending & 0x7f) << size | bits;
    for (this.#count += size; this.#count >= 8; this.#count -= 8) {
      // A zero follows each byte that would start a marker.
      if ((this.#bytes[this.#length++] = this.#pending >> this.#count - 8 & 0xff) === 0xff) this.#length++;
    }
  }
}

function huffmanCode(counts: Uint32Array): HuffmanCode {
  // A symbol that never occurs takes the code of all ones, which is forbidden.
  const RESERVED = 256, used = [...counts.keys()].filter((symbol) => counts[symbol] > 0);
  const lengths = new Uint16Array(RESERVED + 1).fill(MAX_CODE_LENGTH + 1);
  // Raising the rarest counts flattens the tree, until it is shallow enough.
  for (let floor = 1; lengths.some((length) => length > MAX_CODE_LENGTH); floor *= 2) {
    lengths.fill(0);
    const trees = [
      { weight: 0, symbols: [RESERVED] },
      ...used.map((symbol) => ({ weight: Math.max(counts[symbol], floor), symbols: [symbol] })),
    ];
    while (trees.length > 1) {
      const [a, b] = trees.sort((a, b) => a.weight - b.weight).splice(0, 2), symbols = [...a.symbols, ...b.symbols];
      for (const symbol of symbols) lengths[symbol]++;
      trees.push({ weight: a.weight + b.weight, symbols });
    }
  }
  used.sort((a, b) => lengths[a] - lengths[b]);
  const codes = new Uint16Array(RESERVED), perLength = new Array<number>(MAX_CODE_LENGTH).fill(0);
  for (const [at, symbol] of used.entries()) {
    if (at > 0) codes[symbol] = codes[used[at - 1]] + 1 << lengths[symbol] - lengths[used[at - 1]];
    perLength[lengths[symbol] - 1]++;
  }
  return { definition: [...perLength, ...used], codes, lengths };
}
