// PDF cannot blur. A soft edge is a mask of nested outlines, each one step lighter than the one around it.
import { colorAt } from "../model/ramp.ts";
import { grown, hasArea, rectOf } from "../model/bounds.ts";
import type { Frame, GroupFrame, Mask, Paint, PathFrame, PathStep, Pen, TextFrame } from "../model/frames.ts";
import { inkBounds, someFrame } from "../model/ink.ts";
import { translation } from "../model/matrix.ts";
import { pathBounds, rectPath, type RoundedRect } from "../model/path.ts";
import { alphaOf, channelsOf, type Color, colorOf, greyOf, withAlpha } from "../model/style.ts";
import { fittedRadii } from "../style/basic-shapes.ts";
import { spend } from "./budget.ts";
import { sticksOut } from "./shape.ts";

const WHITE = 0xffffff;
/** In standard deviations: where a blur has faded to nothing, and the radius to which it rounds a square corner. */
export const BLUR_REACH = 3;
const CORNER = 1.86;
/** How much of its distance from the edge an outline adds to its corners' radius. */
const CORNER_GROWTH = 0.8;
/** Steps of about 2 in 255 do not show as bands. */
const LEVELS_IN_FULL_INK = 100, MAX_LEVELS = 64, MAX_TEXT_LEVELS = 24;
/** In ems: a letter's stem, and the height and density of the grey band into which a line of text dissolves. */
const STEM = 0.13, BAND = 0.65, BAND_INK = 0.42;
const MAX_REMEMBERED = 256;
const RADIAL_STOPS = 24, RADIAL_SAMPLES = 64;
/** A picture is blurred by averaging this many shifted copies. */
const COPIES = 24, SILHOUETTE_ALPHA = 0.08, GOLDEN_ANGLE = 2.39996;

/** Like cards share one mask. */
const remembered = new Map<string, Mask>();
/** A shadow casts none, and what is blurred is not blurred again, or the work would multiply with each filter. */
const shadows = new WeakSet<Frame>(), averages = new WeakSet<Frame>();
/** What is left in a clip once its background has been taken out. */
const shapesCutOut = new WeakSet<Frame>();
/** By the first of the shapes that make up one gradient: what stands for them all under a blur. */
export const blurredForms = new WeakMap<Frame, (sigma: number) => Frame[]>();

/** The normal distribution's integral, to within 0.0002. */
function integral(x: number): number {
  return 1 / (1 + Math.exp(-1.5976 * x - 0.070566 * x * x * x));
}

/** The ink at `x` from the middle of a blurred bar. */
function inkAt(x: number, thickness: number, sigma: number): number {
  return integral((thickness / 2 - x) / sigma) + integral((thickness / 2 + x) / sigma) - 1;
}

/** Where a falling profile passes `level`. */
function solve(profile: (x: number) => number, level: number, far: number, from = 0): number {
  let near = Math.max(0, from);
  for (let step = 0; step < 12; step++) {
    const middle = (near + far) / 2;
    if (profile(middle) > level) near = middle;
    else far = middle;
  }
  return near;
}

function levelCount(alpha: number, sigma: number, most: number): number {
  return Math.max(3, Math.min(most, Math.ceil(alpha * LEVELS_IN_FULL_INK), Math.ceil(sigma * 8)));
}

function tenths(length: number): number {
  return Math.round(length * 10) / 10;
}

/** A blurred rectangle or, given `around`, that area with a blurred hole in it. */
export function blurredRect(rect: RoundedRect, sigma: number, color: Color, around?: RoundedRect): Frame {
  const x = rect.x + rect.width / 2, y = rect.y + rect.height / 2, reach = sigma * BLUR_REACH;
  const area = around
    ? { x: around.x - x, y: around.y - y, width: around.width, height: around.height }
    : rectOf(grown([-rect.width / 2, -rect.height / 2, rect.width / 2, rect.height / 2], reach));
  const alpha = alphaOf(color), levels = levelCount(alpha, sigma, MAX_LEVELS);
  const key = `${
    [rect.width, rect.height, sigma, alpha * 255, area.x, area.y, area.width, area.height, ...rect.radii ?? []].map(
      tenths,
    )
  }`;
  let mask = remembered.get(key + !around);
  if (!mask) {
    const frames = contours(rect, sigma, levels, (ink) => alpha * (around ? 1 - ink : ink));
    if (around) frames.unshift({ kind: "rect", ...area, color: greyOf(alpha) });
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(key + !around, mask = { by: "Luminosity", frames });
  }
  return {
    kind: "group",
    transform: translation(x, y),
    mask,
    frames: [{ kind: "rect", ...area, color: withAlpha(color, 1) }],
  };
}

