import type { Glyph } from "../../content/page-content.ts";

/** A glyph, or a stand-in for several that read as one text: a letter with its marks, or replaced text. */
export interface GlyphCluster extends Glyph {
  /** The page's own glyphs, if this is a stand-in. */
  parts?: Glyph[];
}

export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const MARKS = /^[\p{Mn}\p{Me}\u200c\u200d]*$/u;
/** TeX sets an accent as a glyph with a width, and steps back for its letter. */
const ACCENTS = /^[¨´¯¸ˆˇ˘˙˚˛˜˝`]$/;
const COMBINING: Record<string, string> = { "ˆ": "\u0302", "ˇ": "\u030c", "`": "\u0300" };
/** Replacement text that is far longer than what it replaces says something that the page does not show. */
const MAX_REPLACEMENT = { perGlyph: 8, beyond: 24 };

export function glyphsOf(cluster: GlyphCluster): Glyph[] {
  return cluster.parts ?? [cluster];
}

/** Applies replacement text, and joins marks to their letters. Keeps the order of drawing. */
export function clustersOf(glyphs: readonly Glyph[]): readonly GlyphCluster[] {
  const clusters: GlyphCluster[] = [];
  for (let at = 0; at < glyphs.length;) {
    const actual = glyphs[at].run.mark?.actual, start = at++;
    if (!actual) {
      clusters.push(glyphs[start]);
      continue;
    }
    while (glyphs[at]?.run.mark?.actual === actual) at++;
    const parts = glyphs.slice(start, at);
    if (actual.text.length <= parts.length * MAX_REPLACEMENT.perGlyph + MAX_REPLACEMENT.beyond) {
      clusters.push(joined(parts, actual.text.replace(/\p{Cc}/gu, " ")));
    } else for (const part of parts) clusters.push(part);
  }
  return withMarksJoined(clusters);
}

/** All show, and each is a cluster by itself, in a script that is written across. Most pages need no more than this. */
export function areOrdinary(glyphs: readonly Glyph[]): boolean {
  for (let at = 0; at < glyphs.length; at++) {
    const { text, hidden, run } = glyphs[at];
    if (hidden || !isOrdinary(text) || run.mark?.actual) return false;
  }
  return true;
}

/** Latin, Greek and Cyrillic letters and common signs, which need no further look. */
function isOrdinary(text: string): boolean {
  const code = text.charCodeAt(0);
  if (code < 0xa8) return code !== 0x60;
  return (code > 0xb8 && code < 0x2c6) || (code >= 0x370 && code < 0x483) || (code >= 0x2010 && code < 0x20d0);
}

const along = ({ x, y, run }: Glyph): number => x * run.dx + y * run.dy;
const across = ({ x, y, run }: Glyph): number => y * run.dx - x * run.dy;

/** As wide as those of the glyphs that have a width and stand on the first one's line. */
function joined(parts: GlyphCluster[], text: string): GlyphCluster {
  const first = parts.find(({ advance }) => advance > 0) ?? parts[0], { dx, dy, size } = first.run;
  let from = along(first), to = from + first.advance;
  for (const part of parts) {
    if (part.advance === 0 || Math.abs(across(part) - across(first)) > size * 0.8) continue;
    from = Math.min(from, along(part));
    to = Math.max(to, along(part) + part.advance);
  }
  const back = along(first) - from;
  const [x, y] = [first.x - back * dx, first.y - back * dy];
  return { ...first, text, x, y, advance: to - from, doubtful: false, parts: parts.flatMap(glyphsOf) };
}

function withMarksJoined(clusters: GlyphCluster[]): GlyphCluster[] {
  const letters: GlyphCluster[] = [];
  let marks: GlyphCluster[] = [];
  for (let at = 0; at <= clusters.length; at++) {
    let next = clusters[at];
    if (next && !isOrdinary(next.text) && (MARKS.test(next.text) || ACCENTS.test(next.text))) {
      marks.push(next);
      continue;
    }
    if (marks.length > 0) {
      const previous = letters.at(-1),
        isNear = (letter: GlyphCluster | undefined, mark: GlyphCluster): boolean =>
          !!letter && Math.abs(across(letter) - across(mark)) <= mark.run.size * 1.5;
      const bases = Map.groupBy(marks, (mark) => baseOf(mark, [previous!, next].filter((it) => isNear(it, mark))));
      if (previous && bases.has(previous)) letters[letters.length - 1] = marked(previous, bases.get(previous)!);
      if (next && bases.has(next)) next = marked(next, bases.get(next)!);
      for (const mark of bases.get(undefined) ?? []) if (mark.text) letters.push(mark);
      marks = [];
    }
    if (next) letters.push(next);
  }
  return letters;
}

function marked(base: GlyphCluster, marks: GlyphCluster[]): GlyphCluster {
  const parts = [base, ...marks];
  if (!marks.some(({ text }) => ACCENTS.test(text))) {
    const text = parts.map((part) => part.text).join("");
    // A glyph with no text of its own is a further piece of the letter, and widens it.
    if (marks.some((mark) => mark.text === "")) return joined(parts, text);
    return { ...base, text, parts: parts.flatMap(glyphsOf) };
  }
  const accents = marks.map(({ text }) => COMBINING[text] ?? text.normalize("NFKD").trim()).join("");
  return { ...base, text: (base.text.replace("ı", "i") + accents).normalize("NFC"), parts: parts.flatMap(glyphsOf) };
}

/** A mark with no width follows its letter, but right-to-left text is mostly drawn backwards, with the mark first. */
function baseOf(mark: GlyphCluster, neighbours: GlyphCluster[]): GlyphCluster | undefined {
  const centre = along(mark) + mark.advance / 2 + (mark.advance > 0 ? 0 : mark.run.size / 10);
  const under = neighbours.findLast((it) => along(it) <= centre && centre <= along(it) + it.advance && it.text !== " ");
  if (ACCENTS.test(mark.text)) return under;
  if (mark.text === "" && mark.advance > 0) {
    return neighbours.find((it) => Math.abs(along(mark) - along(it) - it.advance) < it.run.size);
  }
  if (neighbours.some(({ text }) => RIGHT_TO_LEFT.test(text))) return under ?? neighbours.at(-1);
  return (mark.advance > 0 && under) || neighbours[0];
}
