import type { Matrix } from "../../../model/matrix.ts";
import { median, runsOf, shareOf, sumOf } from "../lists.ts";
import { type GlyphCluster, glyphsOf } from "./clusters.ts";
import { ASCENT, DESCENT, type Word } from "./line.ts";

/** In ems: kerning leaves less than the first, and a space that is drawn but leaves less than the second is none. */
const [WORD_GAP, FALSE_SPACE] = [0.14, 0.04];
/** In ems: a glyph that starts this far before the end of the last is not the next in its word. */
const STEP_BACK = 0.25;
/** In ems. */
const NARROW_SPACE = 0.2;
/** Of the width that its letters take by themselves. */
const MIN_SPREAD = 1.04;
/** The same text again within this many ems imitates bold or a shadow. */
const OVERPRINT = 0.12;
/** Scripts whose letters may be spread out to fill a line, with no space meant. */
export const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]/;

const RAISED = scriptMap("0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ");
const LOWERED = scriptMap("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎");

const NONE_YET: GlyphCluster[] = [];

function scriptMap(plain: string, scripted: string): Map<string, string> {
  return new Map([...plain].map((character, at) => [character, scripted[at]]));
}

function isSpace(text: string): boolean {
  const code = text.charCodeAt(0);
  return (code <= 0x20 || code === 0xa0 || (code >= 0x2000 && code <= 0x3000)) && /^[\s\u200b]*$/.test(text);
}

/** The stretches of glyphs that are drawn one after another with no gap: most are whole words. */
export function fragmentsOf(clusters: readonly GlyphCluster[], [a, b, c, d, e, f]: Matrix): Word[] {
  const fragments: Word[] = [];
  let open: Word | undefined, start = 0, lastLeft = 0;
  // An array that grows glyph by glyph takes several times the room.
  const close = (end: number): void => {
    if (open) open.glyphs = clusters.slice(start, end);
    open = undefined;
  };
  for (let at = 0; at < clusters.length; at++) {
    const cluster = clusters[at], { text, x, y, run } = cluster, { size } = run;
    if (text === " " || isSpace(text)) {
      if (open) open.spaced = true;
      close(at);
      continue;
    }
    const left = a * x + c * y + e, right = left + cluster.advance;
    const baseline = b * x + d * y + f + (run.vertical ? size * (ASCENT - 0.5) : 0);
    if (
      open && left - open.right < size * WORD_GAP && open.right - left < size * STEP_BACK &&
      (left - lastLeft > size * OVERPRINT || text !== clusters[at - 1].text) &&
      Math.abs(baseline - open.baseline) < size * 0.08 && Math.abs(size - open.size) < size * 0.05
    ) {
      open.text += text;
      if (right > open.right) open.right = right;
    } else {
      close(at);
      if (!Number.isFinite(right + baseline + size)) continue;
      start = at;
      const top = baseline - size * ASCENT, bottom = baseline + size * DESCENT;
      open = { left, top, right, bottom, text, glyphs: NONE_YET, baseline, size, scripted: false, spaced: false };
      fragments.push(open);
    }
    lastLeft = left;
  }
  close(clusters.length);
  return fragments;
}

/** Joins the fragments of one phrase, given from the left, into its words. */
export function wordsOf(given: Word[], toLayer: Matrix): Word[] {
  if (given.length === 1) return given;
  const overlaps = (it: Word, at: number): boolean =>
    at > 0 && given[at - 1].right - it.left > Math.min(it.size * STEP_BACK, (it.right - it.left) / 2);
  const fragments = given.some(overlaps) ? untangled(given, toLayer) : given;
  const tracking = trackingOf(fragments), words: Word[] = [];
  let main = fragments[0];
  for (const fragment of fragments) if (fragment.size > main.size * 1.1) main = fragment;
  for (let at = 0; at < fragments.length; at++) {
    const fragment = fragments[at], word = words[words.length - 1];
    const joins = word && isSameWord(word, fragment, tracking);
    if (joins) markScript(fragment, word);
    else if (fragment.size < main.size * 0.9) markScript(fragment, fragments[at + 1] ?? word ?? main);
    if (!joins) words.push(fragment);
    else append(word, fragment);
  }
  return words;
}

function isSameWord(word: Word, next: Word, tracking: number): boolean {
  const gap = (next.left - word.right) / Math.max(word.size, next.size);
  if (gap < -STEP_BACK * 2 && Math.abs(word.baseline - next.baseline) < word.size * 0.1) return false;
  // Recognition places words too roughly for their gaps to overrule its spaces.
  if (word.spaced) return gap < FALSE_SPACE && !next.glyphs[0].recognised;
  return gap < WORD_GAP + tracking || isInPitch(word, next) ||
    (gap < 0.5 && UNSPACED.test(next.text[0]) && UNSPACED.test(word.text.at(-1)!));
}

