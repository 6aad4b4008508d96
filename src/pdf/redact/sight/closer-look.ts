// OCR keeps only what it reads with confidence. To rule a term out it is enough to know roughly what a row says.
import type { Rect } from "../../../model/frames.ts";
import { apply, multiply, scaling } from "../../../model/matrix.ts";
import { watched } from "../../../workers/watchdog.ts";
import type { InputPdf } from "../../core/file.ts";
import { boundsOf, centreOf, grown, intersectionOf } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { modelsFor } from "../../ocr/models.ts";
import { type PageToRecognize, pictureOfPage } from "../../ocr/page.ts";
import { bitmapOf, type Reading, readView, viewAround } from "../../ocr/reading.ts";
import type { Recognition, RecognizedWord } from "../../ocr/recognition.ts";
import { type Picture, recognize } from "../../ocr/recognize.ts";
import { useModels } from "../../ocr/tesseract.ts";
import { hueInkOf } from "./hue-ink.ts";
import { inkLines, reduced } from "./ink-lines.ts";
import { errorsIn, FAIR, shapeOf } from "./misreadings.ts";
import { paleInkOf } from "./pale-ink.ts";
import { lengthOf } from "./vouching.ts";

export type SeenWord = Pick<RecognizedWord, "text" | "box" | "ends" | "size" | "confidence">;

/** A row of writing that OCR could not read, with a guess at it. */
export interface Row extends Rect {
  words: SeenWord[];
  /** The guess is long enough for the row, and is a fair one or comes out nearly the same at another size. */
  steady: boolean;
  /** The mean confidence of its letters. */
  confidence: number;
  /** It stands among other ink, as a texture in a photograph does. */
  cluttered: boolean;
}

/** What OCR made of one page of an album. */
export interface Seen {
  words: SeenWord[];
  rows: Row[];
}

export interface CloserLook extends PageToRecognize, Pick<Recognition, "words" | "unread"> {
  /** In its own heights, the shortest line of ink that has to be read. */
  minLength: number;
}

/** With more rows, a page is beyond OCR in any case. */
const MAX_ROWS = 40;
/** How many of the other bits of ink are read, the nearest to a word first. */
const MAX_SCRAPS = 12;
/** In pixels: the heights to which a row is scaled. */
const HEIGHTS = [20, 30];
/** In heights of the row. */
const [MARGIN, SURROUNDINGS] = [0.5, 3];
const MIN_LETTERS_A_HEIGHT = 0.7;
const MAX_DIFFERENCE = 0.3;
/** Around writing, no more than this share of the pixels differs from the ground by so many levels. */
const [MAX_CLUTTER, INK_CONTRAST] = [0.35, 16];
/** The resolution at which lines of ink are looked for, in pixels a point. */
const DISTANT_SCALE = 100 / 72;
/** A line of ink is accounted for if words and known rows lie along this share of it. */
const MIN_EXPLAINED = 0.7;

/** Goes back to a page of an album for the writing that OCR left unread, or did not notice. */
export async function lookCloser(input: InputPdf & CloserLook): Promise<Seen> {
  const { words, minLength } = input, rows = [...input.unread], scraps: Rect[] = [];
  const read = words.filter(({ confidence }) => confidence >= FAIR).map(({ box }) => box);
  let hues: Uint8Array | undefined;
  const picture = await pictureOfPage(input, (pixels) => hues = hueInkOf(pixels));
  const step = Math.max(1, Math.round(picture.scale / DISTANT_SCALE));
  for (const line of inkLines(reduced(picture, step))) {
    const row = boundsOf(line, scaling(step / picture.scale, step / picture.scale));
    const isLong = line.written && lengthOf(row) >= minLength;
    if (shareAlong(row, [...read, ...rows, ...isLong ? [] : scraps]) < MIN_EXPLAINED) {
      (isLong ? rows : scraps).push(row);
    }
  }
  if (rows.length > MAX_ROWS) {
    return { words, rows: rows.map((row) => ({ ...row, words: [], steady: false, confidence: 0, cluttered: false })) };
  }
  // A scrap may be a short word of a phrase. It is worth reading, but need not be a word.
  const distances = new Map(scraps.map((scrap) => {
    const [x, y] = centreOf(scrap);
    return [scrap, read.reduce((least, box) => Math.min(least, Math.hypot(box.x - x, box.y - y)), Number.MAX_VALUE)];
  }));
  scraps.sort((a, b) => distances.get(a)! - distances.get(b)!);
  const guesses = await guessed([...rows, ...scraps.slice(0, MAX_SCRAPS)], picture, input.language);
  const found = guesses.slice(rows.length).flatMap((scrap) => scrap.words);
  const missed: SeenWord[] = [];
  for (const ink of [paleInkOf(picture), hues && { ...picture, data: hues }]) {
    for (const word of ink ? (await recognize(ink, input)).words : []) {
      if (word.confidence >= FAIR && shareAlong(word.box, read) < MIN_EXPLAINED) missed.push(word);
    }
  }
  return { words: [...words, ...found, ...missed], rows: guesses.slice(0, rows.length) };
}

