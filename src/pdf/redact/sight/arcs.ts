// Seals and round logos set their words along a circle. Unrolled, it is a line like any other.
import type { Rect } from "../../../model/frames.ts";
import { type Point, scaling } from "../../../model/matrix.ts";
import { mean, sum } from "../../../model/sums.ts";
import { boundsOf, centreOf, contains, grown } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { type InkMark, typicalSize, union } from "../../ocr/marks.ts";
import { lettersIn, readView } from "../../ocr/reading.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { medianOf } from "./guess.ts";
import { MID_GREY } from "./likeness.ts";
import { FAIR } from "./misreadings.ts";
import type { SeenWord } from "./rows.ts";

const MIN_MARKS = 6;
/** For each layer. */
const MAX_ARCS = 8;
/** In letters for each mark. */
const MIN_READ = 0.85;
/** In sizes of its marks: the circle's radius, how far they stray from it, and how far the strip reaches on each side. */
const [MIN_RADIUS, MAX_STRAY, REACH] = [1.8, 0.25, 1];
/** In sizes of its marks. OCR follows a gentler bend by itself, and ascenders alone make one. */
const MIN_BULGE = 0.7;
/** In sizes of its marks. A line may go on past them, or all the way round, so a long word more is read at each end. */
const MARGIN = 10;
/** In deviations: the width of an evenly inked band. */
const BAND_WIDTH = Math.sqrt(12);
/** In pixels. A thinner band is a line, and a larger shape is left to the next layer. */
const [MIN_INK_SIZE, MAX_INK_SIDE] = [7, 300];
/** Of the band's area for each radian. */
const MIN_INK = 0.3;
/** In pixels. */
const LETTER_SIZE = 24;
const DPI = 300;
const MIN_CONFIDENCE = 0.3;
/** The bounds of a word are those of so many places along it. */
const SAMPLES = 8;

/** In points, and radians clockwise. */
interface Arc {
  centre: Point;
  radius: number;
  start: number;
  sweep: number;
  size: number;
}

/** The words along those clusters of a layer that bend, as `shownBy` has them, and the bounds of the lines that they spell out. */
export function bentLinesIn(
  clusters: InkMark[][],
  layer: Picture,
  shownBy: Picture,
): { words: SeenWord[]; arcs: Rect[] } {
  const apart = clusters.map((marks) => ({ marks, arc: arcOf(marks, layer.scale) }));
  const touching = apart.filter(({ arc }) => !arc).map(({ marks }) => ({ marks, arc: arcOfInk(marks, layer) }));
  const bent = [...apart, ...touching].flatMap(({ marks, arc }) => arc ? { arc, marks } : []);
  const words: SeenWord[] = [], arcs: Rect[] = [], toPoints = scaling(1 / layer.scale, 1 / layer.scale);
  for (const { arc, marks } of bent.slice(0, MAX_ARCS)) {
    const own = wordsAlong(arc, shownBy);
    words.push(...own);
    const letters = sum(own.map(({ text, confidence }) => confidence >= FAIR ? text.length : 0));
    // Letters that touch are fewer marks.
    const length = sum(marks.map(({ width, height }) => Math.max(width, height))) / layer.scale / arc.size;
    if (letters >= MIN_READ * Math.max(marks.length, length)) {
      arcs.push(grown(boundsOf(union(marks), toPoints), arc.size));
    }
  }
  return { words, arcs };
}

/** The arc along which the marks lie, if they do. `scale` is their pixels a point. */
function arcOf(marks: InkMark[], scale: number): Arc | undefined {
  if (marks.length < MIN_MARKS) return undefined;
  const size = typicalSize(marks) / scale, circle = circleThrough(marks.map(centreOf), scale);
  return circle.stray <= MAX_STRAY * size ? arcOn(circle, size) : undefined;
}

/** For letters that touch, whose marks say nothing of their size or places: the arc along which their ink lies. */
function arcOfInk(marks: InkMark[], layer: Picture): Arc | undefined {
  const bounds = union(marks), ink: Point[] = [];
  if (Math.max(bounds.width, bounds.height) > MAX_INK_SIDE) return undefined;
  for (let y = bounds.y; y < bounds.y + bounds.height; y++) {
    for (let x = bounds.x; x < bounds.x + bounds.width; x++) {
      if (layer.data[y * layer.width + x] < MID_GREY && marks.some((mark) => contains(mark, [x, y]))) ink.push([x, y]);
    }
  }
  const circle = circleThrough(ink, layer.scale), size = BAND_WIDTH * circle.stray;
  const arc = size * layer.scale >= MIN_INK_SIZE ? arcOn(circle, size) : undefined;
  return arc && ink.length >= MIN_INK * size * circle.radius * layer.scale ** 2 ? arc : undefined;
}

