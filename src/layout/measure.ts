import type { Block } from "../model/blocks.ts";
import { measureBox } from "./box.ts";
import { measureColumns } from "./columns.ts";
import { measureContents } from "./contents.ts";
import { measureFigure } from "./figure.ts";
import { measureList } from "./list.ts";
import { measureParagraph } from "./paragraph.ts";
import { anchored, NOTHING, PAGE_BREAK, type Piece, rigid } from "./piece.ts";
import type { Space } from "./scope.ts";
import { stack, type StackItem } from "./stack.ts";
import { measureTable } from "./table/table.ts";

/** Measures a block at a width. Where pages end plays no part, so the result outlives edits around it. */
export function measure(block: Block, space: Space): Piece {
  const piece = measureKind(block, space);
  if (block.anchors) space.scope.anchors.push(...block.anchors);
  // A paragraph puts its anchors inside its own tag.
  return !block.anchors || block.kind === "paragraph" || piece === PAGE_BREAK ? piece : anchored(piece, block.anchors);
}

export function measureBlocks(blocks: readonly Block[], space: Space): Piece {
  return stack(blocks.map((block) => stackItem(block, measure(block, space))));
}

export function stackItem(block: Block, piece: Piece): StackItem {
  return { piece, before: gapAt(block, "spaceBefore"), after: gapAt(block, "spaceAfter"), keep: keepsWithNext(block) };
}

export function keepsWithNext(block: Block): boolean {
  if (block.keepWithNext !== undefined) return block.keepWithNext;
  if (block.kind === "box") return block.blocks.length > 0 && keepsWithNext(block.blocks.at(-1)!);
  return block.kind === "paragraph" && block.level !== undefined;
}

/** A stack drops the gaps at its ends, so a box with no edge of its own there passes them on. */
function gapAt(block: Block, end: "spaceBefore" | "spaceAfter"): number {
  const own = block[end] ?? 0;
  if (block.kind !== "box" || block.blocks.length === 0) return own;
  const side = end === "spaceBefore" ? "top" : "bottom";
  if (block.padding?.[side] || block.border?.[side]) return own;
  return Math.max(own, gapAt(block.blocks.at(side === "top" ? 0 : -1)!, end));
}

function measureKind(block: Block, space: Space): Piece {
  switch (block.kind) {
    case "paragraph":
      return measureParagraph(block, space);
    case "box":
      return measureBox(block, space);
    case "columns":
      return measureColumns(block, space);
    case "list":
      return measureList(block, space);
    case "table":
      return measureTable(block, space);
    case "contents":
      return measureContents(block, space);
    case "picture":
    case "chart":
    case "barcode":
      return measureFigure(block, space);
    case "page_break":
      return space.paged ? PAGE_BREAK : NOTHING;
    case "rule": {
      const { width } = space, middle = block.border.width / 2;
      return rigid(middle * 2, (canvas, x, y) => canvas.rule(x, y + middle, x + width, y + middle, block.border));
    }
  }
}
