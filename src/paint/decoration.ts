import type { Box } from "../boxes/box.ts";
import { type Fragment, NO_SIDES } from "../layout/fragment.ts";
import type { Frame } from "../model/frames.ts";
import { rectPath } from "../model/path.ts";
import { alphaOf, evenSides } from "../model/style.ts";
import { PX } from "../style/length.ts";
import { paintBackground } from "./background.ts";
import { paintBorderImage } from "./border-image.ts";
import { paintBorder } from "./border.ts";
import { paintBoxShadows } from "./box-shadow.ts";
import { type BoxShape, outset, type PaintArea, shapeOf } from "./shape.ts";

const CONTROL_FACES = [0xffffff, 0xefefef], CONTROL_EDGE = 0x767676;

/** A box's shadows, background and border. Undefined for the many that have none. */
export function paintDecoration(fragment: Fragment, x: number, y: number, pageArea: PaintArea): Frame[] | undefined {
  const { box: { style, kind }, border } = fragment;
  const bordered = border !== NO_SIDES && border.top + border.right + border.bottom + border.left > 0;
  if (
    !bordered && alphaOf(style.backgroundColor) === 0 && !style.backgroundLayers && !style.boxShadow &&
    !style.borderImage
  ) {
    return undefined;
  }
  const frames: Frame[] = [], shape = shapeOf(fragment, x, y, pageArea);
  // A table paints its collapsed borders, and the backgrounds of its rows and columns.
  const collapsed = style.display === "table-cell" && style.borderCollapse === "collapse";
  if (collapsed) shape.outer.radii = shape.whole.radii = undefined;
  if (style.boxShadow) paintBoxShadows(frames, shape, false);
  if (isUnstyledControl(fragment.box)) return [...frames, nativeControl(shape)];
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
