import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { InputPdf } from "../core/file.ts";
import { type DrawablePage, withDrawablePage } from "./pixels.ts";
import { encodePng } from "./png.ts";

export interface RenderRequest {
  /** Counted from 0. */
  index: number;
  /** Unset: 96, or for a region as much as makes it as large as the page would be. */
  dpi?: number;
  region?: Rect;
}

export interface Rendering {
  png: Uint8Array;
  dpi: number;
  /** It is less than was asked for, which would not fit. */
  reduced: boolean;
  /** What lies on the page of the region that was asked for. */
  region?: Rect;
  pixels: { width: number; height: number };
  points: { width: number; height: number };
}

/** As base64, with the rest of the reply, this stays under a million bytes. */
const MAX_PNG_BYTES = 730_000;
/** Past this, Claude refuses a conversation that holds many images. */
const MAX_SIDE_PIXELS = 2000;
const USUAL_DPI = 96, MAX_REGION_DPI = 1200;

export function renderPage(request: InputPdf & RenderRequest): Promise<Rendering> {
  return withDrawablePage(request, (page) => renderToFit(page, request));
}

function renderToFit(page: DrawablePage, request: RenderRequest): Rendering {
  const points = { width: page.width, height: page.height }, region = request.region && onPage(request.region, page);
  const longest = Math.max((region ?? page).width, (region ?? page).height);
  const wantedDpi = request.dpi ?? Math.min(MAX_REGION_DPI, USUAL_DPI * Math.max(page.width, page.height) / longest);
  let dpi = Math.min(wantedDpi, MAX_SIDE_PIXELS * 72 / longest);
  for (let first = true;; first = false) {
    const scaled = (length: number): number => Math.round(length * dpi / 72);
    const sizeOf = (box: typeof points): typeof points => ({
      width: Math.max(1, scaled(box.width)),
      height: Math.max(1, scaled(box.height)),
    });
    const size = sizeOf(region ?? page), part = region && { x: scaled(region.x), y: scaled(region.y), ...size };
    const png = page.draw({ ...sizeOf(page), part, annotations: true }, (pixels) => {
      const exact = first && encodePng(pixels, false);
      return exact && exact.length <= MAX_PNG_BYTES ? exact : encodePng(pixels, true);
    });
    if (png.length <= MAX_PNG_BYTES) return { png, dpi, reduced: dpi < wantedDpi, region, pixels: size, points };
    dpi *= 0.93 * Math.sqrt(MAX_PNG_BYTES / png.length);
  }
}

function onPage(region: Rect, page: DrawablePage): Rect {
  const x = Math.max(0, region.x), y = Math.max(0, region.y);
  const width = Math.min(page.width, region.x + region.width) - x;
  const height = Math.min(page.height, region.y + region.height) - y;
  if (width > 0 && height > 0) return { x, y, width, height };
  const size = `${Math.round(page.width)} × ${Math.round(page.height)} pt`;
  throw new UserError(
    "invalid_argument",
    `region lies outside the page, which is ${size}. Give points from its top left.`,
  );
}
