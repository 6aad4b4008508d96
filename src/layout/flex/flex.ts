// Flex containers. The steps are those of CSS Flexbox, section 9.
import { type Box, isAbsolute } from "../../boxes/box.ts";
import type { Length } from "../../style/length.ts";
import {
  type Axis,
  distribute,
  DOWN,
  horizontalAxisOf,
  isRow,
  isStretch,
  selfAlignment,
  shareOf,
} from "../alignment.ts";
import { contribution, layout } from "../box.ts";
import type { Child, OutOfFlow } from "../fragment.ts";
import { baselineOf, gapOf, itemsOf } from "../items.ts";
import { automaticMinimum } from "../least-width.ts";
import { clamp, definiteContentHeight, edgesOf, heightLimits, ratioOf } from "../sizes.ts";
import { EPSILON, type FormattedContent, type Inside, type Space, type Widths } from "../space.ts";
import { alignCross, alignMain, baselineKindOf, type FlexLine, measureLine } from "./align.ts";
import { FlexItem, sizeColumnItem, sizeRowItem, stretchedHeight, stretchedWidth } from "./items.ts";
import { collectLines, lengthOf, resolveFlexibleLengths } from "./lines.ts";

/** The room in which a column's items are measured before any width is known. */
const AMPLE = 1e6;

export function layoutFlex(box: Box, inside: Inside): FormattedContent {
  const { style } = box, row = isRow(box), singleLine = style.flexWrap === "nowrap", { width, pageHeight } = inside;
  const space: Space = { width, height: inside.percentHeight, pageHeight };
  const mainGap = gapOf(gapsOf(box)[0], row ? width : space.height),
    crossGap = gapOf(gapsOf(box)[1], row ? space.height : width);
  const usedHeight = (natural: number): number =>
    inside.height ?? clamp(natural, { min: inside.minHeight, max: inside.maxHeight });

  // Steps 3 to 6: main sizes.
  const items = itemsOf(box).map((child) => new FlexItem(child, box, row, width));
  for (const item of items) {
    if (row) sizeRowItem(item, space, singleLine);
    else sizeColumnItem(item, columnSpace(item, space, singleLine ? width : undefined));
  }
  const itemLines = collectLines(items, style, row ? width : usedHeight(Infinity), mainGap);
  const longest = itemLines.reduce((most, line) => Math.max(most, lengthOf(line, mainGap)), 0);
  const mainSize = row ? width : usedHeight(longest);
  for (const line of itemLines) resolveFlexibleLengths(line, mainSize, mainGap);

  // Steps 7 to 11, and 15: cross sizes.
  const heightIsSettled = singleLine && inside.height !== undefined;
  for (const item of items) {
    if (!row) layoutInColumn(item, space, singleLine ? width : undefined);
    else if (!(item.stretches && heightIsSettled)) {
      item.fragment = layout(item.box, { ...space, fixedWidth: item.size });
    }
  }
  const lines = itemLines.map((line) => measureLine(line, row));
  const stacked = lines.reduce((sum, line) => sum + line.size + crossGap, -crossGap);
  const crossSize = row ? usedHeight(stacked) : width;
  let free = crossSize - stacked;
  if (singleLine || (free > 0 && isStretch(style.alignContent))) {
    for (const line of lines) line.size += free / lines.length;
    free = 0;
  }
  for (const line of lines) stretchItems(line, row, space);

  // Steps 12 to 16: alignment.
  const { main, cross } = axesOf(box), { before, between } = distribute(style.alignContent, cross, free, lines.length);
  let at = before;
  for (const line of cross.flexStart ? lines.toReversed() : lines) {
    alignMain(line.items, style.justifyContent, main, mainSize, mainGap);
    alignCross(line, cross, at);
    at += line.size + crossGap + between;
  }

  const place = ({ fragment, main, cross, lineStart, lineEnd, margins }: FlexItem): Child => ({
    fragment: fragment!,
    x: inside.left + (row ? main : cross),
    y: inside.top + (row ? cross : main),
    rowTop: row ? inside.top + lineStart : undefined,
    rowBottom: row ? inside.top + lineEnd - margins.bottom : undefined,
  });
  return {
    children: items.map(place),
    // One line fills a container whose ratio gives it a height, and does not make it grow.
    height: !row
      ? longest
      : !heightIsSettled
      ? stacked
      : ratioOf(box)
      ? crossSize
      : Math.max(stacked, Math.min(crossSize, neededBy(items))),
    baseline: containerBaseline(box, lines, false, inside.top),
    lastBaseline: containerBaseline(box, lines, true, inside.top),
    outOfFlow: items.length < box.children.length
      ? staticPositions(box, inside, row ? crossSize : mainSize)
      : undefined,
  };
}

