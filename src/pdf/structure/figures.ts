// Pictures, charts and diagrams, with the labels that belong to them.
import {
  areaOf,
  type Bounds,
  centreY,
  encloses,
  grown,
  heightOf,
  holdsCentre,
  splitAtGaps,
  unionOf,
  widthOf,
} from "./bounds.ts";
import { isLongLine } from "./gutters.ts";
import { countOf, DisjointSets, median, runsOf, sumOf } from "./lists.ts";
import type { Lattice, Rulings, Shade } from "./rulings.ts";
import { SpatialIndex } from "./spatial-index.ts";
import type { Surroundings } from "./tables/surroundings.ts";
import { type Line, rowsOf } from "./text/line.ts";
import { isCaption, isNote, isValue } from "./wording.ts";

export interface Figure extends Bounds {
  /** Made of paths, so that its labels are text around it. */
  drawn: boolean;
  /** It has an axis with a scale, and so is a chart however much it looks like a grid. */
  scaled: boolean;
  labels: Line[];
}

interface Path extends Bounds {
  segments: number;
}

export interface PageGraphics {
  shades: Shade[];
  paths: Path[];
  images: Bounds[];
}

/** In points. Anything smaller is an icon or an ornament. */
const MIN_SIDE = 28;
/** Paths are grouped on a grid with cells of about this many points. */
const CELL = 9;
const MAX_CELLS_A_SIDE = 200;
/** A box with round corners has no more. */
const MAX_BOX_SEGMENTS = 12;
/** A shape with more text over it than this share of its area is a background. */
const MAX_TEXT_SHARE = 0.1;
/** A frame that is larger than its drawing by more than this holds other things too. */
const MAX_FRAME_RATIO = 12;
const MIN_BARS = 3;
export const MIN_SCALE_MARKS = 4;
const [MIN_RECORDS, MIN_RECORD_VALUES] = [4, 3];
const SCALE_MARK = /^[-−–]?[$€£]?\d[\d., ]*%?$/;
/** In points. */
const MAX_LABEL_SIZE = 12.5;

export function figuresOf(
  { images, paths, shades }: PageGraphics,
  rulings: Rulings,
  text: SpatialIndex<Line>,
  page: Bounds,
): Figure[] {
  const textOver = (area: Bounds): Line[] => text.touching(area).filter((line) => holdsCentre(area, line));
  const isBackground = (area: Bounds): boolean => {
    if (heightOf(area) < 8 || widthOf(area) < 8) return false;
    const lines = textOver(area);
    return sumOf(lines, areaOf) > areaOf(area) * MAX_TEXT_SHARE || countOf(lines, isLongLine) > 3 ||
      (lines.length > 0 && areaOf(area) > areaOf(page) * 0.6);
  };
  const isBox = (path: Path): boolean =>
    path.segments <= MAX_BOX_SEGMENTS && Math.min(widthOf(path), heightOf(path)) > MIN_SIDE &&
    textOver(path).length > 3;
  const plots = rulings.horizontal.items.flatMap((axis) => plotOver(axis, text) ?? []);
  const isScaled = (area: Bounds): boolean => plots.some((plot) => encloses(area, plot));
  const marks = [
    ...paths.filter((path) => !isBox(path) && !isBackground(path)),
    ...barsAmong(shades, textOver),
    ...plots,
  ];
  const isFigure = (area: Bounds): boolean =>
    Math.min(widthOf(area), heightOf(area)) >= MIN_SIDE && !isBackground(area);
  return [
    ...clustered(marks, page).filter(isFigure).map((area) => ({
      ...area,
      drawn: true,
      scaled: isScaled(area),
      labels: [],
    })),
    ...images.filter(isFigure).map((area) => ({ ...unionOf([area]), drawn: false, scaled: false, labels: [] })),
  ];
}

