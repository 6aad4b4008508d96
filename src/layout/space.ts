// What passes between `layout` and the formatting contexts.
import type { Box } from "../boxes/box.ts";
import type { Drawing } from "../model/canvas.ts";
import type { Rect } from "../model/frames.ts";
import type { Sides } from "../model/style.ts";
import type { Warning } from "../model/warning.ts";
import type { Margins } from "./block/margins.ts";
import type { Floats } from "./floats.ts";
import { type Child, movedBy, type OutOfFlow } from "./fragment.ts";
import type { Shared } from "./grid/subgrid.ts";

/** Absorbs rounding in sums of lengths. It is just over the 64th of a pixel by which Chromium lets a line overrun. */
export const EPSILON = 0.0125;

/** What a parent offers a box. */
export interface Space {
  /** The containing block, for percentages. Its height is undefined where that depends on the content. */
  width: number;
  height: number | undefined;
  /** The height of the page's area, to which our own defaults shrink a figure. */
  pageHeight: number;
  /** The room for the margin box, where that is not `width`. */
  available?: number;
  /** An `auto` width shrinks to fit the content, and does not fill the room. */
  shrink?: boolean;
  /** The border box's size, where the parent has settled it. Minimum and maximum sizes are not applied again. */
  fixedWidth?: number;
  fixedHeight?: number;
  /** `fixedHeight` is no basis for the children's percentages. */
  indefinite?: boolean;
  /** Asks for the height of the content: `height`, `min-height`, `max-height` and `aspect-ratio` are ignored. */
  measure?: boolean;
  /** Used in place of the box's own, as for a table cell whose borders collapse. */
  border?: Sides;
  /** For a subgrid: the tracks that its parent gives it. */
  shared?: Shared;
  /** How many lines an ancestor's `line-clamp` leaves it. */
  lineClamp?: number;
  /** The floats around a block that is no formatting root, from its border box's corner. */
  floats?: Floats;
}

/** A content box, as a formatting context is given it. */
export interface Inside {
  /** From the border box's corner. A context adds these to the place of each child and static position. */
  left: number;
  top: number;
  width: number;
  /** Set when the height does not depend on the content. */
  height: number | undefined;
  /** What the children's percentages refer to. */
  percentHeight: number | undefined;
  minHeight: number;
  maxHeight: number;
  pageHeight: number;
  shared?: Shared;
  /** The most lines that are shown. */
  lineClamp?: number;
  /** Set for a grid container, whose positioned children may reach into it. */
  padding?: Sides;
  /** From the border box's corner. Unset in a box that is a formatting root. */
  floats: Floats | undefined;
}

/** What a formatting context makes of a box's children. Places and baselines are from the border box's corner. */
export interface FormattedContent {
  children: Child[];
  /** What the content needs, before minimum and maximum heights. */
  height: number;
  baseline?: number;
  lastBaseline?: number;
  /** Its own absolutely positioned children. Those of descendants pass up by themselves. */
  outOfFlow?: OutOfFlow[];
  marginsBelow?: Margins;
  /** For a grid: the area of a positioned descendant whose containing block it is. */
  areaOf?(box: Box): Rect;
  warnings?: Warning[];
  under?: Drawing;
  drawing?: Drawing;
}

export function moveDown(content: FormattedContent, by: number): void {
  content.children = content.children.map(({ fragment, x, y }): Child => ({ fragment, x, y: y + by }));
  content.outOfFlow = content.outOfFlow?.map((item) => movedBy(item, 0, by));
  if (content.baseline !== undefined) content.baseline += by;
  if (content.lastBaseline !== undefined) content.lastBaseline += by;
}

/** The min-content and max-content widths. */
export interface Widths {
  min: number;
  max: number;
}
