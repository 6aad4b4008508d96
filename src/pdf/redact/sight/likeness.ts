// How much a cluster of marks in a layer looks like writing, though its strokes be broken by what lay over them.
import type { Rect } from "../../../model/frames.ts";
import { sum } from "../../../model/sums.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { clusterDirection } from "../../ocr/direction.ts";
import { hasStrokes, type InkMark, typicalSize, union } from "../../ocr/marks.ts";
import { bitmapOf, levelRow, placedRow, viewAround } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import { strokesBetween } from "../../ocr/writing.ts";
import type { InkLayer } from "./remaining-ink.ts";
import { isSlanted, lengthOf } from "./rows.ts";

export const MID_GREY = 128;
/** In levels. What is fainter and cannot be read is most often the back of the sheet, showing through. */
export const MIN_STRENGTH = 24;

/**
 * What it takes to be worth reading, and to be writing beyond doubt. `along` and `across` count the strokes that a line
 * meets, the former for each height. `inked` is a share of the columns and `ink` of the area. `unrest` is the contrast
 * around it, as a share of its own: writing stands on a calm ground, and the things in a photograph do not.
 * `strength` is in levels.
 */
const LIKELY = { marks: 3, along: 0.9, across: 1.15, inked: 0.68, ink: 0.08, unrest: 0.1, strength: 0 };
/** A short word, or one of bare stems, is worth reading where nothing else is near. */
const ON_BARE_GROUND = { ...LIKELY, marks: 2, along: 0.7, across: 1.02, inked: 0.5, unrest: 0.025 };
const CERTAIN = { marks: 6, along: 1.35, across: 1.35, inked: 0.78, ink: 0.12, unrest: 0.025, strength: MIN_STRENGTH };
/** Text over writing breaks it up, and leaves ghosts around it. */
const CERTAIN_IF_CROSSED = {
  ...CERTAIN,
  marks: 5,
  along: 1.1,
  across: 1.2,
  inked: 0.5,
  ink: LIKELY.ink,
  unrest: LIKELY.unrest,
  strength: 12,
};
/**
 * Along the rows of the text, those ghosts could themselves pass for writing, so its ground must be calmer.
 * Its strength is what is left when the ghosts are taken away.
 */
const CERTAIN_IF_UNDER = { ...CERTAIN, marks: 5, along: 1.1, inked: 0.7, unrest: 0.045, strength: 16 };
/** Grain leaves a small watermark no strokes, but one uneven band across otherwise calm print is no chance. */
const LONE_BAND = { ...LIKELY, across: 1.05, inked: 0.8, ink: 0.2, unrest: 0.01, strength: 40 };
/** Strong ink that OCR made no word of, and whose letters may touch and stand at any height. */
const BY_HAND = { marks: 4, along: 1.55, across: 1.22, inked: 0.7, ink: 0.12, unrest: 0.016, strength: 64 };
/** In pixels. Larger letters are left to the next layer. */
const [MIN_HEIGHT, MAX_LETTER_SIZE] = [6, 48];
/** In levels and points. Letters that are stronger and higher are read unless text crosses them, so these are bars or things. */
const PLAIN = { strength: 64, height: 20 };
/** In its own heights. A stouter cluster is several rows. */
export const MIN_ROW_LENGTH = 2.8;
/** With a smaller share of its ink in strokes, it is the panels of a form or a window. */
const MIN_IN_STROKES = 0.6;
/** An `E` has so many strokes one above another, and most letters have fewer. */
const MAX_LAYERS = 3;
/** As a quantile of their contrasts. */
const STROKE_CORE = 0.85;

export interface Likeness {
  marks: InkMark[];
  /** All of it, along its own direction. */
  row: UnreadRow;
  certain: boolean;
  /** It has more strokes across it than one row has, as a paragraph or a speckled shading does. */
  dense: boolean;
  /** Nothing else is near. */
  bare: boolean;
  /** It could be a word written with a pen. */
  byHand: boolean;
}

/** Undefined if it is not worth reading. */
export function likenessOf(
  marks: InkMark[],
  layer: InkLayer,
  crosses: (row: UnreadRow) => boolean,
): Likeness | undefined {
  if (marks.length < ON_BARE_GROUND.marks || typicalSize(marks) > MAX_LETTER_SIZE) return undefined;
  const angle = clusterDirection(marks), view = viewAround(marks, angle, 0, false), { width, height } = view;
  if (Math.min(width, height) < MIN_HEIGHT) return undefined;
  const { ink, along, across, inkedColumns } = strokesBetween(bitmapOf(layer, view), MID_GREY - 1, 0, height);
  const margin = Math.round(typicalSize(marks)), strength = strengthOf(union(marks), layer);
  const unrest = meanOfRim(bitmapOf(layer.contrast, viewAround(marks, angle, margin, false)), margin - 1) - layer.grain;
  const meets = (least: typeof LIKELY): boolean =>
    marks.length >= least.marks && along >= least.along * width && across >= least.across * inkedColumns &&
    inkedColumns >= least.inked * width && ink >= least.ink * width * height && unrest <= least.unrest * strength &&
    strength >= least.strength;
  const row = placedRow(levelRow({ x: 0, y: 0, width, height }), view.toSource);
  const isPlain = strength > PLAIN.strength &&
    (lengthOf(row) >= MIN_ROW_LENGTH ? height : typicalSize(marks)) > PLAIN.height * layer.scale;
  const inkOf = (some: InkMark[]): number => sum(some.map(({ area }) => area));
  const isBars = inkOf(marks.filter(hasStrokes)) < MIN_IN_STROKES * inkOf(marks);
  const certain = !isBars &&
    (crosses(row)
      ? [isSlanted(row) ? CERTAIN_IF_CROSSED : CERTAIN_IF_UNDER, LONE_BAND].some(meets)
      : !isPlain && meets(CERTAIN));
  return [LIKELY, ON_BARE_GROUND].some(meets)
    ? {
      marks,
      row,
      bare: meets(ON_BARE_GROUND),
      certain,
      dense: across > MAX_LAYERS * inkedColumns,
      byHand: !isBars && meets(BY_HAND),
    }
    : undefined;
}

/** The contrast in the middle of the strokes in an area. */
export function strengthOf({ x, y, width, height }: Rect, layer: InkLayer): number {
  const levels: number[] = [];
  for (let start = y * layer.width + x; start < (y + height) * layer.width; start += layer.width) {
    for (let at = start; at < start + width; at++) if (layer.data[at] < MID_GREY) levels.push(layer.contrast.data[at]);
  }
  return Uint8Array.from(levels).sort()[Math.floor(levels.length * STROKE_CORE)];
}

function meanOfRim({ width, height, data }: Bitmap, depth: number): number {
  let sum = 0, count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (Math.min(x, y, width - 1 - x, height - 1 - y) < depth) sum += data[y * width + x], count++;
    }
  }
  return sum / count;
}
