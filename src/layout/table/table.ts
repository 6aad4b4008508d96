// Tables: the way in to this folder. The table's box holds its captions and its grid.
import type { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import { autoMarginShare, DOWN } from "../alignment.ts";
import { layout } from "../box.ts";
import { type Child, Fragment } from "../fragment.ts";
import { containsAbsolute } from "../positioned.ts";
import { clamp, heightForWidth, marginsOf, ratioOf, stretchedWidth } from "../sizes.ts";
import type { Space } from "../space.ts";
import { Across } from "./across.ts";
import { GridFragment, ScaledFragment } from "./fragment.ts";
import { Rows } from "./rows.ts";
import { settingOf, type SizedTable, tableOf } from "./sizing.ts";

export { tableWidths } from "./sizing.ts";

/** Between the groups of columns of a table that is too wide. */
const GROUP_GAP = 16;

export function layoutTable(box: Box, space: Space): Fragment {
  const table = tableOf(box), edges = table.edgesIn(space.width), { grid, spacing } = table;
  const { groups, scale, width: least, warning } = settingOf(table, space, edges);
  const settings = groups.map((group) => new Across(grid, group, edges, spacing[0], least));
  const width = Math.max(...settings.map((across) => across.width)) * scale;

  const inside: Space = { width, height: undefined, pageHeight: space.pageHeight };
  const captions = new Map(
    box.children.filter((child) => child !== grid.parts.grid).map((child) => [child, layout(child, inside)]),
  );
  let captionsHeight = 0;
  for (const [{ style }, { height }] of captions) {
    captionsHeight += height + marginsOf(style, width).top + marginsOf(style, width).bottom;
  }
  const asked = groups.length > 1 ? 0 : askedHeight(table, width, space, edges, captionsHeight) / scale;

  const children: Child[] = [];
  let y = 0, baselines: Child | undefined;
  for (const child of box.children) {
    const caption = captions.get(child);
    if (caption) {
      const { top, bottom } = marginsOf(child.style, width);
      children.push({ fragment: caption, x: captionX(caption, width, grid.rtl), y: y + top });
      y += top + caption.height + bottom;
      continue;
    }
    settings.forEach((across, i) => {
      const rows = new Rows(table.contents, across, spacing[1], space.pageHeight / scale);
      const whole = layoutGrid(rows, asked);
      const fragment = scale < 1 ? new ScaledFragment(whole, scale) : whole;
      children.push({ fragment, x: 0, y: y += i > 0 ? GROUP_GAP : 0 });
      baselines ??= children.at(-1);
      y += fragment.height;
    });
  }

  // A table that reads from the right stands there, even where the page around it does not.
  const spare = grid.rtl && grid.style.direction === "ltr" && !space.shrink && space.fixedWidth === undefined &&
      box.style.margin.left !== "auto"
    ? Math.max(0, stretchedWidth(box, space) - width)
    : 0;
  const fragment = new Fragment("box", box, width + spare, y).warn(warning && [warning]);
  const { baseline, lastBaseline = baseline } = baselines!.fragment;
  fragment.baseline = baseline && baselines!.y + baseline;
  fragment.lastBaseline = lastBaseline && baselines!.y + lastBaseline;
  fragment.adopt(spare > 0 ? children.map((child) => ({ ...child, x: child.x + spare })) : children);
  const { top, right, bottom, left } = grid.border;
  const area = { x: left, y: top, width: fragment.width - left - right, height: y - top - bottom };
  fragment.outOfFlow = fragment.outOfFlow?.map((item) => containsAbsolute(box, item.box) ? { ...item, area } : item);
  return fragment;
}

/** Of the grid's border box. It is only ever a minimum. */
function askedHeight(
  table: SizedTable,
  width: number,
  space: Space,
  { top, bottom }: Sides,
  captionsHeight: number,
): number {
  if (space.fixedHeight !== undefined) return space.fixedHeight - captionsHeight;
  if (space.measure) return 0;
  const { height, minHeight, maxHeight } = table.box.style;
  const byRatio = ratioOf(table.box) ? heightForWidth(table.box, width, space) : 0;
  const [own = byRatio, min = 0, max = Infinity] = [height, minHeight, maxHeight].map((size) =>
    table.outer(size, space.height, top + bottom)
  );
  return clamp(own, { min, max });
}

function layoutGrid(rows: Rows, asked: number): Fragment {
  const { top, bottom } = rows.across.edges, count = rows.grid.rows.length;
  const around = top + bottom + (count > 0 ? rows.spacing : 0);
  if (asked > around + rows.heightOf(0, count)) rows.enlargeTo(asked - around);
  return new GridFragment(rows, Math.max(asked, around + rows.heightOf(0, count)));
}

function captionX({ box: { style }, width }: Fragment, room: number, rtl: boolean): number {
  const { left, right } = marginsOf(style, room), free = room - left - right - width;
  return left + free * (autoMarginShare(style.margin.left, style.margin.right, DOWN, free) ?? Number(rtl));
}
