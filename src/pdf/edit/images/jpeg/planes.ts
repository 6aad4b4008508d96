// From the low frequencies of a component's blocks to its samples, at any size.
import { ZIGZAG } from "../../../core/codecs/jpeg-encoder.ts";
import { type Plane, VECTOR_BYTES, type Workspace } from "../../../core/codecs/kernels.ts";
import type { Component, JpegFrame } from "./frame.ts";

/** The kernels keep levels in eighths, and weights as parts of 2¹⁵. */
const [LEVEL_UNIT, WEIGHT_UNIT] = [8, 2 ** 15];

const cosines: Int16Array[] = [];

/** A component's blocks in a workspace, and the plane that they become. */
export class Blocks {
  readonly plane: Plane;
  /** How many places in zigzag order are read. */
  readonly wanted: number;
  /** What the kernels need to fill it, in the order of their `Part`. */
  readonly fields: number[];
  readonly #columns: number;
  readonly #rowBytes: number;
  readonly #coefficients: number;
  readonly #tables: [steps: number, cosines: number];

  /** It holds one row of units, or all rows of a progressive picture. */
  constructor(private readonly workspace: Workspace, readonly component: Component, frame: JpegFrame) {
    const { across, down, size, width, height } = component, blockBytes = workspace.kernels.blockBytesOf(size);
    const columns = this.#columns = frame.columns * across,
      rows = frame.rows * down,
      stride = columns * size + VECTOR_BYTES;
    const isKept = (place: number): boolean => Math.max(place >> 3, place & 7) < size, steps = new Int16Array(64);
    const places = ZIGZAG.map((place) => 2 * (isKept(place) ? (place >> 3) * size + (place & 7) : size ** 2));
    ZIGZAG.forEach((place, at) => steps[place] = component.steps[at] * LEVEL_UNIT);
    this.wanted = ZIGZAG.findLastIndex(isKept) + 1;
    this.#rowBytes = columns * blockBytes;
    this.#coefficients = workspace.zeros(this.#rowBytes * (frame.isProgressive ? rows : down));
    this.#tables = [workspace.hold(steps), workspace.hold(cosines[size] ??= cosinesOf(size))];
    const known = frame.isProgressive ? workspace.zeros(8 * columns * rows) : 0;
    this.fields = [
      this.#coefficients,
      blockBytes,
      this.#rowBytes,
      workspace.hold(places),
      this.wanted,
      known,
      8 * columns,
    ];
    const samples = workspace.reserve(stride * (rows * size + 1));
    this.plane = { samples, width: width * size / 8, height: height * size / 8, stride };
  }

  /** Turns the row of units that is held at `from` into the plane's row `to`. */
  transform(from: number, to: number): void {
    const { down, size } = this.component, { samples, stride } = this.plane, [steps, weights] = this.#tables;
    for (let row = 0; row < down; row++) {
      const blocks = this.#coefficients + (from * down + row) * this.#rowBytes,
        top = samples + (to * down + row) * size * stride;
      this.workspace.kernels.transformRow(size, blocks, this.#columns, steps, weights, top, stride);
    }
  }
}

/** For each frequency, its weight in each sample. */
function cosinesOf(size: number): Int16Array {
  return Int16Array.from({ length: 64 }, (_, at) => {
    const frequency = at >> 3, sample = at & 7, scale = frequency ? 0.5 : Math.SQRT1_2 / 2;
    return Math.round(Math.cos((2 * sample + 1) * frequency * Math.PI / (2 * size)) * scale * WEIGHT_UNIT);
  });
}

/** Each new sample is the mean of the area that it covers. */
export function resampled(
  workspace: Workspace,
  source: Plane,
  { width, height }: Pick<Plane, "width" | "height">,
): Plane {
  const { kernels } = workspace, across = source.width / width, down = source.height / height;
  const columns = Math.ceil(source.width),
    pairs = kernels.pairsFor(across),
    sums = workspace.zeros(2 * columns + 4 * pairs + VECTOR_BYTES);
  const plan = workspace.zeros(Math.ceil(width / 4) * (pairs + 1) * VECTOR_BYTES),
    samples = workspace.reserve(width * height);
  kernels.planColumns(plan, width, across);
  for (let y = 0; y < height; y++) {
    kernels.sumRows(sums, source.samples, source.stride, columns, y * down, down);
    kernels.writeRow(samples + y * width, width, sums, plan, pairs);
  }
  return { samples, width, height, stride: width };
}
