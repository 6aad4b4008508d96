import type { InputPdf } from "../core/file.ts";
import { type DrawablePage, withDrawablePage } from "./pixels.ts";
import { encodePng } from "./png.ts";

export interface RenderRequest {
  /** Counted from 0. */
  index: number;
  dpi: number;
}

export interface Rendering {
  png: Uint8Array;
  /** Less than was asked for, where that would not fit. */
  dpi: number;
  pixels: { width: number; height: number };
  points: { width: number; height: number };
}

/** As base64, with the rest of the reply, this stays under a million bytes. */
const MAX_PNG_BYTES = 730_000;
const MAX_SIDE_PIXELS = 4000;

export function renderPage(request: InputPdf & RenderRequest): Promise<Rendering> {
  return withDrawablePage(request, (page) => renderToFit(page, request.dpi));
}

function renderToFit(page: DrawablePage, wantedDpi: number): Rendering {
  const points = { width: page.width, height: page.height };
  let dpi = Math.min(wantedDpi, MAX_SIDE_PIXELS * 72 / Math.max(points.width, points.height));
  for (let first = true;; first = false) {
    const [width, height] = [points.width, points.height].map((side) => Math.max(1, Math.round(side * dpi / 72)));
    const png = page.draw({ width, height, annotations: true }, (pixels) => {
      const exact = first && encodePng(pixels, false);
      return exact && exact.length <= MAX_PNG_BYTES ? exact : encodePng(pixels, true);
    });
    if (png.length <= MAX_PNG_BYTES) return { png, dpi, pixels: { width, height }, points };
    dpi *= 0.93 * Math.sqrt(MAX_PNG_BYTES / png.length);
  }
}