/** About the origin. */
function contours(
  { width, height, radii }: RoundedRect,
  sigma: number,
  levels: number,
  shade: (ink: number) => number,
): Frame[] {
  const peakX = inkAt(0, width, sigma), peakY = inkAt(0, height, sigma), frames: Frame[] = [];
  const reach = sigma * BLUR_REACH, blunting = (CORNER * sigma) ** 2;
  spend(levels);
  for (let level = 1; level <= levels && peakX * peakY > 0; level++) {
    const share = (level - 0.5) / levels;
    const halfX = solve((x) => inkAt(x, width, sigma), peakX * share, width / 2 + reach, width / 2 - reach);
    const halfY = solve((y) => inkAt(y, height, sigma), peakY * share, height / 2 + reach, height / 2 - reach);
    const contour: RoundedRect = { x: -halfX, y: -halfY, width: 2 * halfX, height: 2 * halfY }, corners: number[] = [];
    for (let i = 0; i < 8; i++) {
      const own = radii?.[i] ?? 0, half = i & 1 ? halfY : halfX, growth = half - (i & 1 ? height : width) / 2;
      corners.push(Math.min(Math.sqrt(own * own + blunting) + growth * CORNER_GROWTH, Math.max(own, half)));
    }
    contour.radii = fittedRadii(corners, contour);
    const steps = rectPath(contour);
    for (const step of steps as unknown as number[][]) for (let i = 1; i < step.length; i++) step[i] = tenths(step[i]);
    frames.push({ kind: "path", steps, fill: greyOf(shade(peakX * peakY * level / levels)) });
  }
  return frames;
}

/** The shadow that frames cast. It holds no text that could be extracted. */
export function shadowOf(frames: readonly Frame[], x: number, y: number, sigma: number, color: Color): Frame[] {
  const [first] = frames, alpha = alphaOf(color);
  const mask: Mask = frames.length === 1 && first.kind === "text" && !first.stroke && !first.run.face.layers
    ? { by: "Luminosity", frames: textContours(first, sigma, alpha, alpha) }
    : { by: "Alpha", frames: frames.flatMap((frame) => softened(frame, sigma, alpha)) };
  const bounds = inkBounds(mask.frames), opaque = mask.by === "Luminosity";
  if (!hasArea(bounds)) return [];
  const ink: Frame = { kind: "rect", ...rectOf(bounds), color: opaque ? withAlpha(color, 1) : color };
  const shadow: Frame = { kind: "group", transform: translation(x, y), mask, frames: [ink] };
  shadows.add(shadow);
  return [shadow];
}

/** What `filter: blur()` makes of the frames. */
export function blurred(frames: readonly Frame[], sigma: number, keepsMarks = true): Frame[] {
  return frames.flatMap((frame) => softened(frame, sigma, 1, keepsMarks));
}

/** `strength` is the alpha at which it will be shown. */
function softened(frame: Frame, sigma: number, strength: number, keepsMarks = false): Frame[] {
  spend(1);
  switch (frame.kind) {
    case "group": {
      if (shadows.has(frame) || averages.has(frame)) return keepsMarks || averages.has(frame) ? [frame] : [];
      const [a, b, c, d] = frame.transform ?? [1, 0, 0, 1], scale = Math.sqrt(Math.abs(a * d - b * c)) || 1;
      if (sigma > 0 && frame.mask && !someFrame(frame.frames, ({ kind }) => kind === "text")) return [frame];
      const gradient = sigma > 0 && frame.clip ? blurredForms.get(frame.frames[0]) : undefined;
      if (gradient) {
        const edge = softPath({ kind: "path", ...frame.clip!, fill: WHITE }, sigma, strength)[0] as GroupFrame;
        return [{ kind: "group", mask: edge.mask, frames: gradient(sigma) }];
      }
      const cutOut = sigma > 0 && !shapesCutOut.has(frame) ? asCutOut(frame) : undefined;
      if (cutOut) return softened(cutOut, sigma, strength, keepsMarks);
      return [{
        ...frame,
        frames: frame.frames.flatMap((inner) => softened(inner, sigma / scale, strength, keepsMarks)),
      }];
    }
    case "rect":
      return [sigma > 0 ? blurredRect(frame, sigma, frame.color) : frame];
    case "image":
      if (!keepsMarks && frame.image.content.kind === "raster" && !frame.image.content.alpha) {
        return softened({ kind: "path", steps: frame.clip ?? rectPath(frame), fill: 0 }, sigma, strength);
      }
      return sigma > 0 ? [averaged(frame, sigma, !keepsMarks)] : [frame];
    case "text":
      return sigma > 0 ? [throughMask(textContours(frame, sigma, strength), frame.color)] : [frame];
    case "path":
      return sigma > 0 ? softPath(frame, sigma, strength) : [frame];
    default:
      return keepsMarks ? [frame] : [];
  }
}

