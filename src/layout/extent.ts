import type { Block, Box } from "../model/blocks.ts";
import { drawBarcode } from "./barcode.ts";
import { insetsOf } from "./decoration.ts";
import { pictureSize } from "./figure.ts";
import { listIndent } from "./list.ts";
import { textOf } from "./paragraph.ts";
import type { Scope } from "./scope.ts";
import { tableExtent } from "./table/table.ts";

/** The widths that a block can be set at. */
export interface Extent {
  /** Below this, ordinary words or numbers would break. */
  least: number;
  /** Below this, a very long word such as a URL would break. */
  min: number;
  /** Above this, nothing wraps. */
  max: number;
}

/** A word longer than this many ems may break rather than squeeze its neighbours. */
export const LONGEST_WHOLE_WORD = 14;

const SMALLEST_FIGURE = 36;
const ROOMY: Extent = { least: 120, min: 200, max: 480 };

export function extentOfBlocks(blocks: readonly Block[], scope: Scope): Extent {
  const widest = exactly(0);
  for (const block of blocks) {
    const { least, min, max } = extentOf(block, scope);
    widest.least = Math.max(widest.least, least);
    widest.min = Math.max(widest.min, min);
    widest.max = Math.max(widest.max, max);
  }
  return widest;
}

export function extentOf(block: Block, scope: Scope): Extent {
  // A paragraph's text keeps its own widths.
  if (block.kind === "paragraph") return findExtent(block, scope);
  let extent = scope.extents.get(block);
  if (!extent) scope.extents.set(block, extent = findExtent(block, scope));
  return extent;
}

export function exactly(width: number): Extent {
  return { least: width, min: width, max: width };
}

export function widened({ least, min, max }: Extent, by: number): Extent {
  return { least: least + by, min: min + by, max: max + by };
}

export function sumOfExtents(extents: readonly Extent[]): Extent {
  const total = exactly(0);
  for (const { least, min, max } of extents) {
    total.least += least;
    total.min += min;
    total.max += max;
  }
  return total;
}

/** An extent that asks for `width`, as far as its words allow. */
export function asking({ least, min }: Extent, width: number): Extent {
  const max = Math.max(least, width);
  return { least, min: Math.min(min, max), max };
}

function findExtent(block: Block, scope: Scope): Extent {
  switch (block.kind) {
    case "paragraph": {
      const { minWidth, maxWidth } = textOf(block, scope);
      return {
        least: Math.min(minWidth, block.spans[0].style.size * LONGEST_WHOLE_WORD),
        min: minWidth,
        max: maxWidth + Math.max(0, block.indent ?? 0),
      };
    }
    case "box":
      return boxExtent(block, scope);
    case "columns": {
      const boxes = block.items.map((item) => item.box), gaps = (block.gap ?? 0) * (boxes.length - 1);
      const inOneRow = widened(sumOfExtents(boxes.map((box) => extentOf(box, scope))), gaps);
      return block.wrap ? { ...extentOfBlocks(boxes, scope), max: inOneRow.max } : inOneRow;
    }
    case "list":
      return widened(extentOfBlocks(block.items.flatMap((item) => item.blocks), scope), listIndent(block));
    case "table":
      return tableExtent(block, scope);
    case "picture": {
      const { width } = pictureSize(block);
      return { least: Math.min(width, SMALLEST_FIGURE), min: Math.min(width, SMALLEST_FIGURE * 3), max: width };
    }
    case "barcode":
      return exactly(drawBarcode(block.barcode, ROOMY.max).width);
    case "chart":
    case "contents":
      return ROOMY;
    case "rule":
    case "page_break":
      return exactly(0);
  }
}

function boxExtent(box: Box, scope: Scope): Extent {
  const { left, right } = insetsOf(box);
  let extent = widened(extentOfBlocks(box.blocks, scope), left + right);
  if (typeof box.width === "number" && box.width > 0) extent = asking(extent, box.width);
  if (typeof box.maxWidth === "number" && box.maxWidth < extent.max) extent = asking(extent, box.maxWidth);
  return widened(extent, Math.max(0, box.marginLeft ?? 0) + Math.max(0, box.marginRight ?? 0));
}
