import type { BarcodeBlock, ChartBlock, Picture } from "../model/blocks.ts";
import type { ImageFrame, Tag } from "../model/frames.ts";
import type { PageSize } from "../model/page.ts";
import { resolveLength, type Sides } from "../model/style.ts";
import { drawBarcode } from "./barcode.ts";
import type { Canvas } from "./canvas.ts";
import { drawChart } from "./charts/chart.ts";
import { insetsOf, paintDecoration, roundedRect } from "./decoration.ts";
import type { Piece } from "./piece.ts";
import { alignOffset, type Space } from "./scope.ts";

type Figure = Picture | ChartBlock | BarcodeBlock;

/** Never split. Where no page has room for it, it is drawn smaller. */
export function measureFigure(block: Figure, space: Space): Piece {
  const { width, height, paint } = block.kind === "picture" ? sizedPicture(block, space) : sizedDrawing(block, space);
  const align = block.kind === "chart" ? "center" : block.align ?? space.align;
  const offset = alignOffset(align, space.width - width);
  return {
    height,
    paint: (canvas, x, y) => paint(canvas, x + offset, y),
    split: (room, force) =>
      force ? { head: measureFigure(block, { ...space, pageHeight: Math.max(room, 1) }) } : undefined,
  };
}

/** With its padding and border. */
export interface PictureSize extends PageSize {
  insets: Sides;
}

/** Keeps the picture's shape, within what it asks for and what there is. */
export function pictureSize(picture: Picture, maxWidth = Infinity, maxHeight = Infinity): PictureSize {
  const { image } = picture, { top, right, bottom, left } = insetsOf(picture);
  const unknownShare = typeof picture.width === "object" && maxWidth === Infinity;
  const wanted = picture.width === undefined || unknownShare ? Infinity : resolveLength(picture.width, maxWidth);
  const asked = Math.min(wanted / image.width, (picture.height ?? Infinity) / image.height);
  const scale = asked === Infinity ? 1 : asked;
  const width = image.width * scale + left + right, height = image.height * scale + top + bottom;
  const fit = Math.min(1, maxWidth / width, maxHeight / height);
  const insets = { top: top * fit, right: right * fit, bottom: bottom * fit, left: left * fit };
  return { width: width * fit, height: height * fit, insets };
}

export function paintPicture(canvas: Canvas, picture: Picture, size: PictureSize, x: number, y: number): void {
  const { image, alt, link, radius = 0 } = picture, { top, right, bottom, left } = size.insets;
  const area = { x: x + left, y: y + top, width: size.width - left - right, height: size.height - top - bottom };
  const frame: ImageFrame = { kind: "image", ...area, image };
  if (radius > left) frame.clip = roundedRect(area, radius - left);
  paintDecoration(canvas, picture, { x, y, width: size.width, height: size.height }, radius);
  if (link) canvas.begin({ role: "Link" });
  if (alt === "" && !link) canvas.artifact(() => canvas.add(frame));
  else {
    canvas.begin({ role: "Figure", alt: alt === "" ? link : alt });
    canvas.add(frame);
    canvas.end();
  }
  if (!link) return;
  canvas.link(area, link, alt || link);
  canvas.end();
}

type Sized = PageSize & Pick<Piece, "paint">;

/** The size at which a picture is set in a space, whose scope learns what the image could not show. */
export function fitPicture(picture: Picture, { width, pageHeight, scope }: Space): PictureSize {
  scope.warnings.push(...picture.image.warnings ?? []);
  return pictureSize(picture, width, pageHeight);
}

function sizedPicture(picture: Picture, space: Space): Sized {
  const size = fitPicture(picture, space);
  return { ...size, paint: (canvas, x, y) => paintPicture(canvas, picture, size, x, y) };
}

function sizedDrawing(block: ChartBlock | BarcodeBlock, { width, pageHeight, scope }: Space): Sized {
  let drawing = block.kind === "chart" ? drawChart(block.chart, width, pageHeight) : drawBarcode(block.barcode, width);
  if (block.kind === "barcode" && drawing.height > pageHeight) {
    drawing = drawBarcode(block.barcode, drawing.width * pageHeight / drawing.height);
  }
  scope.addMissing(drawing.missing);
  scope.warnings.push(...drawing.warnings ?? []);
  const tag: Tag = { role: "Figure", alt: drawing.alt };
  return {
    width: drawing.width,
    height: drawing.height,
    paint(canvas, x, y) {
      canvas.begin(tag);
      for (const frame of drawing.frames(x, y)) canvas.add(frame);
      canvas.end();
    },
  };
}
