import type { Table } from "../../model/blocks.ts";
import { asking, type Extent, sumOfExtents } from "../extent.ts";
import { measureBlocks } from "../measure.ts";
import { EPSILON, NOTHING, type Piece, tagged } from "../piece.ts";
import type { Scope, Space } from "../scope.ts";
import { sum } from "../share-width.ts";
import { spaced, stack } from "../stack.ts";
import { SetTable } from "./cells.ts";
import { TableFragment } from "./fragment.ts";
import { scaled } from "./scale.ts";
import { Survey } from "./survey.ts";
import { columnGroups, leastWidths, SMALLEST_TYPE, typeSizeOf } from "./too-wide.ts";
import { fitColumns } from "./widths.ts";

const CAPTION_GAP = 5;
const GROUP_GAP = 16;
const FIX = "Use a landscape or larger page, or fewer columns.";

export function tableExtent(table: Table, scope: Scope): Extent {
  const survey = surveyOf(table, scope);
  survey.findWords();
  const extent = sumOfExtents(
    survey.columns.map(({ extent, width }) => typeof width === "number" ? asking(extent, width) : extent),
  );
  return typeof table.width === "number" ? asking(extent, table.width) : extent;
}

export function measureTable(table: Table, space: Space): Piece {
  const caption = table.caption?.length ? measureBlocks(table.caption, space) : undefined;
  const survey = surveyOf(table, space.scope);
  if (survey.columns.length === 0) return caption ?? NOTHING;
  const [first, ...others] = setFitted(survey, space);
  const parts = [first, ...others].map((set) =>
    spaced(new TableFragment(set), set === first ? CAPTION_GAP : GROUP_GAP)
  );
  if (caption) parts.unshift(spaced(tagged(tagged(caption, { role: "Caption" }), first.tag), 0, true));
  return stack(parts);
}

function surveyOf(table: Table, scope: Scope): Survey {
  let survey = scope.surveys.get(table);
  if (!survey) scope.surveys.set(table, survey = new Survey(table, scope));
  return survey;
}

/** A table that is too wide is set smaller, down to a readable floor, and then in groups of columns. */
function setFitted(survey: Survey, space: Space): SetTable[] {
  const { width, scope } = space;
  const warn = (message: string): unknown => scope.warnings.push({ code: "table_too_wide", message });
  const widths = fitColumns(survey, width);
  if (widths) {
    const asked = sum(survey.table.columns?.map((column) => typeof column.width === "number" ? column.width : 0) ?? []);
    if (asked > width + 1) {
      warn(
        `The columns ask for ${Math.round(asked)} pt and have ${
          Math.floor(width)
        }, so they are narrower. Give smaller widths.`,
      );
    }
    return [new SetTable(survey, widths, space)];
  }

  const size = typeSizeOf(survey);
  // Borders keep their width, so a little more than the exact share is needed.
  const factor = Math.min(1, Math.max(SMALLEST_TYPE / size, 0.98 * width / sum(leastWidths(survey))));
  const smaller = factor < 1 ? new Survey(scaled(survey.table, factor), scope) : survey;
  const fitted = sum(leastWidths(smaller)) <= width + EPSILON;
  const groups = fitted ? [smaller] : columnGroups(smaller, width).map((group) => new Survey(group, scope));
  const how = groups.length > 1 ? ` and continues in ${groups.length} groups of columns` : "";
  warn(
    `The table is wider than its ${Math.floor(width)} pt, so it is set at ${
      (size * factor).toFixed(1)
    } pt${how}; nothing is left out. ${FIX}`,
  );
  return groups.map((group) => {
    const evenly = group.columns.map(() => width / group.columns.length);
    return new SetTable(group, fitColumns(group, width) ?? evenly, space);
  });
}
