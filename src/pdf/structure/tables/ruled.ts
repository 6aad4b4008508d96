// Tables that rules or shading mark out: a grid, or a stack of lines or stripes of one width.
import {
  areaOf,
  type Bounds,
  byTop,
  centreX,
  centreY,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  unionOf,
  widthOf,
} from "../bounds.ts";
import { countOf, median, rankIn, runsOf, shareOf, sumOf } from "../lists.ts";
import type { Lattice } from "../rulings.ts";
import { areLevel, type Line, rowsOf } from "../text/line.ts";
import { areFigures, isCaption, isHeadnote, isNote, isValue, SECTION_NUMBER } from "../wording.ts";
import { textRowsOf } from "./entries.ts";
import { gridOf, type TableGrid } from "./grid.ts";
import { filledShare, isListing, isRuledTable } from "./plausibility.ts";
import {
  continuesCaption,
  freeIn,
  isFootnote,
  isRunningLine,
  isSectionTitle,
  type Surroundings,
} from "./surroundings.ts";
import { filledRows } from "./table.ts";

/** In points. */
const [MIN_WIDTH, SAME_EDGE, MAX_BLANK_ROW] = [50, 7, 24];
/** A title or a note inside a table's frame has more words than a heading that spans it. */
const MAX_BANNER_WORDS = 25;
/** Of the size of a table's text. */
const MAX_HEADING_SCALE = 1.7;
/** Of its phrases. */
const MAX_TURNED_SHARE = 0.85;

export function ruledTables(lattices: Lattice[], page: Surroundings): TableGrid[] {
  const tables: TableGrid[] = [];
  const attempt = (stack: Lattice[]): boolean => {
    const grid = tableIn(stack, page);
    if (!grid) return false;
    for (const line of freeIn(grid, page)) page.free.delete(line);
    tables.push(grid);
    return true;
  };
  const stacks = stacksOf(lattices.filter((it) => widthOf(it) >= MIN_WIDTH && !isTextBox(it, page)), page);
  // A frame may hold tables of its own, so grids go first, and then the wider before the narrower.
  const rank = (stack: Lattice[]): number => widthOf(stack[0]) + (stack.some(isGrid) ? 1e6 : 0);
  for (const stack of stacks.sort((a, b) => rank(b) - rank(a))) {
    if (!attempt(stack) && stack.length > 1) { for (const lattice of stack.filter(isGrid)) attempt([lattice]); }
  }
  return tables;
}

function isGrid({ vertical, left, right }: Lattice): boolean {
  return vertical.some((it) => it.left > left + SAME_EDGE && it.left < right - SAME_EDGE);
}

/** A frame or a shade around a paragraph or a listing. */
function isTextBox(lattice: Lattice, page: Surroundings): boolean {
  if (lattice.vertical.length === 0 || lattice.horizontal.length > 2 || isGrid(lattice)) return false;
  const lines = page.text.touching(lattice).filter((line) => holdsCentre(lattice, line)), rows = rowsOf(lines);
  if (lines.length > 0 && !lines.some((line) => page.free.has(line))) return true;
  return rows.length > 2 && rows.every((row) => row.length === 1) &&
    lines.some((line) => widthOf(line) > widthOf(lattice) * 0.6);
}

function stacksOf(lattices: Lattice[], page: Surroundings): Lattice[][] {
  const sameEdge = (all: Lattice[], edge: "left" | "right"): Lattice[][] =>
    runsOf(all.toSorted((a, b) => a[edge] - b[edge]), (it, _, [first]) => it[edge] - first[edge] > SAME_EDGE);
  return sameEdge(lattices, "left").flatMap((group) => sameEdge(group, "right"))
    .flatMap((group) => runsOf(group.sort(byTop), (lower, upper) => !isOneTable(upper, lower, page)))
    .filter((stack) => heightOf(unionOf(stack)) > SAME_EDGE);
}

