import { absorb, type Cluster } from "./clusters.ts";
import { LINE_DROP, WORD_GAP } from "./plain-text.ts";
import { RIGHT_TO_LEFT } from "./text-font.ts";

/** A gap between words has no cluster. */
export interface Piece {
  text: string;
  cluster?: Cluster;
  /** A gap so wide that it parts two cells or fields. */
  wide?: boolean;
}

const MARKS = /^[\p{Mn}\p{Me}]*$/u;
/** TeX sets an accent as a glyph with a width, and steps back for its letter. */
const ACCENTS = /^[¨´¯¸˘˙˚˛˜˝]$/;
/** In ems. The same text again within this distance imitates bold. */
const OVERPRINT = 0.1;
const CELL_GAP = 1;

/** The lines in the order in which they are drawn, each from its left end to its right. */
export function linesOf(clusters: Cluster[]): Piece[][] {
  const lines: Cluster[][] = [];
  for (const cluster of withMarksJoined(clusters)) {
    const line = lines.at(-1);
    if (line && inLine(line.at(-1)!, cluster, LINE_DROP)) line.push(cluster);
    else lines.push([cluster]);
  }
  return lines.map((line) => spaced(line.sort((a, b) => a.from + a.to - b.from - b.to)));
}

function inLine(a: Cluster, b: Cluster, ems: number): boolean {
  const parallel = a.direction[0] * b.direction[0] + a.direction[1] * b.direction[1] > 0.99;
  return parallel && Math.abs(a.baseline - b.baseline) <= Math.max(a.em, b.em) * ems;
}

function withMarksJoined(clusters: Cluster[]): Cluster[] {
  const letters: Cluster[] = [];
  let marks: Cluster[] = [];
  for (const next of [...clusters, undefined]) {
    if (next && (MARKS.test(next.text) || ACCENTS.test(next.text))) {
      marks.push(next);
      continue;
    }
    const previous = letters.at(-1);
    for (const mark of marks) {
      const base = baseOf(mark, [previous, next].filter((letter) => letter && inLine(letter, mark, 1.5)) as Cluster[]);
      if (base) {
        absorb(base, { ...mark, text: mark.text.normalize("NFKD").trim(), to: mark.text ? mark.from : mark.to });
      } else if (mark.text) letters.push(mark);
    }
    marks = [];
    if (next) letters.push(next);
  }
  return letters;
}

/** A mark with no width follows its letter, but right-to-left text is mostly drawn backwards, with the mark first. */
function baseOf(mark: Cluster, neighbours: Cluster[]): Cluster | undefined {
  const centre = (mark.from + mark.to) / 2 + mark.em * OVERPRINT;
  const under = neighbours.findLast(({ from, to, text }) => from <= centre && centre <= to && text !== " ");
  if (ACCENTS.test(mark.text)) return under;
  if (neighbours.some(({ text }) => RIGHT_TO_LEFT.test(text))) return under ?? neighbours.at(-1);
  return (mark.to > mark.from && under) || neighbours[0];
}

function spaced(line: Cluster[]): Piece[] {
  const pieces: Piece[] = [];
  let last: Cluster | undefined, end = -Infinity;
  for (const cluster of line) {
    const { text, from, to, em } = cluster;
    if (last?.text === text && Math.abs(from - last.from) < em * OVERPRINT) continue;
    const gap = last ? (from - end) / em : 0;
    if (gap > CELL_GAP) pieces.push({ text: " ", wide: true });
    else if (gap > WORD_GAP && !last!.text.endsWith(" ") && text[0] !== " ") pieces.push({ text: " " });
    pieces.push({ text, cluster });
    last = cluster;
    end = Math.max(end, to);
  }
  return pieces;
}
