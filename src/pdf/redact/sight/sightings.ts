// What OCR read in a look, as hits on the canvas.
import type { Rect } from "../../../model/frames.ts";
import { apply, invert, type Matrix } from "../../../model/matrix.ts";
import { areaOf, boundsOf, grown, intersectionOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { type FontFace, type Glyph, glyphBox, type PageContent, type TextRun } from "../../content/page-content.ts";
import type { Recognition, RecognizedWord } from "../../ocr/recognition.ts";
import type { Needles } from "../search/needles.ts";
import { type Hit, PageSearch } from "../search/page-search.ts";
import type { Target } from "../target.ts";
import { toAlbum } from "./album.ts";
import type { Look } from "./looks.ts";
import { errorsAllowedIn, errorsIn, shapeOf } from "./misreadings.ts";

export interface Sighting {
  needle: number;
  /** One for each word. */
  targets: Target[];
  repeat: boolean;
}

const FACE: FontFace = {
  name: "",
  weight: 400,
  italic: false,
  monospace: false,
  ascent: 0.8,
  descent: 0.2,
  spaceWidth: 0.3,
};
/** Above this, a word is what it was read as. */
const SURE = 0.88;
/** Below this, a word may be in a script that the model does not know. */
const UNSURE = 0.75;
/** As a share of the font size: takes in the blur around a word's ink. */
const MARGIN = 0.12;
/** Writing of which live text covers this share is that text. */
const LIVE_SHARE = 0.6;
/** A letter is at least this wide for the height of its line. */
const MIN_LETTER_WIDTH = 0.3;
const SHORTEST_PATTERN = 6;
const MIN_SHAPE_LENGTH = 4;

interface Word extends Pick<RecognizedWord, "text" | "box" | "size" | "confidence" | "line"> {
  glyphs: Glyph[];
}

/** Searches what OCR read, canvas after canvas. */
export class Sight {
  readonly #search: PageSearch;
  readonly #words = new WeakMap<Glyph, Word>();
  readonly #shapes: string[];
  /** The fewest letters in a row that a needle needs. */
  readonly #shortest: number;
  readonly #beyondLatin: boolean;

  constructor(private readonly needles: Needles) {
    this.#search = new PageSearch(needles);
    this.#shapes = needles.terms.map(shapeOf);
    const longestWords = needles.terms.map((term) => Math.max(...term.split(/\s+/).map(({ length }) => length)));
    this.#shortest = Math.min(needles.hasPatterns ? SHORTEST_PATTERN : Infinity, ...longestWords);
    this.#beyondLatin = needles.terms.some((term) => /(?!\p{sc=Latin})\p{L}/u.test(term));
  }

  /**
   * `suspect` are the page's glyphs that cannot be trusted, and `index` is the page's. `before` are the first halves
   * of needles that start on the page before. `unread` says that some writing could hold a needle unseen.
   */
  read(look: Look, seen: Recognition, page: PageContent, suspect: Set<Glyph>, index?: number): {
    sightings: Sighting[];
    before: Sighting[];
    unread: boolean;
  } {
    const toCanvas = invert(toAlbum(look))!, words = seen.words.map((word) => this.#wordOf(word, toCanvas, look.zoom));
    const omitted = new Set(look.omitted),
      isLive = look.buried ? () => false : liveTest(page, (glyph, at) => !suspect.has(glyph) && !omitted.has(at));
    const glyphs = words.flatMap((word) => word.glyphs);
    const { hits, before } = (look.buried ? new PageSearch(this.needles) : this.#search).search(
      { ...page, glyphs },
      index,
    );
    const sighted = ({ needle, glyphs, repeat }: Hit): Sighting => ({
      needle,
      repeat,
      targets: [...new Set(glyphs.map((glyph) => this.#words.get(glyph)!))].map(({ box, size }) => (
        {
          ...grown(box, MARGIN * size),
          letters: { box: grown(box, 0, MARGIN * size), size },
          image: look.buried?.stream,
        }
      )),
    });
    const pictured = words.filter(({ box }) => !isLive(box));
    const foreign = this.#beyondLatin
      ? pictured.filter(({ confidence }) => confidence < UNSURE).map(({ box }) => box)
      : [];
    const unread = [...seen.unread.map((rect) => boundsOf(rect, toCanvas)), ...foreign];
    return {
      sightings: [...hits, ...this.#nearMisses(pictured)].map(sighted),
      before: before.map(sighted),
      // Nobody could check a part of an image that does not show.
      unread: !look.buried && unread.some((rect) => this.#hasRoom(rect) && !isLive(rect)),
    };
  }

  #hasRoom({ width, height }: Rect): boolean {
    return Math.max(width, height) >= this.#shortest * MIN_LETTER_WIDTH * Math.min(width, height);
  }

  /** A word's letters share its length evenly, which is enough to tell what follows what. */
  #wordOf({ text, box, ends, size, confidence, line }: RecognizedWord, toCanvas: Matrix, zoom: number): Word {
    const [[x, y], [endX, endY]] = ends.map((end) => apply(toCanvas, end)),
      length = Math.hypot(endX - x, endY - y) || 1;
    const dx = (endX - x) / length, dy = (endY - y) / length, em = size / zoom, letters = [...text, " "];
    const run: TextRun = {
      font: FACE,
      size: em,
      dx,
      dy,
      upX: dy * em,
      upY: -dx * em,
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
    const word = { text, box: boundsOf(box, toCanvas), size: em, confidence, line, glyphs };
    for (const glyph of glyphs) this.#words.set(glyph, word);
    return word;
  }

  /** The shortest rows of words that a term could have been misread as. */
  #nearMisses(words: Word[]): Hit[] {
    const shapes = words.map(({ text }) => shapeOf(text)), hits: Hit[] = [];
    for (const [needle, term] of this.#shapes.entries()) {
      const allowed = errorsAllowedIn(term), most = this.needles.terms[needle].split(/[\s-]+/).length + 1;
      for (let start = 0; start < words.length && term.length >= MIN_SHAPE_LENGTH; start++) {
        for (let end = start + 1, text = ""; end <= Math.min(start + most, words.length); end++) {
          text += shapes[end - 1];
          // Several words must make up the term and little else.
          if (end - start > 1 && text.length > term.length + allowed) break;
          if (text.length < term.length - allowed) continue;
          const row = words.slice(start, end), isSure = row.every(({ confidence }) => confidence >= SURE);
          const errors = errorsIn(text, term);
          if (errors > (isSure ? 0 : allowed) || (isSure && text.length > term.length)) continue;
          if (end - start > 1 && errorsIn(text.slice(shapes[start].length), term) <= errors) break;
          hits.push({ needle, glyphs: row.flatMap(({ glyphs }) => glyphs), repeat: false });
          break;
        }
      }
    }
    return hits;
  }
}

/** Tells whether an area is mostly taken by the glyphs that show and pass a test. */
function liveTest(
  { glyphs, height }: PageContent,
  passes: (glyph: Glyph, at: number) => boolean,
): (area: Rect) => boolean {
  let index: RectIndex<Rect> | undefined;
  return (area) => {
    index ??= new RectIndex(
      height,
      glyphs.filter((glyph, at) => !glyph.hidden && !glyph.recognised && passes(glyph, at)).map(glyphBox),
    );
    return index.overlapping(area).reduce((sum, box) => sum + areaOf(intersectionOf(box, area)), 0) >=
      LIVE_SHARE * areaOf(area);
  };
}
