// Recognised words as a page's content, so that a scan is laid out by the same code as any other page.
import { apply, invert, type Matrix } from "../../model/matrix.ts";
import { type Glyph, glyphBox, type PageContent, type PdfFace } from "../content/page-content.ts";
import type { Recognition, RecognizedWord } from "../ocr/recognition.ts";
import { edgesOf, holdsCentre, transformed } from "./bounds.ts";
import { sumOf } from "./lists.ts";
import { type PageStructure, structureOf } from "./page.ts";
import { SpatialIndex } from "./spatial-index.ts";
import { uprightRun } from "./text/upright.ts";
import { type GlyphCluster, RIGHT_TO_LEFT } from "./text/clusters.ts";
import { ASCENT, DESCENT } from "./text/line.ts";

const FONT: PdfFace = {
  name: "",
  weight: 400,
  italic: false,
  monospace: false,
  ascent: ASCENT,
  descent: DESCENT,
  spaceWidth: 0.25,
};
/** A line that is read with less is a picture's grain. */
const MIN_LINE_CONFIDENCE = 0.45;

/** `live` are glyphs of the page itself, which are exact, and so take the place of what is recognised under them. */
export function structureOfScan(recognition: Recognition, live: readonly Glyph[]): PageStructure {
  const { width, height, toPage } = recognition, straighten = invert(toPage)!;
  const known = new SpatialIndex(live.filter(({ text }) => text.trim()).map((glyph) => edgesOf(glyphBox(glyph))));
  const isNew = ({ box }: RecognizedWord): boolean =>
    !known.touching(edgesOf(box)).some((glyph) => holdsCentre(edgesOf(box), glyph));
  const words = [...Map.groupBy(recognition.words, ({ line }) => line).values()]
    .filter((line) => sumOf(line, ({ confidence }) => confidence) >= line.length * MIN_LINE_CONFIDENCE).flat();
  const upright = words.filter((word) => word.angle === 0 && isNew(word));
  const glyphs = [
    ...upright.flatMap((word, order) => glyphsOfWord(word, order).map(standIn(toPage))),
    ...live.map((glyph): GlyphCluster => ({ ...moved(glyph, straighten), parts: [glyph] })),
  ];
  const content: PageContent = {
    width,
    height,
    glyphs,
    rules: recognition.rules.map((rule) => ({ ...rule, order: 0, color: 0 })),
    images: recognition.pictures.map((box) => ({ ...box, order: 0, pixelWidth: 0, pixelHeight: 0, matrix: toPage })),
    fills: [],
    drawings: [],
    incomplete: false,
  };
  const structure = structureOf(content);
  for (const block of structure.blocks) Object.assign(block, transformed(block, toPage));
  return structure;
}

/** It is laid out on the straightened page, and found on the page as shown. */
const standIn = (toPage: Matrix) => (glyph: Glyph): GlyphCluster => ({ ...glyph, parts: [moved(glyph, toPage)] });

/** Letters of one width from left to right, and a space. */
function glyphsOfWord({ text, upright, baseline, size }: RecognizedWord, order: number): Glyph[] {
  const run = uprightRun(FONT, size, order);
  const letters = text.match(/\P{M}\p{M}*/gu) ?? [text], advance = upright.width / letters.length;
  if (RIGHT_TO_LEFT.test(text)) letters.reverse();
  // A word's box is that of its ink, which leaves wider gaps than type does.
  const bearing = Math.min(size * 0.04, advance / 4);
  return [...letters, " "].map((text, at) => ({
    text,
    x: upright.x + at * advance - (at === 0 ? bearing : 0),
    y: baseline,
    advance: at === letters.length ? 0 : advance + (at === 0 ? bearing : 0),
    run,
    hidden: undefined,
    recognised: true,
    doubtful: false,
  }));
}

function moved(glyph: Glyph, matrix: Matrix): Glyph {
  const [a, b, c, d] = matrix, turn: Matrix = [a, b, c, d, 0, 0], { run } = glyph;
  const [x, y] = apply(matrix, [glyph.x, glyph.y]);
  const [dx, dy] = apply(turn, [run.dx, run.dy]), [upX, upY] = apply(turn, [run.upX, run.upY]);
  return { ...glyph, x, y, run: { ...run, dx, dy, upX, upY } };
}
