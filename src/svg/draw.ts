// From the tree of an inline SVG to frames.
import { clipOf } from "../style/basic-shapes.ts";
import { transformOf } from "../style/transform.ts";
import { type Bounds, boundsFrom, fitted, hasArea, NOTHING, rectOf, transformed, union } from "../model/bounds.ts";
import type { Clip, Frame, GroupFrame, Rect } from "../model/frames.ts";
import { chain, IDENTITY, invert, type Matrix, multiply, scaling, translation } from "../model/matrix.ts";
import { rectPath, transformedPath } from "../model/path.ts";
import { filtered } from "../paint/filters.ts";
import { INITIAL } from "../style/derive.ts";
import { PX, resolve } from "../style/length.ts";
import { parseTransform, viewBoxOf, viewTransform } from "./attributes.ts";
import { applyFilter } from "./filter.ts";
import { drawShape } from "./shapes.ts";
import { drawText } from "./text.ts";
import { SHAPES, type SvgNode } from "./tree.ts";
import { type Drawn, linkOver, measure, regionOf, unitsOf, type View } from "./view.ts";

const EMPTY: Drawn = { frames: [], box: () => NOTHING };
const TO_POINTS = scaling(PX, PX), FROM_POINTS = scaling(1 / PX, 1 / PX);

/** In pixels, from the viewport's corner. The element's own box takes its opacity, transform and the like. */
export function drawSvg(
  root: SvgNode,
  width: number,
  height: number,
  options?: Pick<View, "lettersOnly" | "markHtml">,
): Frame[] {
  const view = { width, height, matrix: IDENTITY, ...options, draw: drawAll };
  const viewport = boundsFrom(0, 0, width, height), box = (): Bounds => viewport, { filter, clip, mask } = root.uses;
  let { frames } = inViewport(root, viewport, view);
  if (options?.lettersOnly) return frames;
  if (filter && !options?.markHtml) frames = applyFilter(filter, frames, 1);
  if (clip) frames = clipped(frames, clip, view, box);
  return mask ? masked(frames, mask, view, box) : frames;
}

function drawAll(nodes: readonly SvgNode[], view: View): Drawn {
  const parts = nodes.map((node) => drawNode(node, view));
  return {
    frames: parts.flatMap(({ frames }) => frames),
    box: once(() => parts.map(({ box }) => box()).reduce(union, NOTHING)),
  };
}

/** The nodes above each ask for the box of all that they hold. */
function once(measure: () => Bounds): () => Bounds {
  let known: Bounds | undefined;
  return () => known ??= measure();
}

function drawNode(node: SvgNode, outer: View): Drawn {
  const { style, uses } = node;
  if ((style.opacity === 0 && !outer.clipping) || (outer.lettersOnly && SHAPES.has(node.tag))) return EMPTY;
  let transform = parseTransform(node.attributes.transform);
  const content = drawContent(
    node,
    transform === IDENTITY ? outer : { ...outer, matrix: multiply(transform, outer.matrix) },
  );
  const box = once(content.box);
  if (style.transform || style.transformOrigin !== INITIAL.transformOrigin) {
    transform = styledTransform(node, transform, outer, box);
  }
  let { frames } = content;
  // Text under a clip or a mask is cut on purpose.
  if (outer.lettersOnly) return { frames: uses.clip || uses.mask ? [] : [group(frames, { transform })], box };
  if (uses.filter && !outer.clipping && !outer.markHtml) {
    const [scale] = unitsOf(uses.filter.attributes.primitiveUnits ?? "userSpaceOnUse", outer, box).matrix;
    frames = applyFilter(uses.filter, frames, scale);
  }
  if (style.filter && !outer.markHtml) {
    frames = [group(filtered([group(frames, { transform: TO_POINTS })], style.filter), { transform: FROM_POINTS })];
  }
  if (uses.clip) frames = clipped(frames, uses.clip, outer, box);
  else if (style.clipPath && hasArea(box())) {
    const clip = clipOf(style.clipPath, rectOf(transformed(box(), TO_POINTS)), style);
    if (clip) frames = [group(frames, { clip: { ...clip, steps: transformedPath(clip.steps, FROM_POINTS) } })];
  }
  if (uses.mask) frames = masked(frames, uses.mask, outer, box);
  if (node.tag === "a" && hasArea(box())) frames = [...frames, ...linkOver(box(), node)];
  const opacity = outer.clipping ? 1 : style.opacity,
    blendMode = style.mixBlendMode === "normal" ? undefined : style.mixBlendMode;
  if (transform === IDENTITY && opacity === 1 && !blendMode) return { frames, box };
  if (frames.length > 0) {
    frames = invert(transform)
      ? [group(frames, { transform: transform === IDENTITY ? undefined : transform, opacity, blendMode })]
      : [];
  }
  return { frames, box: () => transformed(box(), transform) };
}

