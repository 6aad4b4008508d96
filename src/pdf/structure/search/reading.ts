// A page's text in the order of reading, with the way back from an offset to the glyphs.
import type { Rect } from "../../../model/frames.ts";
import { type Glyph, glyphBox } from "../../content/page-content.ts";
import { boxOf, edgesOf, unionOf } from "../bounds.ts";
import { rankIn, runsOf } from "../lists.ts";
import { glyphsOf } from "../text/clusters.ts";
import type { Line } from "../text/line.ts";

export interface SearchReading {
  /** With a line break after each line, also within a table's cells. */
  text: string;
  /** The page's own glyphs that spell a stretch of the text. */
  glyphsAt(start: number, end: number): Glyph[];
}

/** To a pattern it is part of its word, as in McCoy, but never part of a number. */
const RAISED_LETTER = /(?<!\d)[ᵃ-ᶻʰ-ˣⁱⁿ]/g;

export function readingOf(blocks: readonly { lines: readonly Line[] }[]): SearchReading {
  const lines = blocks.flatMap((block) => block.lines), starts: number[] = [];
  let text = "";
  for (const line of lines) {
    if (starts.length > 0) text += "\n";
    starts.push(text.length);
    text += line.text.replace(RAISED_LETTER, (letter) => letter.normalize("NFKC"));
  }
  const wordStarts = new Map<number, number[]>();
  const glyphsAt = (start: number, end: number): Glyph[] => {
    const glyphs: Glyph[] = [];
    for (let at = Math.max(0, rankIn(starts, start) - 1); starts[at] < end; at++) {
      const { words } = lines[at];
      let next = starts[at];
      if (!wordStarts.has(at)) wordStarts.set(at, words.map(({ text }) => (next += text.length + 1) - text.length - 1));
      const offsets = wordStarts.get(at)!;
      for (let word = Math.max(0, rankIn(offsets, start) - 1); offsets[word] < end; word++) {
        let offset = offsets[word];
        for (const cluster of words[word].glyphs) {
          if (offset >= end) break;
          offset += cluster.text.length;
          if (offset > start) { for (const glyph of glyphsOf(cluster)) glyphs.push(glyph); }
        }
      }
    }
    return glyphs;
  };
  return { text, glyphsAt };
}

/** One box for each line, and for each stretch of a line that stands apart. */
export function boxesOf(glyphs: readonly Glyph[]): Rect[] {
  const lines = runsOf(glyphs.filter(({ advance }, at) => advance > 0 || at === 0), (glyph, previous, line) => {
    const { dx, dy, size } = previous.run, em = Math.max(size, glyph.run.size);
    const along = ({ x, y }: Glyph): number => Math.abs((glyph.x - x) * dx + (glyph.y - y) * dy);
    const across = Math.abs((glyph.y - previous.y) * dx - (glyph.x - previous.x) * dy);
    // Where directions mix, the next glyph stands beside an earlier one, or as far off as its own word is long.
    return across > em * 0.65 || Math.min(along(previous), along(line[0])) > em * 12;
  });
  return lines.map((line) => boxOf(unionOf(line.map((glyph) => edgesOf(glyphBox(glyph))))));
}
