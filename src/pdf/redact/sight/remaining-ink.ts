// OCR sees dark against light, once. A person also reads what is pale, what differs only in hue, what lies under other
// writing and what shows through grain. So the ink that is accounted for is lifted, and whatever still stands out from
// its own ground, in any channel and at any size, is made black on white.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { boundsOf, grown } from "../../core/geometry.ts";
import { amongNeighbours, type Bitmap } from "../../ocr/bitmap.ts";
import type { Pixels } from "../../ocr/page.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { MARGIN } from "./album.ts";
import { type BarePaper, barePaperOf, GAIN } from "./bare-paper.ts";
import { FAIR, SURE } from "./misreadings.ts";
import { contrastOf, filledIn, grainOf, reduced, smoothed, withGroundAround } from "./planes.ts";
import type { SeenWord } from "./rows.ts";

/** One channel at one size, with its ink black on white. */
export interface InkLayer extends Picture {
  /** For each pixel, how many levels it was from its ground. */
  contrast: Bitmap;
  /** The deviation of its noise, in levels. */
  grain: number;
  /** The words that were read have been taken out of it. In hue they stay. */
  lifted: boolean;
  /** How much ink was lifted at and beside each pixel. Set for pale grey, in which that ink leaves ghosts. */
  scars?: Bitmap;
}

interface Channel {
  /** The greatest contrast among them counts. */
  planes: Bitmap[];
  /** In levels. */
  least: number;
  /** How often it is halved for each of its layers. */
  sizes: number[];
  lifted?: boolean;
  scars?: Bitmap;
}

/** Layers start at half the picture's resolution, and are halved so often. Lengths below are in their pixels. */
export const STEP = 2;
const SIZES = { strong: [1, 2], pale: [0, 1, 2, 3, 4], faint: [0, 1] };
const MIN_SIDE = 8;
/** A stroke is no wider than this, and a panel that is narrower is no ground. */
const REACH = 10;
const CELL = 8;
/** Ink is so many levels from its ground, and so many times the grain. */
const [MIN_CONTRAST, GRAIN_FACTOR] = [{ strong: 48, pale: 4, faint: 1.5, hue: 6 }, 2.5];
/** What is further from its ground than these has been seen by OCR. */
const [STRONG_CONTRAST, STRONG_GRAIN_FACTOR] = [110, 5];
/** A stronger watermark shows in the pale layers. */
const MAX_FAINT_CONTRAST = 32;
/** A fainter word is read again in a layer, unless OCR was sure of it. */
const MIN_WORD_CONTRAST = 64;
/** Within a word that was read, its own ink has this share of the greatest contrast. */
const OWN_INK = 0.45;
/** An edge pixel with this share of the contrast of ink has a paler one beyond it. */
const SOFT_EDGE = 0.4;
/** With less grain, smoothing would only blur small print. */
const MIN_GRAIN_TO_SMOOTH = 2;
/** The level of the traces that lifted words leave: as a quantile, and at most. Over a few words, more is other ink. */
const [GHOST_QUANTILE, MAX_GHOST] = [0.85, 16];
/** The same hue to the eye. */
const MAX_TINT = 3;

/** The two axes of colour that grey leaves out: red against green, and blue against yellow. None for a grey picture. */
export function huesOf(pixels: Pixels): Bitmap[] {
  const width = Math.floor(pixels.width / STEP), height = Math.floor(pixels.height / STEP);
  const reds = new Uint8Array(width * height), blues = new Uint8Array(width * height);
  let tint = 0;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = y * STEP * pixels.width; x < width; x++, to++, from += STEP) {
      const pixel = pixels.data[from], red = pixel & 0xff, green = pixel >> 8 & 0xff, blue = pixel >> 16 & 0xff;
      reds[to] = red - green + 256 >> 1;
      blues[to] = 2 * blue - red - green + 512 >> 2;
      tint = Math.max(tint, Math.abs(red - green), Math.abs(blue - green));
    }
  }
  return tint > MAX_TINT ? [reds, blues].map((data) => ({ width, height, data })) : [];
}

export class RemainingInk {
  /** The deviation of the picture's noise, in levels. */
  readonly grain: number;
  /** The words that are accounted for. */
  readonly lifted: Rect[];
  readonly #strong: Channel;
  readonly #pale: Channel[];
  readonly #paper: BarePaper;
  readonly #scale: number;

