import type { PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { chain, IDENTITY, type Matrix, rotation, scaling, translation } from "../../model/matrix.ts";
import { numberAt, numbersAt } from "./objects.ts";

const LETTER: Rect = { x: 0, y: 0, width: 612, height: 792 };

/** The upright box around a transformed one. */
export function boundsOf({ x, y, width, height }: Rect, [a, b, c, d, e, f]: Matrix): Rect {
  return {
    x: a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/** A rectangle entry, whichever two corners it gives; (x, y) is its lower left one. Undefined if it has no area. */
export function rectAt(dict: PDFDict, name: string): Rect | undefined {
  const [x1, y1, x2, y2] = numbersAt(dict, name);
  const rect = { x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
  return rect.width > 0 && rect.height > 0 ? rect : undefined;
}

export function matrixAt(dict: PDFDict, name: string): Matrix {
  const [a, b, c, d, e, f] = numbersAt(dict, name);
  return f === undefined ? IDENTITY : [a, b, c, d, e, f];
}

export function quarterTurn(degrees = 0): number {
  return degrees % 90 === 0 ? (degrees % 360 + 360) % 360 : 0;
}

/** A page as the reader sees it, in points. */
export interface PageView {
  width: number;
  height: number;
  /** From that view, with its origin at the lower left, to the page's own space. */
  toPage: Matrix;
}

export function viewOf(page: PDFDict): PageView {
  const media = rectAt(page, "MediaBox") ?? LETTER;
  const box = intersection(media, rectAt(page, "CropBox") ?? media) ?? media;
  const unit = Math.max(numberAt(page, "UserUnit") ?? 1, 0) || 1;
  const turn = quarterTurn(numberAt(page, "Rotate"));
  const shown = boundsOf(box, chain(rotation(-turn), scaling(unit, unit)));
  const toPage = chain(translation(shown.x, shown.y), scaling(1 / unit, 1 / unit), rotation(turn));
  return { width: shown.width, height: shown.height, toPage };
}

function intersection(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x), y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x, height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Numbers as a content stream's operands. */
export function operands(...numbers: number[]): string {
  return numbers.map((number) => Number(number.toFixed(5))).join(" ");
}
