import type { TextRun } from "../../content/page-content.ts";
import { type Bounds, byLeft } from "../bounds.ts";
import { runsOf, sumOf } from "../lists.ts";
import type { GlyphCluster } from "./clusters.ts";

/** How far letters are taken to reach from the baseline, in ems. What fonts say of themselves varies too much. */
export const [ASCENT, DESCENT] = [0.8, 0.2];

export interface Word extends Bounds {
  /** The texts of its glyphs, unit for unit, except that raised and lowered ones are written ² and ₂. */
  text: string;
  glyphs: GlyphCluster[];
  baseline: number;
  size: number;
  /** Holds raised or lowered text. */
  scripted: boolean;
  /** A space is drawn after it. */
  spaced: boolean;
  /** In a mirrored layer: the word as the page shows it, with its letters from left to right. */
  shown?: Word;
}

/** Words side by side. A phrase is a line, or the part of one between two wide gaps. */
export interface Line extends Bounds {
  words: Word[];
  text: string;
  baseline: number;
  size: number;
  /** How its longest word is set. */
  run: TextRun;
  /** Nearly all of it is. */
  bold: boolean;
  italic: boolean;
  /** Its place in the order of drawing. */
  order: number;
}

const MIN_BOLD_WEIGHT = 600;
const NEARLY_ALL = 0.85;

export function isBold(run: TextRun): boolean {
  return run.font.weight >= MIN_BOLD_WEIGHT || run.emboldened;
}

export function isFixedPitch({ run }: Line): boolean {
  return run.font.monospace;
}

export function isInField(word: Word): boolean {
  return runOf(word).annotation === "Widget";
}

export function runOf(word: Word): TextRun {
  return word.glyphs[word.glyphs.length - 1 >> 1].run;
}

export function lineOf(words: Word[]): Line {
  let longest = words[0], text = "", length = 0, bold = 0, italic = 0;
  let left = Infinity, right = -Infinity;
  for (const word of words) {
    const run = runOf(word), units = word.text.length;
    text = length === 0 ? word.text : text + " " + word.text;
    length += units;
    if (isBold(run)) bold += units;
    if (run.font.italic) italic += units;
    if (units * word.size > longest.text.length * longest.size) longest = word;
    if (word.left < left) left = word.left;
    if (word.right > right) right = word.right;
  }
  const { top, bottom, baseline, size } = longest;
  return {
    left,
    top,
    right,
    bottom,
    words,
    text,
    baseline,
    size,
    run: runOf(longest),
    bold: bold >= length * NEARLY_ALL,
    italic: italic >= length * NEARLY_ALL,
    order: words[0].glyphs[0].run.order,
  };
}

/** Cuts a word between two glyphs wherever `parts` says so, given the place of the second. */
export function cutWord(word: Word, parts: (at: number) => boolean): Word[] {
  const { glyphs } = word, runs = runsOf([...glyphs.keys()], parts);
  if (runs.length === 1) return [word];
  const scale = (word.right - word.left) / sumOf(glyphs, ({ advance }) => advance) || 0;
  let offset = 0, left = word.left;
  return runs.map((run) => {
    const own = run.map((at) => glyphs[at]);
    return {
      ...word,
      left,
      right: left += sumOf(own, ({ advance }) => advance) * scale,
      text: word.text.slice(offset, offset += sumOf(own, ({ text }) => text.length)),
      glyphs: own,
      spaced: word.spaced && run === runs.at(-1),
    };
  });
}

/** They share a baseline, give or take what a border or another font shifts it by. */
export function areLevel(a: Line, b: Line): boolean {
  return Math.abs(a.baseline - b.baseline) < a.size * 0.15;
}

export function inDrawingOrder(lines: readonly Line[]): Line[] {
  return lines.toSorted((a, b) => a.order - b.order || a.left - b.left);
}

export function joinLines(lines: readonly Line[]): Line {
  return lines.length === 1 ? lines[0] : lineOf(lines.flatMap(({ words }) => words));
}

/** Phrases that stand level with each other, from the top, each row from the left. */
export function rowsOf<T extends Line>(phrases: readonly T[]): T[][] {
  const sorted = phrases.toSorted((a, b) => a.baseline - b.baseline);
  const isLower = (phrase: T, _: T, [first]: T[]): boolean =>
    phrase.baseline - first.baseline > Math.min(phrase.size, first.size) * 0.4;
  return runsOf(sorted, isLower).map((row) => row.sort(byLeft));
}

/** One line for each row of the phrases. */
export function linesOf(phrases: readonly Line[]): Line[] {
  return phrases.length === 1 ? [phrases[0]] : rowsOf(phrases).map(joinLines);
}
