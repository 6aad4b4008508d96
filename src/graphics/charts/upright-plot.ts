import type { Warning } from "../../model/warning.ts";
import { type Axes, laneCount, paintBars, paintPartValues, valueLabels } from "./bars.ts";
import { categoryLabels } from "./category-labels.ts";
import { hasSecondAxis, seriesOfType } from "./combined.ts";
import { type Label, tallest, widest } from "./lettering.ts";
import { paintAreas, paintLines } from "./lines.ts";
import { MARKER_REACH } from "./marks.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";
import { paintPointLabels, pointLabels } from "./point-labels.ts";
import { AXIS_GAP, pairedAxes, uprightAxis } from "./value-axis.ts";

const MAX_LANE = 56, BARS_SHARE = 0.72, LEAST_SIDE = 40;

/** Lines, areas, and bars that stand on the category axis. `crowded` says that the labels had to be turned or thinned. */
export function uprightPlot(setting: ChartSetting, room: PlotRoom): (ChartPart & { crowded: boolean }) | undefined {
  const { chart, lettering } = setting;
  const [bars, areas, lines] = (["bar", "area", "line"] as const).map((type) => seriesOfType(chart, type));
  const [axis, second] = hasSecondAxis(chart) ? pairedAxes(setting, room) : [uprightAxis(setting, room)];
  const width = setting.width -
    (second ? widest(second.labels) + AXIS_GAP : bars.series.length < chart.series.length ? MARKER_REACH : 0);
  const count = chart.labels.length, axisWidth = widest(axis.labels) + AXIS_GAP;
  if (width - axisWidth < LEAST_SIDE) return undefined;
  const labels = chart.labels.map((text) => lettering.label(text));
  // An area runs from edge to edge of the plot, so half of its first and last slots lie outside that.
  const fills = areas.series.length > 0 && bars.series.length === 0 && count > 1;
  const reach = fills ? outerReach(labels, axisWidth, width) : { left: 0, right: 0 };
  const below = categoryLabels(labels, {
    width: width + reach.right,
    margin: axisWidth - reach.left,
    height: room.most / 2,
  });
  const slot = (width + reach.right - below.margin) / count, trim = fills ? slot / 2 : 0;
  const lane = Math.min(slot * BARS_SHARE / laneCount(bars), MAX_LANE);
  const barsAlone = bars.series.length === chart.series.length;
  const values = valueLabels(
    { ...setting, chart: bars },
    (label) => label.width <= (laneCount(bars) > 1 ? lane - 1 : slot - 4),
  );
  const [ofAreas, ofLines] = [areas, lines].map((part) => pointLabels({ ...setting, chart: part }));

  const overhangs = [axis, axis, second ?? axis].map((own, at) =>
    own.overhang([values, ofAreas, ofLines][at], room.wanted / 3, "height", at > 0 ? MARKER_REACH : 0)
  );
  // A point's number may stand above it, where a bar's must stand below.
  const [[low]] = overhangs, high = Math.max(...overhangs.map(([, high]) => high));
  const top = Math.max(high, tallest(axis.labels) / 2), foot = low + AXIS_GAP;
  // Tall labels lengthen the chart sooner than they flatten the plot.
  const height = Math.min(Math.max(room.wanted, room.wanted * 0.6 + top + foot + below.height), room.most);
  const plotHeight = height - top - foot - below.height;
  if (plotHeight < Math.max(room.wanted / 3, LEAST_SIDE)) return undefined;
  return {
    height,
    crowded: below.rotated || below.printed < count,
    warnings: below.printed < count ? [thinnedWarning(count, below.printed)] : undefined,
    paint(frames, x, y) {
      const plot = { x: x + below.margin + trim, y: y + top, width: count * slot - 2 * trim, height: plotHeight };
      const axes: Axes = {
        horizontal: false,
        middleOf: (category) => plot.x - trim + (category + 0.5) * slot,
        positionOf: (value) => plot.y + (1 - axis.scale.share(value)) * plotHeight,
      };
      axis.paintGrid(frames, plot, axes);
      paintAreas(frames, areas, axes);
      paintBars(frames, bars, axes, lane, barsAlone ? values : []);
      if (barsAlone) paintPartValues(frames, setting, axes, lane);
      axis.paintZero(frames, plot, axes);
      const lineAxes: Axes = second
        ? { ...axes, positionOf: (value) => plot.y + (1 - second.scale.share(value)) * plotHeight }
        : axes;
      second?.paintAtRight(frames, plot, lineAxes);
      paintLines(frames, lines, lineAxes, slot);
      if (!barsAlone) {
        const layers = [{ chart: areas, axes, values: ofAreas }, { chart: lines, axes: lineAxes, values: ofLines }];
        const free = { ...plot, y, height: top + plotHeight + foot };
        paintPointLabels(frames, { chart: bars, axes, values }, layers, lane, free);
      }
      below.paint(frames, x, plot.y + plotHeight + foot);
    },
  };
}

/** How far the outer slots may reach past the plot's room, with their labels still inside the chart. */
function outerReach(labels: Label[], axisWidth: number, width: number): { left: number; right: number } {
  const halfSlot = (width - axisWidth) / labels.length / 2;
  const [first, last] = [labels[0], labels.at(-1)!].map((label) => Math.max(0, halfSlot - label.width / 2));
  return { left: Math.min(halfSlot, axisWidth + first), right: last };
}

function thinnedWarning(count: number, printed: number): Warning {
  return {
    code: "labels_thinned",
    message: `The chart has room for ${printed} of its ${count} labels, evenly spaced; every value is drawn. ` +
      "To print them all, use fewer or shorter labels, or a wider page.",
  };
}
