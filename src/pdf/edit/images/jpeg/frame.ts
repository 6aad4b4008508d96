// What a JPEG's headers say (ITU-T T.81, annex B), and the reduced planes that its scans are to fill.
import { endOfScan, readCodes } from "./codes.ts";
import { factorsOf } from "./transform.ts";

/** One component at its reduced size, which need not be whole. Rows are `stride` apart. */
export interface Plane {
  width: number;
  height: number;
  stride: number;
  data: Uint8Array;
}

export interface Component {
  id: number;
  /** Its blocks in one unit of the picture. */
  across: number;
  down: number;
  steps: Uint8Array;
  /** How many samples a side each of its blocks becomes. */
  size: number;
  factors: Float64Array;
  plane: Plane;
  /** The plane's data, for writing. */
  samples: Uint8ClampedArray;
}

export interface Scan {
  parts: { component: Component; dc: Uint16Array; ac: Uint16Array }[];
  /** Of a progressive scan: its band of frequencies, the bit that it gives, and whether higher bits came before. */
  first: number;
  last: number;
  bit: number;
  refines: boolean;
  /** Units from one restart marker to the next, or 0. */
  interval: number;
  /** That of an only scan runs on to the end of the file. */
  data: Uint8Array;
}

export interface JpegFrame {
  isProgressive: boolean;
  components: Component[];
  /** Its units across and down. */
  columns: number;
  rows: number;
  scans: Scan[];
}

const MARKER = {
  baseline: 0xc0,
  progressive: 0xc2,
  huffman: 0xc4,
  lastFrame: 0xcf,
  end: 0xd9,
  scan: 0xda,
  steps: 0xdb,
  interval: 0xdd,
  adobe: 0xee,
};
const MAX_PIXELS = 200_000_000;
/** Each costs a pass over the blocks, and encoders write about ten. */
const MAX_SCANS = 64;

/** `size` is what a block of brightness becomes. Undefined for a kind of JPEG that is not decoded here. */
export function frameOf(bytes: Uint8Array, size: number): JpegFrame | undefined {
  const steps: Uint8Array[] = [], codes: Uint16Array[] = [];
  let header: Uint8Array | undefined, frame: JpegFrame | undefined, interval = 0, isProgressive = false, isYcc = true;
  for (let at = 2; bytes[at] === 0xff;) {
    const marker = bytes[at + 1], body = bytes.subarray(at + 4, at += 2 + (bytes[at + 2] << 8 | bytes[at + 3]));
    if (marker === MARKER.end) return frame;
    if (marker === MARKER.baseline || marker === MARKER.progressive) {
      [header, isProgressive] = [body, marker === MARKER.progressive];
    } else if (marker === MARKER.huffman) readCodes(body, codes);
    else if (marker <= MARKER.lastFrame) return undefined;
    else if (marker === MARKER.interval) interval = body[0] << 8 | body[1];
    else if (marker === MARKER.adobe) isYcc = body[11] === 1;
    else if (marker === MARKER.steps) {
      for (let start = 0; start < body.length; start += 65) steps[body[start]] = body.subarray(start + 1, start + 65);
    } else if (marker === MARKER.scan) {
      frame ??= header && (isYcc || header[5] === 1) ? emptyFrame(header, steps, size, isProgressive) : undefined;
      const data = bytes.subarray(at, at = isProgressive ? endOfScan(bytes, at) : bytes.length);
      const scan = frame && scanOf(body, frame, codes, interval, data);
      if (!scan || frame!.scans.push(scan) > MAX_SCANS) return undefined;
      if (!frame!.isProgressive) return frame;
    }
  }
  return undefined;
}

function emptyFrame(
  header: Uint8Array,
  steps: Uint8Array[],
  size: number,
  isProgressive: boolean,
): JpegFrame | undefined {
  const height = header[1] << 8 | header[2], width = header[3] << 8 | header[4], count = header[5];
  // Components that are named R, G and B are those.
  const isUsual = header[0] === 8 && (count === 1 || count === 3) && header[6] !== 0x52 && steps.length <= 4;
  if (!isUsual || !(width * height > 0 && width * height <= MAX_PIXELS)) return undefined;
  const samplingOf = (index: number): number[] =>
    count === 1 ? [1, 1] : [header[7 + 3 * index] >> 4, header[7 + 3 * index] & 15];
  const [mostAcross, mostDown] = samplingOf(0), components: Component[] = [];
  const columns = Math.ceil(width / 8 / mostAcross) | 0, rows = Math.ceil(height / 8 / mostDown) | 0;
  for (let index = 0; index < count; index++) {
    const [across, down] = samplingOf(index), own = steps[header[8 + 3 * index]];
    const fits = across > 0 && down > 0 && across <= mostAcross && down <= mostDown && mostAcross * mostDown <= 4;
    if (!fits || own?.length !== 64) return undefined;
    // Colour is wanted at half the resolution of brightness.
    const ownSize = index > 0 && across === mostAcross && down === mostDown ? size + 1 >> 1 : size;
    const stride = columns * across * ownSize, data = new Uint8Array(stride * rows * down * ownSize);
    components.push({
      id: header[6 + 3 * index],
      across,
      down,
      steps: own,
      size: ownSize,
      factors: factorsOf(own, ownSize),
      plane: {
        width: width * across / mostAcross * ownSize / 8,
        height: height * down / mostDown * ownSize / 8,
        stride,
        data,
      },
      samples: new Uint8ClampedArray(data.buffer),
    });
  }
  return { isProgressive, components, columns, rows, scans: [] };
}

function scanOf(
  header: Uint8Array,
  frame: JpegFrame,
  codes: Uint16Array[],
  interval: number,
  data: Uint8Array,
): Scan | undefined {
  const count = header[0], [first, last, bits] = header.subarray(1 + 2 * count), refines = bits >> 4 > 0;
  const parts = Array.from({ length: count }, (_, index) => {
    const tables = header[2 + 2 * index], component = frame.components.find(({ id }) => id === header[1 + 2 * index])!;
    return { component, dc: codes[tables >> 4], ac: codes[0x10 | tables & 15] };
  });
  const isSound = frame.isProgressive
    ? first <= last && last < 64 &&
      (first === 0 ? last === 0 && parts.every(({ dc }) => dc || refines) : count === 1 && parts[0].ac)
    : count === frame.components.length && parts.every(({ dc, ac }) => dc && ac);
  const named = new Set(parts.map(({ component }) => component));
  return isSound && count > 0 && named.size === count && !named.has(undefined!)
    ? { parts, first, last, bit: bits & 15, refines, interval, data }
    : undefined;
}
