// Ways to draw a word so that a reader of PDFs may miss it, while a person does not.
import { deflateSync } from "node:zlib";
import * as hb from "harfbuzzjs";
import { StandardFontEmbedder } from "pdf-lib";
import { scanOf } from "../ocr/scans.ts";
import { foreignPdf, line } from "../../support/foreign.ts";

const helvetica = StandardFontEmbedder.for("Helvetica");
const arimo = new hb.Font(
  new hb.Face(new hb.Blob(Deno.readFileSync(new URL("../../../.assets/fonts/arimo.ttf", import.meta.url)))),
);

export const widthOf = (text, size) =>
  [...text].reduce((sum, letter) => sum + helvetica.widthOfTextAtSize(letter, size), 0);

/** Each letter, or each of a few pieces, with its place. */
function piecesOf({ word, x, size, random }, share = 1) {
  const starts = [...word].map((_, at) => at).filter((at) => at === 0 || random() < share);
  return starts.map((start, at) => [word.slice(start, starts[at + 1]), x + widthOf(word.slice(0, start), size)]);
}

const shuffled = (items, random) =>
  items.map((item) => [random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

/** The operators that fill a word's letters, as one path each or as one in all. */
export function outlines({ word, x, y, size }, separate = true) {
  const letters = piecesOf({ word, x, size, random: () => 0 }).map(([letter, left]) => {
    let from;
    const point = ([u, v]) => `${(left + u * size / 2048).toFixed(3)} ${(y + v * size / 2048).toFixed(3)}`;
    return arimo.glyphToJson(arimo.glyph(letter.codePointAt(0))).map(({ type, values }) => {
      const start = from, to = from = values.slice(-2);
      if (type !== "Q") return type === "Z" ? "h" : `${point(to)} ${type.toLowerCase()}`;
      const control = (end) => point(end.map((value, axis) => (value + 2 * values[axis]) / 3));
      return `${control(start)} ${control(to)} ${point(to)} c`;
    }).join(" ");
  });
  return `${letters.join(separate ? " f\n" : "\n")} f\n`;
}

/** Draws an image of the word, and gives the resource that it needs to `file`. */
export async function pixels({ word, x, y, size, file }, name = "Word", inks = undefined) {
  const [width, height] = [widthOf(word, size) + 2, size * 1.3];
  const slip = foreignPdf(
    line(word, 1, size * 0.3, size),
    ({ pages, set }) => set(pages[0], { MediaBox: [0, 0, width, height] }),
  );
  const scan = await scanOf(await slip, { dpi: 200 });
  const format = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, Filter: "FlateDecode" };
  if (inks) {
    scan.data = Uint8Array.from(
      [...scan.data].flatMap((level) => inks.ink.map((ink, at) => ink + (inks.ground[at] - ink) * level / 255)),
    );
    format.ColorSpace = "DeviceRGB";
  }
  file.resource(
    "XObject",
    name,
    file.stream(deflateSync(scan.data), { ...format, Width: scan.width, Height: scan.height }),
  );
  return `q ${width} 0 0 ${height} ${x - 1} ${y - size * 0.3} cm /${name} Do Q\n`;
}

/** Each gives the operations that draw `word` at `x`, `y`, among which others may be drawn. */
export const AS_TEXT = {
  split: (place) => piecesOf(place, 0.4).map(([text, x]) => line(text, x, place.y, place.size)),
  reordered: (place) => shuffled(piecesOf(place), place.random).map(([text, x]) => line(text, x, place.y, place.size)),
  backwards: ({ word, x, y, size }) => {
    const letters = [...word].reverse();
    const steps = letters.map((letter, at) => `(${letter}) ${widthOf(letter + (letters[at + 1] ?? ""), 1000)}`);
    return [`BT /F1 ${size} Tf ${x + widthOf(word.slice(0, -1), size)} ${y} Td [${steps.join(" ")}] TJ ET\n`];
  },
  overprinted: (place) =>
    piecesOf(place, 0.7).flatMap(([text, x]) =>
      [0, 0.3, 0.5].map((shift) => line(text, x + shift, place.y + shift / 2, place.size))
    ),
  kerned: ({ word, x, y, size, random }) => {
    const letters = [...word].map((letter) => `(${letter}) ${Math.round(90 - 260 * random())}`);
    return [`BT /F1 ${size} Tf ${x} ${y} Td [${letters.join(" ")}] TJ ET\n`];
  },
  "false spaces": (place) => piecesOf(place, 0.3).map(([text, x]) => line(`${text} `, x, place.y, place.size)),
  jittered: (place) =>
    shuffled(piecesOf(place), place.random).map(([text, x]) =>
      line(text, x, place.y + place.random() * place.size / 6, place.size)
    ),
  "over hidden text": (place) =>
    shuffled([
      ...piecesOf(place).map(([text, x]) => line(text, x, place.y, place.size)),
      `q 3 Tr ${line("xzxzxzx", place.x + 1, place.y, place.size - 1)}Q\n`,
    ], place.random),
  "in nested forms": (place) =>
    piecesOf(place, 0.3).map(([text, x], at) => {
      const { form, resource, F1 } = place.file, name = `Outer${Math.round(place.y)}x${at}`;
      const Inner = form(line(text, 0, 0, place.size / 2), { BBox: [-9, -9, 200, 50], Matrix: [2, 0, 0, 2, 0, 0] });
      resource(
        "XObject",
        name,
        form(`1 0 0 1 ${x} 0 cm /Inner Do`, {
          BBox: [0, -20, 600, 99],
          Resources: { Font: { F1 }, XObject: { Inner } },
        }),
      );
      return `q 1 0 0 1 0 ${place.y} cm /${name} Do Q\n`;
    }),
};

const tinted = (ink, ground) => async (place) => [await pixels(place, `Word${Math.round(place.y)}`, { ink, ground })];

export const AS_ARTWORK = {
  outlines: (place) => [outlines(place)],
  "one path": (place) => [outlines(place, false)],
  pixels: async (place) => [await pixels(place, `Word${Math.round(place.y)}`)],
  "pale pixels": tinted([228, 228, 228], [255, 255, 255]),
  "pixels of another hue": tinted([255, 26, 0], [0, 153, 0]),
  "dark pixels on dark": tinted([0, 0, 0], [40, 40, 40]),
};

/**
 * A small page on which `first last` stands between other words, in one line or wrapped in a table's cell.
 * The operations of the name and of its neighbours are drawn in any order if `mixed`.
 */
export function hostilePdf({ first, last, ways, size, wrapped, mixed, turn, seed }) {
  const random = () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
  return foreignPdf("", async (file) => {
    const after = (x, text) => x + widthOf(text, size) * 1.12 + size * 0.3;
    const left = wrapped ? 150 : 20 + widthOf("Dear ", size);
    const second = wrapped ? { x: left, y: 100 - size * 1.4 } : { x: after(left, first), y: 100 };
    const draw = (way, word, place) => ({ ...AS_TEXT, ...AS_ARTWORK })[way]({ word, size, random, file, ...place });
    const parts = [
      line("Dear", 20, 100, size),
      ...await draw(ways[0], first, { x: left, y: 100 }),
      wrapped ? line("400", 330, 100, size) + line("claims", 20, second.y, size) : "",
      ...await draw(ways[1], last, { ...second, y: second.y - (wrapped ? 0 : 0.6) }),
      line("thanks", wrapped ? 330 : after(second.x, last), second.y, size),
    ];
    const Contents = file.stream((mixed ? shuffled(parts, random) : parts).join(""));
    file.set(file.pages[0], { Contents, MediaBox: [0, 0, 420, 160], Rotate: turn });
  });
}
