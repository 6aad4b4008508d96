import { UserError } from "../../model/errors.ts";
import type { InputPdf } from "../core/file.ts";
import { contentOf } from "../core/streams.ts";
import { stopIfAbandoned } from "../isolation/watchdog.ts";
import { keptDocument } from "../core/pdfium-document.ts";
import { keptObjects } from "../core/load.ts";
import { PageView } from "../read/page-view.ts";
import { allocate, heap, pdfium } from "../core/pdfium.ts";
import { encodePng, type Pixels } from "./png.ts";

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
const DRAW_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;

/** IFSDK_PAUSE, version 1: PDFium asks it now and then whether to pause, and a cancelled job ends there. */
const PAUSE = allocate(12);
pdfium.pdfium.setValue(PAUSE, 1, "i32");
pdfium.pdfium.setValue(PAUSE + 4, pdfium.pdfium.addFunction(neverPause, "ii"), "i32");

export async function renderPage(request: InputPdf & RenderRequest): Promise<Rendering> {
  const document = await keptDocument(request);
  const { form } = document;
  const dict = (await keptObjects(request))?.pages[request.index]?.dict;
  // Content past the limit is refused here in a tenth of the time that PDFium takes to run out of memory.
  if (dict) contentOf(dict);
  const rendering = document.withPage(request.index, (page) => {
    pdfium.FORM_OnAfterLoadPage(page, form);
    try {
      return renderToFit(page, form, new PageView(page, dict), request.dpi);
    } finally {
      pdfium.FORM_OnBeforeClosePage(page, form);
    }
  });
  if (rendering) return rendering;
  throw new UserError("damaged_pdf", `Page ${request.index + 1} is damaged and cannot be drawn. Get an intact copy.`);
}

function neverPause(): number {
  stopIfAbandoned();
  return 0;
}

function renderToFit(page: number, form: number, view: PageView, wantedDpi: number): Rendering {
  const points = { width: view.width, height: view.height };
  let dpi = Math.min(wantedDpi, MAX_SIDE_PIXELS * 72 / Math.max(points.width, points.height));
  for (let first = true;; first = false) {
    const [width, height] = [points.width, points.height].map((side) => Math.max(1, Math.round(side * dpi / 72)));
    const png = withPixels(page, form, width, height, (pixels) => {
      const exact = first && encodePng(pixels, false);
      return exact && exact.length <= MAX_PNG_BYTES ? exact : encodePng(pixels, true);
    });
    if (png.length <= MAX_PNG_BYTES) return { png, dpi, pixels: { width, height }, points };
    dpi *= 0.93 * Math.sqrt(MAX_PNG_BYTES / png.length);
  }
}

function withPixels<T>(page: number, form: number, width: number, height: number, use: (pixels: Pixels) => T): T {
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    pdfium.FPDF_RenderPageBitmap_Start(bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS | RED_FIRST, PAUSE);
    pdfium.FPDF_RenderPage_Close(page);
    pdfium.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS | RED_FIRST);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return use({ width, height, data: new Uint32Array(heap().buffer, start, width * height) });
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}
