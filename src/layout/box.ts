// The one way to lay out a box: settle its size, run its formatting context, and place what it contains.
import { type Box, declared } from "../boxes/box.ts";
import { BYTES, spend } from "../model/meter.ts";
import type { Sides } from "../model/style.ts";
import { definite } from "../style/length.ts";
import { checkpoint } from "../workers/task.ts";
import { layoutBlocks } from "./block/block.ts";
import { hasFloats, isFormattingRoot } from "./block/formatting-root.ts";
import { addMarker } from "./block/marker.ts";
import { layoutColumns } from "./columns.ts";
import { layoutFlex } from "./flex/flex.ts";
import { Floats } from "./floats.ts";
import { Fragment, HOLDS, holdsOf, NO_SIDES } from "./fragment.ts";
import { layoutGrid } from "./grid/grid.ts";
import { layoutLines } from "./inline/lines.ts";
import { recall, remember } from "./memo.ts";
import { settleReach } from "./overflow.ts";
import { containsAbsolute, placeOutOfFlow } from "./positioned.ts";
import { layoutReplaced } from "./replaced.ts";
import { withScrollbars } from "./scrollbars.ts";
import {
  borderBoxHeight,
  borderOf,
  clamp,
  edgesOf,
  heightForWidth,
  heightLimits,
  isContentSize,
  paddingOf,
  ratioOf,
  scrolls,
  usedWidth,
} from "./sizes.ts";
import { EPSILON, type FormattedContent, type Inside, moveDown, type Space } from "./space.ts";
import { layoutTable } from "./table/table.ts";
import { trimTextBox } from "./text-box.ts";

export { contentWidths, contribution } from "./intrinsic.ts";

export function layout(box: Box, space: Space): Fragment {
  // Floats from outside shape a box, and those inside it must be told to what follows.
  const reusable = !space.floats || isFormattingRoot(box) || !(space.floats.active || hasFloats(box));
  const known = reusable ? recall(box, space) : undefined;
  if (known) return known;
  checkpoint();
  spend(BYTES.fragment);

  const { style } = box;
  const fragment = box.extras?.scrollbars
    ? withScrollbars(box, (gutters) => layoutWhole(box, space, gutters))
    : layoutWhole(box, space, NO_SIDES);
  fragment.holds |= holdsOf(box);
  if (style.position === "sticky") fragment.holds |= HOLDS.sticky;
  settleReach(fragment);
  if (style.position === "relative") shiftRelative(fragment, space);
  if (reusable) remember(box, space, fragment);
  return fragment;
}

/** With the positioned boxes that it contains. `gutters` are kept free for scrollbars. */
function layoutWhole(box: Box, space: Space, gutters: Sides): Fragment {
  const { kind } = box;
  const fragment = kind === "replaced"
    ? layoutReplaced(box, space)
    : kind === "table"
    ? layoutTable(box, space)
    : kind === "columns"
    ? layoutColumns(box, space)
    : layoutContainer(box, space, gutters);
  if (fragment.outOfFlow) placeOutOfFlow(fragment, space.pageHeight, gutters);
  return fragment;
}

