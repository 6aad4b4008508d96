// What OCR read in a look, as hits on the canvas.
import { encloses } from "../../../model/bounds.ts";
import type { Rect } from "../../../model/frames.ts";
import { apply, invert, type Matrix } from "../../../model/matrix.ts";
import { areaOf, boundsOf, grown, intersectionOf, overlaps } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { type Glyph, glyphBox, type PageContent, type PdfFace, type TextRun } from "../../content/page-content.ts";
import { placedRow } from "../../ocr/reading.ts";
import type { Needles } from "../search/needles.ts";
import { type Hit, PageSearch } from "../search/page-search.ts";
import type { Target } from "../target.ts";
import { toAlbum } from "./album.ts";
import type { Seen } from "./closer-look.ts";
import type { Look } from "./looks.ts";
import {
  BEYOND_DOUBT,
  blurredTermsAmong,
  correctorFor,
  FAIR,
  misreadingsOf,
  resemblancesOf,
  SURE,
} from "./misreadings.ts";
import { phrasesAmong } from "./phrases.ts";
import { areOnePlace, type GuessedRow, type SeenWord } from "./rows.ts";
import { isOverwide } from "./suspect-text.ts";
import { coversAny, targetsFor } from "./targets.ts";
import { Vouching } from "./vouching.ts";

/** A hit of which some words are not live text. `glyphs` are those of the rest. */
export interface Sighting extends Hit {
  /** Those of each such word. */
  targets: Target[];
  /** Its boxes also take other words of the picture, as those of a watermark in a scan must. */
  coversWords: boolean;
}

export interface Sightings {
  sightings: Sighting[];
  /** The first halves of those that start on the page before. */
  before: Sighting[];
  /** Some writing could hold a needle unseen. */
  unread: boolean;
}

const FACE: PdfFace = {
  name: "",
  weight: 400,
  italic: false,
  monospace: false,
  ascent: 0.8,
  descent: 0.2,
  spaceWidth: 0.3,
};
/** Writing of which live text covers this share is that text. */
const LIVE_SHARE = 0.8;
const SAME_WIDTH = 0.9;
/** A row need not be read if this share of it goes with a word that was found. */
const MIN_TAKEN = 0.7;

/** Searches what OCR read, canvas after canvas. */
export class Sight {
  readonly #search: PageSearch;
  readonly #vouching: Vouching;
  readonly #correct: ReturnType<typeof correctorFor>;
  readonly #words = new WeakMap<Glyph, SeenWord>();

  constructor(private readonly needles: Needles) {
    this.#search = new PageSearch(needles);
    this.#correct = correctorFor(needles.terms);
    this.#vouching = new Vouching(needles);
  }