/** Whether what lies between two lattices can be rows of a table. */
function isOneTable(upper: Lattice, lower: Lattice, page: Surroundings): boolean {
  const band = { left: upper.left, right: upper.right, top: upper.bottom, bottom: lower.top };
  if (heightOf(band) < SAME_EDGE) return true;
  const lines = page.text.touching(band).filter((it) => centreY(it) > band.top && centreY(it) < band.bottom);
  if (lines.length === 0) {
    if (heightOf(band) >= MAX_BLANK_ROW) return false;
    return isTotalOf(lower, upper, page) || [upper, lower].every((it) => !isGrid(it) && heightOf(it) < 40) &&
        upper.horizontal.length + lower.horizontal.length > 2;
  }
  if (lines.some((it) => it.left < band.left - it.size * 1.5 || it.right > band.right + it.size * 1.5)) return false;
  if (!lines.every((it) => page.free.has(it))) return false;
  const rows = textRowsOf(lines, page.rulings), { size } = lines[0];
  if (rows.length === 0) return true;
  if (rows.some(([first]) => isCaption(first.text) || isNote(first.text))) return false;
  if (shareOf(lines, (it) => page.gutters.prose.has(it)) > 0.5 && rows.length > 8) return false;
  const isWide = (row: Line[]): boolean => row.length === 1 && widthOf(row[0]) > widthOf(band) * 0.75;
  if (rows.some((row, at) => at > 0 && isWide(row) && isWide(rows[at - 1]))) return false;
  const text = unionOf(lines), margin = Math.max(text.top - band.top, band.bottom - text.bottom);
  const usual = median(lines.map((it) => it.size))!;
  const standsApart = (row: Line[], above: Line[]): boolean =>
    row[0].top - above[0].bottom > size * 3 || row[0].size > usual * 1.25 ||
    (row.length === 1 && isSectionTitle(row[0], above[0]));
  if (rows.some((row, at) => at > 0 && standsApart(row, rows[at - 1]))) return false;

  const above = page.text.touching({ ...band, top: band.top - size * 3, bottom: band.top });
  if (rows[0].length <= 2 && above.length > 0 && above.every((it) => isSectionTitle(rows[0][0], it))) return false;
  const hasCells = (row: Line[]): boolean =>
    row.length > 2 || (row.length === 2 && (!SECTION_NUMBER.test(row[0].text) || isValue(row[1].text)));
  if (isGrid(upper) && isGrid(lower) && rows.length > 1 && shareOf(rows, hasCells) < 0.25) return false;
  // A numbered heading has two parts too, and more room.
  if (rows.some((row) => hasCells(row) || (row.length > 1 && margin < size * 1.5))) return margin < size * 4;
  // What is left is a label between rows, or else a heading or a sentence between tables.
  if ([upper, lower].some((it) => isGrid(it) && it.horizontal.length > 2)) return false;
  if (rows.some(isWide) && rows.some(([first], at) => at > 0 && first.top - rows[at - 1][0].bottom > size * 0.8)) {
    return false;
  }
  return rows.length <= 3 && heightOf(band) - heightOf(text) < size * (rows.some(isWide) ? 1.2 : 2.3);
}

/** A single row of figures, in the columns of the grid above it. */
function isTotalOf(row: Lattice, grid: Lattice, page: Surroundings): boolean {
  if (!isGrid(row) || row.horizontal.length > 2) return false;
  const lines = textRowsOf(freeIn(row, page), page.rulings);
  return lines.length === 1 && areFigures(lines[0].slice(1).map(({ text }) => text)) &&
    row.vertical.every(({ left }) => grid.vertical.some((it) => Math.abs(it.left - left) < 2));
}

