// Pictures with the smoothness and the grain of photographs, and files that hold them.
import { deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { foreignPdf, line } from "../../support/foreign.ts";

/** As RGBA. */
export function photograph(width, height, seed = 1) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let at = 0, state = seed; at < data.length; at++) {
    const x = (at >> 2) % width / width, y = (at >> 2) / width / height, channel = at & 3;
    const scene = Math.sin(9 * x + seed + channel) * Math.cos(7 * y * (1 + channel / 3)) +
      Math.sin(150 * x * y + seed) / 4;
    state = Math.imul(state, 1664525) + 1013904223 >>> 0;
    data[at] = channel === 3 ? 255 : 128 + 85 * scene + (state >>> 28);
  }
  return { width, height, data };
}

/** A page for each, with a caption. A picture is 288 pt wide, and `exact` stores it with Flate instead of as a JPEG. */
export function albumOf(pictures, { exact = false, extend } = {}) {
  const contents = pictures.map(({ width, height }, index) =>
    `q 288 0 0 ${288 * height / width} 50 300 cm /P${index} Do Q ${line(`Plate ${index + 1}`)}`
  );
  return foreignPdf(contents, (file) => {
    pictures.forEach((picture, index) => {
      const data = exact
        ? deflateSync(picture.data.filter((_, at) => at % 4 < 3))
        : picture.coded ?? jpeg.encode(picture, 92).data;
      const entries = {
        Subtype: "Image",
        Width: picture.width,
        Height: picture.height,
        ColorSpace: "DeviceRGB",
        BitsPerComponent: 8,
      };
      file.resource(
        "XObject",
        `P${index}`,
        file.stream(data, { ...entries, Filter: exact ? "FlateDecode" : "DCTDecode", ...picture.entries?.(file) }),
      );
    });
    extend?.(file);
  });
}

/** The mean difference between two renderings, in levels. */
export function differenceOf(a, b) {
  return a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / a.data.length;
}
