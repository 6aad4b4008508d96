import type { Box } from "../boxes/box.ts";
import { type Fragment, NO_SIDES } from "../layout/fragment.ts";
import { borderOf } from "../layout/sizes.ts";
import type { Frame } from "../model/frames.ts";
import { rectPath } from "../model/path.ts";
import { alphaOf, evenSides } from "../model/style.ts";
import { PX } from "../style/length.ts";
import { paintBackground } from "./background.ts";
import { paintBorderImage } from "./border-image.ts";
import { paintBorder } from "./border.ts";
import { paintBoxShadows } from "./box-shadow.ts";
import { type BoxShape, FAR, outset, type PaintArea, shapeOf } from "./shape.ts";

const CONTROL_FACES = [0xffffff, 0xefefef], CONTROL_EDGE = 0x767676;

/** A box's shadows, background and border. Undefined for the many that have none. */
export function paintDecoration(fragment: Fragment, x: number, y: number, pageArea: PaintArea): Frame[] | undefined {
  const { box: { style }, border } = fragment;
  const bordered = border !== NO_SIDES && border.top + border.right + border.bottom + border.left > 0;
  if (
    !bordered && alphaOf(style.backgroundColor) === 0 && !style.backgroundLayers && !style.boxShadow &&
    !style.borderImage
  ) {
    return undefined;
  }
  const shape = shapeOf(fragment, x, y, pageArea);
  if (!cutsCorner(shape)) return decorationOf(fragment.box, shape, bordered);
  const { outer, whole } = shape,
    frames = decorationOf(fragment.box, { ...shape, outer: whole, border: borderOf(style) }, bordered);
  const top = outer.y > whole.y ? outer.y : whole.y - FAR;
  const bottom = outer.y + outer.height + (outer.y + outer.height < whole.y + whole.height - PX ? 0 : FAR);
  return [{
    kind: "group",
    frames,
    clip: { steps: rectPath({ x: outer.x - FAR, y: top, width: outer.width + 2 * FAR, height: bottom - top }) },
  }];
}

/** Whether a page or a column ends inside the curve of a corner. Such a part is the whole box, clipped. */
function cutsCorner({ outer, whole }: BoxShape): boolean {
  const { radii } = whole;
  if (!radii || outer.height >= whole.height || outer.width !== whole.width) return false;
  const above = Math.max(radii[1], radii[3]), below = Math.max(radii[5], radii[7]);
  return [outer.y - whole.y, outer.y + outer.height - whole.y].some((cut) =>
    cut > PX && cut < whole.height - PX && (cut < above || cut > whole.height - below)
  );
}

function decorationOf(box: Box, shape: BoxShape, bordered: boolean): Frame[] {
  const { style, kind } = box, { border } = shape, frames: Frame[] = [];
  // A table paints its collapsed borders, and the backgrounds of its rows and columns.
  const collapsed = style.display === "table-cell" && style.borderCollapse === "collapse";
  if (collapsed) shape.outer.radii = shape.whole.radii = undefined;
  if (style.boxShadow) paintBoxShadows(frames, shape, false);
  if (isUnstyledControl(box)) return [...frames, nativeControl(shape)];
  if (kind === "table-part") return frames;
  paintBackground(frames, shape);
  if (style.boxShadow) paintBoxShadows(frames, shape, true);
  const image = collapsed ? undefined : style.borderImage;
  if (image && (image.source.kind !== "picture" || image.source.image)) paintBorderImage(frames, image, shape);
  else if (bordered && !collapsed) paintBorder(frames, shape.outer, border, style.border, style.browser);
  return frames;
}

/** A browser gives it a look of its own, in place of the sunken or raised border that its style has. */
function isUnstyledControl({ element, style: { border: { top }, backgroundColor, borderRadius } }: Box): boolean {
  return (top.style === "inset" || top.style === "outset") && top.width === 2 * PX && !borderRadius &&
    (element?.tag === "input" || element?.tag === "button") && CONTROL_FACES.includes(backgroundColor);
}

function nativeControl({ outer, style }: BoxShape): Frame {
  const steps = rectPath({ ...outset(outer, -PX / 2), radii: Array(8).fill(2 * PX) });
  return { kind: "path", steps, fill: style.backgroundColor, stroke: { width: PX, color: CONTROL_EDGE } };
}

export function paintOutline(frames: Frame[], fragment: Fragment, x: number, y: number, pageArea: PaintArea): void {
  const { outline, outlineOffset, browser } = fragment.box.style;
  const outer = outset(shapeOf(fragment, x, y, pageArea).outer, outlineOffset + outline.width);
  paintBorder(frames, outer, evenSides(outline.width), evenSides(outline), browser);
}
