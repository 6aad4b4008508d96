// Tables that stand close, one over the other or side by side, are at first found as one.
import { centreX, centreY, grown, unionOf, widthOf } from "../bounds.ts";
import { countOf, median, shareOf } from "../lists.ts";
import type { Line } from "../text/line.ts";
import { isCaption, isValue, isYear } from "../wording.ts";
import { type Grid, gridOf } from "./grid.ts";
import { isRuledTable } from "./plausibility.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Entry } from "./table.ts";

/** In ems, beyond the usual white between rows: what may part two tables, and what does so even if their columns agree. */
const [MIN_GAP, WIDE_GAP] = [0.4, 0.9];
/** In ems: how far over a table its caption may stand. */
const CAPTION_REACH = 4;
const MIN_RECORDS = 2;

/** Gives the titles and notes between the tables back to the page. */
export function splitApart(grid: Grid, page: Surroundings): Grid[] {
  const parts = grid.columns.ruled ? undefined : sideBySide(grid, page) ?? stacked(grid, page);
  if (!parts) return [grid];
  const kept = new Set(parts.flatMap(({ phrases }) => phrases));
  for (const phrase of grid.phrases) if (!kept.has(phrase)) page.free.add(phrase);
  return parts.flatMap((part) => splitApart(part, page));
}

const isFigure = ({ text }: Line): boolean => /\d/.test(text) && isValue(text) && !isYear(text);
const isRecord = (line: Entry[]): boolean => line.some((entry, at) => at > 0 && isFigure(entry));

function namesColumns(line: Entry[]): boolean {
  return line.length > 1 && line.every(({ text }) => isYear(text) || !isValue(text));
}

/** Undefined unless each group of phrases makes a table. */
function gridsOf(groups: Line[][], page: Surroundings): Grid[] | undefined {
  const grids = groups.map((phrases) => gridOf(grown(unionOf(phrases), 0.5), phrases, page.rulings));
  return grids.every((grid) => grid && isRuledTable(grid)) ? grids as Grid[] : undefined;
}

/** After some records comes a gap, and then headings with records of their own. */
function stacked(grid: Grid, page: Surroundings): Grid[] | undefined {
  const { lines, em } = grid.columns, records = [...lines.keys()].filter((at) => isRecord(lines[at]));
  const whiteOver = (at: number): number => lines[at][0].top - lines[at - 1][0].bottom;
  const usual = median(records.filter((at) => at > 0).map(whiteOver))!;
  for (let count = MIN_RECORDS; count + MIN_RECORDS <= records.length; count++) {
    const last = records[count - 1], between = lines.slice(last + 1, records[count]);
    if (!between.some(namesColumns)) continue;
    const heading = last + 1 + between.findIndex(namesColumns);
    let end = last + 1, start = heading;
    while (end <= heading && whiteOver(end) < usual + em * MIN_GAP) end++;
    if (end > heading) continue;
    while (start > end && lines[start - 1][0].left > grid.columns.extents[0].left + em * 3) start--;
    const [bottom, top] = [unionOf(lines[end - 1]).bottom, unionOf(lines[start]).top];
    const parts = gridsOf([
      grid.phrases.filter((it) => centreY(it) < bottom),
      grid.phrases.filter((it) => centreY(it) > top),
    ], page);
    if (!parts) continue;
    // One rule across, with the same columns below it, only starts another panel of the table.
    const rules = page.rulings.horizontal.touching({ ...grid, top: bottom, bottom: top });
    const isPanel = countOf(rules, (it) => widthOf(it) > widthOf(grid) * 0.85) === 1;
    const isApart = !isPanel && (start > end || whiteOver(end) > usual + em * WIDE_GAP);
    if (isApart || parts.every(({ columnCount }) => columnCount < grid.columnCount)) return parts;
  }
  return undefined;
}

/** A second stub follows figures, and a caption, the rules or the rows show that it starts another table. */
function sideBySide(grid: Grid, page: Surroundings): Grid[] | undefined {
  const { lines, dividers, extents, count, em } = grid.columns;
  if (count < 4) return undefined;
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
    const isLevel = (line: Entry[]): boolean =>
      line.some((it) => it.first < stub && Math.abs(it.baseline - line.at(-1)!.baseline) < em * 0.1);
    const ownRecords = lines.filter((line) => line.some((it) => it.first > stub && isFigure(it)));
    if (!hasCaption && !areRulesApart && shareOf(ownRecords, isLevel) > 0.5) continue;
    const sides = [grid.phrases.filter((it) => centreX(it) < x), grid.phrases.filter((it) => centreX(it) >= x)];
    const parts = gridsOf(sides, page);
    if (parts) return parts;
  }
  return undefined;
}
