import { apply } from "../model/matrix.ts";
import { clippedTextWarning } from "./cut-text.ts";
import { type Fragment, HOLDS, STRAY } from "./fragment.ts";
import { transformOf } from "../style/transform.ts";

/** Applies a box's clip and transform to how far it reaches, which decides page breaks and shrinking to fit. */
export function settleReach(fragment: Fragment): void {
  const { box: { style }, width, height } = fragment;
  warnOfClipping(fragment, fragment);
  // A table's grid clips, and not the box that holds its captions too. Its rows are read only if something strays.
  if (fragment.box.kind === "table" && fragment.holds & HOLDS.overflow) {
    for (const child of fragment.children) {
      if (child.fragment.box.kind === "table") warnOfClipping(child.fragment, fragment);
    }
  }
  if (style.overflowX !== "visible") fragment.right = width;
  if (style.overflowY !== "visible") fragment.bottom = height;
  if (!style.transform) return;
  const matrix = transformOf(style, width, height), { right, bottom } = fragment;
  const corners = [
    apply(matrix, [0, 0]),
    apply(matrix, [right, 0]),
    apply(matrix, [0, bottom]),
    apply(matrix, [right, bottom]),
  ];
  if (corners.some(([x, y]) => x < -STRAY || y < -STRAY || y > height + STRAY)) fragment.holds |= HOLDS.overflow;
  fragment.right = Math.max(...corners.map(([x]) => x));
  // What is transformed in the flow breaks across pages where it would have stood.
  const least = style.position === "absolute" ? 0 : height;
  fragment.bottom = Math.min(bottom, Math.max(least, ...corners.map(([, y]) => y)));
}

function warnOfClipping(clipping: Fragment, keeper: Fragment): void {
  const { overflowX, overflowY } = clipping.box.style;
  const warning = (overflowX !== "visible" || overflowY !== "visible") && clippedTextWarning(clipping);
  if (warning) keeper.warn([warning]);
}
