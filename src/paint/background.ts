import { type Fragment, NO_SIDES } from "../layout/fragment.ts";
import type { Frame, Paint, Rect } from "../model/frames.ts";
import type { Image } from "../model/image.ts";
import { translation } from "../model/matrix.ts";
import { rectPath, type RoundedRect } from "../model/path.ts";
import { alphaOf, type Sides } from "../model/style.ts";
import { definite, resolve } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import type { BackgroundLayer, CssImage } from "../style/values.ts";
import { gradientInk } from "./gradient.ts";
import { type BoxShape, edgeOf, inset, type PaintArea, shapeOf, sticksOut } from "./shape.ts";

/** Up to this many tiles are drawn one by one, which readers do more exactly than a pattern. */
const MAX_SEPARATE_TILES = 12;
const LEAST_TILE = 0.05, SLACK = 0.01;

/** How tiles follow each other in one direction. */
interface TileRow {
  start: number;
  size: number;
  step: number;
  count: number;
}

export function paintBackground(frames: Frame[], shape: BoxShape): void {
  const { style, outer } = shape, layers = style.backgroundLayers?.filter(({ clip }) => clip !== "text");
  const blends = layers?.some(({ blendMode }) => blendMode !== "normal"), own = blends ? [] : frames;
  // Under an opaque border, a round background stops short, or it would show as a fringe.
  const shown = outer.radii && hasSolidBorder(shape) ? inset(outer, shape.border, 0.5) : outer;
  const color = style.backgroundColor, edge = style.backgroundColorClip;
  if (alphaOf(color) > 0 && edge !== "text") {
    own.push(filled(edge === "border-box" ? shown : edgeOf(shape, outer, edge), color));
  }
  if (layers) paintLayers(own, layers, shape, hasSolidBorder(shape));
  if (blends) frames.push({ kind: "group", frames: own, isolated: true });
}

export function paintCanvasBackground(frames: Frame[], style: Style, area: Rect, positioning: Rect): void {
  paintBackground(frames, { style, outer: area, whole: positioning, border: NO_SIDES, padding: NO_SIDES });
}

/** What `background-clip: text` fills the box's text with. */
export function paintForText(fragment: Fragment, x: number, y: number, pageArea: PaintArea): Paint | undefined {
  const { backgroundLayers, backgroundColor: color, backgroundColorClip } = fragment.box.style;
  const layers = backgroundLayers?.filter(({ clip }) => clip === "text");
  const colored = backgroundColorClip === "text" && alphaOf(color) > 0;
  if (!layers?.length) return colored ? color : undefined;
  const shape = shapeOf(fragment, x, y, pageArea), area = { ...shape.outer, radii: undefined };
  const frames: Frame[] = colored ? [filled(area, color)] : [];
  paintLayers(frames, layers, { ...shape, outer: area });
  const [only] = frames;
  if (frames.length === 1 && only.kind === "path" && typeof only.fill === "object") return only.fill;
  const cell: Frame = { kind: "group", frames, transform: translation(-area.x, -area.y) };
  return { kind: "tile", frames: [cell], width: area.width, height: area.height, matrix: translation(area.x, area.y) };
}

/** The first layer is the topmost. With `solid`, a border will hide what lies under it. */
export function paintLayers(frames: Frame[], layers: readonly BackgroundLayer[], shape: BoxShape, solid = false): void {
  for (const layer of layers.toReversed()) {
    const area = edgeOf(shape, shape.outer, solid && layer.clip === "border-box" ? "padding-box" : layer.clip);
    const positioning = (layer.fixed && shape.viewport) || edgeOf(shape, shape.whole, layer.origin);
    const painted = layerFrames(layer, area, positioning);
    if (layer.blendMode === "normal") frames.push(...painted);
    else frames.push({ kind: "group", frames: painted, blendMode: layer.blendMode });
  }
}

function hasSolidBorder({ border, style }: BoxShape): boolean {
  const hides = (side: keyof Sides): boolean =>
    border[side] === 0 || (style.border[side].style === "solid" && alphaOf(style.border[side].color) === 1);
  return style.display !== "table-cell" && !style.borderImage && hides("top") && hides("right") && hides("bottom") &&
    hides("left");
}

function filled(area: RoundedRect, paint: Paint): Frame {
  if (area.radii || typeof paint !== "number") return { kind: "path", steps: rectPath(area), fill: paint };
  return { kind: "rect", x: area.x, y: area.y, width: area.width, height: area.height, color: paint };
}