/** Listings spread each token over the cells of its letters. That leaves gaps between tokens, but none of half a letter. */
function isInPitch(word: Word, next: Word): boolean {
  const [first] = next.glyphs;
  const isSpread = ({ left, right, glyphs }: Word): boolean =>
    right - left > sumOf(glyphs, ({ advance }) => advance) * MIN_SPREAD;
  return first.run.font.monospace && word.glyphs.at(-1)!.run.font.monospace && !first.recognised &&
    next.left - word.right < first.advance / 2 && (isSpread(word) || isSpread(next));
}

function append(word: Word, next: Word): void {
  if (next.size > word.size * 1.1) {
    const { top, bottom, baseline, size } = next;
    Object.assign(word, { top, bottom, baseline, size });
  }
  word.text += next.text;
  for (const glyph of next.glyphs) word.glyphs.push(glyph);
  word.right = Math.max(word.right, next.right);
  word.scripted ||= next.scripted;
  word.spaced = next.spaced;
}

/** Writes a raised or lowered fragment as such, so that a footnote mark or an exponent never joins a number. */
function markScript(fragment: Word, beside: Word): void {
  const rise = (beside.baseline - fragment.baseline) / beside.size;
  const least = fragment.size < beside.size * 0.9 ? 0.1 : 0.25;
  if (Math.abs(rise) < least || fragment.size > beside.size * 1.05) return;
  const { text } = fragment;
  // A single letter marks a note. Several stay as they are, as in 21st and Mme.
  if (/\p{L}/u.test(text) && !/^[a-z](?:,[a-z])*$/.test(text)) return;
  const forms = rise > 0 ? RAISED : LOWERED;
  fragment.text = text.replace(/./g, (character) => forms.get(character) ?? character);
  fragment.scripted = fragment.text !== text;
}

/** In ems: the even gap between the letters of a phrase that is spaced out, as headings often are. */
function trackingOf(fragments: Word[]): number {
  if (fragments.length < 3 || fragments.length < sumOf(fragments, ({ glyphs }) => glyphs.length) * 0.6) return 0;
  const gaps = fragments.slice(1).flatMap((it, at) =>
    fragments[at].spaced ? [] : (it.left - fragments[at].right) / it.size
  );
  const tracking = gaps.length < 2 ? 0 : Math.max(0, median(gaps)!);
  // Single digits may be cells, unless they stand closer than a space would set them.
  const spelt = tracking < NARROW_SPACE ? /[\p{L}\d]/u : /\p{L}/u;
  return shareOf(fragments, ({ text }) => spelt.test(text)) >= 0.6 ? tracking : 0;
}

/** Sorts out fragments that lie over each other: letters drawn twice, or drawn into the gaps between others. */
function untangled(fragments: Word[], toLayer: Matrix): Word[] {
  let reach = -Infinity;
  const piles = runsOf(fragments, (fragment, previous) => fragment.left >= (reach = Math.max(reach, previous.right)));
  return piles.flatMap((pile) => {
    // The two parts of a small fraction lie over each other only from left to right.
    const isStacked = pile.length === 2 && Math.abs(pile[0].baseline - pile[1].baseline) > pile[0].size * 0.7;
    if (pile.length === 1 || isStacked) return pile;
    const letters = pile.flatMap((fragment) => {
      const singles = fragment.glyphs.flatMap((glyph) =>
        fragmentsOf([{ ...glyph, parts: [...glyphsOf(glyph)] }], toLayer)
      );
      singles[singles.length - 1].spaced = fragment.spaced;
      return singles;
    }).sort((a, b) => a.left - b.left);
    const kept: Word[] = [];
    let collisions = 0;
    for (const letter of letters) {
      const twin = kept.slice(-3).find((it) => it.text === letter.text && isOverprint(it, letter));
      if (twin) {
        twin.glyphs[0].parts!.push(...letter.glyphs[0].parts!);
        twin.spaced ||= letter.spaced;
        continue;
      }
      const last = kept.at(-1);
      if (last && last.right - letter.left > Math.max(last.right - last.left, letter.right - letter.left) / 2) {
        collisions++;
      }
      kept.push(letter);
    }
    // Two texts that really lie over each other are each read whole.
    // Some of their letters may be the same by chance.
    return collisions > Math.max(1, letters.length - kept.length) ? pile : kept;
  });
}

function isOverprint(a: Word, b: Word): boolean {
  const reach = Math.min(a.size * OVERPRINT, Math.max(a.right - a.left, a.size * 0.05) / 2);
  return b.left - a.left < reach && Math.abs(a.baseline - b.baseline) < a.size * OVERPRINT * 2;
}