function layoutContainer(box: Box, space: Space, gutters: Sides): Fragment {
  const { style } = box, border = space.border ?? borderOf(style), edges = edgesOf(style, space.width, border);
  const across = edges.left + edges.right + gutters.left + gutters.right;
  const down = edges.top + edges.bottom + gutters.bottom;
  const width = Math.max(across, usedWidth(box, space));
  const limits = space.measure ? { min: down, max: Infinity } : heightLimits(box, space);
  const asked = space.measure ? undefined : borderBoxHeight(box, style.height, space);
  const byRatio = asked === undefined && !space.measure && ratioOf(box) ? heightForWidth(box, width, space) : undefined;
  const wanted = asked ?? byRatio, given = space.fixedHeight ?? (wanted === undefined ? wanted : clamp(wanted, limits));
  const height = given === undefined ? undefined : Math.max(0, given - down);

  const isRoot = isFormattingRoot(box), flows = box.kind === "block" || box.kind === "lines";
  const ownFloats = flows && (isRoot || !space.floats) && hasFloats(box) ? new Floats() : undefined;
  // An anonymous block is not there for its children's percentages.
  const transparent = !box.element && !box.extras?.generated && !isRoot && height === undefined;
  const content = layoutContent(box, {
    left: edges.left + gutters.left,
    top: edges.top,
    width: width - across,
    height,
    percentHeight: transparent ? space.height : space.indefinite ? undefined : height,
    minHeight: limits.min - down,
    maxHeight: limits.max - down,
    pageHeight: space.pageHeight,
    shared: space.shared,
    lineClamp: style.lineClamp ?? space.lineClamp,
    padding: box.kind === "grid" ? paddingOf(style, space.width) : undefined,
    floats: ownFloats ?? (isRoot ? undefined : space.floats),
  });

  if (flows) trimTextBox(box, content, edges.top);
  if (ownFloats) content.height = Math.max(content.height, ownFloats.clearance("both") - edges.top);
  if (box.extras?.marker) addMarker(box, content, { width, top: edges.top, pageHeight: space.pageHeight });
  const natural = Math.max(0, content.height) + down;
  const needed = style.containment === "size"
    ? down + (declared<number>(box, "contain-intrinsic-height") ?? 0)
    : natural;
  const growsPastRatio = byRatio !== undefined && typeof style.height === "string" && style.minHeight === "auto" &&
    !scrolls(style);
  // Under our own defaults a height is the least one, so that no text runs over what follows.
  const growsPastHeight = asked !== undefined && !style.browser && style.overflowY === "visible";
  const grows = (growsPastRatio || growsPastHeight) && space.fixedHeight === undefined;
  let used = given === undefined || grows ? clamp(Math.max(needed, given ?? 0), limits) : height! + down;
  if (space.fixedHeight === undefined && !space.measure) {
    if (isContentSize(style.maxHeight)) used = Math.max(limits.min, Math.min(used, needed));
    if (isContentSize(style.minHeight)) used = Math.max(used, needed);
  }
  // Items are aligned in the height that their container has grown to.
  if (grows && box.kind === "flex" && used > given! + EPSILON) {
    return layoutContainer(box, { ...space, fixedWidth: width, fixedHeight: used }, gutters);
  }
  if (flows && style.alignContent.value !== "normal") alignContent(box, content, used - natural);

  const fragment = new Fragment("box", box, width, used);
  fragment.border = border;
  fragment.padding = paddingOf(style, space.width);
  fragment.naturalHeight = natural;
  fragment.baseline = content.baseline;
  fragment.lastBaseline = content.lastBaseline;
  fragment.outOfFlow = content.outOfFlow?.length ? content.outOfFlow : undefined;
  fragment.under = content.under;
  fragment.drawing = content.drawing;
  if (given === undefined && Math.abs(used - natural) < EPSILON) fragment.marginsBelow = content.marginsBelow;
  fragment.adopt(content.children).warn(content.warnings);
  if (content.areaOf) {
    fragment.outOfFlow = fragment.outOfFlow?.map((item) =>
      containsAbsolute(box, item.box) ? { ...item, area: content.areaOf!(item.box) } : item
    );
  }
  if (ownFloats) fragment.holds &= ~HOLDS.float;
  return fragment;
}

function layoutContent(box: Box, inside: Inside): FormattedContent {
  if (box.kind === "lines") return layoutLines(box, inside);
  if (box.kind === "flex") return layoutFlex(box, inside);
  return box.kind === "grid" ? layoutGrid(box, inside) : layoutBlocks(box, inside);
}

/** `align-content` on a block container moves its content as one. */
function alignContent(
  { style: { alignContent: { value, safe } } }: Box,
  content: FormattedContent,
  spare: number,
): void {
  const centred = value === "center" || value === "space-around" || value === "space-evenly";
  const by = (safe || value.startsWith("space") ? Math.max(0, spare) : spare) *
    (centred ? 0.5 : value === "end" || value === "flex-end" ? 1 : 0);
  if (by !== 0) moveDown(content, by);
}

export function shiftRelative(fragment: Fragment, { width, height }: Pick<Space, "width" | "height">): void {
  const { style: { inset }, parent } = fragment.box;
  const left = definite(inset.left, width), right = definite(inset.right, width);
  const fromRight = left === undefined || (right !== undefined && parent?.style.direction === "rtl");
  fragment.shiftX = fromRight ? 0 - (right ?? 0) : left;
  fragment.shiftY = definite(inset.top, height) ?? 0 - (definite(inset.bottom, height) ?? 0);
}
