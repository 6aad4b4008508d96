import type { Bounds } from "../../model/bounds.ts";
import type { Artwork, Compositing } from "../../model/image.ts";
import { IDENTITY, invert, multiply } from "../../model/matrix.ts";
import { ArtworkBuilder, operands } from "./artwork-builder.ts";
import * as geometry from "../../model/bounds.ts";
import { pathOperators } from "./path.ts";
import { readPlaceholder } from "./placeholder.ts";
import { needsPixels, rasterize } from "./rasterize.ts";
import { rectangleOf, type Scene } from "./scene.ts";
import { paintShape } from "./shape.ts";
import { matrixOf, numbersIn, type XmlElement } from "./xml.ts";

type Draw = (builder: ArtworkBuilder) => void;

/** The picture's longer side in pixels, for the parts that are rasterised: four times its natural size, within these. */
const LEAST_PIXELS = 800, MOST_PIXELS = 1600, OVERSAMPLING = 4;

export function paintScene(scene: Scene): Artwork {
  const { width, height, viewBox, preserveAspectRatio } = scene.root.attributes;
  const bounds: Bounds = [0, 0, +width, +height], side = Math.max(+width, +height);
  const builder = new ArtworkBuilder(bounds, Math.max(LEAST_PIXELS, Math.min(MOST_PIXELS, side * OVERSAMPLING)) / side);
  const [x, y, across, down] = numbersIn(viewBox);
  const toViewport = multiply(
    invert([across, 0, 0, down, x, y]) ?? IDENTITY,
    geometry.filling(geometry.fitted(across, down, bounds, preserveAspectRatio)),
  );
  builder.within(toViewport, () => paintAll(scene, scene.root.children.slice(1), builder));
  return builder.finish(invert(geometry.standingIn(bounds)) ?? IDENTITY);
}

function paintAll(scene: Scene, elements: XmlElement[], builder: ArtworkBuilder): void {
  for (const element of elements) paintElement(scene, element, builder);
}

function paintElement(scene: Scene, element: XmlElement, builder: ArtworkBuilder): void {
  const { transform, opacity = "1", style, visibility = "visible", mask, "clip-path": clip } = element.attributes;
  if (visibility !== "visible") return;
  scene.countPainted();
  const blendMode = style?.match(/mix-blend-mode:([\w-]+)/)?.[1].replace(/(?:^|-)(.)/g, (_, c) => c.toUpperCase());
  if (needsPixels(scene, element)) return rasterize(scene, element, builder, blendMode);

  let draw: Draw = (target) => paintContent(scene, element, target);
  for (const definition of scene.referenced(clip)) draw = clipped(scene, element, definition, draw);
  for (const definition of scene.referenced(mask)) draw = masked(scene, element, definition, draw);
  const lone = +opacity < 1 && !style && !clip && !mask ? loneShape(element) : undefined;
  if (lone) draw = (target) => paintElement(scene, faded(lone, +opacity), target);
  else if (+opacity < 1 || style) {
    draw = composited(scene, element, draw, () => ({ fillOpacity: +opacity, strokeOpacity: +opacity, blendMode }));
  }
  builder.within(matrixOf(transform), () => draw(builder));
}

/** A group's only child, if that has one colour, as a fill or a stroke. Such marks come by the thousand, and need no layer. */
function loneShape({ children }: XmlElement): XmlElement | undefined {
  if (children.length !== 1 || children[0].name !== "path") return undefined;
  const { fill, stroke } = children[0].attributes;
  return /^(none#|#\w+none$)/.test(fill + stroke) ? children[0] : undefined;
}

function faded(shape: XmlElement, opacity: number): XmlElement {
  const key = shape.attributes.fill === "none" ? "stroke-opacity" : "fill-opacity";
  return { ...shape, attributes: { ...shape.attributes, [key]: `${+(shape.attributes[key] ?? 1) * opacity}` } };
}

function paintContent(scene: Scene, element: XmlElement, builder: ArtworkBuilder): void {
  if (element.name === "path") paintShape(scene, element, builder);
  else if (element.name === "image") paintImage(scene, element, builder);
  else paintAll(scene, element.children, builder);
}

function paintImage(scene: Scene, element: XmlElement, builder: ArtworkBuilder): void {
  const { width, height, index } = readPlaceholder(element.attributes["xlink:href"]);
  const { content } = scene.images[index], viewport = rectangleOf(element);
  const place = geometry.standingIn(geometry.fitted(width, height, viewport, element.attributes.preserveAspectRatio));
  clipTo(viewport, builder);
  builder.within(
    content.kind === "raster" ? multiply(content.matrix, place) : place,
    () => builder.show(content),
  );
}

/** Draws on a layer, and composites that as a whole. */
function composited(
  scene: Scene,
  element: XmlElement,
  draw: Draw,
  settings: (builder: ArtworkBuilder, bounds: Bounds) => Omit<Compositing, "kind">,
): Draw {
  return (builder) => {
    const bounds = builder.visible(scene.extent(element));
    if (!geometry.hasArea(bounds)) return;
    builder.composite(settings(builder, bounds));
    builder.show(builder.layer(bounds, draw));
  };
}

/** PDF clips to one path. The union of several is drawn as a mask. */
function clipped(scene: Scene, element: XmlElement, clip: XmlElement, draw: Draw): Draw {
  const { transform, clipPathUnits = "userSpaceOnUse", "clip-path": further } = clip.attributes;
  const inner = scene.referenced(further).reduce((rest, next) => clipped(scene, element, next, rest), draw);
  const matrix = multiply(scene.units(clipPathUnits, element), matrixOf(transform));
  const only = clip.children.length === 1 ? clip.children[0].attributes : undefined;
  if (only?.d && !only["clip-path"]) {
    return (builder) => {
      const path = pathOperators(only.d, multiply(matrixOf(only.transform), matrix));
      builder.write(`${path} ${only["clip-rule"] === "evenodd" ? "W*" : "W"} n`);
      inner(builder);
    };
  }
  const shapes: Draw = (builder) => builder.within(matrix, () => paintAll(scene, clip.children, builder));
  return composited(scene, element, inner, (builder, bounds) => (
    { mask: { by: "Alpha", artwork: builder.layer(bounds, shapes) } }
  ));
}

function masked(scene: Scene, element: XmlElement, mask: XmlElement, draw: Draw): Draw {
  const { maskUnits, maskContentUnits = "userSpaceOnUse", mask: further, "mask-type": type } = mask.attributes;
  const inner = scene.referenced(further).reduce((rest, next) => masked(scene, element, next, rest), draw);
  const shapes: Draw = (builder) => {
    clipTo(geometry.transformed(rectangleOf(mask), scene.units(maskUnits, element)), builder);
    builder.within(scene.units(maskContentUnits, element), () => paintAll(scene, mask.children, builder));
  };
  return composited(scene, element, inner, (builder, bounds) => (
    { mask: { by: type === "alpha" ? "Alpha" : "Luminosity", artwork: builder.layer(bounds, shapes) } }
  ));
}

function clipTo([left, top, right, bottom]: Bounds, builder: ArtworkBuilder): void {
  builder.write(`${operands([left, top, right - left, bottom - top])}re W n`);
}
