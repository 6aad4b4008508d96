// Reads a picture of a page: straightens it, lifts its rules, has the engine read it, and goes back for what was missed.
import type { Rect } from "../../model/frames.ts";
import { apply, chain, type Matrix, multiply, rotation, scaling, translation } from "../../model/matrix.ts";
import { boundsOf } from "../core/geometry.ts";
import { watched } from "../../workers/watchdog.ts";
import { type Bitmap, darkMask, evenlyLit, resample } from "./bitmap.ts";
import { pageDirection, skewAbout } from "./direction.ts";
import { Leftovers } from "./leftovers.ts";
import { gapBetween, hasStrokes, type InkMark, marksOf, mayBeLetter, typicalSize, union } from "./marks.ts";
import { modelsFor } from "./models.ts";
import { type CropReading, isTrusted, placedRow, readView, viewAround, yieldOf } from "./reading.ts";
import type { Recognition, RecognizedWord } from "./recognition.ts";
import { liftRules } from "./rules.ts";
import { useModels } from "./tesseract.ts";

/** In grey. */
export interface Picture extends Bitmap {
  /** Pixels a point. */
  scale: number;
}

/** In points: that of 10-point type, which stands in where a page has too few letters to tell. */
const USUAL_LETTER_SIZE = 5;
const ENOUGH_LETTERS = 30;
/** In letter sizes. */
const SAMPLE = { width: 36, height: 8 };
const MIN_PICTURE_SIDE = 6;
/** Text that is upside down never has this share of its characters trusted. */
const CLEARLY_UPRIGHT = 0.6;
/** In letters. A few in another script may pass for English upside down. */
const LITTLE_EVIDENCE = 16;
/** A shape that words cover more of is a panel or a frame. */
const MAX_WORDS_IN_PICTURE = 0.12;
const MAX_PICTURES = 200;

export async function recognize(picture: Picture, { language }: { language?: string } = {}): Promise<Recognition> {
  await watched();
  useModels(modelsFor(language));
  const dpi = picture.scale * 72;
  const lit = evenlyLit(picture);
  let mask = darkMask(lit);
  const letters = marksOf(mask).filter((mark) => !mark.light && mayBeLetter(mark) && hasStrokes(mark));
  const letterSize = letters.length >= ENOUGH_LETTERS ? typicalSize(letters) : USUAL_LETTER_SIZE * picture.scale;
  const angle = uprightAngle(lit, letters, letterSize, dpi);
  const view = viewAround([{ x: 0, y: 0, width: picture.width, height: picture.height }], angle, 0, false);
  const page = angle ? resample(lit, view.toSource, view.width, view.height) : lit;
  if (angle) mask = darkMask(page);

  const rules = liftRules(page, mask, letterSize), marks = marksOf(mask);
  const leftovers = new Leftovers(page, marks.filter(mayBeLetter), letterSize, dpi);
  const first = marks.some(({ light }) => !light) ? readView(page, undefined, "page", dpi) : [];
  const readings = leftovers.complete(first);

  const toPoints = scaling(1 / picture.scale, 1 / picture.scale), inPoints = (rect: Rect) => boundsOf(rect, toPoints);
  const toShown = multiply(view.toSource, toPoints);
  return {
    width: page.width / picture.scale,
    height: page.height / picture.scale,
    toPage: multiply(scaling(picture.scale, picture.scale), toShown),
    words: readings.map((reading) => wordOf(reading, toShown, picture.scale)),
    rules: rules.map(inPoints),
    pictures: picturesOf(marks, readings, letterSize).map(inPoints),
    unread: leftovers.unread(first, readings).map((row) => placedRow(row, toShown)),
  };
}

/** Only reading tells up from down, so a sample of the densest text is read, if need be both ways. */
function uprightAngle(picture: Bitmap, letters: InkMark[], letterSize: number, dpi: number): number {
  if (letters.length === 0) return 0;
  const direction = pageDirection(letters), side = letterSize * SAMPLE.height;
  const plain = letters.filter(({ width, height }) => Math.abs(Math.log2(Math.max(width, height) / letterSize)) < 1);
  const cells = Map.groupBy(plain, ({ x, y }) => `${Math.floor(x / side)} ${Math.floor(y / side)}`);
  const dense = [...cells.values()].sort((a, b) => b.length - a.length);
  // Where letters are made of parts, as in Arabic and Chinese, the marks may suggest the wrong axis.
  const level = Math.abs(direction) > 45 ? skewAbout(letters, 0) : direction;
  const angles = [...new Set([direction, level, direction + 180])], evidence = angles.map(() => 0);
  const [width, height] = [SAMPLE.width, SAMPLE.height].map((size) => Math.round(size * letterSize));
  for (const cell of dense.slice(0, 3)) {
    const { x, y } = cell[cell.length >> 1];
    for (const [at, angle] of angles.entries()) {
      const toSource = chain(translation(-width / 2, -height / 2), rotation(angle), translation(x, y));
      const readings = readView(picture, { width, height, toSource, angle, light: false }, "block", dpi),
        found = yieldOf(readings);
      const characters = readings.reduce((sum, { text }) => sum + text.length, 0);
      if (found > LITTLE_EVIDENCE && found >= characters * CLEARLY_UPRIGHT) return angle;
      evidence[at] += found;
    }
  }
  // With little to go on, the page stays the way up that it is shown.
  const best = Math.max(...evidence);
  return best > 2 * evidence[angles.indexOf(level)] + LITTLE_EVIDENCE ? angles[evidence.indexOf(best)] : level;
}

function wordOf(reading: CropReading, toShown: Matrix, scale: number): RecognizedWord {
  const { text, confidence, line, angle, own, toPage } = reading, ownToShown = multiply(toPage, toShown);
  const onBaseline = (share: number): [number, number] => [own.box.x + own.box.width * share, own.baseline];
  return {
    text,
    box: boundsOf(own.box, ownToShown),
    ends: [apply(ownToShown, onBaseline(0)), apply(ownToShown, onBaseline(1))],
    upright: boundsOf(reading.box, scaling(1 / scale, 1 / scale)),
    baseline: apply(toPage, onBaseline(0.5))[1] / scale,
    angle,
    size: own.size * Math.hypot(ownToShown[0], ownToShown[1]),
    confidence,
    line,
  };
}

/** Marks far larger than letters, joined where they touch. */
function picturesOf(marks: InkMark[], readings: CropReading[], letterSize: number): Rect[] {
  const words = readings.filter(isTrusted).map(({ box }) => box);
  const large = marks.filter((mark) =>
    !mark.light && Math.min(mark.width, mark.height) >= letterSize * MIN_PICTURE_SIDE
  );
  let pictures: Rect[] = [];
  for (const mark of large.sort((a, b) => b.area - a.area).slice(0, MAX_PICTURES)) {
    const covered = words.reduce((sum, word) => sum + (gapBetween(word, mark) < 0 ? word.width * word.height : 0), 0);
    if (covered > mark.width * mark.height * MAX_WORDS_IN_PICTURE) continue;
    const touched = pictures.filter((other) => gapBetween(other, mark) <= letterSize);
    pictures = [...pictures.filter((other) => !touched.includes(other)), union([mark, ...touched])];
  }
  return pictures;
}
