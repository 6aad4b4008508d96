// A table may be found in parts: a heading between rules over a body without any, or groups of rows set far apart.
import { type Bounds, byTop, centreY, heightOf, holdsCentre, overlapX, unionOf, widthOf } from "../bounds.ts";
import type { Line } from "../text/line.ts";
import { isCaption, isNote } from "../wording.ts";
import { gridOf, type TableGrid } from "./grid.ts";
import type { Surroundings } from "./surroundings.ts";
import { filledRows, isRecordRow } from "./table.ts";

/** In ems, besides the labels that stand in it. */
const MAX_GAP = 5;
/** So many lines may name the group of rows that follows. */
const MAX_LABELS = 2;
const MAX_HEADING_ROWS = 4;

export function withPartsJoined(grids: TableGrid[], page: Surroundings): TableGrid[] {
  const stacks: TableGrid[][] = [];
  for (const grid of grids.toSorted(byTop)) {
    const stack = stacks.findLast((parts) => overlapX(parts.at(-1)!, grid) > 0);
    if (stack && goesOn(stack.at(-1)!, grid, page)) stack.push(grid);
    else stacks.push([grid]);
  }
  return stacks.flatMap((parts) => parts.length > 1 && joined(parts, page) || parts);
}

function isHeadingOnly(grid: TableGrid): boolean {
  return grid.rowCount <= MAX_HEADING_ROWS && !filledRows(grid).some(isRecordRow);
}

function goesOn(upper: TableGrid, lower: TableGrid, page: Surroundings): boolean {
  const { em, ruled } = lower.columns, { left, right } = unionOf([upper, lower]);
  if (ruled || Math.abs(upper.columns.em - em) > em * 0.2) return false;
  if (overlapX(upper, lower) < Math.min(widthOf(upper), widthOf(lower)) * 0.9) return false;
  // A part with headings of its own is another table.
  const first = filledRows(lower).find((row) => row.length > 1);
  if (!first || !isRecordRow(first)) return false;
  if (upper.columnCount !== lower.columnCount && !isHeadingOnly(upper)) return false;
  const gap = { left, right, top: upper.bottom, bottom: lower.top };
  const labels = page.text.touching(gap).filter((it) => centreY(it) > gap.top && centreY(it) < gap.bottom);
  const isLabel = (line: Line): boolean =>
    line.size < em * 1.2 && !line.text.endsWith(".") && !isCaption(line.text) && !isNote(line.text);
  return labels.length <= MAX_LABELS && labels.every(isLabel) && heightOf(gap) < em * (MAX_GAP + labels.length);
}

/** Undefined unless the whole has the columns of its body, and takes no text that belongs to something else. */
function joined(parts: TableGrid[], page: Surroundings): TableGrid | undefined {
  const region: Bounds = unionOf(parts), phrases = page.text.touching(region).filter((it) => holdsCentre(region, it));
  const own = new Set(parts.flatMap((part) => part.phrases));
  if (!phrases.every((it) => own.has(it) || page.free.has(it))) return undefined;
  const grid = gridOf(region, [...new Set([...own, ...phrases])], page.rulings);
  if (grid?.columnCount !== parts.at(-1)!.columnCount) return undefined;
  for (const phrase of phrases) page.free.delete(phrase);
  return grid;
}
