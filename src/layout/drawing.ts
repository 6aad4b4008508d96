import type { Frame } from "../model/frames.ts";
import type { Warning } from "../model/warning.ts";

/** Something of a fixed size that paints itself, such as a chart or a barcode. */
export interface Drawing {
  width: number;
  height: number;
  /** What a screen reader says. */
  alt: string;
  /** Code points that no font has. */
  missing: number[];
  warnings?: Warning[];
  /** With its top left corner at (x, y). */
  frames(x: number, y: number): Frame[];
}
