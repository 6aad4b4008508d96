// Decodes a baseline JPEG (ITU-T T.81) straight to a smaller size, from the low frequencies of each block alone. That
// takes half the time of decoding it whole, which is most of what shrinking a file costs.

/** One component at its reduced size, which need not be whole. Rows are `stride` apart. */
export interface Plane {
  width: number;
  height: number;
  stride: number;
  data: Uint8Array;
}

interface Component {
  across: number;
  down: number;
  steps: Uint8Array;
  /** How many samples a side each of its blocks becomes. */
  size: number;
  plane: Plane;
  /** The plane's data, for writing. */
  samples: Uint8ClampedArray;
  dc: Uint16Array;
  ac: Uint16Array;
  level: number;
}

const MARKER = {
  frame: 0xc0,
  huffman: 0xc4,
  lastFrame: 0xcf,
  restart: 0xd0,
  scan: 0xda,
  steps: 0xdb,
  interval: 0xdd,
  adobe: 0xee,
};
/** Nearer to the full size, an ordinary decoder is as quick. */
export const MAX_SHARE = 6 / 8;
const MAX_PIXELS = 200_000_000;
/** Codes up to this long are found in a table small enough to stay in the processor's cache. */
const SHORT = 10, LONG_CODES = 1 << SHORT;
/** Reading may run this many bytes past the end within one block. */
const PADDING = 320;

/** For each place in zigzag order, the place in the block. */
const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
  const diagonal = (a >> 3) + (a & 7);
  return diagonal - (b >> 3) - (b & 7) || (diagonal % 2 ? a - b : b - a);
});
/** By size: the last place in that order whose frequency is used. */
const LAST_WANTED = Uint8Array.from({ length: 9 }, (_, size) => ZIGZAG.indexOf(9 * (size - 1)));
const [block, halfway] = [new Float32Array(64), new Float32Array(64)];
/** By size: the weight of each frequency in each sample. */
const COSINES = Array.from(
  { length: 9 },
  (_, size) =>
    Float32Array.from(
      { length: 64 },
      (_, at) => Math.cos((2 * (at >> 3) + 1) * (at & 7) * Math.PI / (2 * size)) * (at & 7 ? 0.5 : Math.SQRT1_2 / 2),
    ),
);

/**
 * Its brightness and, unless it is grey, its blue and red differences, with at least `share` of its pixels a side.
 * Undefined for any other kind of JPEG, for a damaged one, and if there is little to gain.
 */
export function reducedJpeg(bytes: Uint8Array, share: number): Plane[] | undefined {
  const size = Math.ceil(share * 8) | 0, steps: Uint8Array[] = [], codes: Uint16Array[] = [];
  let frame: Uint8Array | undefined, interval = 0;
  for (let at = 2; share <= MAX_SHARE && bytes[at] === 0xff;) {
    const marker = bytes[at + 1], body = bytes.subarray(at + 4, at += 2 + (bytes[at + 2] << 8 | bytes[at + 3]));
    if (marker === MARKER.frame) frame = body;
    else if (marker === MARKER.huffman) readCodes(body, codes);
    else if (marker === MARKER.interval) interval = body[0] << 8 | body[1];
    else if (marker === MARKER.steps) {
      for (let start = 0; start < body.length; start += 65) steps[body[start]] = body.subarray(start + 1, start + 65);
    } else if (marker <= MARKER.lastFrame || (marker === MARKER.adobe && body[11] !== 1 && frame?.[5] !== 1)) {
      return undefined;
    }
    if (marker !== MARKER.scan) continue;
    const components = frame && componentsOf(frame, body, steps, codes, size);
    return components && decodeScan(bytes.subarray(at), components, interval)
      ? components.map(({ plane }) => plane)
      : undefined;
  }
  return undefined;
}

