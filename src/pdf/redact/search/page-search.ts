// No one reading of a page is right for every file, so a page is read in several ways, and what any of them finds goes.
import { centreOf, contains } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { Rect } from "../../../model/frames.ts";
import { type Glyph, glyphBox, type PageContent } from "../../content/page-content.ts";
import { structureOf } from "../../structure/page.ts";
import { readingOf as readingOfBlocks, type SearchReading } from "../../structure/search/reading.ts";
import { coverOf } from "./boxes.ts";
import { Breaks } from "./breaks.ts";
import type { NeedleMatch, Needles } from "./needles.ts";
import { StripReading } from "./reading.ts";
import { arrangementsOf, CELL_GAP, COLUMN_GAP, type Strip, stripsOf } from "./strips.ts";
import { type Phrase, phrasesOf, wrappedReading } from "./wraps.ts";

export interface Hit {
  needle: number;
  glyphs: Glyph[];
  /** It is a further part, or a further reading, of one that has been counted. */
  repeat: boolean;
}

export interface PageHits {
  hits: Hit[];
  /** The first halves of those that start on the page before. */
  before: Hit[];
  /** In the order of drawing. */
  strips: Strip[];
}

/** Scripts whose glyphs are not their letters in a row: right-to-left, Indic and South-East Asian. */
const SHAPED = /[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff]/;

/** Searches a file's canvases one after another. */
export class PageSearch {
  readonly #breaks: Breaks;
  #previous?: { index: number; glyphs: Glyph[] };

  constructor(private readonly needles: Needles) {
    this.#breaks = new Breaks(needles);
  }

  /** `index` is the page's, and unset for any other canvas. */
  search(page: PageContent, index?: number): PageHits {
    const { needles } = this, { glyphs } = page, strips = stripsOf(glyphs), [rows, ...others] = arrangementsOf(strips);
    const phrases = phrasesOf(rows, COLUMN_GAP), drawn = new StripReading().add(strips);
    if (others.length > 0 && glyphs.some(({ hidden }) => hidden)) {
      others.push(...arrangementsOf(stripsOf(glyphs.filter(({ hidden }) => !hidden))));
    }
    const readings = [
      ...readingsOf(rows, phrases, needles.reach),
      drawn,
      ...others.flatMap((other) => readingsOf(other, phrasesOf(other, COLUMN_GAP), needles.reach)),
    ];

    const found = new Hits(page.height), searched = new Set<string>();
    for (const reading of readings) {
      if (!searched.has(reading.text)) found.addFrom(reading, needles.find(reading.text));
      searched.add(reading.text);
    }
    if (SHAPED.test(drawn.text) || glyphs.some(({ run }) => run.mark?.actual)) {
      const meant = SHAPED.test(drawn.text)
        ? readingOfBlocks(structureOf(page, { hidden: true }).blocks)
        : replacedReading(glyphs);
      found.addFrom(meant, needles.find(meant.text), false);
    }
    const previous = index !== undefined && this.#previous?.index === index - 1 ? this.#previous.glyphs : undefined;
    const broken = this.#breaks.readingOf(phrases, !!previous), before: Hit[] = [];
    let earlier: Set<Glyph> | undefined;
    for (const { needle, start, end } of needles.find(broken.text)) {
      earlier ??= new Set(previous);
      const { head = [], tail = [] } = Object.groupBy(
        broken.glyphsAt(start, end),
        (glyph) => earlier!.has(glyph) ? "head" : "tail",
      );
      if (tail.length > 0) found.add(needle, tail);
      if (tail.length > 0 && head.length > 0) before.push({ needle, glyphs: head, repeat: true });
    }
    this.#previous = index === undefined ? undefined : { index, glyphs };
    return { hits: found.list, before, strips };
  }
}

/** Row after row; and each phrase, and each cell, followed by what stands below it. */
function readingsOf(rows: Strip[][], phrases: Phrase[], reach: number): SearchReading[] {
  const lines = new StripReading(), readings = [lines];
  for (const row of rows) lines.addLine(row);
  // With one phrase a row, the lines already follow each other.
  if (phrases.some((phrase, at) => phrase.next.some((next) => next !== phrases[at + 1]))) {
    readings.push(wrappedReading(phrases, reach));
  }
  if (phrases.some(({ strips }) => strips.length > 1)) readings.push(wrappedReading(phrasesOf(rows, CELL_GAP), reach));
  return readings;
}

/** Hits, of which those of one needle in one place count once. */
class Hits {
  readonly list: Hit[] = [];
  readonly #places: RectIndex<Rect & { needle: number }>;
  readonly #taken = new Map<number, Set<Glyph>>();

  constructor(height: number) {
    this.#places = new RectIndex(height);
  }

  addFrom(reading: SearchReading, matches: NeedleMatch[], widens = true): void {
    for (const { needle, start, end } of matches) this.add(needle, reading.glyphsAt(start, end), widens);
  }

  /** `widens` lets it add to a hit in the same place. */
  add(needle: number, glyphs: Glyph[], widens = true): void {
    const taken = this.#taken.get(needle) ?? new Set();
    this.#taken.set(needle, taken);
    if (glyphs.every((glyph) => taken.has(glyph))) return;
    const box = glyphBox(glyphs[glyphs.length >> 1]);
    const repeat = glyphs.some((glyph) => taken.has(glyph)) ||
      this.#places.overlapping(box).some((place) => place.needle === needle && contains(place, centreOf(box)));
    if (repeat && !widens) return;
    this.list.push({ needle, glyphs, repeat });
    for (const glyph of glyphs) taken.add(glyph);
    for (const rect of coverOf(glyphs)) this.#places.add({ ...rect, needle });
  }
}

/** The page in the order of drawing, with replacement text in place of the glyphs that it stands for. */
function replacedReading(glyphs: Glyph[]): SearchReading {
  const spans = Map.groupBy(glyphs.filter(({ run }) => run.mark?.actual), ({ run }) => run.mark!.actual!);
  const standIns = new Map<Glyph, Glyph[]>();
  const replaced = glyphs.flatMap((glyph) => {
    const actual = glyph.run.mark?.actual, span = actual && spans.get(actual)!;
    if (!span) return glyph;
    const standIn = { ...glyph, text: glyph === span[0] ? actual.text : "" };
    standIns.set(standIn, glyph === span[0] ? span : []);
    return standIn;
  });
  const reading = new StripReading().add(stripsOf(replaced));
  return {
    text: reading.text,
    glyphsAt: (start, end) => reading.glyphsAt(start, end).flatMap((glyph) => standIns.get(glyph) ?? glyph),
  };
}
