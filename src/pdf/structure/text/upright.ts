import type { PdfFace, TextRun } from "../../content/page-content.ts";

/** For text that the file does not draw, and that is laid out as if it did. */
export function uprightRun(font: PdfFace, size: number, order: number): TextRun {
  return { font, size, dx: 1, dy: 0, upX: 0, upY: -size, vertical: false, color: 0, emboldened: false, order };
}