function tableIn(stack: Lattice[], page: Surroundings): TableGrid | undefined {
  const read = (region: Bounds): TableGrid | undefined => gridOf(region, freeIn(region, page), page.rulings);
  const frame = unionOf(stack);
  let region = withoutCaptions(frame, page), grid = read(region);
  // A table that lies on its side is read in the direction of its own text.
  if (!grid || shareOf(grid.phrases, (it) => page.turned.has(it)) > MAX_TURNED_SHARE) return undefined;
  const beside = labelsBeside(region, page);
  if (beside.length > 0) {
    if (!grid.columns.ruled) return undefined;
    // A stub may stand outside the grid.
    const stub = beside.filter(({ right }) => right < region.left);
    if (stub.length > beside.length * 0.9 && stub.length >= grid.rowCount - 2 && stub.length <= grid.rowCount) {
      grid = read(region = unionOf([region, ...stub])) ?? grid;
    }
  }
  const under = page.figures.filter((it) =>
    Math.max(0, overlapX(it, region)) * Math.max(0, overlapY(it, region)) > areaOf(region) * 0.15
  );
  const isFullGrid = grid.columns.ruled && grid.rowCount > 2 && filledShare(grid) > 0.6;
  if (under.some(({ scaled }) => scaled || !isFullGrid)) return undefined;
  const trimmed = withoutBanners(grid);
  const top = trimmed.top > frame.top ? trimmed.top : reach(grid, -1, page);
  const bottom = trimmed.bottom < frame.bottom ? trimmed.bottom : reach(grid, 1, page);
  if (top !== region.top || bottom !== region.bottom) {
    grid = read({ ...region, top, bottom });
    if (grid && !grid.columns.ruled && labelsBeside(grid, page).length > 0) return undefined;
  }
  if (!grid || !isRuledTable(grid) || isDiagram(grid, stack)) return undefined;
  return grid.columns.ruled || page.isTypewritten || !isListing(filledRows(grid)) ? grid : undefined;
}

/** Boxes and the lines between them: few rules go all the way across, and the texts fit no one column. */
function isDiagram(grid: TableGrid, stack: Lattice[]): boolean {
  const horizontal = stack.flatMap((it) => it.horizontal), width = widthOf(unionOf(stack));
  const longShare = shareOf(horizontal, (it) => widthOf(it) > width * 0.8);
  if (grid.columnCount === 1) return longShare < 0.8;
  return longShare < 0.3 && shareOf(filledRows(grid).flat(), (it) => it.rowSpan * it.columnSpan > 1) > 0.4;
}

/** What stands level with most rows outside the region, if its rules lie under some of the columns only. */
function labelsBeside(region: Bounds, page: Surroundings): Line[] {
  const inside = (it: Line): boolean => overlapX(it, region) > 0;
  const level = freeIn({ ...region, left: -Infinity, right: Infinity }, page);
  if (level.every(inside)) return [];
  const isRuledOff = (it: Line): boolean =>
    page.rulings.horizontal.touching(grown(it, 0, it.size * 6)).some((rule) =>
      Math.abs(rule.top - region.top) < 2 && overlapX(rule, region) < 0
    );
  // Headings and the labels of groups have no stub, so rows of figures tell best.
  const all = rowsOf(level).filter((row) => row.some(inside));
  const records = all.filter((row) => areFigures(row.filter(inside).map(({ text }) => text)));
  const rows = records.length > 1 ? records : all;
  const labels = rows.flatMap((row) => {
    const at = row.findIndex((it, at) => at > 0 && inside(it) !== inside(row[at - 1]));
    if (at < 0 || page.gutters.part(row[at - 1], row[at])) return [];
    if (!areLevel(row[at], row[at - 1])) return [];
    return inside(row[at]) ? row[at - 1] : row[at];
  });
  return labels.length > rows.length * 0.7 && !isRuledOff(labels[0]) ? labels : [];
}

