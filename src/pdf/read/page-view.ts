import type { PDFDict } from "pdf-lib";
import { invert, type Matrix, multiply } from "../../model/matrix.ts";
import { numberAt } from "../core/objects.ts";
import { type Box, type Rect, transformed } from "./geometry.ts";
import { direct, SCRATCH, scratchFloats } from "../core/pdfium.ts";

/** Converts between PDF's space and the page as shown, which is cropped and turned. */
export class PageView {
  readonly width: number;
  readonly height: number;
  readonly #toView: Matrix;

  /** `dict` is the page's dictionary. It may set a larger unit than the point, which PDFium ignores. */
  constructor(page: number, dict?: PDFDict) {
    const unit = Math.abs(numberAt(dict, "UserUnit") || 1);
    this.width = direct.FPDF_GetPageWidthF(page) * unit;
    this.height = direct.FPDF_GetPageHeightF(page) * unit;
    direct.FPDF_GetPageBoundingBox(page, SCRATCH);
    const [left, top, right, bottom] = scratchFloats(4);
    const byQuarterTurns: Matrix[] = [
      [1, 0, 0, -1, -left, top],
      [0, 1, 1, 0, -bottom, -left],
      [-1, 0, 0, 1, right, -bottom],
      [0, -1, -1, 0, top, right],
    ];
    // PDFium withholds the rotation of a page that does not state its type.
    const turns = dict
      ? Math.trunc((numberAt(dict, "Rotate") ?? 0) / 90)
      : Math.max(0, direct.FPDFPage_GetRotation(page));
    this.#toView = multiply(byQuarterTurns[turns & 3], [unit, 0, 0, unit, 0, 0]);
  }

  /** Rounded outward, so that the box still covers the rectangle. */
  boxOf(rect: Rect): Box {
    const { left, bottom, right, top } = transformed(rect, this.#toView);
    const [x, y] = [Math.floor(left * 10), Math.floor(bottom * 10)];
    return { x: x / 10, y: y / 10, width: Math.ceil(right * 10 - x) / 10, height: Math.ceil(top * 10 - y) / 10 };
  }

  rectOf({ x, y, width, height }: Box): Rect {
    return transformed({ left: x, bottom: y, right: x + width, top: y + height }, invert(this.#toView)!);
  }
}