/** The height of a row whose items were stretched without being measured. A break treats the rest as empty. */
function neededBy(items: FlexItem[]): number {
  return items.reduce(
    (most, { fragment, margins }) => Math.max(most, (fragment!.naturalHeight ?? 0) + margins.top + margins.bottom),
    0,
  );
}

/** Between the items of a line, and between lines. */
function gapsOf({ style }: Box): [main: Length | "normal", cross: Length | "normal"] {
  return style.flexDirection.startsWith("row") ? [style.columnGap, style.rowGap] : [style.rowGap, style.columnGap];
}

function isReversed({ style: { flexDirection } }: Box): boolean {
  return flexDirection === "row-reverse" || flexDirection === "column-reverse";
}

function axesOf(box: Box): { main: Axis; cross: Axis } {
  const turned = (axis: Axis, reverse: boolean): Axis => reverse ? { ...axis, flexStart: 1 - axis.start } : axis;
  const row = isRow(box), across = horizontalAxisOf(box);
  return {
    main: turned(row ? across : DOWN, isReversed(box)),
    cross: turned(row ? DOWN : across, box.style.flexWrap.endsWith("reverse")),
  };
}

/** An item in a column fits its content, unless it stretches and its line's width is known. */
function columnSpace(item: FlexItem, space: Space, lineWidth: number | undefined): Space {
  return item.stretches && lineWidth !== undefined
    ? { ...space, fixedWidth: stretchedWidth(item, lineWidth, space) }
    : { ...space, shrink: true };
}

function layoutInColumn(item: FlexItem, space: Space, lineWidth: number | undefined): void {
  const { box, fragment, size } = item,
    own = columnSpace(item, space, lineWidth),
    hasRatio = ratioOf(box) !== undefined;
  const indefinite = space.height === undefined && item.fromContent && !hasRatio;
  const isAsMeasured = fragment && Math.abs(fragment.height - size) < EPSILON && !hasRatio &&
    (own.fixedWidth ?? fragment.width) === fragment.width;
  if (!(isAsMeasured && indefinite)) item.fragment = layout(box, { ...own, fixedHeight: size, indefinite });
}

/** Step 11. A stretched height is definite, so the item is laid out again even where it stays the same. */
function stretchItems({ items, size }: FlexLine, row: boolean, space: Space): void {
  for (const item of items) {
    if (!item.stretches) {
      // A line that overflows its container gives its items more room.
      if (!row && size > space.width + EPSILON) {
        item.fragment = undefined;
        layoutInColumn(item, { ...space, available: size }, size);
      }
    } else if (row) {
      const fixedHeight = stretchedHeight(item, size, space);
      item.fragment = layout(item.box, { ...space, fixedWidth: item.size, fixedHeight });
    } else if (Math.abs(stretchedWidth(item, size, space) - item.fragment!.width) > EPSILON) {
      layoutInColumn(item, space, size);
    }
  }
}