function group(frames: Frame[], settings: Omit<GroupFrame, "kind" | "frames">): GroupFrame {
  return { kind: "group", frames, ...settings };
}

/** CSS's `transform` takes the place of the attribute, and `translate`, `transform-origin` and their kin go with either. */
function styledTransform({ style }: SvgNode, written: Matrix, view: View, box: () => Bounds): Matrix {
  const fills = style.svg.transformBox === "fill-box" && hasArea(box());
  const { x, y, width, height } = fills ? rectOf(box()) : { x: 0, y: 0, width: view.width, height: view.height };
  const origin = style.transformOrigin === INITIAL.transformOrigin ? [0, 0] as const : style.transformOrigin;
  const dx = x + resolve(origin[0], width * PX) / PX, dy = y + resolve(origin[1], height * PX) / PX;
  const styled = chain(
    TO_POINTS,
    transformOf({ ...style, transformOrigin: [0, 0] }, width * PX, height * PX),
    FROM_POINTS,
  );
  const own = style.cascaded?.values.has("transform") ? styled : chain(written, styled);
  return chain(translation(-dx, -dy), own, translation(dx, dy));
}

function drawContent(node: SvgNode, view: View): Drawn {
  if (SHAPES.has(node.tag)) return drawShape(node, view);
  switch (node.tag) {
    case "text":
      return drawText(node, view);
    case "image":
      return drawImage(node, view);
    case "foreignObject": {
      if (!node.html) return drawAll(node.children, view);
      const viewport = viewportOf(node, view), mark = hasArea(viewport) && view.markHtml?.(node, rectOf(viewport));
      return { frames: mark ? [mark] : [], box: () => viewport };
    }
    case "svg":
    case "symbol":
      return inViewport(node, viewportOf(node, view), view);
    case "use": {
      const { width, height } = node.attributes,
        shift = translation(measure(node, "x", view) ?? 0, measure(node, "y", view) ?? 0);
      const sized = node.children.map((target) =>
        target.tag === "symbol" || target.tag === "svg"
          ? { ...target, attributes: { ...target.attributes, ...width && { width }, ...height && { height } } }
          : target
      );
      const { frames, box } = drawAll(sized, { ...view, matrix: multiply(shift, view.matrix) });
      return shift[4] || shift[5]
        ? { frames: [group(frames, { transform: shift })], box: () => transformed(box(), shift) }
        : { frames, box };
    }
    default:
      return drawAll(node.children, view);
  }
}

function viewportOf(node: SvgNode, view: View): Bounds {
  const at = (name: string): number | undefined => measure(node, name, view);
  return boundsFrom(at("x") ?? 0, at("y") ?? 0, at("width") ?? view.width, at("height") ?? view.height);
}

