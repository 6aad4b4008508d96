// What redaction knows of the words and the rows in a picture.
import type { Rect } from "../../../model/frames.ts";
import { apply, multiply, rotation, scaling } from "../../../model/matrix.ts";
import { areaOf, boundsOf, centreOf, intersectionOf } from "../../core/geometry.ts";
import { type CropReading, levelRow } from "../../ocr/reading.ts";
import type { RecognizedWord, UnreadRow } from "../../ocr/recognition.ts";

/** In degrees: as far as a scan may be askew. */
const MAX_SKEW = 12;
const MAX_UPRIGHT_SLANT = 60;

export type SeenWord = Pick<RecognizedWord, "text" | "box" | "ends" | "size" | "confidence">;

/** A row of writing that OCR could not read, with a guess at it. */
export interface GuessedRow extends UnreadRow {
  words: SeenWord[];
  /** The guess is long enough for the row, and is a fair one or comes out nearly the same at another size. */
  steady: boolean;
  /** The mean confidence of its letters. */
  confidence: number;
  /** It could not be read, and close to it is more like a pattern or a part of a photograph. */
  textured: boolean;
  /** Set for one with lines along it: the length, in its heights, of the ink that they and its words leave. */
  unlined?: number;
  /** It runs across other writing, as a watermark or a stamp does. */
  crosses?: boolean;
  /** It has the strokes of handwriting. */
  byHand?: boolean;
}

/** In its own heights, each of which holds one letter or two. */
export function lengthOf({ length, thickness }: UnreadRow): number {
  return length / thickness;
}

export function isSlanted({ angle }: Pick<UnreadRow, "angle">): boolean {
  return Math.abs(angle - 90 * Math.round(angle / 90)) > MAX_SKEW;
}

export function directionOf({ ends: [[x, y], [endX, endY]] }: SeenWord): { angle: number } {
  return { angle: Math.atan2(endY - y, endX - x) * 180 / Math.PI };
}

/** Those of the words that are at least that sure. */
export function boxesOf(words: SeenWord[], least: number): Rect[] {
  return words.filter(({ confidence }) => confidence >= least).map(({ box }) => box);
}

/** The same direction, between -90° and 90°. */
export function levelOf(angle: number): number {
  return (angle % 180 + 270) % 180 - 90;
}

/** Writing that runs steeply may be read from either side. */
export function waysUp(level: number): number[] {
  return Math.abs(level) <= MAX_UPRIGHT_SLANT ? [level] : [level, level + 180];
}

/** Whether its middle does. */
export function liesIn(word: Rect, row: UnreadRow): boolean {
  const [[x, y], [wordX, wordY]] = [row, word].map(centreOf),
    [along, across] = apply(rotation(-row.angle), [wordX - x, wordY - y]);
  return Math.abs(along) < row.length / 2 && Math.abs(across) < row.thickness / 2;
}

/** One may be a piece of the other, and is then about as thick. The small print across a watermark is not. */
export function areOnePlace(one: Rect, other: Rect): boolean {
  const [small, large] = areaOf(one) < areaOf(other) ? [one, other] : [other, one];
  const shared = areaOf(intersectionOf(small, large));
  return shared > areaOf(small) / 2 &&
    (shared > areaOf(large) / 4 || levelRow(small).thickness > levelRow(large).thickness / 2);
}

/** `scale` is the picture's, in pixels a point. */
export function wordOf(
  { text, confidence, own: { box, baseline, size }, toPage }: CropReading,
  scale: number,
): SeenWord {
  const toPoints = multiply(toPage, scaling(1 / scale, 1 / scale));
  const ends: SeenWord["ends"] = [apply(toPoints, [box.x, baseline]), apply(toPoints, [box.x + box.width, baseline])];
  return { text, confidence, ends, box: boundsOf(box, toPoints), size: size * Math.hypot(toPoints[0], toPoints[1]) };
}
