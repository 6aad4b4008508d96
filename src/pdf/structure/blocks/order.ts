// Reading order by recursive cuts: into bands from the top, and a band, or a run of bands that share a gutter, into
// columns. Where the layout allows both a reading across and one down, the order of drawing decides.
import { type Bounds, byTop, heightOf, overlapX, splitAtGaps, unionOf } from "../bounds.ts";
import { isLongLine } from "../gutters.ts";
import { comparePaths, pathOf } from "../tags.ts";
import type { Block } from "./block.ts";

/** In points: blocks that overlap by no more are still apart. */
const OVERLAP = -1.5;
/** In points: a wider space across all the columns ends them. */
const SECTION_GAP = 30;
const MAX_DEPTH = 24;

export function inReadingOrder(blocks: Block[]): Block[] {
  const ofKind = (kind: Block["kind"]): Block[] => ordered(blocks.filter((block) => block.kind === kind), 0);
  const flow = ordered(blocks.filter(({ kind }) => kind !== "header" && kind !== "footer" && kind !== "footnote"), 0);
  return [...ofKind("header"), ...inTaggedOrder(flow), ...ofKind("footnote"), ...ofKind("footer")];
}

/** Tagged blocks take each other's places. */
function inTaggedOrder(blocks: Block[]): Block[] {
  const tagged = blocks.filter(({ element }) => element);
  if (tagged.length < blocks.filter(({ lines }) => lines.length > 0).length * 0.8) return blocks;
  const sorted = tagged.map((block) => ({ block, path: pathOf(block.element!) })).sort((a, b) =>
    comparePaths(a.path, b.path)
  );
  // Tags that climb back up a column were put in by a program that did not know the order either.
  const climbs = sorted.some(({ block }, at) =>
    at > 0 && block.bottom <= sorted[at - 1].block.top && overlapX(block, sorted[at - 1].block) > 0
  );
  if (climbs) return blocks;
  let next = 0;
  return blocks.map((block) => block.element ? sorted[next++].block : block);
}

function ordered(blocks: Block[], depth: number): Block[] {
  if (blocks.length < 2) return blocks;
  if (depth > MAX_DEPTH) return blocks.toSorted(byTop);
  const sections = sectionsOf(splitAtGaps(blocks, "y", OVERLAP));
  const parts = sections.length > 1 ? sections : splitAtGaps(blocks, "x", OVERLAP);
  if (parts.length > 1) return parts.flatMap((part) => ordered(part, depth + 1));
  // No straight cut parts them. Text may flow around a figure, or lie over it.
  const figures = blocks.filter(({ kind }) => kind === "figure");
  if (figures.length === 0 || figures.length === blocks.length) {
    return blocks.toSorted((a, b) => (drawnAt(a) - drawnAt(b)) || a.top - b.top);
  }
  const text = ordered(blocks.filter(({ kind }) => kind !== "figure"), depth + 1);
  const before = Map.groupBy(
    figures.sort(byTop),
    (it) => text.find((block) => block.bottom > it.top && overlapX(block, it) > 0),
  );
  return [...text.flatMap((block) => [...before.get(block) ?? [], block]), ...before.get(undefined) ?? []];
}

/** NaN for a block with no text, which then counts neither as earlier nor as later. */
function drawnAt({ lines }: Block): number {
  return lines[0]?.order ?? NaN;
}

interface Column extends Bounds {
  firstDrawn: number;
  lastDrawn: number;
  prose: boolean;
}

function columnsOf(parts: Column[]): Column[] {
  return splitAtGaps(parts, "x", OVERLAP).map((column) => ({
    ...unionOf(column),
    firstDrawn: column.reduce((least, it) => it.firstDrawn < least ? it.firstDrawn : least, Infinity),
    lastDrawn: column.reduce((most, it) => it.lastDrawn > most ? it.lastDrawn : most, -Infinity),
    prose: column.some(({ prose }) => prose),
  }));
}

function asColumn(block: Block): Column {
  const prose = block.kind === "paragraph" && block.lines.length > 2 && isLongLine(block.lines[1]);
  return { ...unionOf([block]), firstDrawn: drawnAt(block), lastDrawn: drawnAt(block), prose };
}

/** Joins the bands through which the same columns run. */
function sectionsOf(bands: Block[][]): Block[][] {
  const sections: { blocks: Block[]; columns: Column[] }[] = [];
  for (const band of bands) {
    let section = { blocks: band, columns: columnsOf(band.map(asColumn)) };
    for (let above; (above = sections.at(-1)) && (above.columns.length > 1 || section.columns.length > 1);) {
      const columns = columnsOf([...above.columns, ...section.columns]);
      if (columns.length < 2 || !flowsOn(above.columns, section.columns, band)) break;
      for (const block of section.blocks) above.blocks.push(block);
      section = { blocks: sections.pop()!.blocks, columns };
    }
    sections.push(section);
  }
  return sections.map(({ blocks }) => blocks);
}

/** Whether the lower part's first column is read before the upper part's last. */
function flowsOn(upper: Column[], lower: Column[], band: Block[]): boolean {
  const [first] = lower, last = upper.at(-1)!;
  // A part under the last column, or over the first, is read at the same place either way, and keeps the columns open.
  if (first.right > last.left - OVERLAP) {
    return upper.length > 1 || lower.length > 1 && first.firstDrawn < last.lastDrawn;
  }
  if (first.firstDrawn < last.lastDrawn) return true;
  if (first.firstDrawn === Infinity || last.lastDrawn === -Infinity) {
    return upper.length > 1 && first.top - unionOf(upper).bottom < SECTION_GAP;
  }
  const isClose = unionOf(lower).top - unionOf(upper).bottom < SECTION_GAP;
  const isTall = upper.length > 1 && upper.every((it) => it.prose && heightOf(it) > SECTION_GAP);
  return isClose && isTall && (lower.length > 1 || band.every(({ kind }) => kind === "paragraph") && first.prose);
}
