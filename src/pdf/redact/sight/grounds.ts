// A fold, a hatching or a change of colour can hide some letters of a word from OCR, which is then sure of the rest.
// Each is taken out of a copy of the picture, and the words that it touched are read again there, whole.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { boundsOf, centreOf, contains, grown } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { amongNeighbours, type Bitmap } from "../../ocr/bitmap.ts";
import { Leftovers } from "../../ocr/leftovers.ts";
import { clustersOf, hasStrokes, type Mark, marksOf, mayBeLetter, sizeOf, typicalSize } from "../../ocr/marks.ts";
import type { Pixels } from "../../ocr/page.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { MID_GREY } from "./likeness.ts";
import { DOUBTFUL, SURE } from "./misreadings.ts";
import { medians, smoothed, transposed } from "./planes.ts";
import { type SeenWord, wordOf } from "./rows.ts";

const WHITE = 255;
/** In points: a fold runs further than this, and no stroke of ordinary print does. */
const FOLD_LENGTH = 24;
/** In levels. Nothing can be told from a darker ground. */
const DARKEST_GROUND = 24;
/** In points: a cell holds a line of any hatching, and the cells within reach are mostly not a row's own. */
const HATCHING = { cell: 5, reach: 4 };
/** In levels. A colour is this far from grey, and is then as good as black. */
const MIN_COLOR = 24;
const COLOR_GAIN = 4;
/** In levels: so much change to a letter or to the ground beside it may have misled OCR. */
const MIN_CHANGE = 64;
/** In sizes of a letter: how far along its row the rest of its word may lie. */
const WORD_REACH = 8;
const MIN_MARKS = 3;
/** More are the grain of a photograph. */
const MAX_MARKS = 1500;
const DPI = 300;

/** A plane in which grey is as it was and every colour is dark. Undefined for a picture without colour. */
export function colorAsInk({ width, height, data: pixels }: Pixels): Bitmap | undefined {
  const data = new Uint8Array(pixels.length);
  let hasColor = false;
  for (let at = 0; at < data.length; at++) {
    const red = pixels[at] & 0xff, green = pixels[at] >> 8 & 0xff, blue = pixels[at] >> 16 & 0xff;
    const least = Math.min(red, green, blue), color = Math.max(red, green, blue) - least - MIN_COLOR;
    data[at] = color > 0 ? Math.max(0, least - COLOR_GAIN * color) : least;
    hasColor ||= color > 0;
  }
  return hasColor ? { width, height, data } : undefined;
}

/** The words that differ from those `known`. Both are in points. */
export function wordsOnEvenGround(picture: Picture, colors: Bitmap | undefined, known: SeenWord[]): SeenWord[] {
  const { scale } = picture, found: SeenWord[] = [];
  const sure = new RectIndex(
    picture.height,
    known.filter(({ confidence }) => confidence >= SURE).map(({ box }) => boundsOf(box, scaling(scale, scale))),
  );
  for (const copyOf of [withoutFolds, withoutHatching, () => colors]) {
    const copy = copyOf(picture), marks = copy ? marksToRead(picture, copy, sure) : [];
    if (marks.length === 0 || marks.length > MAX_MARKS) continue;
    const words = new Leftovers(copy!, marks, typicalSize(marks), DPI).complete([]).map((word) => wordOf(word, scale));
    const isNew = ({ text, box }: SeenWord): boolean =>
      ![...known, ...found].some((word) => word.text === text && contains(word.box, centreOf(box)));
    found.push(...words.filter((word) => word.confidence >= DOUBTFUL && isNew(word)));
  }
  return found;
}

