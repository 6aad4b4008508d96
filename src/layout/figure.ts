import type { BarcodeBlock, ChartBlock, Picture } from "../model/blocks.ts";
import type { Rect, Tag } from "../model/frames.ts";
import type { PageSize } from "../model/page.ts";
import { resolveLength } from "../model/style.ts";
import { drawBarcode } from "./barcode.ts";
import type { Canvas } from "./canvas.ts";
import { drawChart } from "./charts/chart.ts";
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

/** Keeps the picture's shape, within what it asks for and what there is. */
export function pictureSize(picture: Picture, maxWidth = Infinity, maxHeight = Infinity): PageSize {
  const { image } = picture;
  const unknownShare = typeof picture.width === "object" && maxWidth === Infinity;
  const width = picture.width === undefined || unknownShare ? Infinity : resolveLength(picture.width, maxWidth);
  const asked = Math.min(width / image.width, (picture.height ?? Infinity) / image.height);
  const scale = Math.min(asked === Infinity ? 1 : asked, maxWidth / image.width, maxHeight / image.height);
  return { width: image.width * scale, height: image.height * scale };
}

export function paintPicture(canvas: Canvas, picture: Picture, area: Rect): void {
  const { image, alt, link } = picture;
  if (link) canvas.begin({ role: "Link" });
  if (alt === "" && !link) canvas.artifact(() => canvas.add({ kind: "image", ...area, image }));
  else {
    canvas.begin({ role: "Figure", alt: alt === "" ? link : alt });
    canvas.add({ kind: "image", ...area, image });
    canvas.end();
  }
  if (!link) return;
  canvas.link(area, link, alt || link);
  canvas.end();
}

type Sized = PageSize & Pick<Piece, "paint">;

/** The size at which a picture is set in a space, whose scope learns what the image could not show. */
export function fitPicture(picture: Picture, { width, pageHeight, scope }: Space): PageSize {
  scope.warnings.push(...picture.image.warnings ?? []);
  return pictureSize(picture, width, pageHeight);
}

function sizedPicture(picture: Picture, space: Space): Sized {
  const size = fitPicture(picture, space);
  return { ...size, paint: (canvas, x, y) => paintPicture(canvas, picture, { x, y, ...size }) };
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