  /** `suspect` are the page's glyphs that cannot be trusted. `index` is the page's, and unset for any other canvas. */
  read(look: Look, seen: Seen, page: PageContent, suspect: Set<Glyph>, index?: number): Sightings {
    const toCanvas = invert(toAlbum(look))!, live = new RectIndex(page.height, look.live);
    const isPictured = (area: Rect): boolean =>
      live.overlapping(area).reduce((sum, box) => sum + areaOf(intersectionOf(box, area)), 0) <
        LIVE_SHARE * areaOf(area);
    const placed = (words: SeenWord[]): SeenWord[] =>
      words.map((word) => onCanvas(word, toCanvas)).filter(({ box }) => isPictured(box));
    const rows = seen.rows.map((row) => placedRow(row, toCanvas)).filter(isPictured);
    const read = placed(seen.words), words = [...read, ...placed(rows.flatMap((row) => row.words))];

    // A phrase may be partly live text and partly a picture.
    const letters = new Map(words.map((word) => [word, this.#glyphsOf(word)]));
    const trusted = look.buried
      ? []
      : page.glyphs.filter((glyph) => !glyph.hidden && !glyph.recognised && !suspect.has(glyph));
    const search = look.buried ? new PageSearch(this.needles) : this.#search;
    const { hits, before } = search.search({ ...page, glyphs: [...[...letters.values()].flat(), ...trusted] }, index);
    // A worse reading of a word, or of a piece of it, would stand between the words of a phrase. One that fits the
    // phrase is the better, however sure the others are.
    const corrections = new Map(words.map((word) => [word, this.#correct(word)]));
    const best = bestOf(words, (word) => word.confidence + Number(corrections.get(word)!.isPart));
    if (best.length < words.length || best.some((word) => corrections.get(word)!.text !== word.text)) {
      const corrected = best.flatMap((word) => this.#glyphsOf(word, corrections.get(word)!.text));
      hits.push(...new PageSearch(this.needles).search({ ...page, glyphs: [...corrected, ...trusted] }).hits);
    }
    const { terms } = this.needles;
    for (const { needle, words: row } of [...misreadingsOf(terms, words), ...phrasesAmong(terms, words)]) {
      hits.push({ needle, glyphs: row.flatMap((word) => letters.get(word)!), repeat: false });
    }
    const wordsOf = (hit: Hit): SeenWord[] => [...new Set(hit.glyphs.flatMap((glyph) => this.#words.get(glyph) ?? []))];
    // A glyph that draws several words goes whole.
    const wide = look.buried ? [] : [...suspect].filter(isOverwide);
    const found = new Set([...hits, ...before].flatMap(wordsOf));
    const others = read.filter((word) => word.confidence >= SURE && !found.has(word));
    const sighted = (hit: Hit, mayHold: Glyph[] = []): Sighting => {
      const targets = wordsOf(hit).flatMap((word) => targetsFor(tightestOf(word, found), look, page, suspect));
      return {
        ...hit,
        glyphs: [
          ...hit.glyphs.filter((glyph) => !this.#words.has(glyph)),
          ...mayHold.filter((glyph) => wordsOf(hit).some(({ box }) => overlaps(box, glyphBox(glyph)))),
        ],
        targets,
        coversWords: coversAny(targets, others),
      };
    };
    // A word is settled if another reading of it is sure, or goes.
    const isOpenBelow = (sure: number) => ({ box }: SeenWord): boolean =>
      !words.some((word) => word.confidence >= sure && areaOf(intersectionOf(word.box, box)) > areaOf(box) / 2) &&
      ![...found].some((word) => areOnePlace(word.box, box));
    const goes = (row: GuessedRow): boolean =>
      [...found].some(({ box }) => areaOf(intersectionOf(box, row)) > MIN_TAKEN * areaOf(row));
    // Nobody could check what does not show.
    const unread = !look.buried && (resemblancesOf(terms, words).some(isOpenBelow(SURE)) ||
      blurredTermsAmong(terms, words).some(isOpenBelow(BEYOND_DOUBT)) ||
      !this.#vouching.vouchesFor(
        rows.filter((row) => !goes(row)),
        read,
        look.pictures,
        index === undefined ? undefined : page.height,
      ));
    return { sightings: hits.map((hit) => sighted(hit, wide)), before: before.map((hit) => sighted(hit)), unread };
  }

  /** A word's letters share its length evenly, which is enough to tell what follows what. */
  #glyphsOf(word: SeenWord, reading = word.text): Glyph[] {
    const { ends: [[x, y], [endX, endY]], size } = word, length = Math.hypot(endX - x, endY - y) || 1;
    const dx = (endX - x) / length, dy = (endY - y) / length, letters = [...reading, " "];
    const run: TextRun = {
      font: FACE,
      size,
      dx,
      dy,
      upX: dy * size,
      upY: -dx * size,
      vertical: false,
      color: 0,
      emboldened: false,
      order: 0,
    };
    const advance = length / (letters.length - 1);
    const glyphs = letters.map((text, at): Glyph => (
      {
        text,
        x: x + at * advance * dx,
        y: y + at * advance * dy,
        advance,
        run,
        hidden: undefined,
        recognised: true,
        doubtful: false,
      }
    ));
    for (const glyph of glyphs) this.#words.set(glyph, word);
    return glyphs;
  }
}

/** Of the readings of one place, that of the highest rank. */
function bestOf(words: SeenWord[], rankOf: (word: SeenWord) => number): SeenWord[] {
  const best: SeenWord[] = [];
  for (const word of words.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    if (!best.some(({ box }) => areOnePlace(word.box, box))) best.push(word);
  }
  const kept = new Set(best);
  return words.filter((word) => kept.has(word));
}

/** The box of a guess may take in the lines around a word of which there is a sure reading. */
function tightestOf(word: SeenWord, found: Set<SeenWord>): SeenWord {
  const { box, confidence } = word;
  if (confidence >= FAIR) return word;
  return [...found].find((sure) =>
    sure.confidence >= SURE && encloses(grown(box, 1), sure.box) && sure.box.width > SAME_WIDTH * box.width
  ) ?? word;
}

function onCanvas({ text, box, ends: [start, end], size, confidence }: SeenWord, toCanvas: Matrix): SeenWord {
  const ends: SeenWord["ends"] = [apply(toCanvas, start), apply(toCanvas, end)];
  return { text, box: boundsOf(box, toCanvas), ends, size: size * Math.hypot(toCanvas[0], toCanvas[1]), confidence };
}
