import { encloses } from "../../model/bounds.ts";
import type { Frame, Rect } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Warning } from "../../model/warning.ts";
import type { Axes } from "./bars.ts";
import { markerArea, meets, placesBeside } from "./clearance.ts";
import { type Label, tallest, widest } from "./lettering.ts";
import { marker, MARKER_REACH, seriesColor } from "./marks.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";
import { AXIS_GAP, fittingAxis, uprightAxis } from "./value-axis.ts";

const LEAST_SIDE = 40, NAME_SIZE = 7.5;
/** With more points than this, their names would hide them. */
const MAX_NAMED = 60;

interface Point {
  x: number;
  y: number;
  series: number;
  name: string | undefined;
}

/** Points on two value axes. A point's name stands beside it where there is room. */
export function scatterPlot(setting: ChartSetting, room: PlotRoom): ChartPart | undefined {
  const { chart, width } = setting, up = uprightAxis(setting, room), margin = widest(up.labels) + AXIS_GAP;
  const sideways: Chart = { ...chart, series: chart.series.map(({ name, x }) => ({ name, values: x! })) };
  const across = fittingAxis({ ...setting, chart: sideways }, (width - margin) * 0.9);
  const x = Math.max(margin, across.labels[0].width / 2), y = tallest(up.labels) / 2;
  const plotWidth = width - x - Math.max(across.labels.at(-1)!.width / 2, MARKER_REACH);
  const plot = { x, y, width: plotWidth, height: room.wanted - 2 * y - tallest(across.labels) - AXIS_GAP / 2 };
  if (
    plot.height < LEAST_SIDE ||
    plotWidth < Math.max(LEAST_SIDE, (across.labels.length - 1) * (widest(across.labels) + 2))
  ) return undefined;

  const points = chart.series.flatMap(({ x: xs, values }, series) =>
    values.flatMap((value, i): Point[] =>
      value === null ? [] : [{
        x: across.scale.share(xs![i]) * plot.width,
        y: (1 - up.scale.share(value)) * plot.height,
        series,
        name: chart.labels[i],
      }]
    )
  );
  const named = points.filter(({ name }) => name),
    names = named.length <= MAX_NAMED ? placeNames(setting, points, plot) : [];
  return {
    height: room.wanted,
    warnings: names.length < named.length ? [crowdedWarning(named.length, names.length)] : undefined,
    paint(frames: Frame[], left, top): void {
      const area = { ...plot, x: left + plot.x, y: top + plot.y };
      const axes = (horizontal: boolean, positionOf: Axes["positionOf"]): Axes => ({
        horizontal,
        positionOf,
        middleOf: () => 0,
      });
      const rows = axes(false, (value) => area.y + (1 - up.scale.share(value)) * area.height);
      const columns = axes(true, (value) => area.x + across.scale.share(value) * area.width);
      up.paintGrid(frames, area, rows);
      across.paintGrid(frames, { ...area, height: area.height + y / 2 }, columns);
      up.paintZero(frames, area, rows);
      across.paintZero(frames, area, columns);
      for (const { x, y, series } of points) {
        frames.push(marker(series, seriesColor(chart, series), area.x + x, area.y + y));
      }
      for (const { label, x, y } of names) label.paint(frames, { x: area.x + x, y: area.y + y });
    },
  };
}

/** Inside the plot and clear of every point and earlier name. */
function placeNames({ lettering }: ChartSetting, points: Point[], plot: Rect): (Rect & { label: Label })[] {
  const taken = points.map(({ x, y }) => markerArea(x, y));
  const isFree = (area: Rect): boolean =>
    encloses({ ...plot, x: 0, y: 0 }, area) && !taken.some((other) => meets(other, area));
  return points.flatMap(({ x, y, name }) => {
    if (!name) return [];
    const label = lettering.label(name, { size: NAME_SIZE }), place = placesBeside(x, y, label).find(isFree);
    if (place) taken.push(place);
    return place ? { ...place, label } : [];
  });
}

function crowdedWarning(count: number, printed: number): Warning {
  return {
    code: "labels_thinned",
    message: `The chart has room to name ${printed} of its ${count} points; every point is drawn. ` +
      "To name them all, use fewer or shorter labels, or a larger chart.",
  };
}
