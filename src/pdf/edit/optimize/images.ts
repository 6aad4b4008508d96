// Codes an image anew, with fewer pixels or less detail.
import { deflateSync } from "node:zlib";
import { PDFArray, type PDFContext, PDFRawStream } from "pdf-lib";
import { watched } from "../../../workers/watchdog.ts";
import { encodeJpeg, jpegSettings } from "../../core/codecs/jpeg-encoder.ts";
import { itemsAt, numberAt, put, remove, streamAt, valueAt } from "../../core/objects.ts";
import { jpegReductionOf, plainChannelsOf } from "../images/coding.ts";
import type { Census } from "../census.ts";
import { type JpegReduction, type PixelRaster, type PixelSize, resized, shrunkJpeg } from "../images/raster.ts";

export interface Quality {
  dpi: number;
  /** Of JPEG's steps. At 1, text stays crisp; 2 is about what cameras call quality 75. */
  coarseness: number;
}

/** Smaller images are not worth any loss. */
const MIN_BYTES = 4096;
/** Nor is a gain of less than this, in pixels along a side or in bytes. */
const MIN_GAIN = 1.1;
/** A diagram or a screenshot stays exact, unless that takes this many times the bytes. */
const MAX_COST_OF_EXACTNESS = 2;
/** An image that deflates to more than this share of its samples is a photograph. */
const MAX_DIAGRAM_RATIO = 0.25;
/** In bytes a pixel. */
const LEAN_JPEG = 0.12;
const MAX_JPEG_SIDE = 65_000;

export class ShrinkableImage {
  readonly original: PDFRawStream;
  /** Held only for the pictures on which qualities are tried out. */
  #raster?: PixelRaster;

  /** `shown` is its size in points. Changes are made to `stream`, for everything that refers to it. */
  constructor(
    private readonly stream: PDFRawStream,
    private readonly shown: { width: number; height: number },
    private readonly isMask: boolean,
  ) {
    this.original = PDFRawStream.of(stream.dict.clone(), stream.contents);
  }

  sizeAt(dpi: number): PixelSize {
    const [width, height] = (["Width", "Height"] as const).map((side) => {
      const own = numberAt(this.original.dict, side)!,
        wanted = this.shown[side === "Width" ? "width" : "height"] * dpi / 72;
      return own > wanted * MIN_GAIN ? Math.max(1, Math.round(wanted)) : own;
    });
    return { width, height };
  }

  async hold(dpi: number): Promise<void> {
    this.#raster = await this.#decoded(this.sizeAt(dpi));
  }

  /** Loading PDFium takes as long as shrinking four photographs, which most often need none of it. */
  async #decoded(size: PixelSize): Promise<PixelRaster | undefined> {
    const { rasterOf } = await import("../images/decode.ts");
    await watched();
    return rasterOf(this.original, size);
  }

  /** Set if another thread could make its new JPEG. */
  reductionAt(dpi: number): JpegReduction | undefined {
    return this.#raster ? undefined : jpegReductionOf(this.original, this.sizeAt(dpi));
  }

  /**
   * The original, where nothing is to be gained. `made` is the new JPEG, if there is one already.
   * With `recodes` unset, only a lavishly stored photograph changes at the same size.
   */
  async codedAt({ dpi, coarseness }: Quality, recodes: boolean, made?: Uint8Array): Promise<PDFRawStream> {
    const { original } = this, size = this.sizeAt(dpi), dict = original.dict.clone();
    const wasLossy = /DCT|JPX/.test([valueAt(dict, "Filter"), ...itemsAt(dict, "Filter")].join());
    const keepsSize = size.width === numberAt(dict, "Width") && size.height === numberAt(dict, "Height");
    const samples = numberAt(dict, "Width")! * numberAt(dict, "Height")! * (plainChannelsOf(dict) ?? 3);
    const isDiagram = !wasLossy && original.contents.length < samples * MAX_DIAGRAM_RATIO;
    if (
      keepsSize && !recodes &&
      (isDiagram || this.isMask || original.contents.length < size.width * size.height * LEAN_JPEG)
    ) return original;
    const reduction = made ? undefined : this.reductionAt(dpi);
    made ??= reduction && shrunkJpeg(reduction, coarseness);
    const raster = made ? undefined : this.#raster ? resized(this.#raster, size) : await this.#decoded(size);
    if (!raster && !made) return original;

    const mayLose = (wasLossy || !this.isMask) && Math.max(size.width, size.height) <= MAX_JPEG_SIDE;
    const jpeg = made ?? (mayLose ? encodeJpeg(raster!, jpegSettings(coarseness)) : undefined);
    const exact = isDiagram || !jpeg ? deflateSync(raster!.data) : undefined;
    const contents = !jpeg || (exact && exact.length <= jpeg.length * MAX_COST_OF_EXACTNESS) ? exact! : jpeg;
    if (contents.length * MIN_GAIN > original.contents.length) return original;
    if (!plainChannelsOf(dict)) put(dict, "ColorSpace", "DeviceRGB");
    remove(dict, "Decode", "DecodeParms", "DL");
    const entries = {
      Width: size.width,
      Height: size.height,
      BitsPerComponent: 8,
      Filter: contents === jpeg ? "DCTDecode" : "FlateDecode",
    };
    for (const [name, value] of Object.entries(entries)) put(dict, name, value);
    return PDFRawStream.of(dict, contents);
  }

  /** Says whether the picture is now another than it was at first. */
  become(coded: PDFRawStream): boolean {
    Object.assign(this.stream, { dict: coded.dict, contents: coded.contents });
    return coded !== this.original;
  }
}

/** The images that can take a loss, with their soft masks. */
export function picturesOf(context: PDFContext, { images }: Census): ShrinkableImage[] {
  const objects = new Set(context.enumerateIndirectObjects().map(([, object]) => object)),
    masks: Census["images"] = new Map();
  const fit = [...images].filter(([image]) => objects.has(image) && !dependsOnExactSamples(image));
  for (const [image, shown] of images) {
    const mask = streamAt(image.dict, "SMask"), { width = 0, height = 0 } = masks.get(mask!) ?? {};
    if (mask && !valueAt(mask.dict, "Matte")) {
      masks.set(mask, { width: Math.max(width, shown.width), height: Math.max(height, shown.height) });
    }
  }
  return [...fit.filter(([image]) => !masks.has(image)), ...masks]
    .filter(([{ dict, contents }]) =>
      contents.length >= MIN_BYTES && numberAt(dict, "Width")! > 0 && numberAt(dict, "Height")! > 0 &&
      // Black and white takes fewer bytes than any grey at a resolution that can still be read.
      numberAt(dict, "BitsPerComponent") !== 1 && String(valueAt(dict, "ImageMask")) !== "true"
    ).map(([image, shown]) => new ShrinkableImage(image, shown, masks.has(image)));
}

/** Its transparency is given by certain colours, is part of its coding, or has been mixed into its colours. */
function dependsOnExactSamples({ dict }: PDFRawStream): boolean {
  return valueAt(dict, "Mask") instanceof PDFArray || !!numberAt(dict, "SMaskInData") ||
    !!valueAt(streamAt(dict, "SMask")?.dict, "Matte");
}
