import type { Rect } from "../../../model/frames.ts";
import { UserError } from "../../../model/errors.ts";
import type { Glyph } from "../../content/page-content.ts";
import type { Block } from "../blocks/block.ts";
import { isTabbed } from "../blocks/paragraphs.ts";
import { overlapX } from "../bounds.ts";
import { runsOf } from "../lists.ts";
import { asShown, type DirectionLayer } from "../layers.ts";
import type { PageStructure } from "../page.ts";

import { type Line, lineOf, linesOf } from "../text/line.ts";
import type { Finder } from "./patterns.ts";
import { boxesOf, readingOf } from "./reading.ts";
import { fold, TermFinder, UNKNOWN } from "./terms.ts";

export interface Search {
  find: Finder;
  /** False only if a page with these phrases, in any order, holds no match. */
  mayOccurIn(phrases: string): boolean;
}

export interface SearchHit {
  /** The match with the words around it. */
  text: string;
  glyphs: Glyph[];
  /** One for each line. */
  boxes: Rect[];
}

const CONTEXT_LENGTH = 40;
/** So many letters of a word are taken to be broken over two lines at most. */
const PROBE_LENGTH = 8;

export function querySearch(query: string): Search {
  if (fold(query) === "") {
    throw new UserError("invalid_argument", "query holds only spaces or dashes. Give a word to look for.");
  }
  const finder = new TermFinder([query]);
  // A line may break anywhere in a word, but one of its halves stays whole.
  const halves = query.split(/[\s\p{Pd}_]+/u).map((word) => fold(word).slice(0, PROBE_LENGTH))
    .filter((word) => /^[\0-\u058f\u3400-\u9fff]{4,}$/.test(word))
    .map((word) => [word.slice(0, word.length >> 1), word.slice(word.length >> 1)]);
  return {
    find: (text) => finder.find(text).map(({ start, end }) => [start, end]),
    mayOccurIn(phrases): boolean {
      if (halves.length === 0 || phrases.search(UNKNOWN) >= 0) return true;
      const folded = fold(phrases);
      return halves.every((either) => either.some((half) => folded.includes(half)));
    },
  };
}

/** In the order of reading. With `layers`, right-to-left text is also searched as it stands, since its order is inferred. */
export function findOnPage({ blocks }: PageStructure, find: Finder, layers: DirectionLayer[] = []): SearchHit[] {
  const shown = layers.filter(({ bidirectional }) => bidirectional)
    .map(({ phrases, mirrored }) => ({ lines: linesOf(phrases).map((line) => mirrored ? asShown(line) : line) }));
  const seen = new Set<Glyph>();
  const others = [...shown, ...wrappedFields(blocks)];
  return [blocks, ...others.map((other) => [other])].map(readingOf).flatMap(({ text, glyphsAt }, at) =>
    find(text).flatMap(([start, end]) => {
      const glyphs = glyphsAt(start, end);
      if (at > 0 && glyphs.some((glyph) => seen.has(glyph))) return [];
      if (others.length > 0) { for (const glyph of glyphs) seen.add(glyph); }
      return { text: excerptOf(text, start, end), glyphs, boxes: boxesOf(glyphs) };
    })
  );
}

/** Outside a table, each field of a line that is set with tabs, with the text under it into which it may wrap. */
function wrappedFields(blocks: readonly Block[]): { lines: Line[] }[] {
  const lines = blocks.flatMap((block) => block.table ? [] : block.lines);
  const fieldsOf = ({ words, size }: Line): Line[] =>
    runsOf(words, (word, last) => word.left - last.right > size * 1.5).map(lineOf);
  return lines.flatMap((line, at) => {
    const next = lines[at + 1];
    if (!next || next.top - line.bottom > line.size * 0.6 || !(isTabbed(line) || isTabbed(next))) return [];
    const below = fieldsOf(next);
    return fieldsOf(line).flatMap((field) =>
      below.filter((it) => overlapX(field, it) > 0).map((it) => ({ lines: [field, it] }))
    );
  });
}

export function excerptOf(text: string, start: number, end: number): string {
  return text.slice(Math.max(0, start - CONTEXT_LENGTH), end + CONTEXT_LENGTH).replace(/\s+/g, " ").trim()
    .toWellFormed();
}
