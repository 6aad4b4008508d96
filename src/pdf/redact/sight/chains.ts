// Writing is marks of about one size and one pen, one after another along a straight line.
import { forNeighbours, sizeOf } from "../../ocr/marks.ts";
import type { StableMark } from "./level-sets.ts";

export interface Chain {
  /** In their order along it. */
  marks: StableMark[];
  /** About how many of them are clearly letters. */
  weight: number;
}

/** In degrees, the likeliest first. */
const DIRECTIONS = [0, 90, -15, 15, -30, 30, -45, 45, -60, 60, -75, 75];
/** What a slant costs, since chance lines things up in some direction. */
const SLANTED_WEIGHT = 0.85;
/** In sizes of the marks: how far the next may stand aside from the last few, and how far along it is at least. */
const [MAX_ASIDE, MIN_ADVANCE, LAST_FEW] = [0.36, 0.3, 3];
const [MAX_SIZE_RATIO, MAX_PEN_RATIO] = [2.2, 2.2];
/** In levels: a mark that lasts so long is as clear as any. */
const CLEAR_RANGE = 64;
/** As outlines over that of their bounds: a mark with no hollow, a plain letter, and a tangle. */
const WINDING = { bare: 1, letter: 1.3, tangle: 2.8 };
/** A mark with no hollow may be a bare stem, and is far more often a blot or a sliver. */
const BARE_CLARITY = 0.15;
/** In widths of the pen: the least length of a letter's strokes. */
const MIN_STROKES = 4;
/** A pattern repeats one mark, and a word seldom does. Such marks differ by no more than this share. */
const [TWIN_LINK, TWIN_TOLERANCE] = [0.4, 0.08];
/** Bounds the time that a photograph takes. The clearest are kept. */
const MAX_MARKS = 6000;
const MIN_MARKS = 2;

/** The heaviest first. No mark is in two. */
export function chainsOf(all: StableMark[], minWeight: number): Chain[] {
  const marks = all.filter((mark) => clarityOf(mark) > 0).sort((a, b) => clarityOf(b) - clarityOf(a))
    .slice(0, MAX_MARKS);
  const links = marks.map(() => new Map<number, number>());
  forNeighbours(marks, (a, b) => {
    const weight = linkBetween(marks[a], marks[b]);
    if (weight > 0) links[a].set(b, weight), links[b].set(a, weight);
  });
  const taken = new Set<StableMark>();
  return DIRECTIONS.flatMap((direction) => chainsAlong(direction, marks, links))
    .filter((chain) => chain.marks.length >= MIN_MARKS && chain.weight >= minWeight)
    .sort((a, b) => b.weight - a.weight)
    .filter((chain) => {
      if (chain.marks.filter((mark) => taken.has(mark)).length > chain.marks.length / 2) return false;
      for (const mark of chain.marks) taken.add(mark);
      return true;
    });
}

function chainsAlong(degrees: number, marks: StableMark[], links: Map<number, number>[]): Chain[] {
  const cos = Math.cos(degrees * Math.PI / 180), sin = Math.sin(degrees * Math.PI / 180);
  const along = marks.map(({ x, y, width, height }) => (x + width / 2) * cos + (y + height / 2) * sin);
  const across = marks.map(({ x, y, width, height }) => (y + height / 2) * cos - (x + width / 2) * sin);
  const sizes = marks.map(sizeOf), used = new Uint8Array(marks.length), chains: Chain[] = [];
  for (const first of [...marks.keys()].sort((a, b) => along[a] - along[b])) {
    if (used[first] || links[first].size === 0) continue;
    const members = [first];
    let weight = 0;
    for (let last = first, line = across[first];;) {
      let best = -1, bestFit = 0;
      for (const [next, link] of links[last]) {
        const size = Math.max(sizes[last], sizes[next]), advance = (along[next] - along[last]) / size;
        if (advance < MIN_ADVANCE || Math.abs(across[next] - line) > MAX_ASIDE * size) continue;
        if (link / advance > bestFit) best = next, bestFit = link / advance;
      }
      if (best < 0) break;
      weight += links[last].get(best)! ** 2;
      used[best] = 1;
      line += (across[best] - line) / Math.min(members.push(last = best), LAST_FEW);
    }
    chains.push({ marks: members.map((at) => marks[at]), weight: weight * (degrees % 90 ? SLANTED_WEIGHT : 1) });
  }
  return chains;
}

/** From 0 to 1: how much two marks look like neighbours in a word. */
function linkBetween(a: StableMark, b: StableMark): number {
  const likeness = (one: number, other: number, most: number): number =>
    Math.max(0, 1 - (Math.log(one / other) / Math.log(most)) ** 2);
  return Math.sqrt(clarityOf(a) * clarityOf(b)) * likeness(sizeOf(a), sizeOf(b), MAX_SIZE_RATIO) *
    likeness(penOf(a), penOf(b), MAX_PEN_RATIO) * (areTwins(a, b) ? TWIN_LINK : 1);
}

function areTwins(a: StableMark, b: StableMark): boolean {
  return Math.abs(a.width - b.width) <= 1 && Math.abs(a.height - b.height) <= 1 &&
    Math.abs(a.area - b.area) <= TWIN_TOLERANCE * a.area &&
    Math.abs(a.outline - b.outline) <= TWIN_TOLERANCE * a.outline;
}

/** The width of its strokes. */
function penOf({ area, outline }: StableMark): number {
  return 2 * area / outline;
}

/** From 0 to 1: how well it stands out, and is made of strokes. */
function clarityOf(mark: StableMark): number {
  const winding = mark.outline / 2 / (mark.width + mark.height);
  if (winding > WINDING.tangle || mark.outline / 2 < MIN_STROKES * penOf(mark)) return 0;
  return Math.min(1, (mark.ground - mark.ink) / CLEAR_RANGE) *
    Math.min(1, BARE_CLARITY + (winding - WINDING.bare) / (WINDING.letter - WINDING.bare));
}
