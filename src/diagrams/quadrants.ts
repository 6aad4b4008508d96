// Reads and draws `quadrantChart`: named points in a rectangle of four fields.
import { encloses } from "../model/bounds.ts";
import { markerArea, meets, placesBeside } from "../graphics/charts/clearance.ts";
import { marker } from "../graphics/charts/marks.ts";
import type { Rect } from "../model/frames.ts";
import { rectPath } from "../model/path.ts";
import { plainText } from "./label-text.ts";
import { type Diagram, LINE_WIDTH, pen, type Sketch, SMALL_SIZE } from "./sketch.ts";
import { checkLimit, type DiagramSource, fault, uncommented, unknownStatement, unquoted } from "./source.ts";

type Size = Pick<Rect, "width" | "height">;

interface Quadrants {
  /** The names of each axis's low and high ends. */
  x: string[];
  y: string[];
  /** Anticlockwise from the top right. */
  fields: string[];
  points: { name: string; x: number; y: number }[];
}

const WIDTH = 340, HEIGHT = 260, LEAST_HEIGHT = 140;
/** For a line of names under the fields. */
const FOOT = 19;
const PAD = 6, SIDE_WRAP = 64, NAME_WRAP = 100;
/** The column and the row of each field. */
const FIELDS = [[1, 0], [0, 0], [0, 1], [1, 1]];
const POINT = /^(.+?)(:::[\w-]+)? ?: ?\[ ?(\d*\.?\d+) ?, ?(\d*\.?\d+) ?\] ?(.*)$/;

export function readQuadrants(source: DiagramSource): Diagram {
  const chart: Quadrants = { x: [], y: [], fields: ["", "", "", ""], points: [] };
  source.each((typed) => {
    const text = uncommented(typed);
    if (!text || source.readTitle(text)) return;
    if (text.startsWith("classDef ")) return source.ignore(text);
    const [, axis, field, rest] = /^(?:([xy])-axis|quadrant-([1-4])) (.*)$/.exec(text) ?? [];
    if (field) return void (chart.fields[Number(field) - 1] = unquoted(rest));
    if (axis) {
      const ends = chart[axis as "x" | "y"] = rest.split(/--+>/).map(unquoted);
      return ends.length > 2 ? fault("an axis has two ends") : undefined;
    }
    const [, name, className, x, y, style] = POINT.exec(text) ?? unknownStatement();
    if (Number(x) > 1 || Number(y) > 1) fault("a point's coordinates run from 0 to 1");
    if (className || style) source.ignore(`the style of the point ${name}`);
    checkLimit(chart.points.push({ name: unquoted(name), x: Number(x), y: Number(y) }), "points");
  }, true);
  const { x, y, fields, points } = chart;
  if (points.length === 0 && !fields.some(Boolean)) fault("it has nothing to draw");
  const spoken = [
    x.length > 0 && `Across: ${x.join(" to ")}`,
    y.length > 0 && `Up: ${y.join(" to ")}`,
    fields.some(Boolean) && `Anticlockwise from the top right: ${fields.join(", ")}`,
    ...points.map(({ name, x, y }) => `${name}: ${x}, ${y}`),
  ];
  return {
    description: plainText(`Quadrant chart. ${spoken.filter(Boolean).join(". ")}.`),
    stretches: true,
    flattens: true,
    draw: (sketch, width, height) => drawQuadrants(sketch, chart, { width, height }),
  };
}

/** In a low room, such as a slide, the fields grow wider as they get lower, so that the type keeps its size. */
function fieldsIn(room: Size): Rect {
  const height = Math.max(LEAST_HEIGHT, Math.min(HEIGHT, room.height - FOOT));
  const width = Math.max(WIDTH, Math.min(WIDTH * HEIGHT / height, room.width));
  return { x: 0, y: 0, width, height };
}

function drawQuadrants(sketch: Sketch, { x, y, fields, points }: Quadrants, room: Size): void {
  const { accent, line, panel, rule, tint } = sketch.colors, lettering = { size: SMALL_SIZE, color: line };
  const sideLabels = y.map((text) => sketch.label(text, { ...lettering, wrap: SIDE_WRAP }));
  const side = Math.max(0, ...sideLabels.map(({ width }) => width)) + PAD + LINE_WIDTH;
  const whole = fieldsIn({ ...room, width: room.width - side }), width = whole.width / 2, height = whole.height / 2;
  const spots = points.map(({ x, y }) => ({ x: x * whole.width, y: (1 - y) * whole.height }));
  const taken = spots.map(({ x, y }) => markerArea(x, y));
  /** A name is never left out: where no place is free, it takes the one that covers least. */
  const take = (places: Rect[]): Rect => {
    const cost = (area: Rect): number =>
      taken.filter((other) => meets(other, area)).length + (encloses(whole, area) ? 0 : 0.5);
    const best = places.reduce((best, area) => cost(area) < cost(best) ? area : best);
    taken.push(best);
    return best;
  };
  FIELDS.forEach(([column, row], at) => {
    sketch.path(rectPath({ x: column * width, y: row * height, width, height }), at % 2 ? panel : tint, pen(rule));
  });
  FIELDS.forEach(([column, row], at) => {
    const label = sketch.label(fields[at], { bold: true, color: accent, wrap: width - 2 * PAD });
    const tops = [row * height + PAD, (row + 1) * height - PAD - label.height];
    const left = column * width + (width - label.width) / 2;
    const area = take(tops.map((y) => ({ x: left, y, width: label.width, height: label.height })));
    sketch.write(label, { x: left + label.width / 2, y: area.y, down: 0 });
  });
  // A lone name is that of the whole axis.
  const shareOf = (at: number, ends: string[]): number => (at + 0.5) / ends.length;
  x.forEach((text, at) => {
    const label = sketch.label(text, { ...lettering, wrap: width - PAD });
    sketch.write(label, { x: shareOf(at, x) * whole.width, y: whole.height + PAD, down: 0 });
  });
  sideLabels.forEach((label, at) => {
    sketch.write(label, { x: -PAD, y: (1 - shareOf(at, y)) * whole.height, across: 1 });
  });
  spots.forEach((spot, at) => {
    const label = sketch.label(points[at].name, { size: SMALL_SIZE, wrap: NAME_WRAP });
    sketch.frames.push(marker(0, accent, spot.x, spot.y));
    sketch.cover(taken[at]);
    sketch.write(label, { ...take(placesBeside(spot.x, spot.y, label)), across: 0, down: 0 });
  });
}
