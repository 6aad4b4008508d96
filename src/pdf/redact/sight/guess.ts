// OCR keeps only what it reads with confidence. To rule a term out it is enough to know roughly what a row says.
import { chain, rotation, scaling, translation } from "../../../model/matrix.ts";
import { centreOf } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { bitmapOf, type Reading, readView, type View } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { errorsIn, FAIR, shapeOf } from "./misreadings.ts";
import { lengthOf, type Row, wordOf } from "./rows.ts";

/** In pixels: the heights to which a row is scaled. */
const HEIGHTS = [20, 30];
/** In heights of the row. */
const [MARGIN, SURROUNDINGS] = [0.5, 3];
const MIN_LETTERS_A_HEIGHT = 0.7;
const MAX_DIFFERENCE = 0.3;
/** Around writing, no more than this share of the pixels differs from the ground by so many levels, or times the grain. */
const [MAX_CLUTTER, INK_CONTRAST, GRAIN_FACTOR] = [0.35, 16, 2];

/** `picture` shows the row best, and `page` is how it looks to a person. `grain` is that of the page, in levels. */
export function guessAt(row: UnreadRow, picture: Picture, page: Picture, grain: number): Row {
  const level = (row.angle % 180 + 270) % 180 - 90;
  const light = meanOf(bitmapOf(picture, viewOf(row, picture, 0))) >
    medianOf(bitmapOf(picture, viewOf(row, picture, SURROUNDINGS)));
  const read = (angle: number): Reading[][] =>
    HEIGHTS.map((height) =>
      readView(picture, { ...viewOf({ ...row, angle }, picture, MARGIN, height), light }, "block", 300)
    )
      .sort((a, b) => confidenceOf(b) - confidenceOf(a));
  const [[best, other]] = (Math.abs(level) <= 60 ? [level] : [level, level + 180]).map(read)
    .sort(([a], [b]) => confidenceOf(b) - confidenceOf(a));
  const [one, two] = [best, other].map((words) =>
    shapeOf(words.map(({ text }) => text).join("")).replace(/[^\p{L}\p{N}]/gu, "")
  );
  const confidence = confidenceOf(best), words = best.map((word) => wordOf(word, picture.scale));
  const steady = one.length >= MIN_LETTERS_A_HEIGHT * lengthOf(row) &&
    (confidence >= FAIR || errorsIn(two, one) <= MAX_DIFFERENCE * one.length);
  return { ...row, words, steady, confidence, cluttered: isCluttered(row, page, grain) };
}

/** The row with a margin, in its own heights, and scaled so that it is `height` pixels high. */
function viewOf(row: UnreadRow, { scale }: Picture, margin: number, height = row.thickness * scale): View {
  const [columns, rows] = [lengthOf(row), 1].map((side) => Math.max(2, Math.round((side + 2 * margin) * height)));
  const [x, y] = centreOf(row), step = row.thickness * scale / height, { angle } = row;
  const toSource = chain(
    translation(-columns / 2, -rows / 2),
    scaling(step, step),
    rotation(angle),
    translation(x * scale, y * scale),
  );
  return { width: columns, height: rows, toSource, angle, light: false };
}

function isCluttered(row: UnreadRow, page: Picture, grain: number): boolean {
  const around = bitmapOf(page, viewOf(row, page, SURROUNDINGS, HEIGHTS[0])), ground = medianOf(around);
  const least = Math.max(INK_CONTRAST, GRAIN_FACTOR * grain);
  return around.data.filter((level) => Math.abs(level - ground) > least).length > MAX_CLUTTER * around.data.length;
}

function medianOf({ data }: Bitmap): number {
  return data.toSorted()[data.length >> 1];
}

function meanOf({ data }: Bitmap): number {
  return data.reduce((sum, level) => sum + level, 0) / data.length;
}

function confidenceOf(words: Reading[]): number {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (letters || 1);
}
