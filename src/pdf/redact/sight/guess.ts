// OCR keeps only what it reads with confidence. To rule a term out it is enough to know roughly what a row says.
import { chain, invert, type Matrix, multiply, rotation, scaling, translation } from "../../../model/matrix.ts";
import { mean } from "../../../model/sums.ts";
import { boundsOf, centreOf } from "../../core/geometry.ts";
import { type Bitmap, resample } from "../../ocr/bitmap.ts";
import { type CropReading, readView } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { errorsIn, FAIR, shapeOf, SURE } from "./misreadings.ts";
import { filledIn, reduced, smoothed } from "./planes.ts";
import { type GuessedRow, lengthOf, levelOf, type SeenWord, waysUp, wordOf } from "./rows.ts";

/** In pixels: the heights to which a row is scaled. */
const HEIGHTS = [20, 30];
/** Small print that reads differently at those is also tried at these. */
const FURTHER_HEIGHTS = [15, 25];
/** In points. */
const MAX_SMALL_PRINT = 10;
const DPI = 300;
/** In heights of the row. A stroke that is longer than the last strikes it through. */
const [MARGIN, SURROUNDINGS, MAX_STROKE] = [0.5, 3, 1.8];
/** Narrower than a space, so that its neighbours stay out. */
const WORD_MARGIN = 0.2;
const MIN_LETTERS_A_HEIGHT = 0.7;
/** Of its ink, and of its letters. */
const MAX_PASSED_OVER = 0.4;
const MAX_DIFFERENCE = { row: 0.3, word: 0.45 };
/** Letters that are mirrored, struck through or of another script are misread alike at any size, but less surely than this. */
const LEAST_CONFIDENCE = 0.3;
/** In letters. */
const MIN_WORD = 5;
const PLAIN_WORD = /^\p{P}?\p{L}[\p{Ll}-]+\p{P}?$/u;
/** A reading from another side must be this sure. */
const CONVINCING = 0.75;
/** Of the way from the ink to its ground. */
const PURE_INK = 0.7;
/** Degrees, and whether it is mirrored. */
const OTHER_SIDES = [[180, false], [0, true], [180, true]] as const;

type Strip = Bitmap & { toSource: Matrix };

export type Guess = Pick<GuessedRow, "words" | "steady" | "confidence">;

/** `thorough` also tries it upside down, mirrored, and without specks or lines through it. */
export function guessAt(row: UnreadRow, picture: Picture, thorough: boolean): Guess {
  const level = levelOf(row.angle), strip = darkStripsOf(row, picture);
  const surer = (a: CropReading[], b: CropReading[]): number => confidenceOf(b) - confidenceOf(a);
  const [[best, other]] = waysUp(level)
    .map((angle) => HEIGHTS.map((height) => read(strip(angle, height, false))).sort(surer)).sort(([a], [b]) =>
      surer(a, b)
    );
  const guessOf = (words: CropReading[], steady: boolean): Guess => ({
    words: words.map((word) => wordOf(word, picture.scale)),
    steady: steady && lettersOf(words).length >= MIN_LETTERS_A_HEIGHT * lengthOf(row) && coversInk(words, row, picture),
    confidence: confidenceOf(words),
  });
  const isStruck = linesIn(strip(level, HEIGHTS[1], false, 0)).includes(1);
  // Only small print is misread for want of pixels. Larger writing that OCR is unsure of is by hand, or not Latin.
  const isRough = !isStruck && row.thickness <= MAX_SMALL_PRINT;
  let first = guessOf(best, isSteady(best, other, isRough));
  if (!thorough || (first.steady && first.confidence >= SURE)) return first;
  const readings = [best, other];
  for (const height of isRough ? FURTHER_HEIGHTS : []) {
    if (first.steady) break;
    const [surest, ...rest] = (readings.push(read(strip(level, height, false))), readings.sort(surer));
    first = guessOf(surest, rest.some((words) => isSteady(surest, words, isRough)));
  }
  const others = OTHER_SIDES.map(([turn, mirrored]) => strip(level + turn, HEIGHTS[1], mirrored));
  const upright = strip(level, HEIGHTS[1], false);
  // The engine reads nothing in a cell whose rules frame it.
  const close = strip(level, HEIGHTS[1], false, WORD_MARGIN);
  others.unshift({ ...close, data: despeckled(close) });
  if (isStruck) others.unshift({ ...upright, ...filledIn(upright, linesIn(upright)) });
  for (const shown of others) {
    const words = read(shown);
    const guess = guessOf(words, isSteady(words, words, isRough));
    if (guess.steady && guess.confidence > Math.max(CONVINCING, first.confidence)) return guess;
  }
  return first;
}

/** What a word whose direction is known is read as, at each size. */
export function readingsOfWord(row: UnreadRow, picture: Picture): SeenWord[][] {
  const strip = darkStripsOf(row, picture);
  return HEIGHTS.map((height) =>
    read(strip(row.angle, height, false, WORD_MARGIN)).map((word) => wordOf(word, picture.scale))
  );
}

