import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";
import type { InputPdf } from "../core/file.ts";
import { viewOf } from "../core/geometry.ts";
import { keptObjects } from "../core/load.ts";
import { keptDocument } from "../core/pdfium-document.ts";
import { allocate, heap, pdfium } from "../core/pdfium.ts";
import { contentOf } from "../core/unpack.ts";
import { checkpoint } from "../../workers/task.ts";
import type { Pixels } from "./png.ts";

/** A page that is ready to be drawn. Its size is in points, as it is shown. */
export interface DrawablePage {
  width: number;
  height: number;
  /** The pixels last only as long as `use`. With `part`, in whole pixels, only those are drawn. */
  draw<T>(size: { width: number; height: number; annotations: boolean; part?: Rect }, use: (pixels: Pixels) => T): T;
}

const DRAW_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;

/** IFSDK_PAUSE, version 1: PDFium asks it now and then whether to pause, and a cancelled job ends there. */
const PAUSE = allocate(12);
pdfium.pdfium.setValue(PAUSE, 1, "i32");
pdfium.pdfium.setValue(PAUSE + 4, pdfium.pdfium.addFunction(neverPause, "ii"), "i32");

/** `index` counts from 0. */
export async function withDrawablePage<T extends object>(
  input: InputPdf & { index: number },
  use: (page: DrawablePage) => T,
): Promise<T> {
  const document = await keptDocument(input);
  const { form } = document;
  const dict = (await keptObjects(input))?.pages[input.index]?.dict;
  // Content past the limit is refused here in a tenth of the time that PDFium takes to run out of memory.
  if (dict) contentOf(dict);
  const result = document.withPage(input.index, (page) => {
    // PDFium ignores a unit larger than the point.
    const { width, height } = dict
      ? viewOf(dict)
      : { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
    pdfium.FORM_OnAfterLoadPage(page, form);
    try {
      return use({ width, height, draw: (size, usePixels) => draw(page, form, size, usePixels) });
    } finally {
      pdfium.FORM_OnBeforeClosePage(page, form);
    }
  });
  if (result) return result;
  throw new UserError("damaged_pdf", `Page ${input.index + 1} is damaged and cannot be drawn. Get an intact copy.`);
}

function neverPause(): number {
  checkpoint();
  return 0;
}

function draw<T>(
  page: number,
  form: number,
  { width, height, annotations, part = { x: 0, y: 0, width, height } }: Parameters<DrawablePage["draw"]>[0],
  use: (pixels: Pixels) => T,
): T {
  const bitmap = pdfium.FPDFBitmap_Create(part.width, part.height, 0),
    flags = RED_FIRST | (annotations ? DRAW_ANNOTATIONS : 0);
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, part.width, part.height, 0xffffffff);
    pdfium.FPDF_RenderPageBitmap_Start(bitmap, page, -part.x, -part.y, width, height, 0, flags, PAUSE);
    pdfium.FPDF_RenderPage_Close(page);
    if (annotations) pdfium.FPDF_FFLDraw(form, bitmap, page, -part.x, -part.y, width, height, 0, flags);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return use({
      width: part.width,
      height: part.height,
      data: new Uint32Array(heap().buffer, start, part.width * part.height),
    });
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}