function layerFrames(layer: BackgroundLayer, area: RoundedRect, positioning: Rect): Frame[] {
  const { image, position, repeat } = layer, size = tileSize(layer, positioning);
  if (!size || !(Math.min(...size) >= LEAST_TILE && area.width > 0 && area.height > 0)) return [];
  const across = rowOf(size[0], repeat[0], resolve(position[0], positioning.width - size[0]), [
    positioning.x,
    positioning.width,
  ], [area.x, area.width]);
  const down = rowOf(size[1], repeat[1], resolve(position[1], positioning.height - size[1]), [
    positioning.y,
    positioning.height,
  ], [area.y, area.height]);
  const first = { x: across.start, y: down.start, width: size[0], height: size[1] }, count = across.count * down.count;
  if (count === 1 && !sticksOut(area, first)) return tileFrames(image, first, area);
  let frames: Frame[] = [];
  if (count <= MAX_SEPARATE_TILES) {
    for (let i = 0; i < count; i++) {
      const tile = {
        ...first,
        x: first.x + i % across.count * across.step,
        y: first.y + Math.floor(i / across.count) * down.step,
      };
      frames.push(...tileFrames(image, tile, tile));
    }
  } else {
    const cell = { ...first, x: 0, y: 0 }, matrix = translation(first.x, first.y);
    const [width, height] = [across, down].map(({ step, count, size }) => step * (count - 1) + size);
    const paint: Paint = {
      kind: "tile",
      frames: tileFrames(image, cell, cell),
      width: across.step,
      height: down.step,
      matrix,
    };
    frames = [filled({ ...first, width, height }, paint)];
  }
  return [{ kind: "group", frames, clip: { steps: rectPath(area) } }];
}

/** The part of one tile that lies in `area`. */
export function tileFrames(image: CssImage, tile: Rect, area: RoundedRect): Frame[] {
  if (image.kind === "picture") {
    if (image.image!.view?.keepsShape) tile = largestIn(tile, image.image!);
    const clip = area.radii || sticksOut(tile, area) ? rectPath(area) : undefined;
    return [{ kind: "image", ...tile, image: image.image!, clip }];
  }
  const ink = gradientInk(image, tile);
  return [Array.isArray(ink) ? { kind: "group", frames: ink, clip: { steps: rectPath(area) } } : filled(area, ink)];
}

/** In the middle of the tile, and of the picture's own shape. */
function largestIn(tile: Rect, picture: Image): Rect {
  const scale = Math.min(tile.width / picture.width, tile.height / picture.height);
  const width = picture.width * scale, height = picture.height * scale;
  return { x: tile.x + (tile.width - width) / 2, y: tile.y + (tile.height - height) / 2, width, height };
}

function tileSize({ image, size, repeat }: BackgroundLayer, { width, height }: Rect): [number, number] | undefined {
  const natural = image.kind === "picture" ? image.image : undefined;
  if (image.kind === "picture" && !natural) return undefined;
  let across = width, down = height;
  const [givenX, givenY] = typeof size === "string"
    ? [width, height]
    : [definite(size[0], width), definite(size[1], height)];
  if (natural && (typeof size === "string" || (natural.view?.unsized && (givenX ?? givenY) === undefined))) {
    const scale = (size === "cover" ? Math.max : Math.min)(width / natural.width, height / natural.height);
    across = natural.width * scale, down = natural.height * scale;
  } else if (natural) {
    across = givenX ?? (givenY ?? natural.height) * natural.width / natural.height;
    down = givenY ?? across * natural.height / natural.width;
  } else across = givenX ?? width, down = givenY ?? height;
  const [scaleX, scaleY] = [[across, width], [down, height]].map(([side, room], axis) =>
    repeat[axis] === "round" ? room / Math.max(1, Math.round(room / side)) / side : undefined
  );
  return [
    across * (scaleX ?? (givenX === undefined ? scaleY : 1) ?? 1),
    down * (scaleY ?? (givenY === undefined ? scaleX : 1) ?? 1),
  ];
}

/** Both ranges are a start and a length. */
function rowOf(
  size: number,
  repeat: string,
  offset: number,
  [origin, room]: number[],
  [from, length]: number[],
): TileRow {
  const fits = Math.floor(room / size + SLACK), spaced = repeat === "space" && fits > 1;
  if (repeat === "no-repeat" || (repeat === "space" && !spaced)) {
    return { start: origin + offset, size, step: size, count: 1 };
  }
  const step = spaced ? (room - size) / (fits - 1) : size, anchor = spaced ? origin : origin + offset;
  const start = anchor + Math.floor((from + SLACK - anchor) / step) * step;
  return { start, size, step, count: Math.max(1, Math.ceil((from + length - SLACK - start) / step)) };
}
