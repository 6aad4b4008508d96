// CSS filters. Those that change colour are applied to each colour that is painted, so that text stays text.
import type { Frame, ImageFrame, Paint } from "../model/frames.ts";
import { alphaOf, channelsOf, type Color, colorOf, greyOf, withAlpha } from "../model/style.ts";
import type { Filter } from "../style/values.ts";
import { blurred, shadowOf } from "./blur.ts";
import { spend } from "./budget.ts";

type ColorFilter = Exclude<Filter, { kind: "drop-shadow" }>;

const LUMINANCE = [0.2126, 0.7152, 0.0722];
const SEPIA = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
const HUE_SINE = [[-0.213, -0.715, 0.928], [0.143, 0.14, -0.283], [-0.787, 0.715, 0.072]];
/** A mid grey as `sepia` tints it. */
const SEPIA_TINT = 0xad9a78;
/** A blur finer than this, in points, is not worth the loss of the text. */
const LEAST_BLUR = 0.4;

export function filtered(frames: Frame[], filters: readonly Filter[]): Frame[] {
  for (const filter of filters) {
    if (filter.kind === "drop-shadow") {
      const { x, y, blur, color } = filter.shadow;
      frames = [...shadowOf(frames, x, y, blur, color), ...frames];
    } else if (filter.kind === "blur") frames = filter.amount < LEAST_BLUR ? frames : blurred(frames, filter.amount);
    else if (filter.kind === "opacity") frames = [{ kind: "group", frames, opacity: Math.min(1, filter.amount) }];
    else frames = recolored(frames, filter);
  }
  return frames;
}

function recolored(frames: Frame[], filter: ColorFilter): Frame[] {
  const change = (color: Color): Color => colorOf(filteredChannels(channelsOf(color), filter), alphaOf(color));
  const repaint = (paint: Paint): Paint => {
    if (typeof paint === "number") return change(paint);
    if (paint.kind === "tile") return { ...paint, frames: recolored(paint.frames, filter) };
    return { ...paint, stops: paint.stops.map(({ offset, color }) => ({ offset, color: change(color) })) };
  };
  spend(frames.length / 10);
  return frames.map((frame): Frame => {
    if (frame.kind === "group") return { ...frame, frames: recolored(frame.frames, filter) };
    if (frame.kind === "rect") return { ...frame, color: change(frame.color) };
    if (frame.kind === "image") return tinted(frame, filter);
    if (frame.kind !== "text" && frame.kind !== "path") return frame;
    const stroke = frame.stroke && { ...frame.stroke, color: repaint(frame.stroke.color) };
    if (frame.kind === "text") return { ...frame, color: repaint(frame.color), stroke };
    return { ...frame, fill: frame.fill === undefined ? undefined : repaint(frame.fill), stroke };
  });
}

/** Filter Effects 1, "Filter Functions". */
function filteredChannels(rgb: number[], { kind, amount }: ColorFilter): number[] {
  const dot = (row: number[]): number => row[0] * rgb[0] + row[1] * rgb[1] + row[2] * rgb[2];
  const grey = dot(LUMINANCE), share = Math.min(1, amount), angle = amount * Math.PI / 180;
  return rgb.map((level, i) => {
    switch (kind) {
      case "brightness":
        return level * amount;
      case "contrast":
        return (level - 0.5) * amount + 0.5;
      case "grayscale":
        return level + (grey - level) * share;
      case "saturate":
        return grey + (level - grey) * amount;
      case "invert":
        return level + (1 - 2 * level) * share;
      case "sepia":
        return level + (dot(SEPIA[i]) - level) * share;
      default:
        return grey + (level - grey) * Math.cos(angle) + dot(HUE_SINE[i]) * Math.sin(angle);
    }
  });
}

/** A picture stays compressed, so it is filtered by blending colours over it. */
function tinted(image: ImageFrame, filter: ColorFilter): Frame {
  const { x, y, width, height } = image;
  const washes = washesFor(filter).map(([blendMode, color]): Frame => (
    {
      kind: "group",
      blendMode,
      frames: [{ kind: "rect", x: x - 1, y: y - 1, width: width + 2, height: height + 2, color }],
    }
  ));
  return washes.length === 0
    ? image
    : { kind: "group", frames: [image, ...washes], mask: { by: "Alpha", frames: [image] } };
}

function washesFor({ kind, amount }: ColorFilter): [blendMode: string, color: Color][] {
  const share = Math.min(1, amount), top = 0.5 + 0.5 / amount;
  if (kind === "grayscale") return [["saturation", withAlpha(0, share)]];
  if (kind === "invert") return [["difference", withAlpha(greyOf(1), share)]];
  if (kind === "sepia") return [["color", withAlpha(SEPIA_TINT, share)]];
  if (kind === "brightness") {
    return [amount > 1 ? ["color-dodge", greyOf(1 - 1 / amount)] : ["multiply", greyOf(amount)]];
  }
  if (kind === "contrast" && amount > 1) {
    return [["color-burn", greyOf(top)], ["color-dodge", greyOf(1 - 1 / (amount * top))]];
  }
  if (kind === "hue-rotate" || amount >= 1) return [];
  return [[kind === "saturate" ? "saturation" : "normal", withAlpha(greyOf(0.5), 1 - amount)]];
}