/** The areas of bar charts: shades of one thickness and many lengths that rise from one line. */
function barsAmong(shades: Shade[], textOver: (area: Bounds) => Line[]): Bounds[] {
  const kinds = [
    { foot: (it: Bounds) => it.bottom, thickness: widthOf, length: heightOf, across: "x" },
    { foot: (it: Bounds) => it.left, thickness: heightOf, length: widthOf, across: "y" },
  ] as const;
  return kinds.flatMap(({ foot, thickness, length, across }) =>
    [...Map.groupBy(shades, (it) => `${Math.round(foot(it))} ${Math.round(thickness(it) / 2)}`).values()]
      .flatMap((bars) => bars.length < MIN_BARS ? [] : chartsOf(bars, across)).filter((bars) => {
        const lengths = new Set(bars.map((bar) => Math.round(length(bar)))).size;
        return lengths >= Math.max(MIN_BARS, bars.length / 2) &&
          bars.every((bar) => textOver(bar).every((it) => isValue(it.text)));
      }).map(unionOf)
  );
}

/** Charts that are set alike have their bars on one line too, with a wider gap between them. */
function chartsOf(bars: Bounds[], across: "x" | "y"): Bounds[][] {
  const places = bars.map((bar) => across === "x" ? bar.left : bar.top).sort((a, b) => a - b);
  const pitch = median(places.slice(1).map((place, at) => place - places[at]))!;
  return splitAtGaps(bars, across, Math.max(pitch * 3, MIN_SIDE * 2));
}

/** The plot of a chart whose axis this is: a scale rises in even steps from a number that is level with its left end. */
function plotOver(axis: Bounds, text: SpatialIndex<Line>): Bounds | undefined {
  if (widthOf(axis) < MIN_SIDE * 3) return undefined;
  const foot = text.touching({ ...axis, left: axis.left - MAX_LABEL_SIZE * 1.5, right: axis.left })
    .find((it) => it.right < axis.left + 1 && Math.abs(centreY(it) - axis.top) < it.size * 0.3 && !isNaN(valueOf(it)));
  if (!foot) return undefined;
  const marks = text.touching({ ...foot, top: -Infinity }).sort((a, b) => b.top - a.top);
  const count = scaleLength(marks);
  return count >= MIN_SCALE_MARKS ? { ...unionOf([axis]), top: marks[count - 1].top } : undefined;
}

function valueOf({ text }: Line): number {
  return SCALE_MARK.test(text) ? Number(text.replace(/[−–]/, "-").replace(/[^\d.-]/g, "")) : NaN;
}

/** How many of the marks, from the lowest, rise in even steps. */
export function scaleLength(marks: Line[]): number {
  const rise = (at: number): number => marks[at - 1].top - marks[at].top;
  const step = (at: number): number => valueOf(marks[at]) - valueOf(marks[at - 1]);
  let count = 1;
  while (
    count < marks.length && step(count) > 0 && Math.abs(step(count) / step(1) - 1) < 0.01 &&
    Math.abs(rise(count) - rise(1)) < 1.5
  ) count++;
  return count;
}

/** The bounds of each group of marks that lie close together. */
function clustered(marks: Bounds[], page: Bounds): Bounds[] {
  if (marks.length < 2) return marks.map((mark) => unionOf([mark]));
  const cell = Math.max(CELL, widthOf(page) / MAX_CELLS_A_SIDE, heightOf(page) / MAX_CELLS_A_SIDE);
  const columns = Math.ceil(widthOf(page) / cell) + 3, rows = Math.ceil(heightOf(page) / cell) + 3;
  const column = (x: number): number => Math.max(0, Math.min(columns - 3, Math.floor((x - page.left) / cell))) + 1;
  const row = (y: number): number => Math.max(0, Math.min(rows - 3, Math.floor((y - page.top) / cell))) + 1;
  // Each mark notes only its corners, and running sums then count the marks over every cell.
  const counts = new Int32Array(columns * rows), sets = new DisjointSets(columns * rows);
  for (const { left, top, right, bottom } of marks) {
    counts[row(top) * columns + column(left)]++;
    counts[row(top) * columns + column(right) + 1]--;
    counts[(row(bottom) + 1) * columns + column(left)]--;
    counts[(row(bottom) + 1) * columns + column(right) + 1]++;
  }
  for (let y = 1; y < rows; y++) {
    for (let at = y * columns + 1; at < (y + 1) * columns; at++) {
      counts[at] += counts[at - 1] + counts[at - columns] - counts[at - columns - 1];
      if (counts[at] > 0 && counts[at - 1] > 0) sets.join(at, at - 1);
      if (counts[at] > 0 && counts[at - columns] > 0) sets.join(at, at - columns);
    }
  }
  return [...Map.groupBy(marks, ({ left, top }) => sets.find(row(top) * columns + column(left))).values()].map(unionOf);
}

