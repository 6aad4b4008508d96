import { type Bounds, NOTHING } from "./bounds.ts";
import type { PathStep, Rect } from "./frames.ts";
import type { Matrix } from "./matrix.ts";

/** How far along its tangent a Bézier handle reaches to draw a quarter circle. */
const ARC_HANDLE = 0.5523;
const CURVE_SAMPLES = 16;
const CLOSE: PathStep = ["close"];

/** Across and down, for the top left, top right, bottom right and bottom left corners. */
export type Radii = readonly number[];

export interface RoundedRect extends Rect {
  radii?: Radii;
}

export function rectPath({ x, y, width, height, radii }: RoundedRect): PathStep[] {
  const right = x + width, bottom = y + height;
  if (!radii) return [["move", x, y], ["line", right, y], ["line", right, bottom], ["line", x, bottom], CLOSE];
  const [ax, ay, bx, by, cx, cy, dx, dy] = radii, k = 1 - ARC_HANDLE;
  const steps: PathStep[] = [["move", x + ax, y], ["line", right - bx, y]];
  if (bx || by) steps.push(["curve", right - bx * k, y, right, y + by * k, right, y + by]);
  steps.push(["line", right, bottom - cy]);
  if (cx || cy) steps.push(["curve", right, bottom - cy * k, right - cx * k, bottom, right - cx, bottom]);
  steps.push(["line", x + dx, bottom]);
  if (dx || dy) steps.push(["curve", x + dx * k, bottom, x, bottom - dy * k, x, bottom - dy]);
  steps.push(["line", x, y + ay]);
  if (ax || ay) steps.push(["curve", x, y + ay * k, x + ax * k, y, x + ax, y]);
  steps.push(CLOSE);
  return steps;
}

/** Clockwise from three o'clock, which is where SVG starts its dashes. */
export function ellipsePath(x: number, y: number, rx: number, ry: number): PathStep[] {
  const kx = rx * ARC_HANDLE, ky = ry * ARC_HANDLE;
  return [
    ["move", x + rx, y],
    ["curve", x + rx, y + ky, x + kx, y + ry, x, y + ry],
    ["curve", x - kx, y + ry, x - rx, y + ky, x - rx, y],
    ["curve", x - rx, y - ky, x - kx, y - ry, x, y - ry],
    ["curve", x + kx, y - ry, x + rx, y - ky, x + rx, y],
    CLOSE,
  ];
}

/** `points` holds x and y in turn. */
export function polygonPath(points: readonly number[], closed = true): PathStep[] {
  const steps: PathStep[] = [];
  for (let i = 0; i + 1 < points.length; i += 2) steps.push([i ? "line" : "move", points[i], points[i + 1]]);
  if (closed && steps.length > 0) steps.push(CLOSE);
  return steps;
}

export function transformedPath(steps: readonly PathStep[], [a, b, c, d, e, f]: Matrix): PathStep[] {
  return steps.map((step) => {
    const moved = [...step] as number[];
    for (let i = 1; i < moved.length; i += 2) {
      const x = moved[i], y = moved[i + 1];
      moved[i] = a * x + c * y + e;
      moved[i + 1] = b * x + d * y + f;
    }
    return moved as unknown as PathStep;
  });
}

/** Visits the points of straight lines that follow the path closely. `starts` is set where the pen was lifted. */
export function followPath(steps: readonly PathStep[], visit: (x: number, y: number, starts: boolean) => void): void {
  let x = 0, y = 0, startX = 0, startY = 0;
  for (const step of steps) {
    if (step[0] === "close") visit(x = startX, y = startY, false);
    else if (step[0] === "curve") {
      for (let sample = 1; sample <= CURVE_SAMPLES; sample++) {
        const t = sample / CURVE_SAMPLES, u = 1 - t, a = u * u * u, b = 3 * u * u * t, c = 3 * u * t * t, d = t * t * t;
        visit(a * x + b * step[1] + c * step[3] + d * step[5], a * y + b * step[2] + c * step[4] + d * step[6], false);
      }
      x = step[5], y = step[6];
    } else {
      visit(x = step[1], y = step[2], step[0] === "move");
      if (step[0] === "move") startX = x, startY = y;
    }
  }
}

/** Of its control points, which is quicker and never too small. */
export function hullOf(steps: readonly PathStep[]): Bounds {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const step of steps as unknown as number[][]) {
    for (let i = 1; i < step.length; i += 2) {
      left = Math.min(left, step[i]), right = Math.max(right, step[i]);
      top = Math.min(top, step[i + 1]), bottom = Math.max(bottom, step[i + 1]);
    }
  }
  return [left, top, right, bottom];
}

/** Of the outline itself, not of its control points. */
export function pathBounds(steps: readonly PathStep[]): Bounds {
  let [left, top, right, bottom] = NOTHING;
  followPath(steps, (x, y) => {
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  });
  return [left, top, right, bottom];
}

export function pathLength(steps: readonly PathStep[]): number {
  let length = 0, lastX = 0, lastY = 0;
  followPath(steps, (x, y, starts) => {
    if (!starts) length += Math.hypot(x - lastX, y - lastY);
    lastX = x, lastY = y;
  });
  return length;
}

/** Where in its dashes a line starts. Readers disagree about a negative phase. */
export function dashPhase(offset: number, dashes: readonly number[]): number {
  const period = dashes.reduce((sum, length) => sum + length) * (dashes.length % 2 + 1);
  return (offset % period + period) % period;
}
