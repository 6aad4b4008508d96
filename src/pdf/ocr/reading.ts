// The engine's words for one view of a page, placed on that page.
import type { Rect } from "../../model/frames.ts";
import { chain, IDENTITY, type Matrix, rotation, scaling, translation } from "../../model/matrix.ts";
import { boundsOf } from "../core/geometry.ts";
import { type Bitmap, resample } from "./bitmap.ts";
import { union } from "./marks.ts";
import type { UnreadRow } from "./recognition.ts";
import { type EngineWord, readWords } from "./tesseract.ts";

/** A turned rectangle of a page, as a bitmap of its own. */
export interface CropView {
  width: number;
  height: number;
  toSource: Matrix;
  /** Degrees clockwise. */
  angle: number;
  /** Its text is light on dark. */
  light: boolean;
}

export interface CropReading {
  text: string;
  confidence: number;
  /** In the page's pixels. */
  box: Rect;
  angle: number;
  line: number;
  /** In the pixels of its view. */
  own: EngineWord;
  toPage: Matrix;
}

const TRUSTED = 0.6;
/** A script with no model is read as look-alikes, such as `UBaHoB`, and with fair confidence. */
const TRUSTED_IF_ODD = 0.88;
const ODD = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\p{L}\d+\p{L}|^\d\p{L}{3}/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;

export function isTrusted({ text, confidence, own }: CropReading): boolean {
  return confidence >= (!own.inDictionary && ODD.test(text) ? TRUSTED_IF_ODD : TRUSTED);
}

export function lettersIn({ text }: CropReading): number {
  return text.match(LETTER_OR_DIGIT)?.length ?? 0;
}

/** How much was read: the trusted letters and digits, weighted by confidence. Any shape passes for a lone letter. */
export function yieldOf(readings: CropReading[]): number {
  return readings.filter(isTrusted).reduce((sum, reading) => {
    const letters = lettersIn(reading);
    return sum + reading.confidence * (letters === 1 ? 0.3 : letters);
  }, 0);
}

export function viewAround(rects: Rect[], angle: number, margin: number, light: boolean, zoom = 1): CropView {
  const level = rotation(-angle), { x, y, width, height } = union(rects.map((rect) => boundsOf(rect, level)));
  const toSource = chain(scaling(1 / zoom, 1 / zoom), translation(x - margin, y - margin), rotation(angle));
  const [columns, rows] = [width, height].map((side) => Math.max(2, Math.round((side + 2 * margin) * zoom)));
  return { width: columns, height: rows, toSource, angle, light };
}

/** A row that runs across the page or down it. */
export function levelRow({ x, y, width, height }: Rect): UnreadRow {
  const [length, thickness] = [Math.max(width, height), Math.min(width, height)];
  return { x, y, width, height, angle: width >= height ? 0 : 90, length, thickness };
}

/** `matrix` may turn and scale, but not shear. */
export function placedRow<Row extends UnreadRow>(row: Row, matrix: Matrix): Row {
  const [a, b] = matrix, zoom = Math.hypot(a, b), angle = row.angle + Math.atan2(b, a) * 180 / Math.PI;
  return { ...row, ...boundsOf(row, matrix), angle, length: row.length * zoom, thickness: row.thickness * zoom };
}

/** What a view shows, dark on light. */
export function bitmapOf(page: Bitmap, { toSource, width, height, light }: CropView): Bitmap {
  const bitmap = resample(page, toSource, width, height), { data } = bitmap;
  if (light) { for (let at = 0; at < data.length; at++) data[at] = 255 - data[at]; }
  return bitmap;
}

/** Without a view, reads the whole page. Lines count from 0. */
export function readView(
  page: Bitmap,
  view: CropView | undefined,
  layout: Parameters<typeof readWords>[1],
  dpi: number,
): CropReading[] {
  const toPage = view?.toSource ?? IDENTITY, angle = ((view?.angle ?? 0) % 360 + 360) % 360;
  let line = -1;
  return readWords(view ? bitmapOf(page, view) : page, layout, dpi).map((own) => {
    if (own.startsLine) line++;
    return { text: own.text, confidence: own.confidence, box: boundsOf(own.box, toPage), angle, line, own, toPage };
  });
}
