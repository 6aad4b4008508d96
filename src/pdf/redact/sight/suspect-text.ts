// Text that may show other letters than its font says, as far as those could be a needle's.
import type { Glyph, PdfFace } from "../../content/page-content.ts";
import { fold } from "../../structure/search/terms.ts";
import type { Needles } from "../search/needles.ts";
import type { Strip } from "../search/strips.ts";

/** So many doubtful glyphs in a row are a word, and not a sign. */
const MIN_WORD_LENGTH = 3;
const LIGATURES = /FF[IL]|F[FILTJBHK]|TT[IY]?|T[IFHZ]|[SC]T|C[HK]/y;
/** In any proportional Latin font, each of these groups is narrower than the next. */
const WIDTH_CLASSES = ["ijlft", "abdeghnopu", "mw"];
const [MIN_PAIRS, MAX_MISORDERED] = [12, 0.2];
/** Where fonts number their glyphs in the order of first use, these stand for the commonest letters. */
const RARE_SIGNS = /^[!"#$%&'*+;<=>?@\\^_`{|}~]$/;
const [MIN_RARE_SIGNS, MIN_RARE_SHARE] = [5, 0.3];

/** In ems for each of its letters. A wider glyph may draw a whole word, as a logo's or a signature's does. */
const MAX_LETTER_WIDTH = 2;

export function isOverwide({ advance, text, run }: Glyph): boolean {
  return advance > MAX_LETTER_WIDTH * run.size * (text.length || 1) && text !== " ";
}

/** Finds the glyphs that have to be looked at. */
export class Suspicion {
  /** For each ligature that a term may be set with, its neighbours with one glyph of any kind between them. */
  readonly #nearMisses: { before: string; ligature: string; after: string }[] = [];

  constructor(private readonly needles: Needles) {
    for (const term of needles.foldedTerms) {
      for (let at = 0; at < term.length; at++) {
        LIGATURES.lastIndex = at;
        const longest = LIGATURES.exec(term)?.[0] ?? "";
        for (let length = 2; length <= longest.length && term.length - length >= 2; length++) {
          this.#nearMisses.push({
            before: term.slice(0, at),
            ligature: longest.slice(0, length),
            after: term.slice(at + length),
          });
        }
      }
    }
  }

  on(glyphs: Glyph[], strips: Strip[]): Set<Glyph> {
    const widths = widthsOf(glyphs),
      scrambled = new Set([...widths].filter(([, font]) => isScrambled(font)).map(([face]) => face));
    const isDoubtful = (glyph: Glyph): boolean =>
      glyph.advance > 0 && glyph.text !== " " && (glyph.doubtful || scrambled.has(glyph.run.font)) &&
      !glyph.run.mark?.actual;
    const suspect = new Set<Glyph>(), anyDoubtful = scrambled.size > 0 || glyphs.some((glyph) => glyph.doubtful);
    for (const strip of strips) {
      const doubtful = anyDoubtful ? strip.glyphs.filter(isDoubtful) : [];
      const odd = this.#nearMisses.length > 0 ? this.#wrongLigatures(strip, widths) : [];
      // OCR needs the whole phrase to find a term in it.
      if (
        odd.length > 0 || strip.glyphs.some(isOverwide) ||
        (doubtful.length > 0 && this.#mayHide(strip.glyphs, isDoubtful))
      ) {
        for (const glyph of strip.glyphs) suspect.add(glyph);
      }
    }
    return suspect;
  }

  #mayHide(glyphs: Glyph[], isDoubtful: (glyph: Glyph) => boolean): boolean {
    // One character for each letter, and U+FFFD for each glyph that may be anything.
    const letters = glyphs.map((glyph) => isDoubtful(glyph) ? "\ufffd" : fold(glyph.text)).join("");
    if (letters.includes("\ufffd".repeat(MIN_WORD_LENGTH))) return true;
    if (this.needles.hasPatterns && /\d\ufffd+\d|\ufffd.*@|@.*\ufffd/.test(letters)) return true;
    for (let at = letters.indexOf("\ufffd"); at >= 0; at = letters.indexOf("\ufffd", at + 1)) {
      const fits = (piece: string, start: number): boolean =>
        [...piece].every((letter, offset) =>
          letters[start + offset] === letter || letters[start + offset] === "\ufffd"
        );
      const around = ({ before, after }: { before: string; after: string }): boolean =>
        fits(before, at - before.length) && fits(after, at + 1);
      if (this.#nearMisses.some(around)) return true;
      for (const term of this.needles.foldedTerms) {
        for (let place = 0; place < term.length; place++) if (fits(term, at - place)) return true;
      }
    }
    return false;
  }

  /** Producers map a ligature to one of its letters, to a stray character, to a space or to nothing. */
  #wrongLigatures(strip: Strip, widths: Map<PdfFace, Widths>): Glyph[] {
    const text = strip.text.toUpperCase(), odd: Glyph[] = [];
    if (text.length !== strip.text.length) return odd;
    for (const { before, ligature, after } of this.#nearMisses) {
      const known = before || after;
      for (let at = text.indexOf(known); at >= 0; at = text.indexOf(known, at + 1)) {
        const place = before ? at + before.length : at - 1,
          skipped = !!before && !!after && text.startsWith(after, place);
        if (place < 0 || !(skipped || text.startsWith(after, place + 1))) continue;
        const [glyph] = strip.glyphsAt(place - Number(skipped), place + 1).slice(Number(skipped));
        if (glyph && isOdd(glyph, ligature, widths.get(glyph.run.font), !before || !after)) odd.push(glyph);
      }
    }
    return odd;
  }
}