  /** `words` are those that OCR has read, in points. */
  constructor(picture: Picture, hues: Bitmap[], words: SeenWord[]) {
    // The album's white margin would pass for the ground of a picture that is cut close to its word.
    const scale = this.#scale = picture.scale / STEP,
      extended = (plane: Bitmap): Bitmap => withGroundAround(plane, Math.ceil(MARGIN * scale) + 1);
    const grey = extended(reduced(picture, STEP)), contrast = contrastOf(grey, REACH);
    this.grain = grainOf(contrast);
    const inPixels = (box: Rect): Rect => grown(boundsOf(box, scaling(scale, scale)), 1);
    this.lifted = words.filter(({ box, confidence }) =>
      confidence >= (peakIn(contrast, inPixels(box)) >= MIN_WORD_CONTRAST ? FAIR : SURE)
    ).map(({ box }) => box);
    const mask = new Uint8Array(grey.data.length), floor = STRONG_GRAIN_FACTOR * this.grain;
    for (const word of this.lifted.map(inPixels)) {
      markInk(mask, contrast, word, Math.max(floor, OWN_INK * peakIn(contrast, word)));
    }
    this.#strong = { planes: [smoothed(filledIn(grey, mask))], least: MIN_CONTRAST.strong, sizes: SIZES.strong };
    markInk(mask, contrast, { ...grey, x: 0, y: 0 }, Math.max(floor, STRONG_CONTRAST));
    const scars = smoothed({ ...grey, data: mask.map((inked) => 255 * inked) });
    this.#pale = [
      { planes: [filledIn(grey, mask)], least: MIN_CONTRAST.pale, sizes: SIZES.pale, scars },
      { planes: hues.map(extended), least: MIN_CONTRAST.hue, sizes: SIZES.pale, lifted: false },
    ];
    markInk(mask.fill(0), contrast, { ...grey, x: 0, y: 0 }, Math.max(floor, MAX_FAINT_CONTRAST));
    this.#paper = barePaperOf(grey, mask);
  }

  /** The ink that OCR saw and made no word of. */
  strongLayers(): Iterable<InkLayer> {
    return this.#layersOf(this.#strong);
  }

  /** In grey and then in hue, small writing first. */
  *paleLayers(): Iterable<InkLayer> {
    for (const channel of this.#pale) if (channel.planes.length > 0) yield* this.#layersOf(channel);
  }

  /** What is no stronger than the halo of the print. Their levels are amplified. */
  *faintLayers(): Iterable<InkLayer> {
    for (const size of SIZES.faint) {
      const contrast = reduced(this.#paper, 2 ** size), scale = this.#scale / 2 ** (size + 1);
      const ink = stretched(contrast, Math.max(GAIN * MIN_CONTRAST.faint, this.#paper.noise));
      if (ink) yield { ...ink, contrast, grain: 0, lifted: true, scale };
    }
  }

  *#layersOf({ planes, least, sizes, lifted = true, scars }: Channel): Iterable<InkLayer> {
    for (let size = 0; size <= sizes.at(-1)!; size++, planes = planes.map((plane) => reduced(plane, 2))) {
      if (!sizes.includes(size) || Math.min(planes[0].width, planes[0].height) < MIN_SIDE) continue;
      const isGrainy = this.grain / 2 ** size > MIN_GRAIN_TO_SMOOTH;
      const contrast = planes.map((plane) => contrastOf(isGrainy ? smoothed(plane) : plane, REACH)).reduce(greater);
      const grain = grainOf(contrast), scale = this.#scale / 2 ** size;
      if (scars) takeGhosts(contrast, this.lifted.map((box) => boundsOf(box, scaling(scale, scale))));
      const ink = stretched(contrast, Math.max(least, GRAIN_FACTOR * grain));
      if (ink) yield { ...ink, contrast, grain, lifted, scale, scars: scars && reduced(scars, 2 ** size) };
    }
  }
}

/** Lifted words leave traces. Around them, only what is stronger than most of those counts. */
function takeGhosts(contrast: Bitmap, words: Rect[]): void {
  const { data } = contrast, near = new Uint8Array(data.length), traces: number[] = [];
  for (const word of words) {
    forPixels(contrast, word, (at) => traces.push(data[at]));
    forPixels(contrast, grown(word, Math.min(word.width, word.height) / 2), (at) => near[at] = 1);
  }
  const level = Math.min(MAX_GHOST, Uint8Array.from(traces).sort()[Math.floor(traces.length * GHOST_QUANTILE)]);
  for (let at = 0; at < data.length; at++) if (near[at]) data[at] = Math.max(0, data[at] - level);
}

function greater(one: Bitmap, { data }: Bitmap): Bitmap {
  for (let at = 0; at < data.length; at++) if (data[at] > one.data[at]) one.data[at] = data[at];
  return one;
}

/** The pixels of a box that lie in the bitmap. */
function forPixels({ width, height }: Bitmap, box: Rect, visit: (at: number) => void): void {
  const left = Math.max(0, Math.floor(box.x)), right = Math.min(width, box.x + box.width);
  for (let y = Math.max(0, Math.floor(box.y)); y < Math.min(height, box.y + box.height); y++) {
    for (let x = left; x < right; x++) visit(y * width + x);
  }
}

function peakIn(contrast: Bitmap, box: Rect): number {
  let peak = 0;
  forPixels(contrast, box, (at) => peak = Math.max(peak, contrast.data[at]));
  return peak;
}

/** Adds the ink in a box to a mask, with its soft edges. */
function markInk(mask: Uint8Array, contrast: Bitmap, box: Rect, threshold: number): void {
  const { width, data } = contrast,
    around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]),
    ink: number[] = [];
  forPixels(contrast, box, (at) => void (data[at] > threshold && !mask[at] && ink.push(at)));
  for (const at of ink) {
    for (const step of around) {
      mask[at + step] = 1;
      if (data[at + step] - data[at + 2 * step] > SOFT_EDGE * threshold) mask[at + 2 * step] = 1;
    }
  }
}

/** Each stroke as black as the strongest near it, so that mid grey is its edge. Undefined if nothing exceeds `least`. */
function stretched(plane: Bitmap, least: number): Bitmap | undefined {
  // Specks must not set the scale.
  const { width, height, data: contrast } = plane, broad = smoothed(plane).data;
  const columns = Math.ceil(width / CELL), peaks = new Uint8Array(columns * Math.ceil(height / CELL));
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = (y / CELL | 0) * columns; x < width; x++) {
      const cell = row + (x / CELL | 0);
      if (broad[y * width + x] > peaks[cell]) peaks[cell] = broad[y * width + x];
    }
  }
  if (!peaks.some((peak) => peak > least)) return undefined;
  const gains = Float32Array.from(
    amongNeighbours(peaks, columns, Math.max),
    (peak) => 255 / Math.max(peak, 2 * least),
  );
  const data = new Uint8Array(contrast.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, row = (y / CELL | 0) * columns; x < width; x++, at++) {
      data[at] = Math.max(0, 255 - contrast[at] * gains[row + (x / CELL | 0)]);
    }
  }
  return { width, height, data };
}
