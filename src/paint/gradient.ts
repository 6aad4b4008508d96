import type { Frame, Paint, PathStep, Rect } from "../model/frames.ts";
import type { Matrix } from "../model/matrix.ts";
import { ellipsePath, rectPath, transformedPath } from "../model/path.ts";
import { between, mixed, normalized, repeated, type Stop, stretchesOf } from "../model/ramp.ts";
import { alphaOf, type Color, withAlpha } from "../model/style.ts";
import { resolve } from "../style/length.ts";
import type { ColorStop, Gradient } from "../style/values.ts";
import { spend } from "./budget.ts";
import { conicFrames } from "./conic.ts";

/** The straight pieces that stand for a curve: a transition hint's, or a change of both colour and alpha. */
const CURVE_PIECES = 8;
const FEW_BANDS = 16, OVERLAP = 1;
const TINY = 1e-3;

/**
 * A paint that gives the gradient, or else frames that cover `tile` and need clipping. Readers sample a shading coarsely
 * and leave its sharp edges jagged, so bands of flat colour are shapes.
 */
export function gradientInk(gradient: Gradient, tile: Rect): Paint | Frame[] {
  if (gradient.kind === "conic") {
    const { stops, repeating } = gradient;
    spend(stops.length);
    return conicFrames(gradient, (repeating ? repeated : between)(placed(stops, 360), 0, 1), tile);
  }
  const linear = gradient.kind === "linear";
  const { matrix, length, end } = linear ? linearGeometry(gradient.direction, tile) : radialGeometry(gradient, tile);
  const given = placed(gradient.stops, length), stops = (gradient.repeating ? repeated : between)(given, 0, end);
  const stretches = stretchesOf(stops);
  spend(given.length + stops.length / 2);
  if (stretches.every(([from, to]) => looksSame(from.color, to.color))) {
    if (stops.every(({ color }) => looksSame(color, stops[0].color))) return stops[0].color;
    const across = (tile.width + tile.height) / length;
    return bands(
      stretches,
      matrix,
      (from, to) =>
        linear
          ? rectPath({ x: from, y: -across, width: to - from, height: 2 * across })
          : [to, from].flatMap((radius) => radius > 0 ? ellipsePath(0, 0, radius, radius) : []),
    );
  }
  // The fewer flat stretches a shading has, the more of a reader's samples go to the rest.
  while (stops[0].color === stops[1].color) stops.shift();
  while (stops.at(-1)!.color === stops.at(-2)!.color) stops.pop();
  const from = Math.max(0, stops[0].offset - (stops[0].offset === stops[1].offset ? TINY : 0));
  const to = stops.at(-1)!.offset + (stops.at(-1)!.offset === stops.at(-2)!.offset ? TINY : 0);
  const ramp = normalized(unmultiplied(between(stops, from, to)));
  return { kind: "gradient", coordinates: linear ? [from, 0, to, 0] : [0, 0, from, 0, 0, to], stops: ramp, matrix };
}

/** `matrix` leads from a space in which the gradient's line or ray is 1 long. The tile reaches as far as `end`. */
interface Geometry {
  matrix: Matrix;
  length: number;
  end: number;
}

function linearGeometry(direction: number | readonly number[], { x, y, width, height }: Rect): Geometry {
  const angle = typeof direction === "number"
    ? direction * Math.PI / 180
    : Math.atan2(direction[0] * height, -direction[1] * width);
  const sin = Math.sin(angle), cos = Math.cos(angle), length = Math.abs(width * sin) + Math.abs(height * cos);
  const dx = sin * length, dy = -cos * length;
  return { matrix: [dx, dy, -dy, dx, x + (width - dx) / 2, y + (height - dy) / 2], length, end: 1 };
}

function radialGeometry({ center, size, circle }: Gradient & { kind: "radial" }, tile: Rect): Geometry {
  const { width, height } = tile, x = resolve(center[0], width), y = resolve(center[1], height);
  const sidesAt = (
    pick: typeof Math.min,
  ): number[] => [pick(Math.abs(x), Math.abs(width - x)), pick(Math.abs(y), Math.abs(height - y))];
  let radii: number[];
  if (typeof size !== "string") radii = [resolve(size[0], width), resolve(size[1], height)];
  else {
    const pick = size.startsWith("closest") ? Math.min : Math.max,
      sides = sidesAt(pick),
      corner = size.endsWith("corner");
    const radius = corner ? Math.hypot(...sides) : pick(...sides);
    radii = sides.map((side) => circle ? radius : side * (corner ? Math.SQRT2 : 1));
  }
  const [rx, ry] = radii.map((radius) => Math.max(radius, TINY)), [farX, farY] = sidesAt(Math.max);
  return { matrix: [rx, 0, 0, ry, tile.x + x, tile.y + y], length: rx, end: Math.hypot(farX / rx, farY / ry) };
}

