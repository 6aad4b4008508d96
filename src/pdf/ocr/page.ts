import type { InputPdf } from "../core/file.ts";
import { withDrawablePage } from "../render/pixels.ts";
import type { Pixels } from "../render/png.ts";
import { greyOf } from "./bitmap.ts";
import type { Recognition } from "./recognition.ts";
import { type Picture, recognize } from "./recognize.ts";

export type { Pixels };

export interface PageToRecognize {
  /** Counted from 0. */
  index: number;
  language?: string;
}

const DPI = 300;
/** A3 at that resolution. */
const MAX_PIXELS = 18_000_000;
const MAX_SIDE_PIXELS = 16_000;

/** Reads what the page itself shows, without its annotations and form fields. */
export async function recognizePage(input: InputPdf & PageToRecognize): Promise<Recognition> {
  return recognize(await pictureOfPage(input), input);
}

/** `inspect` sees the colours, which last no longer than its call. */
export function pictureOfPage(
  input: InputPdf & { index: number },
  inspect?: (pixels: Pixels) => void,
): Promise<Picture> {
  return withDrawablePage(input, (page) => {
    const fitting = Math.sqrt(MAX_PIXELS / (page.width * page.height));
    const scale = Math.min(DPI / 72, fitting, MAX_SIDE_PIXELS / Math.max(page.width, page.height));
    const [width, height] = [page.width, page.height].map((side) => Math.max(2, Math.round(side * scale)));
    const data = page.draw({ width, height, annotations: false }, (pixels) => {
      inspect?.(pixels);
      return inGrey(pixels);
    });
    return { width, height, scale, data };
  });
}

function inGrey({ data }: Pixels): Uint8Array {
  const grey = new Uint8Array(data.length);
  for (let at = 0; at < data.length; at++) {
    grey[at] = greyOf(data[at] & 0xff, data[at] >> 8 & 0xff, data[at] >> 16 & 0xff);
  }
  return grey;
}
