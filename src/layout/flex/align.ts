// Where flex items go: CSS Flexbox, sections 9.4 to 9.6.
import type { Alignment } from "../../style/values.ts";
import { autoMarginShare, type Axis, distribute, shareOf } from "../alignment.ts";
import { baselineOf } from "../items.ts";
import type { FlexItem } from "./items.ts";
import { lengthOf } from "./lines.ts";

/** How far the margin boxes of items that share a baseline reach on each side of it. */
interface BaselineGroup {
  before: number;
  after: number;
}

export interface FlexLine {
  items: FlexItem[];
  /** Along the cross axis. */
  size: number;
  groups: { baseline?: BaselineGroup; "last baseline"?: BaselineGroup };
}

export function baselineKindOf(
  { alignment: { value }, box }: FlexItem,
  row: boolean,
): keyof FlexLine["groups"] | undefined {
  if (value !== "baseline" && value !== "last baseline") return undefined;
  const { top, right, bottom, left } = box.style.margin;
  return (row ? top === "auto" || bottom === "auto" : left === "auto" || right === "auto") ? undefined : value;
}

function outerCrossSize({ fragment, crossMargins }: FlexItem, row: boolean): number {
  return (row ? fragment!.height : fragment!.width) + crossMargins;
}

/** From the margin box's top or left. Across a column, the left border edge stands for a baseline. */
function baselineOffset({ fragment, margins, alignment }: FlexItem, row: boolean): number {
  return row ? margins.top + baselineOf(fragment!, alignment.value === "last baseline") : margins.left;
}

/** Step 8: a line as large as its items need. An item with no fragment yet will be stretched to fit. */
export function measureLine(items: FlexItem[], row: boolean): FlexLine {
  const line: FlexLine = { items, size: 0, groups: {} };
  for (const item of items) {
    if (!item.fragment) continue;
    const kind = baselineKindOf(item, row);
    let outer = outerCrossSize(item, row);
    if (kind) {
      const group = line.groups[kind] ??= { before: -Infinity, after: -Infinity }, before = baselineOffset(item, row);
      group.before = Math.max(group.before, before);
      group.after = Math.max(group.after, outer - before);
      outer = group.before + group.after;
    }
    line.size = Math.max(line.size, outer);
  }
  return line;
}

/** Step 12: auto margins take the free space, or else `justify-content` spreads it. */
export function alignMain(items: FlexItem[], justify: Alignment, axis: Axis, length: number, gap: number): void {
  const first = axis.horizontal ? "left" : "top", second = axis.horizontal ? "right" : "bottom";
  let free = length - lengthOf(items, gap), autoMargins = 0, autoMargin = 0;
  for (const { box: { style: { margin } } } of items) {
    autoMargins += Number(margin[first] === "auto") + Number(margin[second] === "auto");
  }
  if (free > 0 && autoMargins > 0) [autoMargin, free] = [free / autoMargins, 0];

  const { before, between } = distribute(justify, axis, free, items.length);
  let at = before;
  for (const item of axis.flexStart ? items.toReversed() : items) {
    const { margin } = item.box.style;
    if (margin[first] === "auto") at += autoMargin;
    item.main = at + item.margins[first];
    at += item.size + item.mainMargins + gap + between + (margin[second] === "auto" ? autoMargin : 0);
  }
}

/** Steps 13 and 14: each item within its line, which starts at `start`. */
export function alignCross(line: FlexLine, axis: Axis, start: number): void {
  const row = !axis.horizontal, first = row ? "top" : "left", second = row ? "bottom" : "right";
  for (const item of line.items) {
    const kind = baselineKindOf(item, row), { margin } = item.box.style;
    let offset: number;
    if (kind) {
      const { before, after } = line.groups[kind]!, share = kind === "baseline" ? axis.flexStart : 1 - axis.flexStart;
      offset = (line.size - before - after) * share + before - baselineOffset(item, row);
    } else {
      const free = line.size - outerCrossSize(item, row);
      offset = free *
        (autoMarginShare(margin[first], margin[second], axis, free) ?? shareOf(item.alignment, axis, free, item.box));
    }
    item.lineStart = start;
    item.lineEnd = start + line.size;
    item.cross = start + offset + item.margins[first];
  }
}
