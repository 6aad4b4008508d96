// The values of a chart that has lines or areas. Each is written where no line, point or other number is.
import { encloses } from "../../model/bounds.ts";
import type { Frame, Rect } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import { type Axes, type Bar, barAreas, VALUE_GAP, VALUE_SIZE, type ValueLabel } from "./bars.ts";
import { markerArea, meets } from "./clearance.ts";
import { Label } from "./lettering.ts";
import { inkOn, MARKER_REACH, readable, seriesColor } from "./marks.ts";
import type { ChartSetting } from "./part.ts";

/** With more numbers than this, they hide the lines' shape. */
const MAX_POINT_LABELS = 24;
const CLEARANCE = 1;

/** Series of one type, with their values as `pointLabels` writes them. */
export interface Layer {
  chart: Chart;
  axes: Axes;
  values: ValueLabel[];
}

type Point = [x: number, y: number];
type Placed = Rect & { label: Label };

/** Each in the colour of its series. The tops of stacked areas are not their values, so those have none. */
export function pointLabels({ chart, lettering, numbers }: ChartSetting): ValueLabel[] {
  if (chart.stacked || chart.labels.length * chart.series.length > MAX_POINT_LABELS) return [];
  return chart.series.flatMap(({ values }, lane) => {
    const texts = numbers.alike(values), color = readable(seriesColor(chart, lane));
    return values.flatMap((end, category) =>
      end === null
        ? []
        : [{ label: lettering.figure(texts[category], { size: VALUE_SIZE, color }), category, lane, end }]
    );
  });
}

/** A layer shows all of its values or none, since a choice among them would look like emphasis. */
export function paintPointLabels(frames: Frame[], bars: Layer, lines: Layer[], laneSize: number, room: Rect): void {
  const areas = barAreas(bars.chart, bars.axes, laneSize), placer = new Placer(room, areas, lines);
  const overBars = placer.all(bars.values, ({ label: { width, height }, category, lane, end }) => {
    const bar = areas.find((area) => area.category === category && (bars.chart.stacked || area.series === lane));
    if (!bar) return undefined;
    const x = bar.x + (bar.width - width) / 2, tip = bars.axes.positionOf(end);
    const [above, below] = [tip - height - VALUE_GAP / 2, tip + VALUE_GAP / 2];
    // Inside a stack, its total would read as the value of one part.
    const tops = end < 0 ? [below, above] : [above, below];
    return tops.slice(0, bars.chart.stacked ? 1 : 2).map((y) => [x, y]);
  });
  const atPoints = lines.flatMap(({ axes, values }) =>
    placer.all(values, ({ label: { width, height }, category, end }) => {
      const middle = axes.middleOf(category), y = axes.positionOf(end), gap = MARKER_REACH + CLEARANCE;
      const tops = [y - gap - height, y + gap];
      return [middle - width / 2, middle - width, middle, middle - width - gap, middle + gap]
        .flatMap((x) => tops.map((top): Point => [x, top]))
        .filter(([x, top]) => placer.isNearest([middle, y], [x + width / 2, top + height / 2]));
    })
  );
  for (const { label, x, y } of [...overBars, ...atPoints]) label.paint(frames, { x, y });
}

class Placer {
  readonly #taken: Rect[] = [];
  readonly #points: Point[] = [];
  readonly #segments: [Point, Point][] = [];

  constructor(private readonly room: Rect, private readonly bars: Bar[], lines: Layer[]) {
    for (const { chart, axes } of lines) {
      const zero = axes.positionOf(0);
      this.#segments.push([[room.x, zero], [room.x + room.width, zero]]);
      for (const { values } of chart.series) {
        const points = values.map((value, at): Point | null =>
          value === null ? null : [axes.middleOf(at), axes.positionOf(value)]
        );
        points.forEach((point, at) => {
          if (!point) return;
          this.#points.push(point);
          this.#taken.push(markerArea(...point));
          if (points[at - 1]) this.#segments.push([points[at - 1]!, point]);
        });
      }
    }
  }

  /** A number that is nearer to another point would be read as that one's. */
  isNearest(own: Point, [x, y]: Point): boolean {
    const distance = (point: Point): number => Math.hypot(point[0] - x, point[1] - y);
    return this.#points.every((point) => distance(point) >= distance(own));
  }

  /** Each at the first free one of its top left corners. One that has no corners needs no place. */
  all(values: ValueLabel[], cornersOf: (value: ValueLabel) => Point[] | undefined): Placed[] {
    const placed: Placed[] = [];
    for (const value of values) {
      const { text, color, width, height } = value.label, corners = cornersOf(value);
      if (!corners) continue;
      const area = corners.map(([x, y]) => ({ x, y, width, height })).find((area) => this.#isFree(area, placed));
      if (!area) return [];
      const ground = this.bars.find((bar) => encloses(bar, area));
      placed.push({ ...area, label: new Label(text, ground ? inkOn(ground.color) : color) });
    }
    this.#taken.push(...placed);
    return placed;
  }

  #isFree(area: Rect, others: Rect[]): boolean {
    const wider = { ...area, x: area.x - CLEARANCE, width: area.width + 2 * CLEARANCE };
    return encloses(this.room, area) && ![...this.#taken, ...others].some((other) => meets(other, wider)) &&
      this.bars.every((bar) => encloses(bar, wider) || !meets(bar, area)) &&
      !this.#segments.some(([from, to]) => crosses(from, to, area));
  }
}

/** The segment runs to the right. */
function crosses([x1, y1]: Point, [x2, y2]: Point, { x, y, width, height }: Rect): boolean {
  const left = Math.max(x1, x), right = Math.min(x2, x + width);
  const levels = [left, right].map((at) => y1 + (y2 - y1) * (at - x1) / (x2 - x1));
  return left <= right && Math.max(...levels) >= y && Math.min(...levels) <= y + height;
}
