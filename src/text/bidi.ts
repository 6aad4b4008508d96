// Embedding levels and visual order, by the Unicode Bidirectional Algorithm.
import bidiFactory from "bidi-js";
import type { Direction } from "../model/style.ts";

/** Set in the level of every character whose paragraph runs right to left. */
export const RTL_PARAGRAPH = 0x80;
export const LEVEL_BITS = 0x7f;

const MAY_RUN_RTL = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/;
/** Arabic or Hebrew words, with no digit or other script among them. */
const ALL_RTL =
  /^[\u05d0-\u05ea\u0621-\u064a][\u05b0-\u05bc\u05d0-\u05ea\u060c\u061b\u061f\u0621-\u065f !"'(),.:;?«»-]*$/;

/**
 * Stretches that take one level throughout, so that the algorithm need see only their first letter:
 * Arabic words, Hebrew words, Latin words. Then each astral character, which bidi-js would misread.
 */
const STRETCHES = new RegExp(
  [
    "[\u0621-\u064a](?:[\u0621-\u065f\u060c ]*[\u0621-\u064a])?",
    "[\u05d0-\u05ea](?:[\u05d0-\u05ea\u05b0-\u05bc, ]*[\u05d0-\u05ea])?",
    "[A-Za-z](?:[A-Za-z ]*[A-Za-z])?",
    "[\ud800-\udbff][\udc00-\udfff]",
    "[^]",
  ].join("|"),
  "g",
);

interface Bidi {
  getEmbeddingLevels(text: string, direction?: Direction): {
    levels: Uint8Array;
    paragraphs: { start: number; end: number; level: number }[];
  };
}

let bidi: Bidi | undefined;

export function mayRunRightToLeft(text: string): boolean {
  return MAY_RUN_RTL.test(text);
}

/** Right to left when its first letter runs so, or most of its words do, as in a Hebrew sentence that opens with a name. */
export function dominantDirection(text: string): Direction {
  if (!MAY_RUN_RTL.test(text)) return "ltr";
  let lead = 0, first = true;
  for (const [word] of text.matchAll(/[\u200e\u200f]|\p{L}[\p{L}\p{M}]*/gu)) {
    const rtl = MAY_RUN_RTL.test(word);
    if (first && (rtl || word === "\u200e")) return rtl ? "rtl" : "ltr";
    first = false;
    lead += rtl ? 1 : -1;
  }
  return lead > 0 ? "rtl" : "ltr";
}

/** As `embeddingLevels`, with each paragraph in its `dominantDirection`. */
export function dominantLevels(text: string): Uint8Array | undefined {
  return MAY_RUN_RTL.test(text) ? levelsByParagraph(text, dominantDirection) : undefined;
}

/** Each paragraph in the direction that it is given, or else in that of its first letter. */
export function levelsByParagraph(text: string, directionOf: (paragraph: string) => Direction | undefined): Uint8Array {
  const levels = new Uint8Array(text.length);
  for (const { 0: paragraph, index } of text.matchAll(/[^\n\r\x85\u2029]*(?:\r\n|[^]|$)/g)) {
    const own = paragraph && embeddingLevels(paragraph, directionOf(paragraph));
    if (own) levels.set(own, index);
  }
  return levels;
}

/** One level for each UTF-16 unit, or undefined when all of the text runs left to right. */
export function embeddingLevels(text: string, direction?: Direction): Uint8Array | undefined {
  if (direction !== "rtl" && !MAY_RUN_RTL.test(text)) return undefined;
  if (direction !== "ltr" && ALL_RTL.test(text)) return new Uint8Array(text.length).fill(1 | RTL_PARAGRAPH);
  const stretches = text.match(STRETCHES) ?? [];
  bidi ??= (bidiFactory as unknown as () => Bidi)();
  const { levels, paragraphs } = bidi.getEmbeddingLevels(stretches.map(standIn).join(""), direction);

  const expanded = new Uint8Array(text.length);
  let at = 0;
  for (const paragraph of paragraphs) {
    const flag = paragraph.level & 1 ? RTL_PARAGRAPH : 0;
    for (let i = paragraph.start; i <= paragraph.end; i++) {
      expanded.fill(levels[i] | flag, at, at += stretches[i].length);
    }
  }
  return expanded;
}

function standIn(stretch: string): string {
  const codePoint = stretch.codePointAt(0)!;
  if (codePoint <= 0xffff) return stretch[0];
  if (/[\p{M}\p{DI}]/u.test(stretch)) return "\u0300";
  if (MAY_RUN_RTL.test(stretch)) return "\u05d0";
  return /[\p{L}\p{N}]/u.test(stretch) ? "a" : "!";
}

/** The pieces of one line from left to right. */
export function visualOrder<T extends { level: number }>(pieces: T[]): T[] {
  const order = [...pieces];
  for (let level = pieces.reduce((highest, piece) => Math.max(highest, piece.level), 0); level > 0; level--) {
    for (let start = 0; start < order.length; start++) {
      let end = start;
      while (end < order.length && order[end].level >= level) end++;
      for (let a = start, b = end - 1; a < b; a++, b--) [order[a], order[b]] = [order[b], order[a]];
      start = end;
    }
  }
  return order;
}
