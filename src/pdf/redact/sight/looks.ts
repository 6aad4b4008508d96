// What has to be rendered and read with OCR, because it may show words that are not live text.
import { crc32 } from "node:zlib";
import type { PDFRawStream } from "pdf-lib";
import { encloses } from "../../../model/bounds.ts";
import type { Rect } from "../../../model/frames.ts";
import { areaOf, grown, intersectionOf, unionOf } from "../../core/geometry.ts";
import { valueAt } from "../../core/objects.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { PdfCanvas } from "../../content/canvas.ts";
import { type Glyph, glyphBox, type PageContent } from "../../content/page-content.ts";
import { runsOf } from "../../structure/lists.ts";
import { type CanvasReader, type CanvasSetting, type DrawnPicture, isFlipped, maskOf } from "../canvas-reader.ts";
import { gapBetween, isInLine } from "../search/strips.ts";
import { areaAround } from "./lettering.ts";
import { isBuried, obscuredLettering } from "./obscured.ts";

/** One picture for OCR to read. */
export interface Look extends CanvasSetting {
  canvas: PdfCanvas;
  /** The part of the canvas that the picture shows, enlarged by `zoom` and turned by so many degrees. */
  frame: Rect;
  zoom: number;
  turn: number;
  /** Where its images lie. */
  pictures: Rect[];
  /** The glyphs to draw, by their places in the page's list. The others are known, and would only obscure a picture. */
  drawn: Set<number>;
  /** The boxes of those among them that can be trusted. */
  live: Rect[];
  /** Set to look at just what the canvas may hide: an image or its mask (the `layer`), or some paths, by their `order`. */
  buried?: { picture?: DrawnPicture; layer?: PDFRawStream; paths?: Set<number> };
}

/** Fewer pixels spell no word, and neither do pixels of more than so many square points each. */
const [MIN_PIXELS, MAX_PIXEL_AREA] = [200, 400];
/** OCR reads 300 dpi. A finer image is enlarged, as far as the picture stays within the size of a page. */
const [OCR_PIXELS_A_POINT, MAX_ZOOM, MAX_AREA] = [300 / 72, 4, 600 * 850];
/** An image is also looked at by itself if that shows it so many times larger. */
const MIN_GAIN = 2;

/** In ems: letters no further apart are of one word. */
const TOUCH = 0.15;

