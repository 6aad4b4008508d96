// Under our own defaults a very long word breaks, sooner than push a table, a row or a grid off the page.
import type { Box } from "../boxes/box.ts";
import type { Style } from "../style/style.ts";
import { contribution } from "./box.ts";
import { edgesOf } from "./sizes.ts";

/** A word longer than this many ems may break rather than squeeze its neighbours. */
const LONGEST_WHOLE_WORD = 14;
const SMALLEST_FIGURE = 36;

/** The width below which ordinary words would break, in content of this min-content width. */
export function leastWidth(minContent: number, { fontSize }: Style, box: Box | undefined): number {
  return Math.max(
    Math.min(minContent, LONGEST_WHOLE_WORD * fontSize),
    box ? rigidWidth(box, box.style.display === "table-cell") : 0,
  );
}

/** A flex or grid item's automatic minimum, from its min-content width. A table makes itself smaller. */
export function automaticMinimum(box: Box, minContent: number): number {
  const { style, kind } = box;
  if (style.browser || (kind !== "block" && kind !== "lines" && kind !== "table")) return minContent;
  return Math.min(minContent, leastWidth(minContent, style, kind === "table" ? undefined : box));
}

/** The widest thing inside a box that breaking words does not make narrower. */
function rigidWidth({ children }: Box, inTable: boolean): number {
  let widest = 0;
  for (const child of children) {
    const { kind, style } = child;
    if (kind === "text" || kind === "break" || (kind === "table" && !inTable)) continue;
    let width: number;
    if (kind === "replaced") {
      width = Math.max(contribution(child).min, Math.min(contribution(child).max, SMALLEST_FIGURE));
    } else if (kind === "inline") width = rigidWidth(child, inTable);
    else if ((kind !== "block" && kind !== "lines") || typeof style.width === "number") width = contribution(child).min;
    else {
      const { left, right } = edgesOf(style, 0);
      width = rigidWidth(child, inTable) + left + right;
    }
    widest = Math.max(widest, width);
  }
  return widest;
}
