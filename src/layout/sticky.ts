// `position: sticky`, on a page that has not been scrolled: CSS Positioned Layout, section 3.4.
import { definite } from "../style/length.ts";
import { Fragment, HOLDS } from "./fragment.ts";
import { marginsOf, scrolls } from "./sizes.ts";

/**
 * Moves each sticky box down to its `top`, as far as its parent lets it. `top` is the fragment's own place in the
 * nearest scrollport, which is `height` tall.
 */
export function shiftSticky(parent: Fragment, top: number, height: number): void {
  if (!(parent.holds & HOLDS.sticky)) return;
  const { border, padding } = parent, floor = parent.height - border.bottom - padding.bottom;
  if (parent.kind === "box" && scrolls(parent.box.style)) [top, height] = [-border.top - padding.top, parent.height];
  for (const { fragment, y } of parent.children) {
    const { style } = fragment.box, isSticky = fragment.kind === "box" && style.position === "sticky";
    const inset = isSticky ? definite(style.inset.top, height) : undefined;
    if (inset !== undefined) {
      const room = floor - y - fragment.height - marginsOf(style, parent.width).bottom;
      fragment.shiftY = Math.max(0, Math.min(inset - top - y, room));
    }
    shiftSticky(fragment, top + y + fragment.shiftY, height);
  }
}
