// A browser keeps room for scrollbars even on paper, which moves text. We keep the room, and draw nothing in it.
import { Box, nestingOf } from "../boxes/box.ts";
import type { Sides } from "../model/style.ts";
import { PX } from "../style/length.ts";
import { Fragment } from "./fragment.ts";
import { isOutOfFlow } from "./fragmentation/break-rules.ts";

/** Each box that overflows is laid out again with all that it holds, so those that lie deeper get no room. */
const MAX_NESTED = 3;
/** A browser compares whole pixels. */
const SLACK = PX / 2;

/** Lays a box out until it has the gutters that its overflow asks for. One scrollbar may bring on the other. */
export function withScrollbars(box: Box, layoutWith: (gutters: Sides) => Fragment): Fragment {
  const { overflowX, overflowY, direction } = box.style, { width, height, stable } = box.extras!.scrollbars!;
  let upright = overflowY === "scroll" || stable, level = overflowX === "scroll";
  for (;;) {
    const side = upright ? width : 0, rtl = direction === "rtl";
    const gutters = { top: 0, right: rtl ? 0 : side, bottom: level ? height : 0, left: rtl ? side : 0 };
    const fragment = layoutWith(gutters);
    const needsUpright: boolean = !upright && overflowY === "auto" && width > 0 && overflowsDown(fragment, gutters);
    const needsLevel: boolean = !level && overflowX === "auto" && height > 0 && overflowsAcross(fragment, gutters);
    if (!(needsUpright || needsLevel)) return fragment;
    if (nestingOf(box, ({ extras }) => extras?.scrollbars !== undefined) > MAX_NESTED) return fragment;
    upright ||= needsUpright;
    level ||= needsLevel;
  }
}

function overflowsDown({ height, naturalHeight = height, border, children }: Fragment, gutters: Sides): boolean {
  const edge = height - border.bottom - gutters.bottom + SLACK;
  return naturalHeight > height + SLACK || children.some(({ fragment, y }) => y + fragment.bottom > edge);
}

/** What is in the flow takes the padding along. */
function overflowsAcross({ width, border, padding, children }: Fragment, gutters: Sides): boolean {
  const edge = width - border.right - gutters.right + SLACK;
  return children.some(({ fragment, x }) =>
    x + fragment.right > edge || (!isOutOfFlow(fragment) && x + fragment.width + padding.right > edge)
  );
}
