// `border-image`: CSS Backgrounds, section 6. A picture is cut in nine, and each part is laid over the border.
import type { Frame, Rect } from "../model/frames.ts";
import { rectPath } from "../model/path.ts";
import type { Sides } from "../model/style.ts";
import { resolve } from "../style/length.ts";
import type { BorderImage } from "../style/values.ts";
import { tileFrames } from "./background.ts";
import { SIDES, stripOf } from "./border.ts";
import { spend } from "./budget.ts";
import { type BoxShape, inset } from "./shape.ts";

const MAX_TILES = 400;

/** A stretch of the picture along one axis, and where it goes. */
interface ImageStretch {
  from: number;
  size: number;
  to: number;
  length: number;
}

export function paintBorderImage(frames: Frame[], image: BorderImage, { outer, whole, border }: BoxShape): void {
  const { source, fill, repeat } = image;
  const reach = sidesOf((side, i) => -lengthOf(image.outset[i], border[side], 0));
  const area = inset({ ...whole, radii: undefined }, reach);
  const natural = source.kind === "picture" && !source.image!.view?.unsized ? source.image! : area;
  const along = (size: Pick<Rect, "width" | "height">, i: number): number => i % 2 ? size.width : size.height;
  const slices = sidesOf((_, i) => Math.min(along(natural, i), resolve(image.slice[i], along(natural, i))));
  const asked = sidesOf((side, i) => {
    const width = image.width[i];
    return width === "auto" ? slices[side] : lengthOf(width, border[side], along(area, i));
  });
  const shrink = Math.min(1, area.width / (asked.left + asked.right), area.height / (asked.top + asked.bottom));
  if (!(area.width > 0 && area.height > 0)) return;
  const widths = sidesOf((side) => asked[side] * shrink), shown = inset({ ...outer, radii: undefined }, reach);

  // A gradient that is only stretched a little is drawn in one piece, which leaves no seams.
  if (source.kind !== "picture" && !fill && SIDES.every((side) => slices[side] <= widths[side])) {
    const isCut = (side: keyof Sides): boolean => outer !== whole && border[side] === 0;
    const strips = SIDES.filter((side) => widths[side] > 0 && slices[side] > 0 && !isCut(side));
    const steps = strips.flatMap((side) => rectPath(stripOf(shown, widths, side, true)));
    if (steps.length > 0) frames.push({ kind: "group", clip: { steps }, frames: tileFrames(source, area, shown) });
    return;
  }

  const picture = { x: 0, y: 0, width: natural.width, height: natural.height };
  const ink = tileFrames(source, picture, picture), parts: Frame[] = [];
  const shapes = ink[0].kind === "group" ? ink[0].frames.length : 1;
  const columns = thirds(natural.width, slices.left, slices.right, area.x, area.width, widths.left, widths.right);
  const rows = thirds(natural.height, slices.top, slices.bottom, area.y, area.height, widths.top, widths.bottom);
  for (const [row, down] of rows.entries()) {
    for (const [column, across] of columns.entries()) {
      if (!isShown(across) || !isShown(down) || (row === 1 && column === 1 && !fill)) continue;
      const xs = column === 1 ? tiled(across, repeat[0], scaleOf(row === 1 ? rows[0] : down)) : [across];
      const ys = row === 1 ? tiled(down, repeat[1], scaleOf(column === 1 ? columns[0] : across)) : [down];
      spend(xs.length * ys.length * shapes);
      const clip = { steps: rectPath({ x: across.to, y: down.to, width: across.length, height: down.length }) };
      parts.push({ kind: "group", clip, frames: ys.flatMap((y) => xs.map((x) => placed(ink, x, y))) });
    }
  }
  frames.push({ kind: "group", clip: { steps: rectPath(shown) }, frames: parts });
}

function sidesOf(valueOf: (side: keyof Sides, index: number) => number): Sides {
  const [top, right, bottom, left] = SIDES.map(valueOf);
  return { top, right, bottom, left };
}

function lengthOf(given: BorderImage["outset"][number], border: number, basis: number): number {
  return typeof given === "object" && "borders" in given ? given.borders * border : resolve(given, basis);
}

function thirds(
  size: number,
  firstSlice: number,
  lastSlice: number,
  start: number,
  length: number,
  firstWidth: number,
  lastWidth: number,
): ImageStretch[] {
  return [
    { from: 0, size: firstSlice, to: start, length: firstWidth },
    {
      from: firstSlice,
      size: size - firstSlice - lastSlice,
      to: start + firstWidth,
      length: length - firstWidth - lastWidth,
    },
    { from: size - lastSlice, size: lastSlice, to: start + length - lastWidth, length: lastWidth },
  ];
}

function isShown({ size, length }: ImageStretch): boolean {
  return size > 0 && length > 0;
}

function scaleOf(part: ImageStretch): number {
  return isShown(part) ? part.length / part.size : 1;
}

/** The copies of a middle part. `scale` is that of the other axis, by which they keep their shape. */
function tiled(part: ImageStretch, repeat: BorderImage["repeat"][0], scale: number): ImageStretch[] {
  if (repeat === "stretch") return [part];
  const own = Math.max(part.size * scale, part.length / MAX_TILES), fits = part.length / own;
  const count = repeat === "round"
    ? Math.max(1, Math.round(fits))
    : repeat === "space"
    ? Math.floor(fits)
    : 2 * Math.ceil((fits - 1) / 2) + 1;
  const length = repeat === "round" ? part.length / count : own, spare = part.length - count * length;
  const gap = repeat === "space" ? spare / (count + 1) : 0, start = part.to + (repeat === "space" ? gap : spare / 2);
  return Array.from({ length: count }, (_, i) => ({ ...part, to: start + i * (length + gap), length }));
}

function placed(frames: Frame[], x: ImageStretch, y: ImageStretch): Frame {
  const across = scaleOf(x), down = scaleOf(y);
  return {
    kind: "group",
    transform: [across, 0, 0, down, x.to - x.from * across, y.to - y.from * down],
    clip: { steps: rectPath({ x: x.from, y: y.from, width: x.size, height: y.size }) },
    frames,
  };
}
