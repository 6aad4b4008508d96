// What has to be rendered and read with OCR, because it may show words that are not live text.
import { crc32 } from "node:zlib";
import type { PDFRawStream } from "pdf-lib";
import type { Rect } from "../../../model/frames.ts";
import { areaOf, intersectionOf, unionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { Canvas } from "../../content/canvas.ts";
import { glyphBox, type PageContent } from "../../content/page-content.ts";
import type { CanvasReader, Picture } from "../canvas-reader.ts";

/** One picture for OCR to read. */
export interface Look {
  canvas: Canvas;
  /** Nothing outside these is drawn. */
  areas: Rect[];
  /** Their bounds, which the picture shows, enlarged by `zoom`. */
  frame: Rect;
  zoom: number;
  /** The glyphs to leave out, by their places in the page's list. They are known, and would only obscure a picture. */
  omitted: number[];
  /** Set to look at just this image, of which the canvas hides some. */
  buried?: Picture;
}

/** Fewer pixels spell no word, and neither do pixels of more than so many square points each. */
const [MIN_PIXELS, MAX_PIXEL_AREA] = [200, 400];
/** An image is looked at by itself if this share of it is cut off, or if a patch this wide is painted over. */
const [MIN_HIDDEN_SHARE, MIN_PATCH_SIDE] = [0.08, 5];
/** OCR reads 300 dpi. A finer image is enlarged, as far as the picture stays within the size of a page. */
const [OCR_PIXELS_A_POINT, MAX_ZOOM, MAX_AREA] = [300 / 72, 4, 600 * 850];

/** Numbers the looks of a file. What many pages share, such as a letterhead, is looked at once. */
export class Looks {
  readonly list: Look[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #images = new Map<PDFRawStream, string>();

  /** The numbers of the looks that a canvas needs. `suspect` are the areas of text that may be misread. */
  at(canvas: Canvas, page: PageContent, reader: CanvasReader, suspect: Rect[]): number[] {
    const all = reader.pictures.filter(({ pixels, bounds }) => pixels > 1 && areaOf(bounds) < MAX_PIXEL_AREA * pixels);
    const pictures = all.reduce((sum, { pixels }) => sum + pixels, 0) < MIN_PIXELS ? [] : all;
    const whole = { x: 0, y: 0, width: page.width, height: page.height };
    const written = [...suspect, ...reader.lettering.areas()].flatMap((area) => intersectionOf(area, whole) ?? []);
    const shown = pictures.flatMap(({ shown }) => shown ?? []), numbers: number[] = [];
    if (shown.length + written.length > 0) {
      const own = suspect.length > 0 ? this.list.length : "";
      const key = `${own} ${reader.lettering.checksum} ${JSON.stringify(written)} ${
        pictures.map((picture) => this.#keyOf(picture))
      }`;
      numbers.push(
        this.#numberOf(key, () => lookAt(canvas, [...shown, ...written], pictures, omittedOf(page, shown, written))),
      );
    }
    const covers = new RectIndex(page.height, pictures.length > 0 ? reader.coats.filter(({ opaque }) => opaque) : []);
    for (const picture of pictures) {
      const { shown, bounds, pixels } = picture;
      const isPatched = shown && covers.overlapping(shown).some((coat) => {
        const patch = coat.order > shown.order ? intersectionOf(coat, shown) : undefined;
        return patch && Math.min(patch.width, patch.height) >= MIN_PATCH_SIDE;
      });
      if (
        pixels < MIN_PIXELS || !areaOf(bounds) ||
        (!isPatched && areaOf(shown) > (1 - MIN_HIDDEN_SHARE) * areaOf(bounds))
      ) continue;
      numbers.push(
        this.#numberOf(
          `buried ${this.#keyOf(picture)}`,
          () => ({ ...lookAt(canvas, [bounds], [picture], []), buried: picture }),
        ),
      );
    }
    return numbers;
  }

  #numberOf(key: string, make: () => Look): number {
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.list.push(make()) - 1);
    return this.#numbers.get(key)!;
  }

  #keyOf({ stream, matrix, shown }: Picture): string {
    if (!this.#images.has(stream)) this.#images.set(stream, `${crc32(stream.contents)} ${stream.dict}`);
    return `${this.#images.get(stream)} ${matrix} ${shown && [shown.x, shown.y, shown.width, shown.height]}`;
  }
}

function lookAt(canvas: Canvas, areas: Rect[], pictures: Picture[], omitted: number[]): Look {
  const frame = areas.reduce(unionOf);
  const finest = pictures.reduce(
    (most, { pixels, bounds }) => Math.max(most, Math.sqrt(pixels / areaOf(bounds)) || 0),
    0,
  );
  const zoom = Math.max(1, Math.min(finest / OCR_PIXELS_A_POINT, MAX_ZOOM, Math.sqrt(MAX_AREA / areaOf(frame))));
  return { canvas, areas, frame, zoom, omitted };
}

/** Live text stays beside outlines and doubtful glyphs, with which it may form words. */
function omittedOf({ glyphs, height }: PageContent, pictures: Rect[], written: Rect[]): number[] {
  const [over, beside] = [pictures, written].map((areas) => new RectIndex(height, areas));
  return pictures.length === 0 ? [] : glyphs.flatMap((glyph, at) => {
    const box = glyphBox(glyph);
    return !glyph.recognised && over.overlapping(box).length > 0 && beside.overlapping(box).length === 0 ? at : [];
  });
}
