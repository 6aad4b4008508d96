// Flex items and their sizes before flexing: CSS Flexbox, sections 4.5 and 9.2.
import type { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import type { Alignment } from "../../style/values.ts";
import { isStretch, selfAlignment } from "../alignment.ts";
import { contentWidths, layout } from "../box.ts";
import type { Fragment } from "../fragment.ts";
import { automaticMinimum } from "../least-width.ts";
import {
  type Basis,
  borderBoxHeight,
  borderBoxWidth,
  clamp,
  edgesOf,
  heightForWidth,
  heightLimits,
  isContentSize,
  marginsOf,
  ratioOf,
  scrolls,
  transferredLimits,
  widthForHeight,
  widthLimits,
} from "../sizes.ts";
import type { Space, Widths } from "../space.ts";

/** Sizes are those of the border box, along the main axis. */
export class FlexItem {
  readonly margins: Sides;
  readonly alignment: Alignment;
  readonly stretches: boolean;
  readonly mainMargins: number;
  readonly crossMargins: number;
  /** Padding and border. */
  readonly edges: number;
  base = 0;
  /** The base size came from the content. */
  fromContent = false;
  min = 0;
  max = Infinity;
  /** At first the hypothetical main size, and then the flexed one. */
  size = 0;
  frozen = false;
  fragment: Fragment | undefined = undefined;
  /** Of the border box, from the left or top of the container's content box. */
  main = 0;
  cross = 0;
  /** Where its line starts and ends, likewise. */
  lineStart = 0;
  lineEnd = 0;

  constructor(readonly box: Box, { style: container }: Box, row: boolean, containerWidth: number) {
    const { style } = box, { margin } = style;
    const margins = this.margins = marginsOf(style, containerWidth), edges = edgesOf(style, containerWidth);
    this.alignment = selfAlignment(style.alignSelf, container.alignItems);
    this.stretches = isStretch(this.alignment) &&
      (row
        ? style.height === "auto" && margin.top !== "auto" && margin.bottom !== "auto"
        : style.width === "auto" && margin.left !== "auto" && margin.right !== "auto");
    this.mainMargins = row ? margins.left + margins.right : margins.top + margins.bottom;
    this.crossMargins = row ? margins.top + margins.bottom : margins.left + margins.right;
    this.edges = row ? edges.left + edges.right : edges.top + edges.bottom;
  }
}

export function stretchedHeight(item: FlexItem, lineHeight: number, basis: Basis): number {
  return clamp(lineHeight - item.crossMargins, heightLimits(item.box, basis));
}

export function stretchedWidth(item: FlexItem, lineWidth: number, basis: Basis): number {
  return clamp(lineWidth - item.crossMargins, widthLimits(item.box, basis));
}

/** Step 3, in a row: the flex base size, the limits and the hypothetical main size. */
export function sizeRowItem(item: FlexItem, basis: Basis, singleLine: boolean): void {
  const { box } = item, { style } = box, specified = borderBoxWidth(box, style.width, basis);
  const base = style.flexBasis === "auto"
    ? specified
    : style.flexBasis === "content"
    ? undefined
    : borderBoxWidth(box, style.flexBasis, basis);
  ({ min: item.min, max: item.max } = widthLimits(box, basis));
  item.fromContent = base === undefined;
  item.base = base ?? widthsOfContent(item, basis, singleLine).max;
  if (style.minWidth === "auto" && !scrolls(style)) {
    let content = automaticMinimum(box, widthsOfContent(item, basis, singleLine).min);
    if (ratioOf(box) && !box.replaced) content = Math.max(content, contentWidths(box).min + item.edges);
    item.min = Math.min(content, specified ?? Infinity, item.max);
  }
  if (box.kind === "table" && style.browser) item.min = Math.max(item.min, contentWidths(box).min + item.edges);
  item.size = clamp(item.base, item);
}

/** What the content asks for, or the ratio where the height is definite. */
function widthsOfContent(item: FlexItem, basis: Basis, singleLine: boolean): Widths {
  const { box, edges } = item, hasRatio = ratioOf(box) !== undefined;
  if (hasRatio) {
    const height = item.stretches && singleLine && basis.height !== undefined
      ? basis.height - item.crossMargins
      : borderBoxHeight(box, box.style.height, basis);
    if (height !== undefined) {
      const width = Math.max(edges, widthForHeight(box, clamp(height, heightLimits(box, basis)), basis));
      return { min: width, max: width };
    }
  }
  const content = contentWidths(box), min = content.min + edges;
  // A picture with a ratio and no size, as an SVG often is, fills the room.
  const fills = hasRatio && box.replaced && box.replaced.width === undefined && box.replaced.height === undefined;
  const max = fills ? Math.max(min, (basis.width ?? 0) - item.mainMargins) : content.max + edges;
  if (!hasRatio) return { min, max };
  const limits = transferredLimits(box, basis);
  return { min: clamp(min, limits), max: clamp(max, limits) };
}

/** Step 3, in a column. `space` settles the item's width. */
export function sizeColumnItem(item: FlexItem, space: Space): void {
  const { box } = item, { style } = box, specified = borderBoxHeight(box, style.height, space);
  const base = style.flexBasis === "auto"
    ? specified
    : style.flexBasis === "content"
    ? undefined
    : borderBoxHeight(box, style.flexBasis, space);
  const measured = (): Fragment => item.fragment ??= layout(box, { ...space, measure: true });
  const content = (): number =>
    ratioOf(box) && !box.replaced
      ? Math.max(item.edges, heightForWidth(box, measured().width, space))
      : measured().height;

  ({ min: item.min, max: item.max } = heightLimits(box, space));
  if (isContentSize(style.maxHeight)) item.max = Math.max(item.min, content());
  if (isContentSize(style.minHeight)) item.min = content();
  item.fromContent = base === undefined;
  item.base = base ?? content();
  if (style.minHeight === "auto" && !scrolls(style)) {
    const transferred = ratioOf(box) ? heightForWidth(box, widthLimits(box, space).max, space) : Infinity;
    item.min = Math.min(Math.max(content(), measured().height), specified ?? Infinity, item.max, transferred);
  }
  if (box.kind === "table") item.min = Math.max(item.min, measured().height);
  item.size = clamp(item.base, item);
}
