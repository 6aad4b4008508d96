import type { Frame, PathStep } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import { mixed } from "../../model/ramp.ts";
import type { Color } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";

/** Okabe and Ito's colours, then some of Paul Tol's: both sets were chosen for colour-blind readers. */
// deno-fmt-ignore
const COLORS = [
  0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x332288, 0x999999, 0x882255, 0xddcc77, 0x44aa99, 0x3d3d3d,
];
/** Quieter, so that they leave the lead to any accent. Light and dark take turns, which also tells them apart in grey. */
// deno-fmt-ignore
const COMPANIONS = [
  0xe0a030, 0x4a5568, 0xcc6677, 0x3d9991, 0x7a5195, 0xb8bfc9, 0x2f6db5, 0x8c5a33, 0x9bb54a, 0x882255,
];
export const WHITE = 0xffffff;
const BLACK = 0, TINT = 0.5, DARKENING = 0.4;
const LIGHTEST = 0.9;
/** In RGB, between two colours that can be told apart. */
const LEAST_DISTANCE = 60;
const MARKER_RADIUS = 2.4;
/** Corners reach further than a dot's edge, so that every shape looks the same size. */
export const MARKER_REACH = 3.1;

/** After the twelfth, the colours come again at half strength. */
export function colorOf(index: number): Color {
  const color = COLORS[index % COLORS.length];
  return index < COLORS.length ? color : (color >> 1 & 0x7f7f7f) + 0x808080;
}

/** The accent comes first and a tint of it third. Companions that are too like either come last. */
export function accented(index: number, accent: Color | undefined): Color {
  if (accent === undefined || index >= COLORS.length) return colorOf(index);
  if (index === 0) return accent;
  const tint = isDark(accent) ? mixed(accent, WHITE, TINT) : mixed(accent, BLACK, TINT);
  const isApart = (color: Color): boolean => [accent, tint].every((own) => distance(color, own) >= LEAST_DISTANCE);
  const [second, ...rest] = [...COMPANIONS.filter(isApart), ...COMPANIONS.filter((color) => !isApart(color))];
  return [second, tint, ...rest][index - 1];
}

function distance(a: Color, b: Color): number {
  return Math.hypot(...[16, 8, 0].map((shift) => (a >> shift & 0xff) - (b >> shift & 0xff)));
}

export function seriesColor({ series, accent }: Chart, index: number): Color {
  return series[index]?.color ?? accented(index, accent);
}

/** A pie whose series has a colour takes ever lighter tints of it. */
export function sliceColor({ series: [{ color }], labels, accent }: Chart, index: number): Color {
  if (color !== undefined) return mixed(color, WHITE, LIGHTEST * index / labels.length);
  return accented(index, accent);
}

function isDark(color: Color): boolean {
  return 0.3 * (color >> 16 & 255) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255) < 125;
}

/** For figures on a fill. */
export function inkOn(fill: Color): Color {
  return isDark(fill) ? WHITE : PALETTE.ink;
}

/** For figures in a series' colour. */
export function readable(color: Color): Color {
  return isDark(color) ? color : mixed(color, PALETTE.ink, DARKENING);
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
