// PDFium misreads scripts whose glyphs are not letters in a row: it turns words, ligatures and brackets round, repeats
// syllables, and places a syllable on its first glyph alone. Pages that hold such text are also read from their content.
import { Buffer } from "node:buffer";
import type { PDFDict } from "pdf-lib";
import type { Point } from "../../model/matrix.ts";
import { clustersOf, type TextAt } from "./content/clusters.ts";
import { linesOf, type Piece } from "./content/lines.ts";
import { inReadingOrder } from "./content/reading-order.ts";
import { RIGHT_TO_LEFT } from "./content/text-font.ts";
import { centreOf, contains, type Rect } from "./geometry.ts";
import { lineRects } from "./line-rects.ts";
import type { Match, TermFinder } from "./matching.ts";
import type { Character } from "./page-text.ts";

/** A page's text in one order, with the place of each character. */
export interface Reading {
  text: string;
  /** The visible characters between two offsets. */
  characters(start: number, end: number): Character[];
}

export interface PlacedMatch extends Match {
  reading: Reading;
  /** One for each line. */
  rects: Rect[];
}

const SHAPED = new RegExp(`[\\p{M}¨´¸˜\u0900-\u0eff\u1000-\u109f\u1780-\u17ff]|${RIGHT_TO_LEFT.source}`, "u");

/** The best reading comes first, and PDFium's last. */
export function readingsOf(byPdfium: Reading, content: Uint8Array | undefined, resources?: PDFDict): Reading[] {
  const clusters = resources && (SHAPED.test(byPdfium.text) || hasReplacementText(content)) &&
    clustersOf(content, resources, textFinder(byPdfium));
  if (!clusters) return [byPdfium];
  const lines = linesOf(clusters);
  // Among right-to-left words, the groups of a telephone number may be meant in either order.
  const orders = RIGHT_TO_LEFT.test(byPdfium.text) ? [inReadingOrder(lines), lines] : [lines];
  return [...orders.map(readingOf), byPdfium];
}

/** PDFium drops some of it, such as a flag that a browser draws. */
function hasReplacementText(content: Uint8Array = new Uint8Array()): boolean {
  return Buffer.from(content.buffer, content.byteOffset, content.length).includes("/ActualText");
}

function textFinder(reading: Reading): TextAt {
  const placeOf = (point: Point): string => point.map((value) => Math.round(value * 2)).join();
  let texts: Map<string, string> | undefined;
  const collect = (): Map<string, string> => {
    const found = new Map<string, string>();
    for (let at = 0; at < reading.text.length; at++) {
      for (const { origin } of reading.characters(at, at + 1)) {
        found.set(placeOf(origin), (found.get(placeOf(origin)) ?? "") + reading.text[at]);
      }
    }
    return found;
  };
  // The two readers round differently.
  return ([x, y]) =>
    [[0, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]].map(([right, up]) =>
      (texts ??= collect()).get(placeOf([x + right / 10, y + up / 10]))
    ).find(Boolean);
}

function readingOf(lines: Piece[][]): Reading {
  const pieces = lines.flatMap((line, at): Piece[] => at > 0 ? [{ text: "\n" }, ...line] : line);
  const owners = pieces.flatMap((piece) => Array<Piece>(piece.text.length).fill(piece));
  return {
    text: pieces.map(({ text }) => text).join(""),
    characters: (start, end) => [...new Set(owners.slice(start, end))].flatMap(({ cluster }) => cluster ?? []),
  };
}

/** What any of the readings finds, with each place once. */
export function matchesIn(readings: Reading[], finder: TermFinder): PlacedMatch[] {
  const found: PlacedMatch[] = [];
  for (const reading of readings) {
    const earlier = Map.groupBy(found, ({ term }) => term);
    for (const match of finder.find(reading.text)) {
      const rects = lineRects(reading.characters(match.start, match.end));
      const isKnown = earlier.get(match.term)?.some((other) =>
        other.rects.some((known) => rects.some((rect) => contains(known, centreOf(rect))))
      );
      if (!isKnown) found.push({ ...match, reading, rects });
    }
  }
  return found;
}
