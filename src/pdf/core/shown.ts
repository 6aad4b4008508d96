// Between a page's own space and the one that callers use: points from the top left of the page as it is shown.
import type { PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { chain, invert, type Matrix } from "../../model/matrix.ts";
import { boundsOf, type PageView, rectAt, viewOf } from "./geometry.ts";

export function fromShown({ height, toPage }: PageView): Matrix {
  return chain([1, 0, 0, -1, 0, height], toPage);
}

/** A box as an annotation's `Rect`. */
export function rectEntry(box: Rect, view: PageView): number[] {
  const { x, y, width, height } = boundsOf(box, fromShown(view));
  return [x, y, x + width, y + height].map((value) => Number(value.toFixed(3)));
}

/** Where an annotation is shown. Undefined if it has no area. */
export function shownBoxOf(annotation: PDFDict, page: PDFDict): Rect | undefined {
  const rect = rectAt(annotation, "Rect");
  return rect && boundsOf(rect, invert(fromShown(viewOf(page)))!);
}
