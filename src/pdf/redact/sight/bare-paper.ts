// Print darkens the paper around it, by blur and by a JPEG's ringing, about as much as a faint watermark does. That halo
// is alike wherever as much ink is near, so it is measured on the page itself and taken away. What stays, no print explains.
import { mean } from "../../../model/sums.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { reduced, smoothed } from "./planes.ts";

/** A level of the page is so many levels of its bare paper. */
export const GAIN = 4;
/** Paper is told apart by how much ink is near, in so many steps, after so many smoothings of that ink. */
const [STEPS, HALO_PASSES] = [16, 4];
/** In pixels of the page: the cells in which the ground is taken, and those of the result. */
const [GROUND_CELL, CELL] = [8, 2];
/** In cells: how far a mean reaches. */
const REACH = { ground: 4, paper: 1 };
/** Where few pixels of paper are left, the rest of a mean is made up from further away. */
const SHARP_SHARE = 0.6;
/** In levels: a pixel that is further from its ground is a speck of print, and counts as if it were not. */
const MAX_DEVIATION = 24;
/** In squared levels: that of rounding, which even blank paper has. */
const LEAST_VARIANCE = 4;

export interface BarePaper extends Bitmap {
  /** The deviation of its noise among the print, in its own levels. */
  noise: number;
}

/** How far the paper between the masked ink tends towards that ink, beyond its noise. At half the size. */
export function barePaperOf({ width, height, data }: Bitmap, mask: Uint8Array): BarePaper {
  let near: Bitmap = { width, height, data: new Uint8Array(mask.length) };
  for (let at = 0; at < mask.length; at++) near.data[at] = 255 * mask[at];
  for (let pass = 0; pass < HALO_PASSES; pass++) near = smoothed(near);
  const stepOf = Uint8Array.from({ length: 256 }, (_, share) => Math.sqrt(share / 256) * STEPS);
  const forPaper = (visit: (x: number, y: number, level: number, step: number) => void): void => {
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) if (!mask[at]) visit(x, y, data[at], stepOf[near.data[at]]);
    }
  };

  const ground = new LocalMeans(width, height, GROUND_CELL);
  forPaper((x, y, level, step) => ground.add(x, y, level, 1 / (1 + step) ** 2));
  ground.spread(REACH.ground);
  const deviationAt = (x: number, y: number, level: number): number =>
    Math.max(-MAX_DEVIATION, Math.min(MAX_DEVIATION, level - ground.at(x, y)));

  const [counts, sums, squares] = [0, 0, 0].map(() => new Float64Array(STEPS));
  forPaper((x, y, level, step) => {
    const deviation = deviationAt(x, y, level);
    counts[step]++, sums[step] += deviation, squares[step] += deviation ** 2;
  });
  const halos = sums.map((sum, step) => sum / counts[step]);
  const weights = squares.map((sum, step) => 1 / (LEAST_VARIANCE + sum / counts[step] - halos[step] ** 2));

  const paper = new LocalMeans(width, height, CELL);
  forPaper((x, y, level, step) => paper.add(x, y, deviationAt(x, y, level) - halos[step], weights[step]));
  paper.spread(REACH.paper);
  paper.spread(REACH.paper, SHARP_SHARE);
  const printed = reduced(near, CELL), levels = new Int8Array(printed.data.length);
  const gain = mean(data.filter((_, at) => mask[at])) > mean(data) ? GAIN : -GAIN;
  for (let y = 0, at = 0; y < printed.height; y++) {
    for (let x = 0; x < printed.width; x++) levels[at++] = Math.round(gain * paper.at(x * CELL, y * CELL));
  }
  const noise = noiseOf(levels.filter((_, at) => printed.data[at] > 0));
  return { ...printed, data: new Uint8Array(levels.map((level) => Math.max(0, level - noise)).buffer), noise };
}

/** Two thirds of normal noise lie within its deviation, and a watermark hardly moves that. */
function noiseOf(levels: Int8Array): number {
  return levels.map(Math.abs).sort()[Math.floor(levels.length * 2 / 3)] ?? 0;
}

/** Weighted means around each cell of a grid, which bridge the places that have no weight. */
class LocalMeans {
  readonly #columns: number;
  readonly #sums: Float32Array;
  readonly #weights: Float32Array;

  constructor(width: number, height: number, private readonly cell: number) {
    this.#columns = Math.ceil(width / cell);
    this.#sums = new Float32Array(this.#columns * Math.ceil(height / cell));
    this.#weights = this.#sums.slice();
  }

  add(x: number, y: number, value: number, weight: number): void {
    const at = this.#cellAt(x, y);
    this.#sums[at] += value * weight;
    this.#weights[at] += weight;
  }

  /** Twice in each direction, so that the nearer cells count more. A share of each cell is `kept` as it is. */
  spread(reach: number, kept = 0): void {
    for (const cells of [this.#sums, this.#weights]) {
      const before = cells.slice(), share = (1 - kept) / (2 * reach + 1) ** 4;
      for (const step of [1, this.#columns, 1, this.#columns]) {
        const from = cells.slice();
        for (let shift = step; shift <= reach * step; shift += step) {
          for (let at = shift; at < cells.length; at++) cells[at] += from[at - shift], cells[at - shift] += from[at];
        }
      }
      for (let at = 0; at < cells.length; at++) cells[at] = kept * before[at] + share * cells[at];
    }
  }

  at(x: number, y: number): number {
    const at = this.#cellAt(x, y);
    return this.#sums[at] / this.#weights[at] || 0;
  }

  #cellAt(x: number, y: number): number {
    return (y / this.cell | 0) * this.#columns + (x / this.cell | 0);
  }
}
