// The saved file is read by PDFium, which shares no code with the reader that found the words.
import type { PDFContext, PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { areaOf, boundsOf, centreOf, contains, grown, intersectionOf } from "../core/geometry.ts";
import type { PdfPage } from "../core/pages.ts";
import type { PdfiumDocument } from "../core/pdfium-document.ts";
import { direct, SCRATCH, scratchDoubles, scratchFloats } from "../core/pdfium.ts";
import type { PdfCanvas } from "../content/canvas.ts";
import { everyCanvas } from "../content/every-canvas.ts";
import { probeOf, withPdfium } from "./probe.ts";
import { type Needles, WIDE_GAP } from "./search/needles.ts";
import { unreadableContent } from "./survey.ts";
import type { Target } from "./target.ts";

/** PDFium puts this in place of a hyphen that ends a line, and of the line break after it. */
const LINE_END_HYPHEN = 2;
const [CARRIAGE_RETURN, LINE_FEED, HYPHEN] = [0x0d, 0x0a, 0x2d];
/** In line heights. */
const MIN_WIDE_GAP = 1.2;
const ENDLESS = [-1e4, -1e4, 1e4, 1e4];

/** The letters of needles, and any inside `regions`, that a file still holds, by the canvas's place among all. */
export function leftovers(
  { bytes, context, pages }: { bytes: Uint8Array; context: PDFContext; pages: PdfPage[] },
  needles: Needles,
  regions: Map<number, Rect[]>,
): Map<number, Target[]> {
  const left = new Map<number, Target[]>();
  const check = (document: PdfiumDocument, index: number, place: number, canvas: PdfCanvas): void => {
    const found = document.withPage(index, (page) => {
      const text = new PdfiumText(page, canvas);
      try {
        return [...text.lettersOf(needles), ...text.lettersIn(regions.get(place) ?? [])];
      } finally {
        text.close();
      }
    });
    if (!found) throw unreadableContent(canvas.stream ? undefined : place);
    if (found.length > 0) {
      left.set(place, found.map((box) => ({ ...box, letters: { box, size: Math.max(box.width, box.height) } })));
    }
  };
  const canvases = [...everyCanvas(context, pages)];
  withPdfium(bytes, (document) => {
    for (const index of needles.count > 0 ? pages.keys() : regions.keys()) {
      check(document, index, index, canvases[index]);
    }
  });
  const drawings = needles.count > 0 ? [...canvases.entries()].slice(pages.length) : [];
  if (drawings.length === 0) return left;
  withPdfium(probeOf(context, drawings.map(([, canvas]) => probePageOf(canvas))), (document) => {
    for (const [index, [place, canvas]] of drawings.entries()) check(document, index, place, canvas);
  });
  return left;
}

/** A page that shows a drawing in its own coordinates, and nothing else. */
function probePageOf({ dict: { context }, resources, stream }: PdfCanvas): PDFDict {
  return context.obj({
    MediaBox: ENDLESS,
    Resources: context.register(resources!),
    Contents: context.register(stream!),
  });
}

const utf16 = new TextDecoder("utf-16le", { ignoreBOM: true });

/** A page's text, with the place of each character. */
class PdfiumText {
  readonly #handle: number;
  readonly #text: string;
  /** For each unit of the text, PDFium's index of its character. */
  readonly #indices: Uint32Array;

  constructor(page: number, private readonly canvas: PdfCanvas) {
    const handle = this.#handle = direct.FPDFText_LoadPage(page),
      count = Math.max(0, direct.FPDFText_CountChars(handle));
    const units = new Uint16Array(2 * count), indices = this.#indices = new Uint32Array(2 * count);
    let length = 0;
    for (let index = 0; index < count; index++) {
      let code = direct.FPDFText_GetUnicode(handle, index);
      if (code === CARRIAGE_RETURN) continue;
      if (code === LINE_END_HYPHEN || code > 0xffff) {
        indices[length] = index;
        units[length++] = code === LINE_END_HYPHEN ? HYPHEN : 0xd7c0 + (code >> 10);
        code = code === LINE_END_HYPHEN ? LINE_FEED : 0xdc00 + (code & 0x3ff);
      }
      indices[length] = index;
      units[length++] = code;
    }
    this.#text = utf16.decode(units.subarray(0, length));
  }

  close(): void {
    direct.FPDFText_ClosePage(this.#handle);
  }

  lettersOf(needles: Needles): Rect[] {
    if (needles.count === 0 || needles.find(this.#text).length === 0) return [];
    // PDFium writes one space for any gap, but what stands on both sides of a black box is not one word.
    const text = this.#text.replace(/(?<=\S) (?=\S)/g, (space, at) => {
      const before = this.#boxOf(at - 1), after = this.#boxOf(at + 1);
      return after.x - before.x - before.width > MIN_WIDE_GAP * before.height ? WIDE_GAP : space;
    });
    return needles.find(text).flatMap(({ start, end }) => this.#boxes(start, end));
  }

  lettersIn(regions: Rect[]): Rect[] {
    if (regions.length === 0) return [];
    return this.#boxes(0, this.#text.length).filter((box) => regions.some((region) => contains(region, centreOf(box))));
  }

  #boxes(start: number, end: number): Rect[] {
    const boxes: Rect[] = [];
    for (let at = start; at < end; at++) if (this.#text[at].trim()) boxes.push(this.#boxOf(at));
    return boxes;
  }

  /** As wide as its advance. Some fonts claim a height of several lines, so it is kept near the glyph's ink. */
  #boxOf(at: number): Rect {
    const index = this.#indices[at];
    direct.FPDFText_GetCharBox(this.#handle, index, SCRATCH, SCRATCH + 8, SCRATCH + 16, SCRATCH + 24);
    const [inkLeft, inkRight, inkBottom, inkTop] = scratchDoubles(4);
    const ink = { x: inkLeft, y: inkBottom, width: inkRight - inkLeft, height: inkTop - inkBottom };
    direct.FPDFText_GetLooseCharBox(this.#handle, index, SCRATCH);
    const [left, top, right, bottom] = scratchFloats(4);
    const loose = { x: left, y: bottom, width: right - left, height: top - bottom };
    const near = areaOf(ink) > 0 && intersectionOf(loose, grown(ink, Math.max(loose.width, ink.height) * 1.2));
    return boundsOf(near || loose, this.canvas.toView);
  }
}
