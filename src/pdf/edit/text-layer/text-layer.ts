// Lays recognised words over pages as invisible text, which can be searched, selected and read aloud.
import { Buffer } from "node:buffer";
import type { Rect } from "../../../model/frames.ts";
import { checkpoint } from "../../../workers/task.ts";
import { glyphBox, type PageContent } from "../../content/page-content.ts";
import { readPage } from "../../content/read-page.ts";
import { withdrawClaims } from "../../core/claims.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { operands, viewOf } from "../../core/geometry.ts";
import { keptObjects } from "../../core/load.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { RecognizedWord } from "../../ocr/recognition.ts";
import { deflatedStream } from "../../write/deflate.ts";
import { editPdf } from "../edit.ts";
import { PagePainter } from "../painter.ts";
import { BLANK_WIDTH, BlankFont } from "./blank-font.ts";

export interface TextLayer {
  /** Counted from 0. */
  index: number;
  words: RecognizedWord[];
}

/** Pictures that cover less of a page are its logos and ornaments. */
const MIN_PICTURED_SHARE = 0.1;
/** A page of outlines may still have a live page number or stamp. */
const MIN_CURVES_PER_GLYPH = 20;
const RIGHT_TO_LEFT = /(?=\p{L})[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;
/** Numbers and Latin letters run from the left within any word. */
const RUN_OR_CHARACTER = /[\p{Nd}\p{sc=Latin}]+(?:[.,:/]\p{Nd}+)*|[^]/gu;
const UNREADABLE = /[\ufffd\p{Co}]/u;

/** The indices of the pages that may show more text than they hold. */
export async function findScans(input: InputPdf): Promise<number[]> {
  const pages = (await keptObjects(input))?.pages ?? [];
  return pages.flatMap(({ dict }, index) => (checkpoint(), isScan(readPage(dict)) ? index : []));
}

function isScan({ width, height, glyphs, images, drawings }: PageContent): boolean {
  if (glyphs.some(({ recognised }) => recognised)) return false;
  const pictured = images.reduce((sum, image) => sum + image.width * image.height, 0);
  const curves = drawings.reduce((sum, drawing) => sum + (drawing.filled ? drawing.curves : 0), 0);
  const shown = glyphs.filter(({ hidden }) => !hidden);
  return pictured >= (shown.length > 0 ? width * height * MIN_PICTURED_SHARE : 1) ||
    curves > shown.length * MIN_CURVES_PER_GLYPH ||
    shown.filter(({ text }) => UNREADABLE.test(text)).length > shown.length / 2;
}

/** Words that a page already holds as text are left out. `added` counts the rest, for each layer. */
export async function addTextLayers(
  input: InputPdf & { layers: TextLayer[] },
): Promise<EditedPdf & { added: number[] }> {
  const added: number[] = [];
  const edited = await editPdf(input, (context, pages) => {
    const font = new BlankFont(context), painter = new PagePainter(context);
    for (const layer of input.layers) {
      checkpoint();
      const { dict } = pages[layer.index], { width, height, toPage } = viewOf(dict);
      const isHeld = heldText(readPage(dict)), words = layer.words.filter(({ box }) => !isHeld(box));
      added.push(words.length);
      if (words.length === 0) continue;
      const shown = words.map((word, at) => operatorsFor(word, words[at + 1], font, height));
      const form = deflatedStream(context, Buffer.from(`BT 3 Tr\n${shown.join("")}ET`), {
        Type: "XObject",
        Subtype: "Form",
        BBox: [0, 0, width, height],
        Resources: { Font: { F: font.ref } },
      });
      painter.paint(dict, [{ xObject: context.register(form), matrix: toPage }]);
    }
    font.finish();
    return withdrawClaims(context, pages);
  });
  return { ...edited, added };
}

function heldText({ glyphs, height }: PageContent): (word: Rect) => boolean {
  const readable = glyphs.filter(({ hidden, text, run }) =>
    !hidden && !run.annotation && text.trim() && !UNREADABLE.test(text)
  );
  const index = new RectIndex(height, readable.map(glyphBox));
  return (word) => {
    // Letters of about the word's size, across half of it: a watermark that crosses it is not its text.
    const alike = index.overlapping({ ...word, y: word.y + word.height / 2, height: 0 })
      .filter(({ height }) => height < 4 * word.height + 6);
    return alike.reduce((sum, { width }) => sum + width, 0) >= word.width / 2;
  };
}

/** Each word is stretched over its picture, and a space over the gap to the next word. */
function operatorsFor(word: RecognizedWord, next: RecognizedWord | undefined, font: BlankFont, height: number): string {
  const [[x, y], [endX, endY]] = word.ends, length = Math.hypot(endX - x, endY - y) || 1, size = Math.max(1, word.size);
  const [cos, sin] = [(endX - x) / length, (y - endY) / length];
  // Glyphs are drawn from the left, and readers put them back in order.
  const characters = RIGHT_TO_LEFT.test(word.text)
    ? word.text.match(RUN_OR_CHARACTER)!.reverse().flatMap((run) => [...run])
    : [...word.text];
  const stretched = (text: string[], width: number): string =>
    `${(100 * width / (text.length * BLANK_WIDTH * size)).toFixed(1)} Tz ${font.encode(text)} Tj`;
  const gap = next?.line === word.line ? (next.ends[0][0] - endX) * cos - (next.ends[0][1] - endY) * sin : 0;
  const space = stretched([" "], Math.min(Math.max(gap, size / 10), size));
  const place = operands(cos, sin, -sin, cos, ...[x, height - y].map((value) => Number(value.toFixed(2))));
  return `/F ${size.toFixed(1)} Tf ${place} Tm ${stretched(characters, length)} ${space}\n`;
}
