// What acts on a box and all that it holds: transforms, clips, masks, filters, opacity and blending.
import { type Box, declared } from "../boxes/box.ts";
import type { Fragment } from "../layout/fragment.ts";
import { marginsOf } from "../layout/sizes.ts";
import { clipOf } from "../style/basic-shapes.ts";
import { transformOf } from "../style/transform.ts";
import { type Bounds, hasArea, intersection, NOTHING, transformed } from "../model/bounds.ts";
import type { Clip, Frame, GroupFrame, Mask } from "../model/frames.ts";
import { chain, invert, translation } from "../model/matrix.ts";
import { hullOf, rectPath, type RoundedRect } from "../model/path.ts";
import type { ClipPath } from "../style/values.ts";
import { paintLayers } from "./background.ts";
import { filtered } from "./filters.ts";
import { type BoxShape, edgeOf, FAR, inset, outset, type PaintArea, shapeOf } from "./shape.ts";

/** `subtract` is right where the upper layer covers the lower, as it does wherever it is of use. */
const COMPOSITES = { add: "screen", intersect: "multiply", exclude: "exclusion", subtract: "exclusion" };
const TO_WHITE = [{ kind: "brightness", amount: 0 }, { kind: "invert", amount: 1 }] as const;

export interface Effects {
  /** What can be seen, in the box's own coordinates. */
  shown: Bounds;
  apply(frames: Frame[], isolated: boolean): Frame[];
}

export function hasEffects({ style, kind }: Box): boolean {
  return style.opacity < 1 || (style.transform !== undefined && kind !== "inline") || style.filter !== undefined ||
    style.clipPath !== undefined || style.maskLayers !== undefined || style.mixBlendMode !== "normal" || style.isolated;
}

export function effectsOf(fragment: Fragment, x: number, y: number, pageArea: PaintArea, shown: Bounds): Effects {
  const { style, kind } = fragment.box, shape = shapeOf(fragment, x, y, pageArea), { whole } = shape;
  const group: Omit<GroupFrame, "frames"> = { kind: "group" };
  if (style.transform && kind !== "inline") {
    const { width, height } = fragment.whole ?? fragment;
    group.transform = chain(
      translation(-whole.x, -whole.y),
      transformOf(style, width, height),
      translation(whole.x, whole.y),
    );
    const back = invert(group.transform);
    shown = back && hasArea(shown) ? transformed(shown, back) : NOTHING;
  }
  if (style.clipPath) group.clip = clipOf(style.clipPath, referenceBox(style.clipPath, shape), style);
  if (group.clip) shown = intersection(shown, hullOf(group.clip.steps));
  if (style.opacity === 0) shown = NOTHING;
  if (style.opacity < 1) group.opacity = style.opacity;
  if (style.mixBlendMode !== "normal") group.blendMode = style.mixBlendMode;
  if (style.maskLayers) group.mask = maskOf(shape);
  return {
    shown,
    apply(frames, isolated): Frame[] {
      if (!hasArea(shown)) return withoutInk(frames);
      if (style.filter) frames = filtered(frames, style.filter);
      frames = fragment.box.extras?.clip?.(frames, whole) ?? frames;
      const plain = !isolated && Object.keys(group).length === 1;
      return plain || frames.length === 0 ? frames : [{ ...group, frames, isolated }];
    },
  };
}

function referenceBox({ box = "border-box" }: ClipPath, shape: BoxShape): RoundedRect {
  if (box !== "margin-box") return edgeOf(shape, shape.whole, box);
  return inset(shape.whole, marginsOf(shape.style, shape.whole.width), -1);
}

/** What cannot be seen can still be linked to. */
function withoutInk(frames: Frame[]): Frame[] {
  return frames.flatMap((frame) =>
    frame.kind === "group" ? withoutInk(frame.frames) : frame.kind === "anchor" ? frame : []
  );
}

/** For an absolute box that is painted apart from the boxes between it and its containing block. */
export function withOpacityOfAncestors(frames: Frame[], box: Box, containing: Box | undefined): Frame[] {
  let opacity = 1, outer = box.parent;
  for (; outer && outer !== containing && outer.style.position === "static"; outer = outer.parent) {
    opacity *= outer.style.opacity;
  }
  return opacity === 1 ? frames : opacity === 0 ? withoutInk(frames) : [{ kind: "group", frames, opacity }];
}

export function overflowClip(fragment: Fragment, x: number, y: number, pageArea: PaintArea): Clip | undefined {
  const { style: { overflowX, overflowY, browser }, kind, element } = fragment.box;
  if ((overflowX === "visible" && overflowY === "visible") || kind === "inline" || kind === "table-part") {
    return undefined;
  }
  // A picture or a drawing clips itself. A whole document has already given the root's overflow to its page.
  if (kind === "replaced" || (!browser && (element?.tag === "html" || element?.tag === "body"))) return undefined;
  const margin = overflowX === "clip" && overflowY === "clip"
    ? declared<number>(fragment.box, "overflow-clip-margin")
    : 0;
  const shape = shapeOf(fragment, x, y, pageArea),
    area = { ...outset(edgeOf(shape, shape.outer, "padding-box"), margin ?? 0) };
  if (overflowX === "visible") Object.assign(area, { x: area.x - FAR, width: 2 * FAR, radii: undefined });
  if (overflowY === "visible") Object.assign(area, { y: area.y - FAR, height: 2 * FAR, radii: undefined });
  return { steps: rectPath(area) };
}

function maskOf(shape: BoxShape): Mask | undefined {
  const layers = shape.style.maskLayers!, frames: Frame[] = [];
  // A mask whose picture could not be read has its warning, and hides nothing.
  if (layers.every(({ image }) => image.kind === "picture" && !image.image)) return undefined;
  if (layers.slice(0, -1).every(({ composite = "add" }) => composite === "add")) {
    paintLayers(frames, layers, shape);
    return { by: "Alpha", frames };
  }
  // As white on black, layers combine by blending.
  const ground: Frame = { kind: "path", steps: rectPath(outset({ ...shape.outer, radii: undefined }, 1)), fill: 0 };
  for (const layer of layers.toReversed()) {
    const own: Frame[] = [], blendMode = frames.length > 0 ? COMPOSITES[layer.composite ?? "add"] : undefined;
    paintLayers(own, [layer], shape);
    frames.push({ kind: "group", blendMode, frames: [ground, ...filtered(own, TO_WHITE)] });
  }
  return { by: "Luminosity", frames };
}
