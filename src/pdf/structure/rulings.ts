// The lines that a reader sees on a page: drawn rules, the edges of shaded areas, and rows of dashes.
import { type Bounds, centreX, centreY, grown, heightOf, unionOf, widthOf } from "./bounds.ts";
import { DisjointSets, runsOf, sumOf } from "./lists.ts";
import { SpatialIndex } from "./spatial-index.ts";
import type { Line, Word } from "./text/line.ts";

export interface Shade extends Bounds {
  color: number;
}

/** Has no thickness. */
export interface Ruling extends Bounds {
  /** A line, and not just the edge of a shaded area. */
  drawn: boolean;
}

/** Rulings that touch each other. */
export interface Lattice extends Bounds {
  horizontal: Ruling[];
  vertical: Ruling[];
}

/** In points: pieces this close across and along are one line. */
const [SAME_LINE, BRIDGED_GAP] = [1.2, 2.5];
const MIN_LENGTH = 5;
/** Abutting shades of one colour show no edge, even with a seam this wide. */
const SEAM = 0.3;

export const TYPED_RULE = /^[:+|]?[-_=─━═]{6}[-_=─━═:+|]*$/;

export class Rulings {
  readonly horizontal: SpatialIndex<Ruling>;
  readonly vertical: SpatialIndex<Ruling>;

  constructor(rules: Iterable<Bounds>, shades: readonly Shade[], private readonly text: SpatialIndex<Line>) {
    const horizontal: Ruling[] = [], vertical: Ruling[] = [];
    const [addLevel, addUpright] = [lengthener(horizontal), lengthener(vertical)];
    for (const rule of rules) {
      if (widthOf(rule) >= heightOf(rule)) addLevel(centreY(rule), rule.left, rule.right);
      if (heightOf(rule) >= widthOf(rule)) addUpright(centreX(rule), rule.top, rule.bottom);
    }
    for (const line of text.items) if (TYPED_RULE.test(line.text)) horizontal.push(level(line, centreY(line), true));
    const index = new SpatialIndex(shades);
    for (const shade of shades) {
      if (isHighlight(shade, text)) continue;
      const shows = (x: number, y: number): boolean =>
        !index.touching({ left: x, right: x, top: y, bottom: y }).some(({ color }) => color === shade.color);
      if (shows(centreX(shade), shade.top - SEAM)) horizontal.push(level(shade, shade.top, false));
      if (shows(centreX(shade), shade.bottom + SEAM)) horizontal.push(level(shade, shade.bottom, false));
      if (shows(shade.left - SEAM, centreY(shade))) vertical.push(upright(shade, shade.left));
      if (shows(shade.right + SEAM, centreY(shade))) vertical.push(upright(shade, shade.right));
    }
    this.horizontal = new SpatialIndex(merged(horizontal).filter((ruling) => !isUnderline(ruling, text)));
    this.vertical = new SpatialIndex(merged(vertical).map(transposed));
  }

  /** Whether a ruling stands between two things side by side. */
  partsAcross(left: Bounds, right: Bounds): boolean {
    const y = centreY(left), gap = { left: left.right - 0.5, right: right.left + 0.5, top: y, bottom: y };
    return this.vertical.touching(gap).length > 0;
  }

  /** Whether a colon or a bar that ends the word is part of a typewritten rule: one goes on above or below it. */
  isTypedBar({ right, baseline, size, glyphs }: Word): boolean {
    if (!glyphs.at(-1)!.run.font.monospace) return false;
    const near = { left: right - size / 2, right, top: baseline - size * 2.5, bottom: baseline + size * 2 };
    return this.text.touching(near).some((line) =>
      Math.abs(line.baseline - baseline) > size / 2 &&
      (TYPED_RULE.test(line.text) || line.words.some((it) => /[:|]$/.test(it.text) && Math.abs(it.right - right) < 1))
    );
  }

  lattices(): Lattice[] {
    const all = [...this.horizontal.items, ...this.vertical.items], sets = new DisjointSets(all.length);
    const places = new Map(all.map((ruling, at) => [ruling, at]));
    this.horizontal.items.forEach((ruling, at) => {
      for (const other of this.vertical.touching(grown(ruling, BRIDGED_GAP))) sets.join(at, places.get(other)!);
    });
    return sets.groups(all).map((group) => ({
      ...unionOf(group),
      horizontal: group.filter((ruling) => ruling.top === ruling.bottom),
      vertical: group.filter((ruling) => ruling.top !== ruling.bottom),
    }));
  }
}

function level({ left, right }: Bounds, y: number, drawn: boolean): Ruling {
  return { left, top: y, right, bottom: y, drawn };
}

/** A shade's side. Vertical pieces lie transposed until they are merged. */
function upright({ top, bottom }: Bounds, x: number): Ruling {
  return { left: top, top: x, right: bottom, bottom: x, drawn: false };
}

/** Adds drawn pieces to a list. Cells are mostly framed one by one, so a piece often just lengthens an earlier one. */
function lengthener(pieces: Ruling[]): (y: number, left: number, right: number) => void {
  const latest = new Map<number, Ruling>();
  return (y, left, right) => {
    const key = Math.round(y * 100), last = latest.get(key);
    if (last && left <= last.right && right >= last.left) {
      last.left = Math.min(last.left, left);
      last.right = Math.max(last.right, right);
    } else latest.set(key, pieces[pieces.push({ left, top: y, right, bottom: y, drawn: true }) - 1]);
  };
}

function transposed({ left, top, right, bottom, drawn }: Ruling): Ruling {
  return { left: top, top: left, right: bottom, bottom: right, drawn };
}

/** Joins horizontal pieces that continue each other. */
function merged(pieces: Ruling[]): Ruling[] {
  const levels = runsOf(pieces.sort((a, b) => a.top - b.top), (piece, _, [first]) => piece.top - first.top > SAME_LINE);
  return levels.flatMap((sameLevel) => {
    let reach = -Infinity;
    const lines = runsOf(
      sameLevel.sort((a, b) => a.left - b.left),
      (piece, previous) => piece.left - (reach = Math.max(reach, previous.right)) > BRIDGED_GAP,
    );
    return lines.map((line) => {
      const bounds = unionOf(line);
      return level(bounds, centreY(bounds), sumOf(line, (it) => it.drawn ? widthOf(it) : 0) > widthOf(bounds) / 3);
    }).filter((line) => widthOf(line) >= MIN_LENGTH);
  });
}

/** Under or through words, and no longer than they are. */
function isUnderline(ruling: Ruling, text: SpatialIndex<Line>): boolean {
  const start = { ...ruling, right: ruling.left + MIN_LENGTH, top: ruling.top - 2 };
  return text.touching(start).some((line) =>
    ruling.left >= line.left - 1 && ruling.right <= line.right + line.size * 0.4 &&
    ruling.top <= line.baseline + line.size * 0.3 && !TYPED_RULE.test(line.text)
  );
}

/** A shade that fits some words as a marker's stroke does. */
function isHighlight(shade: Shade, text: SpatialIndex<Line>): boolean {
  const y = centreY(shade);
  return text.touching({ left: shade.left, right: shade.left + MIN_LENGTH, top: y, bottom: y }).some((
    { size, words },
  ) =>
    heightOf(shade) < size * 1.7 && words.some(({ left }) => Math.abs(left - shade.left) < size * 0.3) &&
    words.some(({ right }) => Math.abs(right - shade.right) < size * 0.35)
  );
}