/** The letters that have come out in the copy, and those beside them. */
function marksToRead(picture: Bitmap, copy: Bitmap, sure: RectIndex<Rect>): Mark[] {
  const mask = new Uint8Array(copy.data.length);
  for (let at = 0; at < mask.length; at++) mask[at] = copy.data[at] < MID_GREY ? 1 : 0;
  const marks = marksOf({ ...copy, data: mask }).filter((mark) => !mark.light && mayBeLetter(mark));
  const isRead = (mark: Mark): boolean => sure.overlapping(mark).some((box) => contains(box, centreOf(mark)));
  const reaches = marks.filter((mark) => hasStrokes(mark) && !isRead(mark) && isChanged(mark, picture, copy))
    .map((mark) => grown(mark, WORD_REACH * sizeOf(mark), 0));
  if (reaches.length === 0 || reaches.length > MAX_MARKS) return [];
  const near = new RectIndex(copy.height, reaches.flatMap((reach) => [reach, ...sure.overlapping(reach)]));
  return clustersOf(marks.filter((mark) => near.overlapping(mark).length > 0))
    .filter(({ length }) => length >= MIN_MARKS).flat();
}

function isChanged({ x, y, width, height }: Rect, picture: Bitmap, copy: Bitmap): boolean {
  let changed = 0;
  for (let start = y * copy.width + x; start < (y + height) * copy.width; start += copy.width) {
    for (let at = start; at < start + width; at++) {
      if (Math.abs(picture.data[at] - copy.data[at]) >= MIN_CHANGE) changed++;
    }
  }
  return changed >= Math.max(width, height);
}

/** What stays dark for long, across or down, is ground: a fold, a gutter, a shadow or a rule. */
function withoutFolds(picture: Picture): Bitmap {
  const length = Math.round(FOLD_LENGTH * picture.scale), { width, height, data: from } = picture;
  const down = closedDown(picture, length).data, across = transposed(closedDown(transposed(picture), length)).data;
  const data = new Uint8Array(from.length);
  for (let at = 0; at < data.length; at++) data[at] = against(from[at], Math.min(down[at], across[at]));
  return { width, height, data };
}

/** What is darker than the darkest lines all around it is ink. Smoothing pales thin lines more than strokes. */
function withoutHatching(picture: Picture): Bitmap {
  const { width, height, data } = smoothed(smoothed(picture)), cell = Math.ceil(HATCHING.cell * picture.scale);
  const columns = Math.ceil(width / cell), rows = Math.ceil(height / cell);
  const darkest = new Uint8Array(columns * rows).fill(WHITE);
  const cellsOfRow = Uint16Array.from({ length: width }, (_, x) => x / cell);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, row = (y / cell | 0) * columns; x < width; x++, at++) {
      if (data[at] < darkest[row + cellsOfRow[x]]) darkest[row + cellsOfRow[x]] = data[at];
    }
  }
  // Print has blank cells among it, and a hatching has none.
  const lightest = amongNeighbours(darkest, columns, Math.max);
  const lines = medians({ width: columns, height: rows, data: lightest }, HATCHING.reach).data;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, row = (y / cell | 0) * columns; x < width; x++, at++) {
      const ground = lines[row + cellsOfRow[x]];
      data[at] = ground > WHITE - MIN_CHANGE ? picture.data[at] : against(data[at], ground);
    }
  }
  return { width, height, data };
}

/** The level that a pixel would have if its ground were white. */
function against(level: number, ground: number): number {
  return level >= ground || ground < DARKEST_GROUND ? WHITE : level * WHITE / ground;
}

/** Without what is dark for fewer than `length` pixels down: a morphological closing. */
function closedDown(plane: Bitmap, length: number): Bitmap {
  const { width, height } = plane, data = plane.data.slice();
  const steps: number[] = [];
  for (let span = 1; span < length; span += steps.at(-1)!) steps.push(Math.min(span, length - span));
  for (const step of steps) {
    for (let at = 0, below = step * width; below < data.length; at++, below++) {
      if (data[below] > data[at]) data[at] = data[below];
    }
  }
  for (const step of steps) {
    for (let at = data.length - 1, above = at - step * width; above >= 0; at--, above--) {
      if (data[above] < data[at]) data[at] = data[above];
    }
  }
  return { width, height, data };
}