function inViewport(node: SvgNode, viewport: Bounds, outer: View): Drawn {
  if (!hasArea(viewport)) return EMPTY;
  const viewBox = viewBoxOf(node.attributes.viewBox), { width, height } = rectOf(viewBox ?? viewport);
  const transform = viewTransform(viewBox, viewport, node.attributes.preserveAspectRatio);
  const { frames, box } = drawAll(node.children, {
    ...outer,
    width,
    height,
    matrix: multiply(transform, outer.matrix),
  });
  const back = invert(transform);
  if (frames.length === 0 || !back) return EMPTY;
  const clip = node.style.overflowX === "visible"
    ? undefined
    : { steps: rectPath(rectOf(transformed(viewport, back))) };
  return { frames: [group(frames, { transform, clip })], box: () => transformed(box(), transform) };
}

function drawImage(node: SvgNode, view: View): Drawn {
  const { image } = node;
  if (!image || node.style.visibility !== "visible") return EMPTY;
  const given = measure(node, "height", view), ratio = image.width / image.height;
  const width = measure(node, "width", view) ?? (given ?? image.height / PX) * ratio;
  const viewport = boundsFrom(
    measure(node, "x", view) ?? 0,
    measure(node, "y", view) ?? 0,
    width,
    given ?? width / ratio,
  );
  if (!hasArea(viewport)) return EMPTY;
  const place = rectOf(fitted(image.width, image.height, viewport, node.attributes.preserveAspectRatio));
  return { frames: [{ kind: "image", ...place, image, clip: rectPath(rectOf(viewport)) }], box: () => viewport };
}

/** `frames` and `box` are in points, and the box's corner is the origin of the clip's pixels. */
export function clippedInBox(frames: Frame[], node: SvgNode, box: Rect): Frame[] {
  const width = box.width / PX, height = box.height / PX, view = { width, height, matrix: IDENTITY, draw: drawAll };
  const toPage = chain(TO_POINTS, translation(box.x, box.y)), inPixels = group(frames, { transform: invert(toPage) });
  return [group(clipped([inPixels], node, view, () => boundsFrom(0, 0, width, height)), { transform: toPage })];
}

/** PDF clips to one path. The union of several shapes, or text, is drawn as a mask. */
function clipped(frames: Frame[], node: SvgNode, view: View, box: () => Bounds): Frame[] {
  if (node.uses.clip) frames = clipped(frames, node.uses.clip, view, box);
  const { matrix } = unitsOf(node.attributes.clipPathUnits ?? "userSpaceOnUse", view, box);
  const drawn = drawAll(node.children, { ...view, clipping: true }).frames;
  if (drawn.length === 0) return [];
  const shapes = group(drawn, { transform: multiply(matrix, parseTransform(node.attributes.transform)) }),
    clip = lonePath(shapes);
  return [group(frames, clip ? { clip } : { mask: { by: "Alpha", frames: [shapes] } })];
}

function lonePath(frame: Frame): Clip | undefined {
  if (frame.kind === "path") return frame;
  if (frame.kind !== "group" || frame.frames.length !== 1 || frame.clip || frame.mask) return undefined;
  const inner = lonePath(frame.frames[0]);
  return inner && { steps: transformedPath(inner.steps, frame.transform ?? IDENTITY), evenOdd: inner.evenOdd };
}

function masked(frames: Frame[], node: SvgNode, view: View, box: () => Bounds): Frame[] {
  const { maskUnits, maskContentUnits = "userSpaceOnUse" } = node.attributes;
  const region = regionOf(node, maskUnits, ["-10%", "120%"], view, box);
  if (!hasArea(region)) return [];
  const shapes = group(drawAll(node.children, view).frames, { transform: unitsOf(maskContentUnits, view, box).matrix });
  const by = (node.style.cascaded?.values.get("mask-type") ?? node.attributes["mask-type"]) === "alpha"
    ? "Alpha"
    : "Luminosity";
  return [group(frames, { clip: { steps: rectPath(rectOf(region)) }, mask: { by, frames: [shapes] } })];
}
