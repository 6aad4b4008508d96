// Tells writing in any script from photographs, patterns and signs, by its strokes alone.
import type { Rect } from "../../model/frames.ts";
import type { Bitmap } from "./bitmap.ts";

/** Writing stands on an even ground, and leaves most of it bare. */
const MAX_GROUND_UNEVENNESS = 0.11;
const MAX_INK_UNEVENNESS = 0.3;
const MAX_INK_SHARE = 0.45;
/** In pixels. */
const MIN_ROW_HEIGHT = 10;
/** A Chinese character is several marks high. */
const MAX_ROW_IN_MARKS = 4;
/** The rest is in heights of the row. Three Chinese characters, or five letters, are this long. */
const MIN_ROW_LENGTH = 2.6;
/** How many strokes a line along the row meets: in all, and for each height. */
const MIN_STROKES = 3.5;
const MIN_STROKE_DENSITY = 0.85;
/** The length of all its strokes. */
const MIN_STROKE_LENGTH = 9;
/** How many strokes a line across the row meets. Bars, dots and dashes have one. */
const MIN_LAYERS = 1.2;
const MAX_LAYERS = 5;
const MAX_STROKE_WIDTH = 0.33;

/** The level that parts dark ink from its ground, if the bitmap has such a ground. */
export function inkThreshold({ data }: Bitmap): number | undefined {
  const counts = new Uint32Array(256);
  let total = 0;
  for (let at = 0; at < data.length; at++) counts[data[at]]++, total += data[at];
  // Otsu's method.
  let best = { spread: 0, level: 0, ink: 0, contrast: 0 };
  for (let level = 0, ink = 0, sum = 0; level < 255; level++) {
    ink += counts[level], sum += level * counts[level];
    const contrast = (total - sum) / (data.length - ink) - sum / ink,
      spread = ink * (data.length - ink) * contrast ** 2;
    if (spread > best.spread) best = { spread, level, ink, contrast };
  }
  const groundLevel = (share: number): number => {
    let level = best.level, left = (data.length - best.ink) * share;
    while (level < 255 && left > 0) left -= counts[++level];
    return level;
  };
  const even = groundLevel(0.8) - groundLevel(0.4) <= best.contrast * 2 * MAX_GROUND_UNEVENNESS;
  return best.spread > 0 && even && best.ink <= data.length * MAX_INK_SHARE ? best.level : undefined;
}

/** In a bitmap where any text is dark and level, and made of marks of about that size. */
export function rowsOfWriting(bitmap: Bitmap, markSize: number, reduced: boolean): Rect[] {
  const threshold = inkThreshold(bitmap), { width, height, data } = bitmap;
  if (threshold === undefined || (reduced && !isEvenlyInked(bitmap, threshold))) return [];
  const inkByLine = Array.from({ length: height }, (_, y) => {
    let ink = 0;
    for (let at = y * width; at < (y + 1) * width; at++) if (data[at] <= threshold) ink++;
    return ink;
  });
  // Between rows there are only the tips of letters.
  const floor = Math.max(...inkByLine) / 12, rows: Rect[] = [];
  for (let top = 0, bottom = 0; top < height; top = ++bottom) {
    while (bottom < height && inkByLine[bottom] > floor) bottom++;
    if (bottom - top < Math.max(MIN_ROW_HEIGHT, markSize / 4) || bottom - top > markSize * MAX_ROW_IN_MARKS) continue;
    const row = writingBetween(bitmap, threshold, top, bottom);
    if (row) rows.push(row);
  }
  return rows;
}

/** `along` and `across` count the strokes that all the lines of pixels meet, in each direction. */
export function strokesBetween(
  { width, data }: Bitmap,
  threshold: number,
  top: number,
  bottom: number,
): Record<"ink" | "along" | "across" | "inkedColumns" | "left" | "right", number> {
  let ink = 0, along = 0, across = 0, inkedColumns = 0, left = width, right = 0;
  for (let x = 0; x < width; x++) {
    const before = ink;
    for (let y = top, at = top * width + x; y < bottom; y++, at += width) {
      if (data[at] > threshold) continue;
      ink++;
      if (x === 0 || data[at - 1] > threshold) along++;
      if (y === top || data[at - width] > threshold) across++;
    }
    if (ink > before) [inkedColumns, left, right] = [inkedColumns + 1, Math.min(left, x), x];
  }
  return { ink, along, across, inkedColumns, left, right };
}

function writingBetween(bitmap: Bitmap, threshold: number, top: number, bottom: number): Rect | undefined {
  const { ink, along, across, inkedColumns, left, right } = strokesBetween(bitmap, threshold, top, bottom);
  const height = bottom - top, strokes = along / height, layers = across / inkedColumns;
  const isWriting = right - left >= height * MIN_ROW_LENGTH && strokes >= MIN_STROKES &&
    along + across >= height * MIN_STROKE_LENGTH &&
    strokes >= inkedColumns / height * MIN_STROKE_DENSITY && layers >= MIN_LAYERS && layers <= MAX_LAYERS &&
    ink / Math.max(along, across) <= height * MAX_STROKE_WIDTH;
  return isWriting ? { x: left, y: top, width: right + 1 - left, height } : undefined;
}

/** Large letters have one tone, and the things in a photograph have many. Thin strokes are too blurred to tell. */
function isEvenlyInked({ data }: Bitmap, threshold: number): boolean {
  const ink = data.filter((level) => level <= threshold).sort();
  const [dark, usual] = [0.1, 0.6].map((share) => ink[Math.floor(ink.length * share)]);
  return usual - dark <= (threshold - dark) * MAX_INK_UNEVENNESS;
}
