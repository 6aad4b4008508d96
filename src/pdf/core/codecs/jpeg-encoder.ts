// Baseline JPEG (ITU-T T.81). Given the tables of the JPEG that the pixels came from, it keeps their size and quality.
import { Buffer } from "node:buffer";
import { type Plane, Workspace } from "./kernels.ts";

export interface JpegSettings {
  /** The quantisation steps for brightness and for colour, in zigzag order. */
  tables: [number[], number[]];
  /** Colour at half the resolution in both directions. */
  subsampled: boolean;
}

const MARKER = { start: 0xd8, end: 0xd9, frame: 0xc0, progressiveFrame: 0xc2, huffman: 0xc4, scan: 0xda, tables: 0xdb };
const MAX_CODE_LENGTH = 16;
/** For the DC and the AC coefficients of brightness, and then of colour. */
const TABLE_COUNT = 4;
/** In the kernels' list; and at most, with the zeros that follow 0xff, in the file. */
const SYMBOL_BYTES = { listed: 4, written: 8 };
const SYMBOLS_AT_ONCE = 4096;

/** For each place in zigzag order, the place in the block. */
export const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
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
  using workspace = new Workspace();
  const channels = isGrey ? [image] : WEIGHTS.map((weights, channel) => channelOf(image, weights, channel ? step : 1));
  const planes = channels.map(({ data, width, height }) => ({
    samples: workspace.hold(data),
    width,
    height,
    stride: width,
  }));
  return encodePlanes(workspace, planes, settings);
}

/** Brightness alone, or with the blue and red differences, which have half its size if the settings say so. */
export function encodePlanes(workspace: Workspace, planes: Plane[], settings: JpegSettings): Uint8Array {
  const [{ width, height }] = planes, channels = planes.length, side = channels > 1 && settings.subsampled ? 2 : 1;
  const symbols = symbolsOf(workspace, planes, settings.tables, side);
  const codes = symbols.counts.slice(0, channels > 1 ? TABLE_COUNT : 2).map(huffmanCode);
  const components = planes.map((_, channel) => [channel + 1, channel ? 0x11 : 0x11 * side, Math.min(channel, 1)]);
  return Buffer.concat([
    Buffer.of(0xff, MARKER.start),
    segment(MARKER.tables, settings.tables.flatMap((table, id) => [id, ...table])),
    segment(MARKER.frame, [8, height >> 8, height, width >> 8, width, channels, ...components.flat()]),
    segment(MARKER.huffman, codes.flatMap(({ definition }, id) => [(id & 1) << 4 | id >> 1, ...definition])),
    segment(MARKER.scan, [channels, ...components.flatMap(([id, , table]) => [id, 0x11 * table]), 0, 63, 0]),
    written(workspace, symbols, codes),
    Buffer.of(0xff, MARKER.end),
  ]);
}

/** The coefficients as a list of symbols in the workspace, kept until their counts have given the best codes. */
interface Symbols {
  start: number;
  end: number;
  /** By table. */
  counts: Uint32Array[];
}

/** `side` is how many blocks of brightness a unit has along a side. */
function symbolsOf(workspace: Workspace, planes: Plane[], tables: number[][], side: number): Symbols {
  const { kernels } = workspace,
    [columns, rows] = [planes[0].width, planes[0].height].map((it) => Math.ceil(it / 8 / side));
  const factors = tables.map((table) => workspace.hold(factorsOf(table)));
  const channels = workspace.hold(
    Uint32Array.from(
      planes.flatMap((
        { samples, width, height, stride },
        channel,
      ) => [samples, width, height, stride, ...channel ? [1, 2, factors[1]] : [side, 0, factors[0]], 0]),
    ),
  );
  const counts = workspace.zeros(TABLE_COUNT * 256 * 4), order = workspace.hold(ZIGZAG.map(transposed));
  // The list is the last thing in the workspace, and grows by a row's worth at a time.
  const rowBytes = columns * (side ** 2 + planes.length - 1) * 64 * SYMBOL_BYTES.listed, start = workspace.reserve(0);
  let end = start;
  kernels.startSymbols(start, counts, order);
  for (let row = 0, limit = start; row < rows; row++) {
    if (end + rowBytes > limit) limit = workspace.reserve(rowBytes) + rowBytes;
    end = kernels.encodeRow(channels, planes.length, columns, row) >>> 0;
  }
  const all = new Uint32Array(workspace.bytesAt(counts, TABLE_COUNT * 256 * 4).slice().buffer);
  return { start, end, counts: Array.from({ length: TABLE_COUNT }, (_, at) => all.subarray(256 * at, 256 * (at + 1))) };
}

function factorsOf(table: number[]): Float32Array {
  const factors = new Float32Array(64);
  ZIGZAG.forEach((place, at) =>
    factors[transposed(place)] = 1 / (8 * table[at] * SCALES[place >> 3] * SCALES[place & 7])
  );
  return factors;
}

function transposed(place: number): number {
  return (place & 7) << 3 | place >> 3;
}

function written(workspace: Workspace, { start, end }: Symbols, tables: HuffmanCode[]): Uint8Array {
  const { kernels } = workspace, all = new Uint32Array(TABLE_COUNT * 256), step = SYMBOLS_AT_ONCE * SYMBOL_BYTES.listed;
  tables.forEach(({ codes }, at) => all.set(codes, 256 * at));
  const codes = workspace.hold(all),
    bytes = workspace.reserve((end - start) / SYMBOL_BYTES.listed * SYMBOL_BYTES.written);
  let last = bytes;
  for (let from = start; from < end; from += step) {
    last = kernels.writeSymbols(from, Math.min(from + step, end), codes, last);
  }
  return workspace.bytesAt(bytes, (kernels.finishBytes(last) >>> 0) - bytes);
}

function segment(marker: number, body: number[]): Buffer {
  return Buffer.from([0xff, marker, body.length + 2 >> 8, body.length + 2, ...body]);
}

/** From RGB to Y, Cb and Cr. */
const WEIGHTS = [[0.299, 0.587, 0.114, 0], [-0.168736, -0.331264, 0.5, 128], [0.5, -0.418688, -0.081312, 128]];

/** Each sample is the mean of `step` × `step` pixels. */
function channelOf({ data, width, height }: Image, [red, green, blue, offset]: number[], step: number): Image {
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

interface HuffmanCode {
  /** As the file states it: how many codes have each length, and then their symbols. */
  definition: number[];
  /** By symbol: its code, over eight bits that give its length. */
  codes: Uint32Array;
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
  const codes = new Uint32Array(RESERVED), perLength = new Array<number>(MAX_CODE_LENGTH).fill(0);
  for (const [at, symbol] of used.entries()) {
    const code = at > 0 ? (codes[used[at - 1]] >> 8) + 1 << lengths[symbol] - lengths[used[at - 1]] : 0;
    codes[symbol] = code << 8 | lengths[symbol];
    perLength[lengths[symbol] - 1]++;
  }
  return { definition: [...perLength, ...used], codes };
}
