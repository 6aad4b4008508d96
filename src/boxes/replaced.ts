import type { Drawing } from "../model/canvas.ts";
import type { Image } from "../model/image.ts";
import type { Warning } from "../model/warning.ts";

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
  /** For a chart or a barcode, which chooses its own size within what there is. */
  fit?(width: number, height: number): Drawing & { width: number; height: number; warnings?: Warning[] };
  warnings?: Warning[];
}
