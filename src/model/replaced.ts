import type { Drawing } from "./canvas.ts";
import type { Image } from "./image.ts";
import type { Warning } from "./warning.ts";

export interface Fitted extends Drawing {
  width: number;
  height: number;
  /** From its top. */
  baseline?: number;
  /** Set by a figure that may be made smaller to fill the foot of a page: whether this is too small to look right. */
  cramped?: boolean;
  warnings?: Warning[];
}

/** What a replaced box shows. Its natural size is in points, and any part of that may be unknown. */
export interface Replaced {
  width?: number;
  height?: number;
  /** Width over height. */
  ratio?: number;
  /** Drawn as `object-fit` says. */
  image?: Image;
  /** In place of an image: what fills a content box of this size. */
  draw?(width: number, height: number): Drawing & { warnings?: Warning[] };
  /** For a chart, a barcode or a formula, which chooses its own size within what there is. */
  fit?(width: number, height: number): Fitted;
  /** With `fit`: its min-content and max-content widths, where it cannot shrink to nothing. */
  widths?(): { min: number; max: number };
  /** Lines break around it as they do around a word. */
  isText?: boolean;
  /** For a part of a formula: what it says, on one line. */
  text?(): string;
  warnings?: Warning[];
}
