// From afar, bars, a border, a shore or a row of things may have the shape of a line. Close to, writing is one ink on
// one ground, with a bare strip above and below, and it does not repeat itself.
import type { Rect } from "../../../model/frames.ts";
import { apply, multiply, scaling } from "../../../model/matrix.ts";
import { sum } from "../../../model/sums.ts";
import { contains, grown, intersectionOf, overlaps } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { levelRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { MARGIN as ALBUM_MARGIN } from "./album.ts";
import { medianOf, stripOf } from "./guess.ts";
import { isSlanted, lengthOf } from "./rows.ts";

/** In pixels: the row, and the margin around it. */
const HEIGHT = 16, MARGIN = HEIGHT / 2;
/** Of the strength of the ink: how uneven the barest line beside it may be, beyond the grain. */
const MAX_GUTTER = 0.16;
/** Of the ink's energy: what lies on the other side of the ground. */
const MAX_OPPOSITE = 0.15;
/** Of its stretches, this share has ink of at least that share of the usual strength. */
const [MIN_INKED, INKED] = [0.55, 0.4];
/** Bars have so many times more edges that stand than lie, and the slanted curves of a plot so few. */
const [MAX_UPRIGHT, MIN_UPRIGHT] = [4.2, 0.5];
/** As a correlation with itself, further along. */
const MAX_REPETITION = 0.66;
/** Around a row no longer than this, in its heights, such a share of other ink makes it part of a photograph. */
const CLUTTER = { length: 10, reaches: [3, 9], samples: 48, contrast: 16, share: 0.35 };
/** In pixels: the height at which thin lines show, and what their soft edges leave in a column. */
const [FINE_HEIGHT, STRAY_PIXELS] = [32, 2];
/** In heights of the row: a line's length, and the thickness of all in one place. A blurred word is thicker. */
const [MIN_LINE_LENGTH, MAX_LINES] = [0.75, 0.3];
/** Lines run along this share of a row of boxes and wires. */
const MIN_LINED = 0.5;

/** `grain` is that of the page, in levels. */
export function isTexture(row: UnreadRow, page: Picture, grain: number): boolean {
  if (lengthOf(row) <= CLUTTER.length && isCluttered(row, page, grain)) return true;
  const strip = stripOf(row, page, MARGIN / HEIGHT, HEIGHT), { ground, unevenness } = gutterOf(strip);
  const lines = Array.from(
    { length: HEIGHT },
    (_, y) => Array.from(lineOf(strip, MARGIN + y), (level) => level - ground),
  );
  const sign = Math.sign(sum(lines.flat())), ink = lines.map((line) => line.map((level) => level * sign));
  const peaks = Array.from(
    { length: Math.ceil(ink[0].length / HEIGHT) },
    (_, at) => quantile(ink.flatMap((line) => line.slice(at * HEIGHT, (at + 1) * HEIGHT)), 0.92),
  );
  const strength = quantile(peaks, 0.75), all = ink.flat();
  const standing = energy(ink.flatMap((line) => line.slice(1).map((level, x) => level - line[x])));
  const lying = energy(ink.slice(1).flatMap((line, y) => line.map((level, x) => level - ink[y][x])));
  return unevenness - 2 * grain > MAX_GUTTER * strength ||
    energy(all.filter((level) => level < -2 * grain)) > MAX_OPPOSITE * energy(all) ||
    peaks.filter((peak) => peak > INKED * strength).length < MIN_INKED * peaks.length ||
    standing > MAX_UPRIGHT * lying || (isSlanted(row) && standing < MIN_UPRIGHT * lying) ||
    repetitionOf(ink) > MAX_REPETITION;
}

/** In a row of boxes and wires, the length of what is neither a line along it nor one of the words, in its heights. */
export function lengthBesideLines(row: UnreadRow, page: Picture, words: Rect[]): number {
  const strip = stripOf(row, page, 0, FINE_HEIGHT), { width, data, toSource } = strip, ground = medianOf(strip);
  const contrast = data.map((level) => Math.abs(level - ground));
  const least = INKED * quantile([...contrast], 0.98), near = words.filter((word) => overlaps(word, row));
  const toPoints = multiply(toSource, scaling(1 / page.scale, 1 / page.scale));
  const inLines = new Uint8Array(width), inOthers = new Uint8Array(width);
  for (let y = 0; y < strip.height; y++) {
    for (let start = 0, end = 0; start < width; start = ++end) {
      while (end < width && contrast[y * width + end] > least) end++;
      for (let x = start; x < end; x++) {
        if (end - start >= MIN_LINE_LENGTH * FINE_HEIGHT) inLines[x]++;
        else if (!near.some((word) => contains(word, apply(toPoints, [x, y])))) inOthers[x]++;
      }
    }
  }
  const isThin = (pixels: number): boolean => pixels <= MAX_LINES * FINE_HEIGHT;
  if (inLines.filter((pixels) => pixels > 0 && isThin(pixels)).length < MIN_LINED * width) return lengthOf(row);
  return inOthers.filter((pixels, x) => pixels > STRAY_PIXELS || !isThin(inLines[x])).length / FINE_HEIGHT;
}

function isCluttered(row: UnreadRow, page: Picture, grain: number): boolean {
  const inside = grown({ x: 0, y: 0, width: page.width / page.scale, height: page.height / page.scale }, -ALBUM_MARGIN);
  return CLUTTER.reaches.some((reach) => {
    const area = intersectionOf(grown(row, reach * row.thickness), inside);
    if (!area) return false;
    const around = stripOf(levelRow(area), page, 0, CLUTTER.samples), ground = medianOf(around);
    const ink = around.data.filter((level) => Math.abs(level - ground) > Math.max(CLUTTER.contrast, grain));
    return ink.length > CLUTTER.share * around.data.length;
  });
}

function lineOf({ width, data }: Bitmap, y: number): Uint8Array {
  return data.subarray(y * width + MARGIN, (y + 1) * width - MARGIN);
}

/** The evenest line above the row and that below: the level of the better, and the unevenness of the worse. */
function gutterOf(strip: Bitmap): { ground: number; unevenness: number } {
  const [better, worse] = [0, MARGIN + HEIGHT - 1].map((top) =>
    Array.from({ length: MARGIN + 1 }, (_, y) => {
      const levels = [...lineOf(strip, top + y)];
      return { ground: quantile(levels, 0.5), unevenness: quantile(levels, 0.8) - quantile(levels, 0.2) };
    }).sort((a, b) => a.unevenness - b.unevenness)[0]
  ).sort((a, b) => a.unevenness - b.unevenness);
  return { ground: better.ground, unevenness: worse.unevenness };
}

function repetitionOf(ink: number[][]): number {
  const means = ink.map((line) => sum(line) / line.length),
    lines = ink.map((line, y) => line.map((level) => level - means[y]));
  let most = 0;
  // Blur makes anything like itself close by.
  for (let lag = HEIGHT; lag < Math.min(3 * HEIGHT, lines[0].length / 2); lag++) {
    const [early, late] = [lines.flatMap((line) => line.slice(0, -lag)), lines.flatMap((line) => line.slice(lag))];
    most = Math.max(
      most,
      sum(early.map((level, at) => level * late[at])) / Math.sqrt(energy(early) * energy(late) + 1),
    );
  }
  return most;
}

function quantile(values: number[], share: number): number {
  return Float32Array.from(values).sort()[Math.floor(values.length * share)];
}

function energy(values: number[]): number {
  return values.reduce((total, value) => total + value * value, 0);
}
