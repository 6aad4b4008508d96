import type { Glyph } from "../../content/page-content.ts";
import { rankIn } from "../../structure/lists.ts";
import { NARROW_GAP, WIDE_GAP } from "./needles.ts";

/** In ems. Below the first, a gap is kerning; up to the second, it may be either that or a space. */
const [MAX_KERN, MIN_SPACE] = [0.11, 0.21];
/** A space that the next letter steps back over parts nothing. */
const MIN_DRAWN_SPACE = 0.04;
/** Gaps that may part two cells, and that surely do. */
export const [CELL_GAP, COLUMN_GAP] = [0.7, 2.2];
/** How far the baseline may jump within a strip, and within a row. */
const [MAX_JUMP, ROW_TOLERANCE] = [0.5, 0.35];
/** Text may bend this much from one glyph to the next, as a cosine. */
const MAX_BEND = 0.8;
/** A glyph that starts within this share of another's advance is on top of it. */
const COLLISION = 0.45;
const MAX_TRACKS = 4;

/** Glyphs that follow each other closely along a line. Its lengths are measured in the direction of its first. */
export class Strip {
  readonly from: number;
  readonly to: number;
  readonly baseline: number;
  readonly size: number;
  /** In steps of five degrees. */
  readonly direction: number;
  readonly text: string;
  #ends: number[] | undefined = undefined;

  /** Neither end is a space. */
  constructor(readonly glyphs: Glyph[]) {
    const [first] = glyphs, last = glyphs.at(-1)!, { dx, dy, size } = first.run;
    this.from = startOf(first);
    this.to = Math.max(this.from, last.x * dx + last.y * dy + last.advance);
    this.baseline = first.y * dx - first.x * dy;
    this.size = Math.max(size, last.run.size) || 1;
    this.direction = dx === 1 ? 0 : (Math.round(Math.atan2(dy, dx) * 36 / Math.PI) + 72) % 72;
    this.text = this.#spell();
  }