/** For each text of a font: how often it occurs, and its least and its greatest width in ems. */
type Widths = Map<string, { count: number; least: number; most: number }>;

function widthsOf(glyphs: Glyph[]): Map<PdfFace, Widths> {
  const fonts = new Map<PdfFace, Widths>();
  let face: PdfFace | undefined, widths!: Widths;
  for (const { text, advance, run, recognised } of glyphs) {
    if (recognised) continue;
    if (run.font !== face) fonts.set(face = run.font, widths = fonts.get(face) ?? new Map());
    const width = advance / run.size, known = widths.get(text);
    if (!known) widths.set(text, { count: 1, least: width, most: width });
    else {
      known.count++;
      if (width < known.least) known.least = width;
      if (width > known.most) known.most = width;
    }
  }
  return fonts;
}

/** Two letters take at least this many ems. */
const MIN_LIGATURE_WIDTH = 0.45;

/** Whether a glyph that stands where a term would have a ligature could be that ligature. */
function isOdd({ text, advance, run }: Glyph, ligature: string, widths: Widths | undefined, atEdge: boolean): boolean {
  const width = advance / run.size;
  if (width < MIN_LIGATURE_WIDTH || text.length > 1) return false;
  const widerThanItsLike = width > 1.15 * (widths?.get(text)?.least ?? width);
  if (widerThanItsLike || (/[fitl]/.test(text) && ligature.includes(text.toUpperCase()) && !run.font.monospace)) {
    return true;
  }
  // At the edge of a term, any capital or sign may simply be part of another word.
  return !(atEdge ? /[ -~]/ : /[a-z]/).test(text);
}

/** Some files map their letters to others, by mistake or to stop copying. Their widths and their signs give them away. */
function isScrambled(widths: Widths): boolean {
  let all = 0, rare = 0, kinds = 0, pairs = 0, misordered = 0;
  for (const [text, { count }] of widths) {
    all += count;
    if (RARE_SIGNS.test(text)) [rare, kinds] = [rare + count, kinds + 1];
  }
  if (kinds >= MIN_RARE_SIGNS && rare > MIN_RARE_SHARE * all) return true;
  const classes = WIDTH_CLASSES.map((letters) => [...letters].flatMap((letter) => widths.get(letter)?.least ?? []));
  for (const [at, narrower] of classes.entries()) {
    for (const wide of classes.slice(at + 1).flat()) {
      pairs += narrower.length;
      misordered += narrower.filter((narrow) => narrow > wide * 1.02).length;
    }
  }
  return pairs >= MIN_PAIRS && misordered > MAX_MISORDERED * pairs;
}
