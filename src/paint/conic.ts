// PDF has no conic gradient, so one is drawn as a fan of wedges.
import type { Frame, Rect } from "../model/frames.ts";
import { IDENTITY } from "../model/matrix.ts";
import { polygonPath, rectPath } from "../model/path.ts";
import { colorAt, mixed, type Stop, stretchesOf } from "../model/ramp.ts";
import { alphaOf, channelsOf, type Color, greyOf, withAlpha } from "../model/style.ts";
import { resolve } from "../style/length.ts";
import type { Gradient } from "../style/values.ts";
import { BLUR_REACH, blurredForms, meanColor, scatter } from "./blur.ts";
import { spend } from "./budget.ts";
import { outset } from "./shape.ts";

/** Wedges differ by this much in a channel, and are at least this many degrees wide. */
const WEDGE_STEP = 2 / 255, LEAST_WEDGE = 0.5;
/** Under a blur: the stops around the circle, the samples for each, and the stops of the patch on its middle. */
const SOFT_STOPS = 48, SAMPLES = 32, PATCH_STOPS = 8;

/** `turned` is the angle at which the first stop lies. */
interface Fan {
  x: number;
  y: number;
  turned: number;
}

/** `stops` run from 0 to 1. The frames cover `tile`, and need clipping. */
export function conicFrames({ from, center }: Gradient & { kind: "conic" }, stops: Stop[], tile: Rect): Frame[] {
  const fan = { x: tile.x + resolve(center[0], tile.width), y: tile.y + resolve(center[1], tile.height), turned: from };
  const frames = fanFrames(fan, stops, tile);
  blurredForms.set(frames[0], (sigma) => blurredFan(fan, stops, tile, sigma));
  return frames;
}

function fanFrames({ x, y, turned }: Fan, stops: Stop[], tile: Rect): Frame[] {
  const far = 2 * (Math.abs(x - tile.x) + Math.abs(y - tile.y) + tile.width + tile.height);
  const wedges = stretchesOf(stops).flatMap(([from, to]) => {
    const [a, b] = [from, to].map(({ color }) => [...channelsOf(color), alphaOf(color)]),
      span = (to.offset - from.offset) * 360;
    const change = Math.max(...a.map((level, i) => Math.abs(level - b[i])));
    const count = Math.max(1, Math.ceil(Math.min(change / WEDGE_STEP, span / LEAST_WEDGE)));
    return Array.from({ length: count }, (_, i) => (
      { start: from.offset * 360 + span * i / count, color: mixed(from.color, to.color, (i + 0.5) / count) }
    ));
  });
  spend(wedges.length);
  /** Each wedge runs on under the next ones, so that no seam shows. */
  const fan = (shade: (color: Color) => Color): Frame[] =>
    wedges.map(({ start, color }, i) => {
      const end = Math.min(360, (wedges[i + 1]?.start ?? 360) + 45),
        corners = Math.ceil((end - start) / 90),
        points = [x, y];
      for (let corner = 0; corner <= corners; corner++) {
        const angle = (turned + start + (end - start) * corner / corners) * Math.PI / 180;
        points.push(x + far * Math.sin(angle), y - far * Math.cos(angle));
      }
      return { kind: "path", steps: i === 0 ? rectPath(tile) : polygonPath(points), fill: shade(color) };
    });
  const frames = fan((color) => withAlpha(color, 1));
  if (wedges.every(({ color }) => alphaOf(color) === 1)) return frames;
  const clip = { steps: rectPath(tile) };
  const shades: Frame = { kind: "group", clip, frames: fan((color) => greyOf(alphaOf(color))) };
  return [{ kind: "group", mask: { by: "Luminosity", frames: [shades] }, frames: [{ kind: "group", clip, frames }] }];
}

/** Its colours as the blur mixes them half way out, and over the middle, where they all meet, a patch of their mean. */
function blurredFan(fan: Fan, stops: Stop[], tile: Rect, sigma: number): Frame[] {
  const radius = Math.max(sigma, Math.min(tile.width, tile.height) / 3), samples = scatter(SAMPLES, sigma);
  const soft = Array.from({ length: SOFT_STOPS + 1 }, (_, i) => {
    const offset = i / SOFT_STOPS, turns = samples.map(([dx, dy]) => Math.atan2(dy, radius + dx) / (2 * Math.PI));
    return { offset, color: meanColor(turns.map((turn) => colorAt(stops, (offset + turn + 1) % 1))) };
  });
  const mean = meanColor(soft.map(({ color }) => color)), reach = BLUR_REACH * sigma, area = outset(tile, reach);
  const patch = Array.from({ length: PATCH_STOPS + 1 }, (_, i) => (
    { offset: i / PATCH_STOPS, color: withAlpha(mean, alphaOf(mean) * (1 - i / PATCH_STOPS) ** 2) }
  ));
  const coordinates = [fan.x, fan.y, 0, fan.x, fan.y, reach];
  return [
    ...fanFrames(fan, soft, area),
    { kind: "path", steps: rectPath(area), fill: { kind: "gradient", coordinates, stops: patch, matrix: IDENTITY } },
  ];
}