/** Section 8.5: that of the items which share one in the first or last line, or else that of the first or last item. */
function containerBaseline(box: Box, lines: FlexLine[], last: boolean, top: number): number | undefined {
  const row = isRow(box), { items, groups } = lines.at(last === box.style.flexWrap.endsWith("reverse") ? 0 : -1)!;
  if (items.length === 0) return undefined;
  const kind = (last ? ["last baseline", "baseline"] as const : ["baseline", "last baseline"] as const)
    .find((kind) => row && groups[kind]);
  const item = kind
    ? items.find((item) => baselineKindOf(item, row) === kind)!
    : items.at(last === isReversed(box) ? 0 : -1)!;
  return top + (row ? item.cross : item.main) + baselineOf(item.fragment!, kind ? kind === "last baseline" : last);
}

/** Section 4.1: an absolutely positioned child stands where it would as the only item. */
function staticPositions(box: Box, { left: x, top: y, width }: Inside, height: number): OutOfFlow[] {
  const { main, cross } = axesOf(box), { style } = box, row = main.horizontal;
  return box.children.filter(isAbsolute).map((child) => {
    const along = shareOf(style.justifyContent, main, 0);
    const across = shareOf(selfAlignment(child.style.alignSelf, style.alignItems), cross, 0, child);
    return { box: child, x, y, width, height, alignX: row ? along : across, alignY: row ? across : along };
  });
}

/** Section 9.9, as far as browsers follow it. */
export function flexWidths(box: Box): Widths {
  return isRow(box) ? rowWidths(box) : columnWidths(box);
}

function rowWidths(box: Box): Widths {
  const singleLine = box.style.flexWrap === "nowrap", children = itemsOf(box);
  const basis = { width: undefined, height: definiteContentHeight(box) };
  const items = children.map((child) => new FlexItem(child, box, true, 0)), gap = gapOf(gapsOf(box)[0], undefined);
  let min = singleLine ? gap * Math.max(0, items.length - 1) : 0;
  for (const item of items) {
    const { box: child } = item, { flexGrow, flexShrink, width } = child.style;
    sizeRowItem(item, basis, singleLine);
    const base = item.base + item.mainMargins, hypothetical = item.size + item.mainMargins;
    const byRatio = item.stretches && singleLine && basis.height !== undefined && ratioOf(child) && width === "auto" &&
      item.fromContent;
    const own = byRatio ? { min: hypothetical, max: hypothetical } : contribution(child, basis.height);
    // An item that cannot flex towards what its content asks for stays as it is.
    const reached = (wanted: number): number =>
      !item.fromContent && (wanted < base ? flexShrink === 0 : wanted > base && flexGrow === 0) ? hypothetical : wanted;
    const least = width === "auto" ? automaticMinimum(child, own.min) : own.min;
    min = singleLine ? min + reached(least) : Math.max(min, least);
    item.size = reached(own.max) - item.mainMargins;
  }
  const max = Math.max(...collectLines(items, box.style, Infinity, gap).map((line) => lengthOf(line, gap)));
  return { min: Math.max(0, min), max: Math.max(0, min, max) };
}

function columnWidths(box: Box): Widths {
  const { style } = box, height = definiteContentHeight(box), children = itemsOf(box);
  const widest = (boxes: Box[], which: keyof Widths): number =>
    boxes.reduce((most, child) => Math.max(most, contribution(child, height)[which]), 0);
  const min = widest(children, "min");
  if (style.flexWrap === "nowrap") return { min, max: widest(children, "max") };

  const { top, bottom } = edgesOf(style, 0), gap = gapOf(gapsOf(box)[1], undefined);
  const length = height ?? heightLimits(box, { width: undefined, height: undefined }).max - top - bottom;
  const items = children.map((child) => new FlexItem(child, box, false, 0));
  if (length < Infinity || style.flexLineCount > 1) {
    for (const item of items) {
      const fixedWidth = contribution(item.box, height).max - item.crossMargins;
      sizeColumnItem(item, { width: 0, height, pageHeight: AMPLE, fixedWidth });
    }
  }
  const max = collectLines(items, style, length, gapOf(gapsOf(box)[0], height))
    .reduce((sum, line) => sum + gap + widest(line.map((item) => item.box), "max"), -gap);
  return { min, max: Math.max(min, max) };
}