/** The share of a line's length along which some of the boxes lie. */
function shareAlong(line: Rect, boxes: Rect[]): number {
  const isLevel = line.width >= line.height, thickness = Math.min(line.width, line.height);
  const covered = new Uint8Array(Math.ceil(Math.max(line.width, line.height)));
  for (const box of boxes) {
    // The spaces between words count as read.
    const part = intersectionOf(isLevel ? grown(box, thickness / 3, 0) : grown(box, 0, thickness / 3), line);
    if (!part || (isLevel ? part.height : part.width) < Math.min(thickness, box.width, box.height) / 3) continue;
    const start = isLevel ? part.x - line.x : part.y - line.y;
    covered.fill(1, start, start + (isLevel ? part.width : part.height));
  }
  return covered.filter(Boolean).length / covered.length;
}

async function guessed(rows: Rect[], picture: Picture, language: string | undefined): Promise<Row[]> {
  if (rows.length === 0) return [];
  await watched();
  useModels(modelsFor(language));
  return rows.map((row) => {
    const box = boundsOf(row, scaling(picture.scale, picture.scale)), height = Math.min(box.width, box.height);
    const around = bitmapOf(picture, viewAround([box], 0, SURROUNDINGS * height, false)), ground = medianOf(around);
    const light = meanOf(bitmapOf(picture, viewAround([box], 0, 0, false))) > ground;
    const read = (angle: number): Reading[][] =>
      HEIGHTS.map((wanted) =>
        readView(picture, viewAround([box], angle, MARGIN * height, light, wanted / height), "block", 300)
      )
        .sort((a, b) => confidenceOf(b) - confidenceOf(a));
    const [[best, other]] = (box.width >= box.height ? [0] : [-90, 90]).map(read)
      .sort(([a], [b]) => confidenceOf(b) - confidenceOf(a));
    const [one, two] = [best, other].map((words) =>
      shapeOf(words.map(({ text }) => text).join("")).replace(/[^\p{L}\p{N}]/gu, "")
    );
    const steady = one.length >= MIN_LETTERS_A_HEIGHT * lengthOf(box) &&
      (confidenceOf(best) >= FAIR || errorsIn(two, one) <= MAX_DIFFERENCE * one.length);
    const cluttered = around.data.filter((level) =>
      Math.abs(level - ground) > INK_CONTRAST
    ).length > MAX_CLUTTER * around.data.length;
    return {
      ...row,
      words: best.map((word) => wordOf(word, picture.scale)),
      steady,
      confidence: confidenceOf(best),
      cluttered,
    };
  });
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

function wordOf({ text, confidence, own: { box, baseline, size }, toPage }: Reading, scale: number): SeenWord {
  const toPoints = multiply(toPage, scaling(1 / scale, 1 / scale));
  const ends: SeenWord["ends"] = [apply(toPoints, [box.x, baseline]), apply(toPoints, [box.x + box.width, baseline])];
  return { text, confidence, ends, box: boundsOf(box, toPoints), size: size * Math.hypot(toPoints[0], toPoints[1]) };
}
