import type { Box } from "../../boxes/box.ts";
import { layout } from "../box.ts";
import { marginsOf } from "../sizes.ts";
import { EPSILON, type FormattedContent, moveDown } from "../space.ts";

/** Hangs a list item's marker outside its border box, on its first baseline. */
export function addMarker(
  item: Box,
  content: FormattedContent,
  at: { width: number; top: number; pageHeight: number },
): void {
  const box = item.extras!.marker!, { width, top, pageHeight } = at;
  const fragment = layout(box, { width, height: undefined, pageHeight, shrink: true });
  const margins = marginsOf(box.style, width), own = fragment.baseline ?? fragment.height;
  const x = item.style.direction === "rtl" ? width + margins.left : -fragment.width - margins.right;
  // A browser moves the content down to a marker that is taller.
  const excess = top + own - (content.baseline ?? Infinity);
  if (item.style.browser && excess > EPSILON) {
    moveDown(content, excess);
    content.height += excess;
  }
  const baseline = content.baseline ??= top + own;
  content.lastBaseline ??= baseline;
  if (content.height === 0) content.height = fragment.height;
  content.children = [{ fragment, x, y: baseline - own }, ...content.children];
}