/** CSS Images 3, "Color Stop Fixup". Offsets are shares of `length`. */
function placed(stops: readonly ColorStop[], length: number): Stop[] {
  const offsets = stops.map(({ position }) => position === undefined ? undefined : resolve(position, length) / length);
  offsets[0] ??= 0;
  offsets[stops.length - 1] ??= 1;
  for (let i = 1, known = 0; i < stops.length; i++) {
    if (offsets[i] === undefined) continue;
    const start = offsets[known]!, end = offsets[i] = Math.max(offsets[i]!, start);
    for (let j = known + 1; j < i; j++) offsets[j] = start + (end - start) * (j - known) / (i - known);
    known = i;
  }
  return stops.flatMap(({ color }, i): Stop[] => {
    if (color !== undefined) return [{ offset: offsets[i]!, color }];
    const start = offsets[i - 1]!, span = offsets[i + 1]! - start, hint = (offsets[i]! - start) / span;
    const from = stops[i - 1]?.color, to = stops[i + 1]?.color;
    if (from === undefined || to === undefined || !(span > 0)) return [];
    return Array.from({ length: 2 * CURVE_PIECES - 1 }, (_, piece) => {
      const share = (piece + 1) / (2 * CURVE_PIECES);
      return {
        offset: start + span * share ** -Math.log2(Math.min(Math.max(hint, TINY), 1 - TINY)),
        color: mixed(from, to, share),
      };
    });
  });
}

/** CSS interpolates colour multiplied by alpha, and PDF each alone. These stops give in PDF what the others do in CSS. */
function unmultiplied(stops: readonly Stop[]): Stop[] {
  const result: Stop[] = [];
  for (const [from, to] of stretchesOf(stops)) {
    const start = alphaOf(from.color), end = alphaOf(to.color);
    const curved = start !== end && start > 0 && end > 0 && (from.color & 0xffffff) !== (to.color & 0xffffff);
    result.push({ offset: from.offset, color: start > 0 ? from.color : withAlpha(to.color, 0) });
    for (let piece = 1; curved && piece < CURVE_PIECES; piece++) {
      const share = piece / CURVE_PIECES;
      result.push({
        offset: from.offset + (to.offset - from.offset) * share,
        color: mixed(from.color, to.color, share),
      });
    }
    result.push({ offset: to.offset, color: end > 0 ? to.color : withAlpha(from.color, 0) });
  }
  return result;
}

function looksSame(a: Color, b: Color): boolean {
  return a === b || alphaOf(a) + alphaOf(b) === 0;
}

/** So that no seam shows between opaque bands, each runs on under the next or, of many, the first lies under all. */
function bands(stretches: [Stop, Stop][], matrix: Matrix, outline: (from: number, to: number) => PathStep[]): Frame[] {
  const paths = new Map<Color, PathStep[]>(), [[first]] = stretches, end = stretches.at(-1)![1].offset;
  const band = (fill: Color, steps: PathStep[]): Frame => ({
    kind: "path",
    steps: transformedPath(steps, matrix),
    fill,
    evenOdd: true,
  });
  const opaque = stretches.every(([{ color }]) => alphaOf(color) === 1);
  if (opaque && stretches.length <= FEW_BANDS) {
    const overlap = OVERLAP / Math.hypot(matrix[0], matrix[1]);
    return stretches.map(([from, to]) => band(from.color, outline(from.offset, to.offset + overlap)));
  }
  if (opaque) paths.set(first.color, outline(0, end));
  for (const [{ offset, color }, to] of stretches) {
    if (alphaOf(color) === 0 || (opaque && color === first.color)) continue;
    if (!paths.get(color)?.push(...outline(offset, to.offset))) paths.set(color, outline(offset, to.offset));
  }
  return [...paths].map(([fill, steps]) => band(fill, steps));
}
