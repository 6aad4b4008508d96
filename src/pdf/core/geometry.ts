import type { PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { chain, IDENTITY, type Matrix, type Point, rotation, scaling, translation } from "../../model/matrix.ts";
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
  const box = intersectionOf(media, rectAt(page, "CropBox") ?? media) ?? media;
  const unit = Math.max(numberAt(page, "UserUnit") ?? 1, 0) || 1;
  const turn = quarterTurn(numberAt(page, "Rotate"));
  const shown = boundsOf(box, chain(rotation(-turn), scaling(unit, unit)));
  const toPage = chain(translation(shown.x, shown.y), scaling(1 / unit, 1 / unit), rotation(turn));
  return { width: shown.width, height: shown.height, toPage };
}

/** Undefined if they share no area. */
export function intersectionOf(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x), y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x, height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** What an image fills, before it is transformed. */
export const UNIT_SQUARE: Rect = { x: 0, y: 0, width: 1, height: 1 };

export function unionOf(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Touching counts. */
export function overlaps(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function contains(rect: Rect, [x, y]: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return [x + width / 2, y + height / 2];
}

export function areaOf(rect: Rect | undefined): number {
  return rect ? rect.width * rect.height : 0;
}

export function grown({ x, y, width, height }: Rect, across: number, down = across): Rect {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** Whether a transform keeps upright rectangles upright. */
export function isUpright([a, b, c, d]: Matrix): boolean {
  return (b === 0 && c === 0) || (a === 0 && d === 0);
}

/** Numbers as a content stream's operands. */
export function operands(...numbers: number[]): string {
  return numbers.map((number) => Number(number.toFixed(5))).join(" ");
}
