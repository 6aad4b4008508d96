import { assert, assertEquals, assertRejects } from "@std/assert";
import { concatTransformationMatrix, drawObject, PDFDocument } from "pdf-lib";
import { loadImage } from "../../src/images/load.ts";
import { UserError } from "../../src/model/errors.ts";
import { embedImage } from "../../src/pdf/write/images/embed.ts";
import { renderPixels } from "../support/readers.ts";

export const RED = [255, 0, 0], GREEN = [0, 255, 0], BLUE = [0, 0, 255], YELLOW = [255, 255, 0];
export const WHITE = [255, 255, 255], BLACK = [0, 0, 0];

/** A page that the picture fills, at `scale` points for each of its pixels, as PDFium draws it. */
export async function shown(bytes, scale = 1) {
  const image = structuredClone(await loadImage(bytes));
  const [width, height] = [image.width, image.height].map((points) => Math.round(points / 0.75 * scale));
  const document = await PDFDocument.create();
  const page = document.addPage([width, height]);
  const { ref, matrix } = embedImage(document.context, image);
  page.pushOperators(
    concatTransformationMatrix(width, 0, 0, height, 0, 0),
    concatTransformationMatrix(...matrix),
    drawObject(page.node.newXObject("Image", ref)),
  );
  const pdf = await document.save({ objectsPerTick: Infinity, useObjectStreams: false });
  return { image, pdf, ...await renderPixels(pdf, { scale: 1 }) };
}

export function assertColor(actual, expected, tolerance = 3, where = "") {
  const close = expected.every((value, i) => Math.abs(value - actual[i]) <= tolerance);
  assert(close, `Expected ${expected} but found ${actual} ${where}`);
}

export async function assertRefused(bytes, code, messagePart) {
  assertEquals((await assertRejects(() => loadImage(bytes), UserError, messagePart)).code, code);
}

export function warningCodes(image) {
  return (image.warnings ?? []).map(({ code }) => code);
}
