// Min-content and max-content widths.
import { type Box, declared } from "../boxes/box.ts";
import { blockWidths } from "./block/block.ts";
import { columnsWidths } from "./columns.ts";
import { flexWidths } from "./flex/flex.ts";
import { gridWidths } from "./grid/grid.ts";
import { linesWidths } from "./inline/lines.ts";
import { memoOf } from "./memo.ts";
import { naturalWidth, replacedContribution } from "./replaced.ts";
import {
  borderBoxWidth,
  clamp,
  edgesOf,
  marginsOf,
  ratioOf,
  transferredLimits,
  widthFromRatio,
  widthLimits,
} from "./sizes.ts";
import type { Widths } from "./space.ts";
import { tableWidths } from "./table/table.ts";

/** Of the content box, whatever the box's own `width`. */
export function contentWidths(box: Box): Widths {
  return memoOf(box).widths ??= measure(box);
}

function measure(box: Box): Widths {
  const { containment } = box.style, control = box.extras?.controlWidth;
  if (control !== undefined) return { min: control, max: control };
  if (containment.endsWith("size") && box.kind !== "table" && box.kind !== "replaced") {
    const width = declared<number>(box, "contain-intrinsic-width") ?? 0;
    return { min: width, max: width };
  }
  switch (box.kind) {
    case "lines":
      return linesWidths(box);
    case "flex":
      return flexWidths(box);
    case "grid":
      return gridWidths(box);
    case "columns":
      return columnsWidths(box);
    case "table": {
      const { left, right } = edgesOf(box.style, 0);
      return widened(tableWidths(box, false), -left - right);
    }
    case "replaced": {
      const width = naturalWidth(box);
      return { min: width, max: width };
    }
    default:
      return blockWidths(box);
  }
}

/** What the margin box asks of its parent, with the box's own sizes applied. */
export function contribution(box: Box, percentHeight?: number): Widths {
  const { left, right } = marginsOf(box.style, 0);
  return widened(borderBoxContribution(box, percentHeight), left + right);
}

function borderBoxContribution(box: Box, percentHeight: number | undefined): Widths {
  if (box.kind === "table") return tableWidths(box);
  if (box.kind === "replaced") return replacedContribution(box, percentHeight);
  const { style } = box, basis = { width: undefined, height: percentHeight };
  const width = borderBoxWidth(box, style.width, basis) ?? widthFromRatio(box, basis);
  let min = width!, max = width!;
  if (width === undefined) {
    const { left, right } = edgesOf(style, 0);
    ({ min, max } = widened(contentWidths(box), left + right));
    // A percentage lets a control shrink, as it does a picture.
    if (typeof style.width === "object" && box.extras?.controlWidth !== undefined) min = left + right;
    if (ratioOf(box)) {
      const transferred = transferredLimits(box, basis);
      min = clamp(min, transferred);
      max = clamp(max, transferred);
    }
  }
  const limits = widthLimits(box, basis);
  return { min: clamp(min, limits), max: clamp(max, limits) };
}

function widened(widths: Widths, by: number): Widths {
  return by === 0 ? widths : { min: widths.min + by, max: widths.max + by };
}
