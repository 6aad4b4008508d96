// Tables that stand close, one over the other or side by side, are at first found as one.
import { centreX, centreY, grown, unionOf, widthOf } from "../bounds.ts";
import { countOf, median, shareOf } from "../lists.ts";
import { areLevel, type Line } from "../text/line.ts";
import { isCaption, isValue, isYear } from "../wording.ts";
import { gridOf, type TableGrid } from "./grid.ts";
import { isRuledTable } from "./plausibility.ts";
import type { ColumnBands } from "./spans.ts";
import type { Surroundings } from "./surroundings.ts";
import type { TableEntry } from "./table.ts";

/** In ems, beyond the usual white between rows: what may part two tables, and what does so even if their columns agree. */
const [MIN_GAP, WIDE_GAP] = [0.4, 0.9];
/** In ems: how far over a table its caption may stand. */
const CAPTION_REACH = 4;
/** In ems: a lone line that starts farther in is a heading of columns. */
const MAX_TITLE_INDENT = 3;
const MIN_RECORDS = 2;
const TICK = /^[xX×√✓✔•●]$/;
const MAX_TRIES = 4;
/** Of all the tables that stand side by side. */
const [MIN_COLUMNS, MAX_COLUMNS] = [4, 60];

/** Gives the titles and notes between the tables back to the page. */
export function splitApart(grid: TableGrid, page: Surroundings): TableGrid[] {
  const parts = grid.columns.ruled ? undefined : sideBySide(grid, page) ?? stacked(grid, page);
  if (!parts) return [grid];
  const kept = new Set(parts.flatMap(({ phrases }) => phrases));
  for (const phrase of grid.phrases) if (!kept.has(phrase)) page.free.add(phrase);
  return parts.flatMap((part) => splitApart(part, page));
}

/** It may have a unit. */
const isFigure = ({ text }: Line): boolean =>
  /\d/.test(text) && !isYear(text) && (isValue(text) || /^\d[\d.,]* \p{Ll}+$/u.test(text));
const hasAnyFigure = (line: TableEntry[]): boolean =>
  line.some((entry, at) => at > 0 && (isFigure(entry) || TICK.test(entry.text)));

function namesColumns(line: TableEntry[]): boolean {
  return line.length > 1 && line.every(({ text }) => isYear(text) || !isValue(text));
}

/** Undefined unless each group of phrases makes a table. */
function gridsOf(groups: Line[][], page: Surroundings): TableGrid[] | undefined {
  const grids = groups.map((phrases) => gridOf(grown(unionOf(phrases), 0.5), phrases, page.rulings));
  return grids.every((grid) => grid && isRuledTable(grid)) ? grids as TableGrid[] : undefined;
}

interface Break {
  /** Where the upper table ends and the lower starts. */
  bottom: number;
  top: number;
  /** A title or much white stands in it. */
  isWide: boolean;
}

/** After some records comes a gap, and then headings with records of their own. */
function breaksIn({ lines, extents, em }: ColumnBands): Break[] {
  const records = [...lines.keys()].filter((at) => hasAnyFigure(lines[at])), breaks: Break[] = [];
  const whiteOver = (at: number): number => lines[at][0].top - lines[at - 1][0].bottom;
  const usual = median(records.filter((at) => at > 0).map(whiteOver))!;
  for (let count = MIN_RECORDS; count + MIN_RECORDS <= records.length; count++) {
    let end = records[count - 1] + 1, start = end + lines.slice(end, records[count]).findIndex(namesColumns);
    while (end <= start && whiteOver(end) < usual + em * MIN_GAP) end++;
    if (end > start) continue;
    while (start > end && lines[start - 1][0].left > extents[0].left + em * MAX_TITLE_INDENT) start--;
    const isWide = start > end || whiteOver(end) > usual + em * WIDE_GAP;
    breaks.push({ bottom: unionOf(lines[end - 1]).bottom, top: unionOf(lines[start]).top, isWide });
  }
  return breaks;
}

function stacked(grid: TableGrid, page: Surroundings): TableGrid[] | undefined {
  // Each try lays out both parts anew, so a long stack is halved.
  const offCentre = ({ top }: Break): number => Math.abs(top - centreY(grid));
  const breaks = breaksIn(grid.columns).sort((a, b) => offCentre(a) - offCentre(b)).slice(0, MAX_TRIES);
  for (const { bottom, top, isWide } of breaks) {
    const parts = gridsOf([
      grid.phrases.filter((it) => centreY(it) < bottom),
      grid.phrases.filter((it) => centreY(it) > top),
    ], page);
    if (!parts) continue;
    // One rule across, with the same columns below it, only starts another panel of the table.
    const rules = page.rulings.horizontal.touching({ ...grid, top: bottom, bottom: top });
    const isPanel = countOf(rules, (it) => widthOf(it) > widthOf(grid) * 0.85) === 1;
    if ((isWide && !isPanel) || parts.every(({ columnCount }) => columnCount < grid.columnCount)) return parts;
  }
  return undefined;
}

/** A second stub follows figures, and a caption, the rules or the rows show that it starts another table. */
function sideBySide(grid: TableGrid, page: Surroundings): TableGrid[] | undefined {
  const { lines, dividers, extents, count, em } = grid.columns;
  if (count < MIN_COLUMNS || count > MAX_COLUMNS) return undefined;
  const columns = Map.groupBy(lines.flat(), ({ first }) => first);
  const figureShare = (column: number): number => shareOf(columns.get(column) ?? [], isFigure);
  for (let stub = 2; stub < count - 1; stub++) {
    const x = dividers[stub - 1].at;
    if (figureShare(stub) > 0.2 || figureShare(stub + 1) < 0.3 || figureShare(stub - 1) < 0.3) continue;
    if (grid.phrases.some(({ left, right }) => left < x && right > x)) continue;
    const over = { left: x, right: grid.right, top: grid.top - em * CAPTION_REACH, bottom: grid.top };
    const hasCaption = page.text.touching(over).some((it) => it.left > x && isCaption(it.text));
    const rules = page.rulings.horizontal.touching(grown(grid, 0, em / 2));
    const areRulesApart = rules.every(({ left, right }) =>
      left > extents[stub - 1].right || right < extents[stub].left
    ) &&
      rules.some((it) => it.left < extents[stub].right && it.right > extents[stub + 1].left) &&
      rules.some((it) => it.left < extents[0].right && it.right > extents[1].left);
    const isLevel = (line: TableEntry[]): boolean => line.some((it) => it.first < stub && areLevel(it, line.at(-1)!));
    const ownRecords = lines.filter((line) => line.some((it) => it.first > stub && isFigure(it)));
    if (!hasCaption && !areRulesApart && shareOf(ownRecords, isLevel) > 0.5) continue;
    const sides = [grid.phrases.filter((it) => centreX(it) < x), grid.phrases.filter((it) => centreX(it) >= x)];
    const parts = gridsOf(sides, page);
    if (parts) return parts;
  }
  return undefined;
}