/** Widens drawn figures to their axes and frames, joins those that overlap, and gives them their labels out of `free`. */
export function withLabels(seeds: Figure[], lattices: Lattice[], { text, free, gutters }: Surroundings): Figure[] {
  const isLabel = (line: Line): boolean =>
    free.has(line) && !gutters.prose.has(line) && !isCaption(line.text) && !isNote(line.text);
  const frames = lattices.filter((it) =>
    it.vertical.length + it.horizontal.length > 1 && countOf(text.touching(it), isLongLine) <= 4
  );
  const frameIndex = new SpatialIndex(frames), taken = new Set<Figure>(), figures: Figure[] = [];
  const seedIndex = new SpatialIndex(seeds);
  const holdsTable = (frame: Bounds): boolean =>
    hasRecords(text.touching(frame).filter((line) => free.has(line) && seedIndex.touching(line).length === 0));
  for (const seed of seeds.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    if (taken.has(seed)) continue;
    const around = seed.drawn
      ? frameIndex.touching(seed).filter((it) => areaOf(it) < areaOf(seed) * MAX_FRAME_RATIO && !holdsTable(it))
      : [];
    const figure = { ...seed, ...unionOf([seed, ...around]) };
    for (const other of seedIndex.touching(figure)) if (encloses(figure, other, CELL)) taken.add(other);
    figures.push(figure);
  }
  for (const figure of figures) {
    const take = (lines: Line[]): number => {
      for (const line of lines) free.delete(line);
      figure.labels = figure.labels.concat(lines);
      Object.assign(figure, unionOf([figure, ...lines]));
      return lines.length;
    };
    take(
      text.touching(figure).filter((line) => isLabel(line) && encloses(figure, line, line.size) && !isDisplayed(line)),
    );
    for (let round = 0; figure.drawn && round < 3; round++) {
      const near = text.touching(grown(figure, 18, 12)).filter((line) =>
        isLabel(line) && isAxisLabel(line, figure, text)
      );
      if (take(near) === 0) break;
    }
  }
  return figures;
}

/** Rows of figures, one close under another. A chart's scales make a single row or a single column. */
function hasRecords(lines: Line[]): boolean {
  const records = rowsOf(lines).filter((row) => countOf(row, ({ text }) => isValue(text)) >= MIN_RECORD_VALUES);
  return runsOf(records, ([line], [above]) => line.top - above.bottom > line.size * 1.2)
    .some((run) => run.length >= MIN_RECORDS);
}

/** Short, within the figure's reach, and not the last line of a paragraph. */
function isAxisLabel(line: Line, figure: Bounds, text: SpatialIndex<Line>): boolean {
  if (line.words.every((word) => isValue(word.text))) return true;
  if (isLongLine(line) || line.size > MAX_LABEL_SIZE || (line.bold && line.bottom < figure.top)) return false;
  return !text.touching(grown(line, 0, line.size * 0.7)).some((other) =>
    isLongLine(other) && Math.abs(other.left - line.left) < line.size * 2
  );
}

/** A title or a sentence that artwork merely lies behind. */
function isDisplayed(line: Line): boolean {
  return (line.size > MAX_LABEL_SIZE && /\p{L}{3}/u.test(line.text)) ||
    (isLongLine(line) && line.words.length > 5 && line.size > 10);
}
