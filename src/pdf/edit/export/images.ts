import { Buffer } from "node:buffer";
import type { PDFRawStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { watched } from "../../../workers/watchdog.ts";
import { pageCanvas } from "../../content/canvas.ts";
import { Interpreter } from "../../content/interpreter.ts";
import type { Objects } from "../../core/load.ts";
import { numberAt, streamAt, valueAt } from "../../core/objects.ts";
import { withPngPrediction } from "../../core/unpack.ts";
import { pngOfRows } from "../../render/png.ts";
import { isPlainlyJpeg } from "../images/coding.ts";
import { rasterOf } from "../images/decode.ts";
import type { Parts } from "./parts.ts";
import type { PixelRaster } from "../images/raster.ts";

/** Producers draw rules and fills with smaller ones. */
const MIN_SIDE = 4;
const PNG_LEVEL = 4;

/** Each image once, named after the first page that draws it. */
export async function images({ pages }: Objects, indexes: number[]): Promise<Parts> {
  await watched();
  const found = new Map<PDFRawStream, string>();
  for (const index of indexes) {
    const fresh = new ImageFinder(pageCanvas(pages[index].dict)).find().filter((image) => !found.has(image));
    const page = String(index + 1).padStart(String(pages.length).length, "0");
    fresh.forEach((image, at) =>
      found.set(image, `page-${page}-image-${at + 1}.${standsAlone(image) ? "jpg" : "png"}`)
    );
  }
  return {
    names: [...found.values()],
    *make(): Iterable<Uint8Array> {
      for (const [image, name] of found) yield standsAlone(image) ? image.contents : pngOf(image, name);
    },
  };
}

class ImageFinder extends Interpreter {
  readonly #found = new Set<PDFRawStream>();

  find(): PDFRawStream[] {
    this.followCanvas();
    return [...this.#found];
  }

  protected showText(): void {}

  protected override paintImage(image: PDFRawStream): void {
    if (["Width", "Height"].every((side) => numberAt(image.dict, side)! >= MIN_SIDE)) this.#found.add(image);
  }
}

/** It looks the same in a file of its own. */
function standsAlone({ dict }: PDFRawStream): boolean {
  return isPlainlyJpeg(dict) && !maskOf(dict);
}

function maskOf(image: PDFRawStream["dict"]): PDFRawStream | undefined {
  return streamAt(image, "SMask") ?? streamAt(image, "Mask");
}

function pngOf(image: PDFRawStream, name: string): Uint8Array {
  const colors = rasterOf(image), mask = maskOf(image.dict);
  if (!colors) {
    throw new UserError("damaged_pdf", `The image for ${name} cannot be decoded. Leave its page out of pages.`);
  }
  const alpha = mask && rasterOf(mask, colors);
  // A stencil is black where it lets the image through.
  const raster = alpha
    ? withAlpha(colors, alpha, String(valueAt(mask.dict, "ImageMask")) === "true" ? 0xff : 0)
    : colors;
  return pngOfRows(withPngPrediction(raster.data, raster.width * raster.channels, raster.channels), raster, PNG_LEVEL);
}

function withAlpha({ width, height, channels, data }: PixelRaster, alpha: PixelRaster, inversion: number): PixelRaster {
  const joined = Buffer.alloc(width * height * (channels + 1));
  for (let pixel = 0, from = 0, to = 0; to < joined.length; pixel++) {
    for (let channel = 0; channel < channels; channel++) joined[to++] = data[from++];
    joined[to++] = alpha.data[pixel * alpha.channels] ^ inversion;
  }
  return { width, height, channels: channels + 1, data: joined };
}
