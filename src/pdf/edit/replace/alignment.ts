// How a line is aligned, which no file says: it follows from the edges that the line shares with those around it.
import type { Rect } from "../../../model/frames.ts";
import type { Glyph, PageContent, TextRun } from "../../content/page-content.ts";
import type { Block } from "../../structure/blocks/block.ts";
import { RIGHT_TO_LEFT } from "../../structure/text/clusters.ts";
import type { Line } from "../../structure/text/line.ts";
import { glyphsIn } from "./matches.ts";

type Alignment = "left" | "right" | "centre" | "justified";

interface Extent {
  start: number;
  end: number;
}

/** In ems. Beyond a wider gap, text stands at a tab stop or in another cell, and stays there. */
export const MAX_GAP = 1.6;
/** Edges that differ by no more, in points, are aligned. */
export const ALIGNED = 0.6;
/** How far the spaces of a justified line give, as shares of their width. */
export const [MAX_SHRINK, MAX_STRETCH] = [0.45, 1.2];
/** In ems: how far up and down other lines are compared. */
const NEIGHBOURHOOD = 4;
/** Of a page's full lines, which may stand in several columns. In ragged text, fewer end alike by chance. */
const MIN_FLUSH_SHARE = 1 / 5;
/** In ems: the most that a cell leaves between its border and text that is aligned to it. */
const MAX_PADDING = 0.8;
const FIGURE = /^\W*\d[\d\W]*$/;

export const along = ({ x, y }: Glyph, { dx, dy }: TextRun): number => x * dx + y * dy;
export const across = ({ x, y }: Glyph, { dx, dy }: TextRun): number => y * dx - x * dy;

export function gapBetween(before: Glyph, after: Glyph, run: TextRun): number {
  return along(after, run) - along(before, run) - before.advance;
}

export function extentOf(stretch: Glyph[], run: TextRun): Extent {
  return { start: along(stretch[0], run), end: along(stretch.at(-1)!, run) + stretch.at(-1)!.advance };
}

export function areFarApart(before: Glyph, after: Glyph, run: TextRun): boolean {
  return gapBetween(before, after, run) > run.size * MAX_GAP;
}

/** A line's glyphs in the direction of `run`, in the parts that move as one. */
export function stretchesOf(line: Line, run: TextRun, parts = areFarApart): Glyph[][] {
  const stretches: Glyph[][] = [];
  for (const glyph of glyphsIn(line).sort((a, b) => along(a, run) - along(b, run))) {
    const last = stretches.at(-1)?.at(-1);
    if (!last || parts(last, glyph, run)) stretches.push([]);
    stretches.at(-1)!.push(glyph);
  }
  return stretches;
}

export function alignmentOf(
  line: Line,
  stretch: Glyph[],
  blocks: Block[],
  { width: pageWidth, rules }: PageContent,
): Alignment {
  if (RIGHT_TO_LEFT.test(line.text)) return "right";
  const { run } = stretch[0], own = extentOf(stretch, run);
  const table = blocks.find((block) => block.table && block.lines.includes(line));
  const inCell = table && run.dx === 1 ? alignmentBetween(rules, stretch[0], own) : undefined;
  if (inCell) return inCell;
  const extentsOf = (lines: Line[]): Extent[] =>
    lines.filter((other) => {
      const distance = Math.abs(other.baseline - line.baseline);
      return distance > line.size / 2 && (!!table || distance < line.size * NEIGHBOURHOOD);
    }).flatMap((other) => stretchesOf(other, run)).map((other) => extentOf(other, run));
  const near = extentsOf(table?.lines ?? blocks.flatMap(({ lines }) => lines));
  const shares = (edge: (of: Extent) => number, others = near): boolean =>
    others.some((other) => Math.abs(edge(other) - edge(own)) < ALIGNED);
  const middle = ({ start, end }: Extent): number => (start + end) / 2;
  const [left, right] = [shares(({ start }) => start), shares(({ end }) => end)];
  // In a paragraph of two lines, only other paragraphs show where the edge is.
  const fullLines = blocks.filter(({ table }) => !table).flatMap(({ lines }) => lines.slice(0, -1));
  if (fullLines.includes(line)) {
    const ends = fullLines.filter((other) => other !== line).map((other) =>
      extentOf(stretchesOf(other, run).at(-1)!, run)
    );
    const flush = ends.filter(({ end }) => Math.abs(end - own.end) < ALIGNED).length;
    if (flush > 0 && flush >= ends.length * MIN_FLUSH_SHARE) return "justified";
  }
  if (right && (!left || FIGURE.test(stretch.map(({ text }) => text).join("")))) return "right";
  const isCentred = shares(middle) || (run.dx === 1 && Math.abs(middle(own) - pageWidth / 2) < 2 * ALIGNED);
  if (left) return "left";
  return isCentred ? "centre" : run.dx === 1 && standsAtRightMargin(own, blocks, pageWidth) ? "right" : "left";
}

/** Figures of one width share all their edges, so only the borders of their cell can tell. */
function alignmentBetween(rules: Rect[], { y, run: { size } }: Glyph, { start, end }: Extent): Alignment | undefined {
  const borders = rules.filter((rule) => rule.height > rule.width && rule.y < y && y < rule.y + rule.height)
    .map(({ x, width }) => x + width / 2);
  const before = borders.reduce((gap, x) => x <= start ? Math.min(gap, start - x) : gap, Infinity);
  const after = borders.reduce((gap, x) => x >= end ? Math.min(gap, x - end) : gap, Infinity);
  if (before === Infinity || after === Infinity || before < size * MAX_PADDING) return undefined;
  return Math.abs(before - after) < 2 * ALIGNED ? "centre" : after < size * MAX_PADDING ? "right" : undefined;
}

/** As a date or a header does, with no line near it: it ends with the page's text, or as far from the edge as that starts. */
function standsAtRightMargin({ start, end }: Extent, blocks: Block[], pageWidth: number): boolean {
  const left = blocks.reduce((least, block) => Math.min(least, block.left), Infinity);
  const others = blocks.filter((block) => block.left < start - ALIGNED).map(({ right }) => right);
  return start > pageWidth / 3 && [pageWidth - left, ...others].some((edge) => Math.abs(edge - end) < 2 * ALIGNED);
}