/** Numbers the looks of a file. What many pages share, such as a letterhead, is looked at once. */
export class Looks {
  readonly list: Look[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #images = new Map<PDFRawStream, string>();

  /** `again` is for a redacted file. Its scans lie under boxes, so each is looked at alone, and once is enough. */
  constructor(private readonly again: boolean) {}

  /** The numbers of the looks that a canvas needs. */
  at(
    canvas: PdfCanvas,
    page: PageContent,
    reader: CanvasReader,
    suspect: Set<Glyph>,
    setting: CanvasSetting,
  ): number[] {
    const all = reader.pictures.filter(({ pixels, bounds }) => pixels > 1 && areaOf(bounds) < MAX_PIXEL_AREA * pixels);
    const pictures = all.reduce((sum, { pixels }) => sum + pixels, 0) < MIN_PIXELS ? [] : all;
    const pieces = reader.lettering.pieces();
    if (pictures.length + pieces.length + suspect.size === 0) return [];
    const turn = uprightTurnOf(page), numbers: number[] = [];
    const add = (key: unknown[], frame: Rect, more: Partial<Look>): void => {
      const look = {
        canvas,
        frame,
        zoom: 1,
        turn,
        ...setting,
        pictures: [],
        drawn: new Set<number>(),
        live: [],
        ...more,
      };
      numbers.push(this.#numberOf(JSON.stringify([key, frame, setting]), look));
    };

    const drawn = new Set(wordsAround(page, suspect, pieces)), glyphs = [...drawn].map((at) => page.glyphs[at]);
    const shown = pictures.flatMap((picture) => picture.shown ?? []),
      whole = { x: 0, y: 0, width: page.width, height: page.height };
    const areas = [...shown, ...areaAround(pieces), ...glyphs.map(glyphBox)].flatMap((area) =>
      intersectionOf(area, whole) ?? []
    );
    const coats = new RectIndex(page.height, reader.coats);
    const isCoveredPicture = pictures.length === 1 && pieces.length + drawn.size === 0 && isBuried(pictures[0], coats);
    let zoom = 1;
    if (areas.length > 0 && !(this.again && isCoveredPicture)) {
      const frame = areas.reduce(unionOf), live = glyphs.filter((glyph) => !suspect.has(glyph)).map(glyphBox);
      const key = [
        drawn.size > 0 && this.list.length,
        reader.lettering.checksum,
        pictures.map((one) => this.#keyOf(one)),
      ];
      zoom = Math.min(zoomFor(pictures, frame), MAX_ZOOM);
      add(key, frame, { zoom, pictures: shown, drawn, live });
    }

    for (const picture of pictures.filter(({ pixels, bounds }) => pixels >= MIN_PIXELS && areaOf(bounds) > 0)) {
      const { stream, bounds, matrix } = picture, mask = maskOf(stream);
      const alone = { zoom: zoomFor([picture], bounds), flipped: isFlipped(matrix) };
      const isMirrored = alone.flipped !== setting.flipped, backwards = isMirrored && matrix[0] < 0;
      if (!mask && !isMirrored && alone.zoom <= MIN_GAIN * zoom && !isBuried(picture, coats)) continue;
      for (const layer of mask ? [stream, mask] : [stream]) {
        add([this.#keyOf(picture), layer === mask], bounds, {
          ...alone,
          onBlack: (layer === mask || setting.onBlack) && !isStencil(layer),
          turn: backwards ? turn + 180 : turn,
          buried: { picture, layer },
        });
      }
    }
    for (const group of obscuredLettering(pieces, coats, setting, page.height)) {
      const paths = new Set(group.map(({ order }) => order));
      add([reader.lettering.checksum, [...paths]], areaAround(group)[0], { onBlack: false, buried: { paths } });
    }
    return numbers;
  }

  #numberOf(key: string, look: Look): number {
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.list.push(look) - 1);
    return this.#numbers.get(key)!;
  }

  #keyOf({ stream, matrix, shown }: DrawnPicture): string {
    if (!this.#images.has(stream)) this.#images.set(stream, `${crc32(stream.contents)} ${stream.dict}`);
    return `${this.#images.get(stream)} ${matrix} ${shown && [shown.x, shown.y, shown.width, shown.height]}`;
  }
}

/** Looked at by itself, it is painted in black. */
function isStencil({ dict }: PDFRawStream): boolean {
  return String(valueAt(dict, "ImageMask")) === "true";
}

/** OCR tells up from down by reading, which a word or two is too little for. The live text knows. */
function uprightTurnOf({ glyphs }: PageContent): number {
  const counts = [0, 0, 0, 0];
  for (const { run } of glyphs) {
    if (!run.vertical) counts[Math.round(-Math.atan2(run.dy, run.dx) / (Math.PI / 2)) & 3]++;
  }
  return 90 * counts.indexOf(Math.max(...counts));
}

function zoomFor(pictures: DrawnPicture[], frame: Rect): number {
  const finest = pictures.reduce(
    (most, { pixels, bounds }) => Math.max(most, Math.sqrt(pixels / areaOf(bounds)) || 0),
    0,
  );
  return Math.max(1, Math.min(finest / OCR_PIXELS_A_POINT, Math.sqrt(MAX_AREA / areaOf(frame))));
}

/** The places of the glyphs of each word that has a suspect glyph, or that touches an outline of a letter's size. */
function wordsAround({ glyphs, height }: PageContent, suspect: Set<Glyph>, outlines: Rect[]): number[] {
  if (suspect.size + outlines.length === 0) return [];
  const index = new RectIndex(height, outlines);
  const touches = (glyph: Glyph): boolean => {
    const box = glyphBox(glyph), { size, dx, dy } = glyph.run;
    return index.overlapping(grown(box, TOUCH * size * Math.abs(dx), TOUCH * size * Math.abs(dy)))
      .some((outline) => encloses(grown(box, size * Math.abs(dx) + 1, size * Math.abs(dy) + 1), outline));
  };
  const shown = [...glyphs.keys()].filter((at) =>
    !glyphs[at].hidden && !glyphs[at].recognised && glyphs[at].text !== " "
  );
  const words = runsOf(
    shown,
    (at, before) => !isInLine(glyphs[before], glyphs[at]) || Math.abs(gapBetween(glyphs[before], glyphs[at])) > TOUCH,
  );
  return words.filter((word) => word.some((at) => suspect.has(glyphs[at]) || touches(glyphs[at]))).flat();
}