/** Leaves out a caption and a source that stand inside the frame. */
function withoutCaptions(frame: Bounds, page: Surroundings): Bounds {
  const lines = freeIn(frame, page);
  if (!lines.some(({ text }) => isCaption(text) || isNote(text))) return frame;
  const rows = rowsOf(lines), region = { ...frame };
  if (isCaption(rows[0][0].text) && rows[0].length <= 2 && !rows.slice(1).some(([first]) => isCaption(first.text))) {
    const goesOn = (row: Line[], above: Line[]): boolean =>
      row.length === 1 && row[0].top - above[0].bottom < row[0].size * 0.5 && row[0].bold === above[0].bold &&
      page.rulings.horizontal.touching({ ...row[0], top: above[0].bottom, bottom: row[0].top }).length === 0;
    region.top = unionOf(runsOf(rows, (row, above) => !goesOn(row, above))[0].flat()).bottom;
  }
  const last = rows.findLastIndex((row) => row.length > 1 && !isNote(row[0].text));
  const note = rows.slice(last + 1).find(([first]) => isNote(first.text) && first.left < frame.left + first.size * 3);
  return note && last >= 0 ? { ...region, bottom: note[0].top } : region;
}

/** Leaves out paragraphs that stand in rows of their own above and below. */
function withoutBanners(grid: TableGrid): Bounds {
  const rows = filledRows(grid).filter((row) => row.length > 0).map((row) => ({
    row,
    lines: row.flatMap((it) => it.lines),
  }));
  const isProse = ({ row, lines }: (typeof rows)[number]): boolean =>
    isCaption(lines[0].text) || isNote(lines[0].text) ||
    (row[0].columnSpan > 1 && sumOf(lines, ({ words }) => words.length) > MAX_BANNER_WORDS);
  const first = rows.findIndex(({ row }) => row.length > 1), last = rows.findLastIndex(({ row }) => row.length > 1);
  if (first < 0) return grid;
  const above = rows.slice(0, first).findLast(isProse), below = rows.slice(last + 1).find(isProse);
  return {
    ...grid,
    top: above ? unionOf(above.lines).bottom : grid.top,
    bottom: below ? unionOf(below.lines).top : grid.bottom,
  };
}

/** How far the table goes on past its outermost rule, upward or downward, in rows that keep to its columns. */
function reach(grid: TableGrid, direction: 1 | -1, page: Surroundings): number {
  const { em, dividers, extents, count } = grid.columns, places = dividers.map(({ at }) => at), down = direction > 0;
  let edge = down ? grid.bottom : grid.top, reached = edge;
  const beyond = (depth: number): Line[] =>
    page.text.touching({ ...grid, top: down ? edge : edge - depth, bottom: down ? edge + depth : edge })
      .filter((it) => (centreY(it) - edge) * direction > 0);
  for (let singles = 0; singles <= 2;) {
    const near = rowsOf(beyond(em * (reached === edge && singles === 0 && grid.columns.ruled ? 0.9 : down ? 1.9 : 2.6)))
      .at(
        down ? 0 : -1,
      );
    if (!near || near.some((it) => !page.free.has(it) || it.left < grid.left - em || it.right > grid.right + em)) break;
    const row = textRowsOf(near, page.rulings).flat(), bounds = unionOf(near);
    if (row.length === 0 || isCaption(row[0].text) || isNote(row[0].text)) break;
    if (row[0].size > em * (!down && count > 2 && row.length === count ? MAX_HEADING_SCALE : 1.3)) break;
    if (
      row.length === 1 && (down ? isFootnote(row[0], em) : isHeadnote(row[0].text) || continuesCaption(row[0], page))
    ) break;
    if (isRunningLine(row, edge, count, page)) break;
    const columns = row.map((it) => rankIn(places, centreX(it)));
    const crosses = ({ left, right }: Line): boolean =>
      countOf(extents, (it) => it.left < right && it.right > left) > 1;
    const isOutside = reached !== (down ? grid.bottom : grid.top);
    const isTight = isOutside && reached === edge && (down ? bounds.top - edge : edge - bounds.bottom) < em * 0.45;
    if (down ? row.some(crosses) : crosses(row[0]) && row[0].left < extents[0].right) break;
    edge = down ? bounds.bottom : bounds.top;
    const fits = new Set(columns).size >= Math.max(2, (down ? count : count - 1) / 2) ||
      (isTight && (down || columns[0] > 0)) ||
      (!down && isOutside && columns[0] > 0);
    if (fits) [reached, singles] = [edge, 0];
    else singles++;
  }
  return reached;
}