/** Cuts strips of a row in which its ink is dark. */
function darkStripsOf(
  row: UnreadRow,
  picture: Picture,
): (angle: number, height: number, mirrored: boolean, margin?: number) => Strip {
  const light =
    mean(stripOf(row, picture, 0, HEIGHTS[0]).data) > medianOf(stripOf(row, picture, SURROUNDINGS, HEIGHTS[0] / 2));
  return (angle, height, mirrored, margin = MARGIN) => {
    const strip = stripOf({ ...row, angle }, picture, margin, height, mirrored);
    return light ? { ...strip, data: strip.data.map((level) => 255 - level) } : strip;
  };
}

function read(strip: Strip): CropReading[] {
  return readView(strip, undefined, "block", DPI).map((word) => ({ ...word, toPage: strip.toSource }));
}

/** One word that is lost among others that are read may be the term, so each long word has to hold by itself. */
function isSteady(best: CropReading[], other: CropReading[], isRough: boolean): boolean {
  const repeats = (words: CropReading[], most: number): boolean =>
    errorsIn(lettersOf(other), lettersOf(words)) <= most * lettersOf(words).length;
  const holds = (word: CropReading): boolean =>
    word.confidence >= FAIR || word.text.length < MIN_WORD ||
    (repeats([word], MAX_DIFFERENCE.word) &&
      (word.own.inDictionary || (isRough && (word.confidence >= LEAST_CONFIDENCE || PLAIN_WORD.test(word.text)))));
  const confidence = confidenceOf(best), isSound = isRough || confidence >= LEAST_CONFIDENCE;
  return (confidence >= FAIR || (isSound && repeats(best, MAX_DIFFERENCE.row))) && best.every(holds);
}

/** OCR passes over what it can make nothing of, such as a word that is blacked out. */
function coversInk(words: CropReading[], row: UnreadRow, picture: Picture): boolean {
  const { width, data, toSource } = stripOf(row, picture, 0, HEIGHTS[0]), toStrip = invert(toSource)!;
  const ground = medianOf(stripOf(row, picture, MARGIN, HEIGHTS[0])), read = new Uint8Array(width);
  for (const { own, toPage } of words) {
    const { x, width } = boundsOf(own.box, multiply(toPage, toStrip));
    read.fill(1, Math.max(0, x), Math.max(0, x + width + 1));
  }
  const ink = [0, 0];
  data.forEach((level, at) => ink[read[at % width]] += (level - ground) ** 2);
  return ink[0] <= MAX_PASSED_OVER * (ink[0] + ink[1]);
}

/** The row with a margin, in its own heights, level and so many pixels high. Each pixel is the mean of those under it. */
export function stripOf(
  row: UnreadRow,
  picture: Picture,
  margin: number,
  height: number,
  mirrored = false,
): Strip {
  const [columns, rows] = [lengthOf(row), 1].map((side) => Math.max(2, Math.round((side + 2 * margin) * height)));
  const [x, y] = centreOf(row), { scale } = picture, step = row.thickness * scale / height;
  const toSource = chain(
    translation(-columns / 2, -rows / 2),
    scaling(mirrored ? -step : step, step),
    rotation(row.angle),
    translation(x * scale, y * scale),
  );
  const fine = Math.ceil(step / 1.5), toFine = multiply(scaling(1 / fine, 1 / fine), toSource);
  return { ...reduced(resample(picture, toFine, columns * fine, rows * fine), fine), toSource };
}

/** A black and white scan turns a shading into dots. From afar they are a tint, and only the writing stays dark. */
function despeckled(strip: Bitmap): Uint8Array {
  const blurred = smoothed(strip), { data } = blurred, ink = data.reduce((a, b) => Math.min(a, b));
  const range = PURE_INK * (medianOf(blurred) - ink);
  return data.map((level) => 255 * Math.min(1, (level - ink) / range));
}

/** A mask of the strokes that run along a strip. */
function linesIn(strip: Bitmap): Uint8Array {
  const { width, data } = strip, mask = new Uint8Array(data.length);
  const middle = (medianOf(strip) + data.reduce((a, b) => Math.min(a, b))) / 2;
  for (let start = 0, end = 0; start < data.length; start = ++end) {
    while (data[end] < middle) end++;
    if (end - start <= MAX_STROKE * HEIGHTS[1]) continue;
    for (const shift of [-width, 0, width]) mask.fill(1, Math.max(0, start + shift), Math.max(0, end + shift));
  }
  return mask;
}

function lettersOf(words: CropReading[]): string {
  return shapeOf(words.map(({ text }) => text).join("")).replace(/[^\p{L}\p{N}]/gu, "");
}

export function medianOf({ data }: Bitmap): number {
  return data.toSorted()[data.length >> 1];
}

function confidenceOf(words: CropReading[]): number {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (letters || 1);
}