/** A clip would leave the blur a sharp edge, so a background that fills the clip takes its shape instead. */
function asCutOut({ clip, frames, ...group }: GroupFrame): GroupFrame | undefined {
  const ground = clip && frames.find(({ kind }) => kind !== "begin" && kind !== "end" && kind !== "order");
  if (!clip || (ground?.kind !== "rect" && ground?.kind !== "path")) return undefined;
  const steps = ground.kind === "rect" ? rectPath(ground) : ground.steps,
    fill = ground.kind === "rect" ? ground.color : ground.fill;
  const isSquare = cornersOf(steps)?.every((radius) => radius === 0);
  if (
    fill === undefined || !isSquare || sticksOut(rectOf(pathBounds(clip.steps)), rectOf(grown(pathBounds(steps), 1)))
  ) return undefined;
  const rest: Frame = { kind: "group", clip, frames: frames.filter((frame) => frame !== ground) };
  shapesCutOut.add(rest);
  return { ...group, frames: [{ kind: "path", ...clip, fill }, rest] };
}

export function throughMask(frames: Frame[], fill: Paint): Frame {
  const steps = rectPath(rectOf(hasArea(inkBounds(frames)) ? inkBounds(frames) : [0, 0, 0, 0]));
  return { kind: "group", mask: { by: "Luminosity", frames }, frames: [{ kind: "path", steps, fill }] };
}

function roundPen(width: number, ink: number): Pen {
  return { width, color: greyOf(ink), join: "round", cap: "round" };
}

/** `full` is the grey that stands for solid ink. */
function textContours(frame: TextFrame, sigma: number, strength: number, full = 1): Frame[] {
  const { size } = frame.run, levels = sigma > 0 ? levelCount(strength / 2, sigma, MAX_TEXT_LEVELS) : 0;
  spend(levels + 1);
  if (levels === 0) return [{ ...frame, color: greyOf(full) }];
  const profile = (x: number): number =>
    Math.max(inkAt(x + STEM * size / 2, STEM * size, sigma), BAND_INK * inkAt(x + BAND * size / 2, BAND * size, sigma));
  const edge = profile(0), peak = Math.max(edge, inkAt(0, STEM * size, sigma));
  const frames = Array.from({ length: levels }, (_, level): Frame => {
    const reach = solve(profile, edge * (level + 0.5) / levels, sigma * BLUR_REACH);
    const stroke = roundPen(2 * reach, full * edge * (level + 1) / levels);
    return { ...frame, color: stroke.color, stroke };
  });
  return [...frames, { ...frame, color: greyOf(full * (peak + edge) / 2), stroke: undefined }];
}

/** A linear ramp is much the same when blurred, but a radial one loses its peak. */
function blurredPaint(paint: Paint, sigma: number): Paint {
  if (typeof paint === "number" || paint.kind !== "gradient" || paint.coordinates.length === 4) return paint;
  const { coordinates: [fromX, fromY, from, x, y, to], matrix: [a, b, c, d], stops } = paint;
  if (fromX !== x || fromY !== y || !(to > from)) return paint;
  const spread = sigma / Math.sqrt(Math.abs(a * d - b * c)), far = to + spread * BLUR_REACH;
  if (!Number.isFinite(far)) return paint;
  spend(RADIAL_STOPS);
  const soft = Array.from({ length: RADIAL_STOPS + 1 }, (_, i) => {
    const offset = i / RADIAL_STOPS;
    const samples = scatter(RADIAL_SAMPLES, spread).map(([dx, dy]) =>
      colorAt(stops, (Math.hypot(offset * far + dx, dy) - from) / (to - from))
    );
    return { offset, color: meanColor(samples) };
  });
  return { ...paint, coordinates: [x, y, 0, x, y, far], stops: soft };
}

export function meanColor(colors: Color[]): Color {
  const total = colors.reduce((sum, color) => sum + alphaOf(color), 0);
  if (total === 0) return colors[0];
  const channels = [0, 1, 2].map((i) =>
    colors.reduce((sum, color) => sum + channelsOf(color)[i] * alphaOf(color), 0) / total
  );
  return colorOf(channels, total / colors.length);
}

