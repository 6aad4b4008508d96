// A fold, a hatching or a change of colour can hide some letters of a word from OCR, which is then sure of the rest.
// Each is taken out of a copy of the picture, and the words that it touched are read again there, whole.
import type { Rect } from "../../../model/frames.ts";
import { scaling } from "../../../model/matrix.ts";
import { boundsOf, centreOf, contains, grown } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { Leftovers } from "../../ocr/leftovers.ts";
import { clustersOf, hasStrokes, type Mark, marksOf, mayBeLetter, sizeOf, typicalSize } from "../../ocr/marks.ts";
import type { Pixels } from "../../ocr/page.ts";
import { placedRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { withoutHatching } from "./hatching.ts";
import { MID_GREY } from "./likeness.ts";
import { DOUBTFUL, SURE } from "./misreadings.ts";
import { against, transposed } from "./planes.ts";
import { type SeenWord, wordOf } from "./rows.ts";

/** In points: a fold runs further than this, and no stroke of ordinary print does. */
const FOLD_LENGTH = 24;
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
  for (const copy of [withoutFolds(picture), ...colors ? [colors] : []]) {
    const marks = marksToRead(picture, copy, sure);
    if (marks.length === 0 || marks.length > MAX_MARKS) continue;
    const words = new Leftovers(copy, marks, typicalSize(marks), DPI).complete([]).map((word) => wordOf(word, scale));
    const isNew = ({ text, box }: SeenWord): boolean =>
      ![...known, ...found].some((word) => word.text === text && contains(word.box, centreOf(box)));
    found.push(...words.filter((word) => word.confidence >= DOUBTFUL && isNew(word)));
  }
  return found;
}

/** What stands on a hatching: its words, and the rows that cannot be read even in the `copy` without it. */
export function writingOnHatching(picture: Picture): { words: SeenWord[]; rows: UnreadRow[]; copy: Picture } {
  const plain = withoutHatching(picture), copy = { ...picture, ...plain }, { scale } = picture;
  const marks = plain ? clustersOf(lettersOf(plain)).filter(({ length }) => length >= MIN_MARKS).flat() : [];
  if (marks.length === 0) return { words: [], rows: [], copy };
  const leftovers = new Leftovers({ ...copy, data: copy.data.slice() }, marks, typicalSize(marks), DPI),
    readings = leftovers.complete([]);
  const rows = leftovers.unread([], readings).map((row) => placedRow(row, scaling(1 / scale, 1 / scale)));
  return { words: readings.map((word) => wordOf(word, scale)), rows, copy };
}

function lettersOf(copy: Bitmap): Mark[] {
  const mask = new Uint8Array(copy.data.length);
  for (let at = 0; at < mask.length; at++) mask[at] = copy.data[at] < MID_GREY ? 1 : 0;
  return marksOf({ ...copy, data: mask }).filter((mark) => !mark.light && mayBeLetter(mark));
}

/** The letters that have come out in the copy, and those beside them. */
function marksToRead(picture: Bitmap, copy: Bitmap, sure: RectIndex<Rect>): Mark[] {
  const marks = lettersOf(copy);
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
