// Glyphs to phrases by where they stand, whatever the order in which they are drawn.
import type { Matrix } from "../../../model/matrix.ts";
import { byLeft } from "../bounds.ts";
import { runsOf } from "../lists.ts";
import type { GlyphCluster } from "./clusters.ts";
import { type Line, lineOf, type Word } from "./line.ts";
import { fragmentsOf, wordsOf } from "./words.ts";

/** In ems. A wider gap may part two cells or columns. In a fixed-pitch font it takes two spaces. */
const [PHRASE_GAP, FIXED_PITCH_PHRASE_GAP] = [0.7, 1];
/** Text that is smaller than its neighbour by more than this stands beside an initial or a display figure. */
const MIN_SIZE_RATIO = 0.45;
/** How far a superscript and a subscript stand from the baseline at most, in ems. */
const [MAX_RISE, MAX_DROP] = [0.62, 0.36];

interface OpenPhrase {
  fragments: Word[];
  /** The last fragment of full size, so that a phrase can follow a line that slopes. */
  anchor: Word;
  right: number;
}

/** `toLayer` turns the page so that the glyphs run from left to right. */
export function phrasesOf(clusters: readonly GlyphCluster[], toLayer: Matrix): Line[] {
  const phrases: Line[] = [];
  for (const band of bandsOf(fragmentsOf(clusters, toLayer))) {
    for (const fragments of isOneLine(band) ? cutAtGaps(band) : swept(band.sort(byLeft))) {
      phrases.push(lineOf(wordsOf(fragments, toLayer)));
    }
  }
  return phrases.sort(byLeft);
}

/** Fragments with white between them from side to side of the page are in no phrase together. */
function bandsOf(fragments: Word[]): Word[][] {
  const lines = runsOf(fragments, (it, previous) => it.baseline !== previous.baseline || it.size !== previous.size)
    .sort((a, b) => a[0].top - b[0].top);
  let reach = -Infinity;
  return runsOf(lines, ([{ top }], [{ bottom }]) => top > (reach = Math.max(reach, bottom)))
    .map((band) => band.length === 1 ? band[0] : band.flat());
}

/** Of one size, on one baseline, and drawn from left to right, as most are. */
function isOneLine(band: Word[]): boolean {
  for (let at = 1; at < band.length; at++) {
    const { baseline, size, left } = band[at], previous = band[at - 1];
    if (baseline !== previous.baseline || size !== previous.size || left < previous.right) return false;
  }
  return true;
}

function cutAtGaps(line: Word[]): Word[][] {
  return runsOf(line, (fragment, previous) => isWideGap(previous, fragment.left - previous.right, fragment.size));
}

/** Takes fragments from the left. */
function swept(fragments: Word[]): Word[][] {
  let tallest = 0, total = 0;
  for (const { size } of fragments) {
    tallest = Math.max(tallest, size);
    total += size;
  }
  // A sweep from the left. The phrases that may still grow are kept by the strips of the page that they cross.
  const stripHeight = Math.max(total / fragments.length, tallest / 64, 0.01);
  const strips = new Map<number, OpenPhrase[]>(), phrases: OpenPhrase[] = [];
  const stripOf = (y: number): number => Math.floor(y / stripHeight);
  const enter = (phrase: OpenPhrase): void => {
    for (let at = stripOf(phrase.anchor.top), last = stripOf(phrase.anchor.bottom); at <= last; at++) {
      const strip = strips.get(at);
      if (!strip) strips.set(at, [phrase]);
      else if (!strip.includes(phrase)) strip.push(phrase);
    }
  };
  for (const fragment of fragments) {
    const phrase = continued(strips.get(stripOf(fragment.baseline - fragment.size * 0.35)), fragment);
    if (!phrase) {
      phrases.push({ fragments: [fragment], anchor: fragment, right: fragment.right });
      enter(phrases[phrases.length - 1]);
      continue;
    }
    const { anchor } = phrase;
    phrase.fragments.push(fragment);
    phrase.right = Math.max(phrase.right, fragment.right);
    if (fragment.size < anchor.size * 0.9) continue;
    phrase.anchor = fragment;
    if (fragment.top !== anchor.top) enter(phrase);
  }
  return phrases.map(({ fragments }) => fragments);
}

/** The open phrase that the fragment goes on with. Drops from the strip those that the sweep has left behind. */
function continued(strip: OpenPhrase[] | undefined, fragment: Word): OpenPhrase | undefined {
  if (!strip) return undefined;
  let best: OpenPhrase | undefined, least = Infinity, kept = 0;
  for (const phrase of strip) {
    const { anchor } = phrase, gap = fragment.left - phrase.right;
    if (gap > anchor.size * 2) continue;
    strip[kept++] = phrase;
    const shift = Math.abs(fragment.baseline - anchor.baseline);
    if (shift < least && areInLine(anchor, fragment, gap)) {
      best = phrase;
      least = shift;
    }
  }
  if (kept < strip.length) strip.length = kept;
  return best;
}

function isWideGap(before: Word, gap: number, em: number): boolean {
  return gap > em * (before.glyphs[0].run.font.monospace ? FIXED_PITCH_PHRASE_GAP : PHRASE_GAP);
}

function areInLine(a: Word, b: Word, gap: number): boolean {
  const large = a.size >= b.size ? a : b, small = large === a ? b : a, em = large.size;
  if (isWideGap(a, gap, em)) return false;
  if (small.size < em * MIN_SIZE_RATIO) return false;
  const rise = (large.baseline - small.baseline) / em;
  if (Math.abs(rise) <= 0.2) return true;
  if (small.size <= em * 0.9) return rise <= MAX_RISE && rise >= -MAX_DROP;
  return Math.abs(rise) <= 0.45 && Math.abs(gap) < em * 0.3;
}
