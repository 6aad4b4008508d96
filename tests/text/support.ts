import { newDocument } from "../support/engine.ts";
import { pdfiumText, readPages, runOn } from "../support/readers.ts";

export const MARGIN = 50, RIGHT_MARGIN = 595.28 - MARGIN;

/** One `add_text` on an A4 page, with the warnings that it raised. */
export async function setText(text, { font, language, ...args } = {}) {
  const document = await newDocument({ margin: MARGIN, language });
  if (font) await document.call("set_font", font);
  const { warnings = [] } = await document.call("add_text", { text, ...args });
  return { bytes: await document.pdf(), warnings };
}

export async function setHtml(html) {
  const document = await newDocument({ margin: MARGIN });
  const { warnings = [] } = await document.call("add_html", { html });
  return { bytes: await document.pdf(), warnings };
}

export const READERS = {
  "pdf.js": async (bytes) => (await readPages(bytes)).map((page) => page.text).join("\n"),
  PDFium: async (bytes) => (await pdfiumText(bytes)).join("\n"),
  // It wraps right-to-left text in direction marks.
  pdftotext: async (bytes) => (await runOn(bytes, "pdftotext", "{}", "-")).stdout.replace(/[\u202a-\u202e]/g, ""),
  mutool: async (bytes) => (await runOn(bytes, "mutool", "draw", "-q", "-F", "txt", "{}")).stdout,
};

export async function copiedLines(bytes, reader) {
  return (await READERS[reader](bytes)).split(/[\n\f]/).map((line) => line.trim()).filter(Boolean);
}

/** The names of the embedded fonts, without their subset tags. */
export function fontNames(bytes) {
  const names = new TextDecoder("latin1").decode(bytes).matchAll(/\/FontName ?\/[A-Z]{6}\+([\w-]+)/g);
  return [...new Set(Array.from(names, (match) => match[1]))];
}

/** The box around all ink, in pixels of `renderPixels`, and the pixels inside it. */
export function inked({ data, width, height }, fromColumn = 0) {
  let left = width, right = 0, top = height, bottom = 0;
  for (let row = 0; row < height; row++) {
    for (let column = fromColumn; column < width; column++) {
      if (data[(row * width + column) * 4] > 160) continue;
      [left, right, top, bottom] = [Math.min(left, column), Math.max(right, column + 1), Math.min(top, row), row + 1];
    }
  }
  const pixels = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) pixels.push(data[(row * width + column) * 4]);
  }
  return { left, right, top, bottom, pixels, darkness: pixels.reduce((sum, value) => sum + 255 - value, 0) };
}
