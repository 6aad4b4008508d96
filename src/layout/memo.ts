// What a box remembers of its layout. Flex and grid lay a child out more than once, which would cost exponential time.
import type { Box } from "../boxes/box.ts";
import type { Size } from "../style/values.ts";
import type { Fragment } from "./fragment.ts";
import { isSameSharing } from "./grid/subgrid.ts";
import type { Space, Widths } from "./space.ts";

const KEPT_LAYOUTS = 8;

class LayoutMemo {
  widths: Widths | undefined = undefined;
  hasFloats: boolean | undefined = undefined;
  selfCollapsing: boolean | undefined = undefined;
  /** The latest first. */
  latest: Remembered | undefined = undefined;
}

interface Remembered {
  space: Space;
  fragment: Fragment;
  earlier: Remembered | undefined;
}

export function memoOf(box: Box): LayoutMemo {
  return (box.cache ??= new LayoutMemo()) as LayoutMemo;
}

export function recall(box: Box, space: Space): Fragment | undefined {
  for (let known = memoOf(box).latest, count = 1; known; known = known.earlier, count++) {
    if (isSame(known.space, space) && (known.space.height === space.height || !usesHeight(box))) return known.fragment;
    if (count === KEPT_LAYOUTS) known.earlier = undefined;
  }
  return undefined;
}

/** The space must not change afterwards. */
export function remember(box: Box, space: Space, fragment: Fragment): void {
  const memo = memoOf(box);
  memo.latest = { space, fragment, earlier: memo.latest };
}

/** Whether the containing block's height matters to it. Most boxes keep their layout when a parent is stretched. */
export function usesHeight({ kind, style, element, children }: Box): boolean {
  if (kind === "text") return false;
  const { height, minHeight, maxHeight, inset } = style;
  return kind === "columns" || [height, minHeight, maxHeight, inset.top, inset.bottom].some(isRelative) ||
    ((kind === "inline" || !element) && children.some(usesHeight));
}

function isRelative(size: Size): boolean {
  return typeof size === "object" || size === "stretch";
}

/** In all but the containing block's height. */
function isSame(a: Space, b: Space): boolean {
  return a.width === b.width && a.fixedWidth === b.fixedWidth &&
    a.fixedHeight === b.fixedHeight && a.available === b.available && a.pageHeight === b.pageHeight &&
    !a.shrink === !b.shrink && !a.indefinite === !b.indefinite && !a.measure === !b.measure &&
    a.lineClamp === b.lineClamp && isSameSharing(a.shared, b.shared) &&
    (a.border === b.border || (a.border?.top === b.border?.top && a.border?.right === b.border?.right &&
      a.border?.bottom === b.border?.bottom && a.border?.left === b.border?.left));
}
