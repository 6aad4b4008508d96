import type { List, ListItem } from "../model/blocks.ts";
import type { Tag } from "../model/frames.ts";
import type { TextStyle } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";
import { shapeLine } from "../text/typeset.ts";
import type { Canvas } from "./canvas.ts";
import { roundedRect } from "./decoration.ts";
import { startsRightToLeft } from "./direction.ts";
import { paintLabel } from "./label.ts";
import { measure, stackItem } from "./measure.ts";
import { type Piece, rigid, tagged, wrapped } from "./piece.ts";
import type { Space } from "./scope.ts";
import { spaced, stack, type StackItem } from "./stack.ts";

/** In ems. */
const LEAST_INDENT = 1.6, MARKER_GAP = 0.5, ITEM_GAP = 0.2, CHECK_BOX = 0.8, EMPTY_ITEM_HEIGHT = 1.4;
/** With less room than this, in ems, a nested list stops moving further in. */
const LEAST_TEXT_WIDTH = 12;
const RIGHT_TO_LEFT_MARK = "\u200f";

export function listIndent({ items, style }: Pick<List, "items" | "style">): number {
  const longest = items.reduce((marker, item) => item.marker.length >= marker.length ? item.marker : marker, "");
  if (longest === "" && items.every((item) => item.checked === undefined)) return 0;
  return Math.max(LEAST_INDENT * style.size, shapeLine(longest, style).width + (MARKER_GAP + 0.2) * style.size);
}

export function measureList(list: List, space: Space): Piece {
  const indent = listIndent(list), rtl = list.direction ? list.direction === "rtl" : startsRightToLeft([list]);
  const items = list.items.map((item): StackItem => {
    const marked = measureMarked(item, list.style, space, { indent, rtl, bodyTag: { role: "LBody" } });
    marked.piece = tagged(marked.piece, { role: "LI" });
    return marked;
  });
  return tagged(stack(items), { role: "L", ordered: list.ordered });
}

/** Blocks that hang beside a marker: a list's item, or a footnote. */
export function measureMarked(
  item: ListItem,
  style: TextStyle,
  space: Space,
  options: { indent?: number; rtl?: boolean; bodyTag?: Tag } = {},
): StackItem {
  const { size } = style, { width } = space, { rtl = startsRightToLeft(item.blocks), bodyTag } = options;
  const indent = Math.min(options.indent ?? listIndent({ items: [item], style }), width / 2);
  const cramped = width - indent < LEAST_TEXT_WIDTH * size;
  const shift = rtl ? 0 : indent;
  const parts = item.blocks.map((block) => {
    const outdented = cramped && block.kind === "list";
    const piece = measure(block, { ...space, width: outdented ? width : width - indent, paged: false });
    const part = stackItem(block, outdented ? shifted(piece, -shift) : piece);
    part.before = Math.max(part.before, ITEM_GAP * size);
    return part;
  });
  // The marker needs a line that no nested marker shares.
  if (!parts[0]?.piece.height || (cramped && item.blocks[0].kind === "list")) {
    parts.unshift(spaced(rigid(EMPTY_ITEM_HEIGHT * size, () => {}, size)));
  }

  // Beside smaller text a marker is smaller too, so that it stays within the first line.
  const firstBaseline = parts[0].piece.baseline ?? Math.min(size, parts[0].piece.height * 0.75);
  const markerStyle = firstBaseline < size * 0.9 ? { ...style, size: firstBaseline } : style;
  const marker = shapeLine(rtl ? RIGHT_TO_LEFT_MARK + item.marker : item.marker, markerStyle);
  space.scope.addMissing(marker.missing);
  const markerWidth = item.checked === undefined ? marker.width : CHECK_BOX * markerStyle.size;
  const markerX = rtl ? width - indent + MARKER_GAP * size : Math.max(0, indent - MARKER_GAP * size - markerWidth);
  const piece = wrapped(stack(parts), (part, first, canvas, x, y) => {
    if (first && (item.marker !== "" || item.checked !== undefined)) {
      const baseline = y + firstBaseline;
      canvas.begin({ role: "Lbl" });
      if (item.checked === undefined) paintLabel(canvas, marker, x + markerX, baseline, style.color);
      else paintCheckBox(canvas, item.checked, x + markerX, baseline, markerWidth);
      canvas.end();
    }
    if (bodyTag) canvas.begin(bodyTag);
    part.paint(canvas, x + shift, y);
    if (bodyTag) canvas.end();
  });
  return { piece, before: parts[0].before, after: parts.at(-1)!.after, keep: false };
}

function shifted(piece: Piece, by: number): Piece {
  return wrapped(piece, (part, _first, canvas, x, y) => part.paint(canvas, x + by, y));
}

function paintCheckBox(canvas: Canvas, checked: boolean, x: number, baseline: number, side: number): void {
  const y = baseline - side * 0.92;
  const at = (across: number, down: number): [number, number] => [x + across * side, y + down * side];
  canvas.begin({ role: "Figure", alt: checked ? "☑" : "☐" });
  canvas.add({
    kind: "path",
    steps: roundedRect({ x, y, width: side, height: side }, side / 6),
    stroke: { width: side / 12, color: PALETTE.muted },
  });
  if (checked) {
    canvas.add({
      kind: "path",
      steps: [["move", ...at(0.22, 0.52)], ["line", ...at(0.43, 0.73)], ["line", ...at(0.79, 0.28)]],
      stroke: { width: side / 7, color: PALETTE.ink },
    });
  }
  canvas.end();
}