/** Points that are spread evenly by the normal distribution. */
export function scatter(count: number, sigma: number): [x: number, y: number][] {
  return Array.from({ length: count }, (_, i) => {
    const distance = sigma * Math.sqrt(-2 * Math.log(1 - (i + 0.5) / count)), angle = i * GOLDEN_ANGLE;
    return [distance * Math.cos(angle), distance * Math.sin(angle)];
  });
}

function softPath({ steps, fill: sharp, evenOdd, stroke }: PathFrame, sigma: number, strength: number): Frame[] {
  const fill = sharp === undefined ? sharp : blurredPaint(sharp, sigma);
  const levels = levelCount(strength, sigma, MAX_LEVELS), frames: Frame[] = [];
  spend(levels * Math.ceil(steps.length / 10));
  /** Strokes from wide to narrow, whose ink at `x` from the path is `profile(x)`. */
  const strokes = (
    profile: (x: number) => number,
    far: number,
    shade: (ink: number) => number,
    count: number,
  ): Frame[] =>
    Array.from({ length: count }, (_, level) => {
      const peak = profile(0), width = 2 * solve(profile, peak * (level + 0.5) / count, far);
      return { kind: "path", steps, stroke: roundPen(width, shade(peak * (level + 1) / count)) };
    });
  const reach = sigma * BLUR_REACH, box = rectOf(pathBounds(steps));
  // What is small beside its blur keeps no detail of its outline.
  const small = Math.min(box.width, box.height) < 2 * reach, round = steps.some(([kind]) => kind === "curve");
  const radii = cornersOf(steps) ??
    (small ? Array(8).fill(round ? Math.min(box.width, box.height) / 2 : 0) : undefined);
  if (fill !== undefined && radii) {
    const inner = contours({ ...box, radii }, sigma, levels, (ink) => ink);
    const transform = translation(box.x + box.width / 2, box.y + box.height / 2);
    frames.push(throughMask([{ kind: "group", transform, frames: inner }], fill));
  } else if (fill !== undefined) {
    const edge = (x: number): number => integral(-x / sigma), half = Math.ceil(levels / 2);
    const inside = [{ kind: "rect", ...box, color: WHITE } as const, ...strokes(edge, reach, (ink) => 1 - ink, half)];
    const outside = strokes(edge, reach, (ink) => ink, half);
    frames.push(throughMask([...outside, { kind: "group", clip: { steps, evenOdd }, frames: inside }], fill));
  }
  if (stroke) {
    const line = (x: number): number => inkAt(x, stroke.width, sigma);
    const count = levelCount(strength * line(0), sigma, MAX_LEVELS);
    frames.push(throughMask(strokes(line, stroke.width / 2 + reach, (ink) => ink, count), stroke.color));
  }
  return frames;
}

/** The radii of a path that is a rectangle or an ellipse, taking all corners to be like the first. */
function cornersOf(steps: PathStep[]): number[] | undefined {
  let x = 0, y = 0, turns = 0, radius = [0, 0];
  const [left, top, right, bottom] = pathBounds(steps),
    near = (a: number, b: number): boolean => Math.abs(a - b) < 0.01;
  for (const [index, [kind, ...points]] of steps.entries()) {
    if (kind === "close") continue;
    const [endX, endY] = points.slice(-2),
      onEdge = near(endX, left) || near(endX, right) || near(endY, top) || near(endY, bottom);
    if (!onEdge || (kind === "move" && index > 0) || (kind === "line" && !near(x, endX) && !near(y, endY))) {
      return undefined;
    }
    if (kind === "curve" && turns++ === 0) radius = [Math.abs(endX - x), Math.abs(endY - y)];
    x = endX, y = endY;
  }
  return turns === 4 || (turns === 0 && steps.length === 5) ? [...radius, ...radius, ...radius, ...radius] : undefined;
}

/** Of a `silhouette` only the alpha counts, and that must add up from nothing. */
function averaged(frame: Frame, sigma: number, silhouette: boolean): Frame {
  const copies = scatter(COPIES, sigma).map(([x, y], i): Frame => {
    const transform = translation(x, y);
    return {
      kind: "group",
      transform,
      opacity: silhouette ? SILHOUETTE_ALPHA : 1 / (i + 1),
      isolated: silhouette,
      frames: [frame],
    };
  });
  const average: Frame = { kind: "group", frames: copies };
  spend(COPIES);
  averages.add(average);
  return average;
}
