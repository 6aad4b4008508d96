// Absolutely positioned boxes among inline content: CSS 2, sections 10.1 and 10.3.7.
import type { Box } from "../../boxes/box.ts";
import type { Rect } from "../../model/frames.ts";
import type { Style } from "../../style/style.ts";
import type { Child, OutOfFlow } from "../fragment.ts";
import { orZero } from "../sizes.ts";
import type { Inside } from "../space.ts";
import type { InlineContent, InlineMark } from "./content.ts";
import type { LineBox } from "./line-box.ts";

export function relativeShift({ position, inset, direction }: Style, basis: number): [x: number, y: number] {
  if (position !== "relative") return [0, 0];
  const { top, right, bottom, left } = inset, fromLeft = left !== "auto" && (right === "auto" || direction === "ltr");
  return [fromLeft ? orZero(left, basis) : -orZero(right, basis), top !== "auto" ? orZero(top, 0) : -orZero(bottom, 0)];
}

/** A box that was inline stays at its place in the line. A block goes below what comes before it. */
export function staticPosition(
  { box, inline, offset }: InlineMark,
  line: LineBox,
  x: number,
  y: number,
  inside: Inside,
): OutOfFlow {
  const item = { box, x, y, width: 0, height: 0, alignX: line.rtl ? 1 : 0, alignY: 0 };
  if (!box.style.wasInline) {
    item.x = inside.left;
    item.width = inside.width;
    if (offset > line.start) item.y += line.height;
  }
  for (let around = inline; around.parent; around = around.parent) {
    const [right, down] = relativeShift(around.box.style, inside.width);
    item.x += right;
    item.y += down;
  }
  return item;
}

/** Gives an area to each box whose containing block is a positioned inline box of this content. */
export function giveInlineAreas(
  { box: block, marks }: InlineContent,
  lines: Child[],
  own: OutOfFlow[] | undefined,
): void {
  if (!own && !lines.some((line) => line.fragment.outOfFlow)) return;
  const positioned = new Set(
    marks.filter(({ kind, box }) => kind === "open" && box.style.position !== "static").map((mark) => mark.box),
  );
  if (positioned.size === 0) return;
  const areas = new Map<Box, Rect>();
  for (const line of lines) if (line.fragment.kind === "line") findAreas(line, 0, 0, positioned, areas);

  const withArea = (item: OutOfFlow, x: number, y: number): OutOfFlow => {
    if (item.area || item.box.style.position === "fixed") return item;
    let ancestor = item.box.parent;
    while (ancestor && ancestor !== block && !positioned.has(ancestor)) ancestor = ancestor.parent;
    const area = ancestor && areas.get(ancestor);
    return area ? { ...item, area: { ...area, x: area.x - x, y: area.y - y } } : item;
  };
  own?.forEach((item, i) => own[i] = withArea(item, 0, 0));
  for (const { fragment, x, y } of lines) {
    if (fragment.kind === "line") fragment.outOfFlow = fragment.outOfFlow?.map((item) => withArea(item, x, y));
  }
}

/** From the start of a box's first fragment to the end of its last, inside its borders. */
function findAreas(
  { fragment, x, y }: Child,
  left: number,
  top: number,
  wanted: Set<Box>,
  areas: Map<Box, Rect>,
): void {
  const { box, border, width, height } = fragment;
  if (fragment.kind !== "line" && (fragment.kind !== "box" || box.kind !== "inline")) return;
  left += x + fragment.shiftX;
  top += y + fragment.shiftY;
  if (wanted.has(box)) {
    const own = { x: left + border.left, y: top + border.top, width: width - border.left - border.right, height: 0 };
    const first = areas.get(box) ?? own,
      [leftmost, rightmost] = box.style.direction === "ltr" ? [first, own] : [own, first];
    const span = Math.max(0, rightmost.x + rightmost.width - leftmost.x);
    areas.set(box, { x: leftmost.x, y: first.y, width: span, height: top + height - border.bottom - first.y });
  }
  for (const child of fragment.children) findAreas(child, left, top, wanted, areas);
}