/** Each entry is a code's length and its symbol, for every run of bits that starts with the code. */
function readCodes(body: Uint8Array, codes: Uint16Array[]): void {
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

function componentsOf(
  frame: Uint8Array,
  scan: Uint8Array,
  steps: Uint8Array[],
  codes: Uint16Array[],
  size: number,
): Component[] | undefined {
  const height = frame[1] << 8 | frame[2], width = frame[3] << 8 | frame[4], count = frame[5];
  // Components that are named R, G and B are those.
  const isUsual = frame[0] === 8 && (count === 1 || count === 3) && scan[0] === count && frame[6] !== 0x52;
  if (!isUsual || !(width * height > 0 && width * height <= MAX_PIXELS)) return undefined;
  const samplingOf = (index: number): number[] =>
    count === 1 ? [1, 1] : [frame[7 + 3 * index] >> 4, frame[7 + 3 * index] & 15];
  const [mostAcross, mostDown] = samplingOf(0), components: Component[] = [];
  for (let index = 0; index < count; index++) {
    const [across, down] = samplingOf(index), tables = scan[2 + 2 * index], id = frame[6 + 3 * index];
    const [own, dc, ac] = [steps[frame[8 + 3 * index]], codes[tables >> 4], codes[0x10 | tables & 15]];
    const fits = across > 0 && down > 0 && across <= mostAcross && down <= mostDown && mostAcross * mostDown <= 4;
    if (!fits || own?.length !== 64 || !dc || !ac || scan[1 + 2 * index] !== id || steps.length > 4) return undefined;
    // Colour is wanted at half the resolution of brightness.
    const ownSize = index > 0 && across === mostAcross && down === mostDown ? size + 1 >> 1 : size;
    const stride = Math.ceil(width / 8 / mostAcross) * across * ownSize | 0,
      rows = Math.ceil(height / 8 / mostDown) * down * ownSize;
    const plane = {
      width: width * across / mostAcross * ownSize / 8,
      height: height * down / mostDown * ownSize / 8,
      stride,
      data: new Uint8Array(stride * rows),
    };
    components.push({
      across,
      down,
      steps: own,
      size: ownSize,
      plane,
      samples: new Uint8ClampedArray(plane.data.buffer),
      dc,
      ac,
      level: 0,
    });
  }
  return components;
}

/** The coded bits without the zeros that follow each 0xff, and where they go on after each restart marker. */
function unstuffed(scan: Uint8Array): { bits: DataView; length: number; restarts: number[] } {
  const data = new Uint8Array(scan.length + PADDING), restarts: number[] = [];
  let length = 0;
  for (let at = 0; at < scan.length;) {
    const byte = scan[at++];
    if (byte !== 0xff || scan[at++] === 0) data[length++] = byte;
    else if ((scan[at - 1] & 0xf8) === MARKER.restart) restarts.push(length);
    else break;
  }
  return { bits: new DataView(data.buffer), length, restarts };
}

/** False if the data is damaged. */
function decodeScan(scan: Uint8Array, components: Component[], interval: number): boolean {
  const { bits, length, restarts } = unstuffed(scan), [{ plane, across, down, size }] = components;
  const columns = plane.stride / across / size | 0,
    rows = plane.data.length / plane.stride / down / size | 0,
    end = 8 * length;
  block.fill(0);
  for (let unit = 0, position = 0; unit < columns * rows; unit++) {
    if (interval > 0 && unit > 0 && unit % interval === 0) {
      position = 8 * (restarts[unit / interval - 1] ?? length);
      for (const component of components) component.level = 0;
    }
    for (let index = 0; index < components.length; index++) {
      position = readUnit(bits, position, end, components[index], unit % columns, unit / columns | 0);
      if (position < 0) return false;
    }
  }
  return true;
}

/** Decodes a component's blocks in one unit of the picture. Returns the position of the next bit, or -1. */
function readUnit(
  bits: DataView,
  position: number,
  end: number,
  component: Component,
  column: number,
  row: number,
): number {
  const { across, down, size, samples } = component, { stride } = component.plane;
  for (let y = row * down; y < (row + 1) * down; y++) {
    for (let x = column * across; x < (column + 1) * across; x++) {
      position = readBlock(bits, position, component);
      if (position < 0 || position > end) return -1;
      transform(size, samples, (y * stride + x) * size, stride);
    }
  }
  return position;
}

/** Leaves the block's low frequencies in `block`, and returns the position of the next bit, or -1. */
function readBlock(bits: DataView, position: number, component: Component): number {
  const { steps, size, ac } = component;
  const lastWanted = LAST_WANTED[size];
  let at = 0;
  for (let table = component.dc; at <= lastWanted; at++, table = ac) {
    const ahead = bits.getInt32(position >>> 3) << (position & 7);
    const entry = table[ahead >>> 32 - SHORT] || table[LONG_CODES + (ahead >>> 16)], digits = entry & 15;
    if (entry === 0) return -1;
    position += (entry >> 8) + digits;
    if (at > 0) {
      if ((entry & 0xff) === 0) return position;
      at += entry >> 4 & 15;
    }
    const place = ZIGZAG[at & 63];
    if ((place & 7) >= size || place >> 3 >= size) continue;
    const start = position - digits, raw = digits && bits.getInt32(start >>> 3) << (start & 7) >>> 32 - digits;
    const value = raw << 1 >> digits ? raw : raw + 1 - (1 << digits);
    block[place] = (at === 0 ? component.level += value : value) * steps[at & 63];
  }
  while (at < 64) {
    const ahead = bits.getInt32(position >>> 3) << (position & 7);
    const entry = ac[ahead >>> 32 - SHORT] || ac[LONG_CODES + (ahead >>> 16)];
    position += (entry >> 8) + (entry & 15);
    if ((entry & 0xff) === 0) return entry === 0 ? -1 : position;
    at += (entry >> 4 & 15) + 1;
  }
  return position;
}

/** The inverse cosine transform of `size` × `size` frequencies. It leaves `block` empty. */
function transform(
  size: number,
  output: Uint8ClampedArray,
  start: number,
  stride: number,
): void {
  const cosines = COSINES[size], end = 8 * size;
  for (let row = 0; row < end; row += 8) {
    for (let x = 0; x < size; x++) {
      let sum = 0;
      for (let at = 0; at < size; at++) sum += block[row + at] * cosines[8 * x + at];
      halfway[8 * x + (row >> 3)] = sum;
    }
    for (let at = 0; at < size; at++) block[row + at] = 0;
  }
  for (let row = 0; row < end; row += 8, start += stride) {
    for (let x = 0; x < size; x++) {
      let sum = 128;
      for (let at = 0; at < size; at++) sum += halfway[8 * x + at] * cosines[row + at];
      output[start + x] = sum;
    }
  }
}
