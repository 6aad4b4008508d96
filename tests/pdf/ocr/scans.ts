// Scans of known text: pages are drawn, and then spoilt as scanners and copiers spoil them.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { foreignPdf } from "../../support/foreign.ts";
import { renderPixels } from "../../support/readers.ts";

/**
 * A page in grey. `turn` is degrees clockwise; `blur` counts passes of a three-pixel filter; `noise` is a deviation in
 * levels; `shadow` is the share of light lost at the right edge; `bilevel` cuts at that level; `specks` is a share.
 */
export async function scanOf(bytes, { page = 0, dpi = 200, turn = 0, ...roughness } = {}) {
  const { blur = 0, noise = 0, shadow = 0, bilevel, specks = 0 } = roughness;
  const drawn = await renderPixels(bytes, { page, scale: dpi / 72 });
  const cos = Math.cos(turn * Math.PI / 180), sin = Math.sin(turn * Math.PI / 180);
  const [width, height] = Math.abs(sin) > Math.abs(cos) ? [drawn.height, drawn.width] : [drawn.width, drawn.height];
  const level = (x, y) =>
    x < 0 || y < 0 || x >= drawn.width || y >= drawn.height ? 255 : drawn.data[(y * drawn.width + x) * 4 + 1];
  let data = new Uint8ClampedArray(width * height).map((_, at) => {
    const dx = at % width - width / 2, dy = Math.floor(at / width) - height / 2;
    const x = dx * cos + dy * sin + drawn.width / 2, y = dy * cos - dx * sin + drawn.height / 2;
    const left = Math.floor(x), top = Math.floor(y), u = x - left, v = y - top;
    return (level(left, top) * (1 - u) + level(left + 1, top) * u) * (1 - v) +
      (level(left, top + 1) * (1 - u) + level(left + 1, top + 1) * u) * v;
  });
  for (let pass = 0; pass < blur * 2; pass++) {
    const step = pass % 2 ? width : 1;
    data = data.map((value, at, all) => ((all[at - step] ?? value) + 2 * value + (all[at + step] ?? value)) / 4);
  }
  let seed = 1;
  const random = () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
  data = data.map((value, at) => {
    const lit = value * (1 - shadow * (at % width / width) ** 2) + (random() + random() + random() - 1.5) * 2 * noise;
    return random() < specks ? 0 : bilevel ? (lit > bilevel ? 255 : 0) : lit;
  });
  return { width, height, data: new Uint8Array(data.buffer), scale: dpi / 72 };
}

/** A PDF whose pages are these scans. `extend` is as for `foreignPdf`; `over` is drawn on each page afterwards. */
export function scannedPdf(scans, { over = "", extend } = {}) {
  const sizes = scans.map(({ width, height, scale }) => [width / scale, height / scale]);
  return foreignPdf(sizes.map(([w, h], index) => `q ${w} 0 0 ${h} 0 0 cm /Scan${index} Do Q\n${over}`), (file) => {
    scans.forEach(({ width, height, data }, index) => {
      const format = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, Filter: "FlateDecode" };
      const image = file.stream(deflateSync(data, { level: 1 }), { ...format, Width: width, Height: height });
      file.resource("XObject", `Scan${index}`, image);
      file.set(file.pages[index], { MediaBox: [0, 0, ...sizes[index]] });
    });
    extend?.(file);
  });
}

export function pgmOf({ width, height, data }) {
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
}

/** The share of the true words that were read exactly, in any order. */
export function shareRead(truth, read) {
  const wordsOf = (text) => text.normalize("NFKC").match(/[\p{L}\p{N}]+(?:[.,]\d+)*/gu) ?? [];
  const found = Map.groupBy(wordsOf(read), (word) => word), wanted = wordsOf(truth);
  return wanted.filter((word) => found.get(word)?.pop()).length / wanted.length;
}

export const LETTER = [
  "Dear Ms Oakwood, thank you for your letter of 14 March.",
  "The tenant shall pay 1,250.00 on the first day of each month,",
  "and keep the garden and the garage in good repair.",
  "Either party may end this agreement with ninety days of notice.",
];

/** A small page, which is quick to read. */
export function slip(content) {
  return foreignPdf(content, ({ pages, set }) => set(pages[0], { MediaBox: [0, 0, 380, 200] }));
}
