import type { Frame, PathStep } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import { mixed } from "../../model/ramp.ts";
import type { Color } from "../../model/style.ts";

/** Okabe and Ito's colours, then some of Paul Tol's: both sets were chosen for colour-blind readers. */
// deno-fmt-ignore
const COLORS = [
  0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x332288, 0x999999, 0x882255, 0xddcc77, 0x44aa99, 0x3d3d3d,
];
export const WHITE = 0xffffff;
const LIGHTEST = 0.9;
/** In RGB, between two colours that can be told apart. */
const LEAST_DISTANCE = 80;
const MARKER_RADIUS = 2.4;
/** Corners reach further than a dot's edge, so that every shape looks the same size. */
export const MARKER_REACH = 3.1;

/** After the twelfth, the colours come again at half strength. */
export function colorOf(index: number): Color {
  const color = COLORS[index % COLORS.length];
  return index < COLORS.length ? color : (color >> 1 & 0x7f7f7f) + 0x808080;
}

/** The accent comes first. The colour that it displaces stands in for one that is too like it, and others such come last. */
function accented(index: number, accent: Color | undefined): Color {
  if (accent === undefined || index >= COLORS.length) return colorOf(index);
  if (index === 0) return accent;
  const distance = (other: Color): number =>
    Math.hypot(...[16, 8, 0].map((shift) => (other >> shift & 0xff) - (accent >> shift & 0xff)));
  const [displaced, ...rest] = COLORS;
  const [replaced, ...alike] = rest.filter((color) => distance(color) < Math.min(LEAST_DISTANCE, distance(displaced)));
  const apart = rest.filter((color) => !alike.includes(color)).map((color) => color === replaced ? displaced : color);
  return [...apart, ...alike][index - 1];
}

export function seriesColor({ series, accent }: Chart, index: number): Color {
  return series[index]?.color ?? accented(index, accent);
}

/** A pie whose series has a colour takes ever lighter tints of it. */
export function sliceColor({ series: [{ color }], labels, accent }: Chart, index: number): Color {
  if (color !== undefined) return mixed(color, WHITE, LIGHTEST * index / labels.length);
  return accented(index, accent);
}

export function isDark(color: Color): boolean {
  return 0.3 * (color >> 16 & 255) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255) < 125;
}

/** A series' point. Shapes differ as colours do, so that lines can be told apart in grey. */
export function marker(series: number, fill: Color, x: number, y: number): Frame {
  const corners = [0, 4, 3, 4][series % 4];
  if (corners === 0) return { kind: "path", steps: arc(x, y, MARKER_RADIUS, 0, 1), fill };
  const turned = series % 4 === 1 ? 1 / 8 : 0;
  const steps = Array.from({ length: corners }, (_, corner): PathStep => [
    corner === 0 ? "move" : "line",
    ...onCircle(x, y, MARKER_REACH, turned + corner / corners),
  ]);
  return { kind: "path", steps, fill };
}

/** Angles are in turns, clockwise from the top. */
export function onCircle(x: number, y: number, radius: number, angle: number): [x: number, y: number] {
  return [x + radius * Math.sin(angle * 2 * Math.PI), y - radius * Math.cos(angle * 2 * Math.PI)];
}

/** Moves to the arc's start, and follows it in curves of at most a quarter turn. */
export function arc(x: number, y: number, radius: number, from: number, to: number): PathStep[] {
  const count = Math.ceil((to - from) * 4), sweep = (to - from) / count;
  const handle = radius * 4 / 3 * Math.tan(sweep * Math.PI / 2);
  const steps: PathStep[] = [["move", ...onCircle(x, y, radius, from)]];
  for (let i = 0; i < count; i++) {
    const start = from + i * sweep, end = start + sweep;
    const head = onCircle(x, y, radius, start), tail = onCircle(x, y, radius, end);
    steps.push([
      "curve",
      ...onCircle(...head, handle, start + 0.25),
      ...onCircle(...tail, handle, end - 0.25),
      ...tail,
    ]);
  }
  return steps;
}