  /** The glyphs that spell a stretch of the text, with those between them and right after that spell nothing. */
  glyphsAt(start: number, end: number): Glyph[] {
    if (!this.#ends) this.#spell(this.#ends = []);
    const { glyphs } = this, first = rankIn(this.#ends, start);
    let last = first;
    while (last < glyphs.length && this.#ends[last] - (glyphs[last].text.length || 1) < end) last++;
    return glyphs.slice(first, last);
  }

  /** Notes in `ends` where each glyph's text ends. */
  #spell(ends?: number[]): string {
    let text = "", previous: Glyph | undefined, spaced = false;
    for (const glyph of this.glyphs) {
      if (glyph.text === " ") spaced = true;
      else if (!previous || !isTwin(previous, glyph)) {
        if (previous && glyph.advance > 0) text += gapText(gapBetween(previous, glyph), spaced);
        text += glyph.text;
        if (glyph.advance > 0 || !previous) [previous, spaced] = [glyph, false];
      }
      ends?.push(text.length);
    }
    return text;
  }
}

function startOf({ x, y, run }: Glyph): number {
  return x * run.dx + y * run.dy;
}

/** In ems, from the end of one glyph to the start of the next. */
export function gapBetween(a: Glyph, b: Glyph): number {
  return ((b.x - a.x) * a.run.dx + (b.y - a.y) * a.run.dy - a.advance) / (Math.max(a.run.size, b.run.size) || 1);
}

export function gapText(gap: number, spaced = false): string {
  if (gap <= (spaced ? MIN_DRAWN_SPACE : MAX_KERN)) return "";
  return gap > COLUMN_GAP ? WIDE_GAP : spaced || gap >= MIN_SPACE ? " " : NARROW_GAP;
}

function isTwin(a: Glyph, b: Glyph): boolean {
  return a.text === b.text && Math.hypot(b.x - a.x, b.y - a.y) < COLLISION * a.advance;
}

export function isInLine(a: Glyph, b: Glyph): boolean {
  const { dx, dy, size } = a.run;
  return a.run === b.run || (dx * b.run.dx + dy * b.run.dy > MAX_BEND &&
    Math.abs((b.y - a.y) * dx - (b.x - a.x) * dy) <= MAX_JUMP * Math.max(size, b.run.size));
}

/** Cuts glyphs into strips wherever one does not follow on from the one before. */
export function stripsOf(glyphs: readonly Glyph[]): Strip[] {
  const strips: Strip[] = [];
  let start = 0, end = 0, previous: Glyph | undefined;
  for (let at = 0; at < glyphs.length; at++) {
    const glyph = glyphs[at];
    if (glyph.text === " ") continue;
    if (previous && !follows(previous, glyph)) {
      strips.push(new Strip(glyphs.slice(start, end)));
      previous = undefined;
    }
    if (!previous) start = at;
    if (!previous || glyph.advance > 0) previous = glyph;
    end = at + 1;
  }
  if (previous) strips.push(new Strip(glyphs.slice(start, end)));
  return strips;
}

function follows(a: Glyph, b: Glyph): boolean {
  const gap = gapBetween(a, b);
  // A mark may stand anywhere about its letter.
  if (b.advance === 0) return Math.abs(gap) < 2 && Math.abs(b.x - a.x) + Math.abs(b.y - a.y) < 3 * a.run.size;
  return gap <= CELL_GAP && (gap * a.run.size + a.advance > 0 || isTwin(a, b)) && isInLine(a, b);
}

/**
 * Strips by where they stand, whatever the order of drawing: rows from the top, each from its start. Where texts lie
 * over each other, further arrangements follow the first, with each of those texts alone in their place.
 */
export function arrangementsOf(strips: readonly Strip[]): Strip[][][] {
  const sorted = strips.toSorted((a, b) => a.direction - b.direction || a.baseline - b.baseline);
  const rows: Strip[][] = [], overprinted = new Map<Strip, Strip[]>();
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    const first = sorted[start];
    for (; sorted[end]?.direction === first.direction; end++) {
      if (sorted[end].baseline - first.baseline > ROW_TOLERANCE * Math.min(first.size, sorted[end].size)) break;
    }
    rows.push(end - start === 1 ? [first] : joined(sorted.slice(start, end), overprinted));
  }
  const length = [...overprinted.values()].reduce((most, tracks) => Math.max(most, tracks.length), 0);
  const alone = (track: number): Strip[][] =>
    rows.map((row) => row.map((strip) => overprinted.get(strip)?.[track] ?? strip));
  return [rows, ...Array.from({ length }, (_, track) => alone(track))];
}

/** Makes one strip of those that touch, and notes the tracks of each in which some lie over others. */
function joined(row: Strip[], overprinted: Map<Strip, Strip[]>): Strip[] {
  row.sort((a, b) => a.from - b.from);
  const result: Strip[] = [];
  for (let start = 0, end = 1; start < row.length; start = end++) {
    let to = row[start].to, collides = false;
    for (; end < row.length && row[end].from - to <= CELL_GAP * row[end].size; end++) {
      collides ||= row[end].from < to - MAX_KERN * row[end].size;
      to = Math.max(to, row[end].to);
    }
    if (end - start === 1) {
      result.push(row[start]);
      continue;
    }
    const glyphs = row.slice(start, end).flatMap((strip) => strip.glyphs);
    if (collides) glyphs.sort((a, b) => startOf(a) - startOf(b));
    result.push(new Strip(glyphs));
    if (collides) overprinted.set(result.at(-1)!, tracksOf(glyphs).map((track) => new Strip(track)));
  }
  return result;
}

/** Deals sorted glyphs out to tracks: each to the one whose end it meets best. */
function tracksOf(glyphs: Glyph[]): Glyph[][] {
  const tracks: Glyph[][] = [];
  for (const glyph of glyphs) {
    if (glyph.text === " " || glyph.advance === 0) continue;
    let best: Glyph[] | undefined, least = Infinity;
    for (const track of tracks) {
      const last = track.at(-1)!, gap = gapBetween(last, glyph);
      const unlike = last.run.font !== glyph.run.font || last.run.size !== glyph.run.size ||
        last.hidden !== glyph.hidden;
      const cost = isTwin(last, glyph)
        ? -1
        : gap * last.run.size < -COLLISION * last.advance
        ? Infinity
        : Math.abs(gap) + Number(unlike);
      if (cost < least) [best, least] = [track, cost];
    }
    if (best) best.push(glyph);
    else if (tracks.length < MAX_TRACKS) tracks.push([glyph]);
  }
  return tracks.length > 1 ? tracks : [];
}