/** In points. `stray` is the deviation of its points from it. */
interface Circle extends Pick<Arc, "centre" | "radius"> {
  points: Point[];
  stray: number;
}

function circleThrough(pixels: Point[], scale: number): Circle {
  const points = pixels.map(([x, y]): Point => [x / scale, y / scale]);
  const centre = centreOfCircle(points), distances = points.map(([x, y]) => Math.hypot(x - centre[0], y - centre[1]));
  const radius = mean(distances), stray = Math.sqrt(mean(distances.map((distance) => (distance - radius) ** 2)));
  return { points, centre, radius, stray };
}

function arcOn({ points, centre, radius }: Circle, size: number): Arc | undefined {
  if (!(radius >= MIN_RADIUS * size)) return undefined;
  // It starts after the widest gap.
  const angles = points.map(([x, y]) => Math.atan2(y - centre[1], x - centre[0])).sort((a, b) => a - b);
  const gaps = angles.map((angle, at) => angle - (angles[at - 1] ?? angles.at(-1)! - 2 * Math.PI));
  const widest = gaps.reduce((a, b) => Math.max(a, b)),
    sweep = 2 * Math.PI - widest,
    margin = Math.min(MARGIN * size / radius, Math.PI * 0.75);
  if (radius * (1 - Math.cos(sweep / 2)) < MIN_BULGE * size) return undefined;
  return { centre, radius, size, start: angles[gaps.indexOf(widest)] - margin, sweep: sweep + 2 * margin };
}

/** Kåsa's least-squares fit. */
function centreOfCircle(points: Point[]): Point {
  const [x0, y0] = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
  const moment = (i: number, j: number): number => mean(points.map(([x, y]) => (x - x0) ** i * (y - y0) ** j));
  const [xx, xy, yy] = [moment(2, 0), moment(1, 1), moment(0, 2)], twice = 2 * (xx * yy - xy * xy);
  const [u, v] = [moment(3, 0) + moment(1, 2), moment(0, 3) + moment(2, 1)];
  return [x0 + (u * yy - v * xy) / twice, y0 + (v * xx - u * xy) / twice];
}

/** Words stand on the circle at its top, and hang inside it at its foot, so it is read both ways. */
function wordsAlong({ centre, radius, start, sweep, size }: Arc, picture: Picture): SeenWord[] {
  const step = size / LETTER_SIZE,
    width = Math.round(sweep * radius / step),
    height = Math.round(2 * REACH * LETTER_SIZE);
  return [1, -1].flatMap((way) => {
    const placeOf = (x: number, y: number): Point => {
      const angle = start + sweep * (way > 0 ? x / width : 1 - x / width),
        distance = radius + way * (height / 2 - y) * step;
      return [centre[0] + distance * Math.cos(angle), centre[1] + distance * Math.sin(angle)];
    };
    return readView(unrolled(picture, width, height, placeOf), undefined, "block", DPI)
      .filter((word) => word.confidence >= MIN_CONFIDENCE && lettersIn(word) > 1)
      .map(({ text, confidence, box: own }): SeenWord => {
        const places = Array.from({ length: SAMPLES + 1 }, (_, at) => own.x + own.width * at / SAMPLES)
          .flatMap((x) => [placeOf(x, own.y), placeOf(x, own.y + own.height)]);
        const box = union(places.map(([x, y]) => ({ x, y, width: 0, height: 0 }))), foot = box.y + box.height;
        return { text, confidence, box, size: 2 * size, ends: [[box.x, foot], [box.x + box.width, foot]] };
      });
  });
}

/** Dark on light, whichever its ink is. */
function unrolled(picture: Picture, width: number, height: number, placeOf: (x: number, y: number) => Point): Bitmap {
  const data = new Uint8Array(width * height).map((_, at) => {
    const [x, y] = placeOf(at % width, Math.floor(at / width)).map((place) => Math.round(place * picture.scale));
    return picture.data[y * picture.width + x] ?? 255;
  });
  const isLight = mean(data) > medianOf({ width, height, data });
  return { width, height, data: isLight ? data.map((level) => 255 - level) : data };
}
