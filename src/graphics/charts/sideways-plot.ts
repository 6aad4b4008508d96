import { type Axes, laneCount, paintBars, paintPartValues, valueLabels } from "./bars.ts";
import { LABEL_SIZE, tallest, widest } from "./lettering.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";
import { AXIS_GAP, fittingAxis } from "./value-axis.ts";

/** From roomy to tight: the first that fits the page is used. */
const DENSITIES = [
  { size: LABEL_SIZE, lane: 12, gap: 7, labelShare: 0.36 },
  { size: LABEL_SIZE, lane: 9.5, gap: 3, labelShare: 0.45 },
  { size: 7, lane: 5, gap: 1.5, labelShare: 0.5 },
  { size: 6, lane: 2.5, gap: 0.5, labelShare: 0.55 },
];
const MAX_LANE = 22, LEAST_WIDTH = 40;

/** Bars that lie in rows beside their labels. It grows downwards to hold them all, if the page allows. */
export function sidewaysPlot(setting: ChartSetting, room: PlotRoom): ChartPart | undefined {
  for (const density of DENSITIES) {
    const plot = plotAt(density, setting, room);
    if (plot) return plot;
  }
  return undefined;
}

function plotAt(density: typeof DENSITIES[number], setting: ChartSetting, room: PlotRoom): ChartPart | undefined {
  const { chart, lettering, width } = setting, { size, gap } = density, lanes = laneCount(chart);
  if (chart.labels.length * size > room.most) return undefined;
  const labels = chart.labels.map((text) => lettering.label(text, { size }).wrapped(width * density.labelShare));
  const margin = widest(labels) + AXIS_GAP, free = width - margin;
  const axis = fittingAxis(setting, free * 0.7), foot = tallest(axis.labels) + AXIS_GAP / 2;

  const least = labels.map(({ height }) => Math.max(height, lanes * density.lane) + gap);
  const needed = least.reduce((sum, height) => sum + height, foot);
  if (needed > room.most) return undefined;
  const spare = Math.max(room.wanted - needed, 0) / labels.length;
  const extra = chart.height ? spare : Math.min(spare, 10 * lanes);
  const lane = Math.min(density.lane + extra * 0.6 / lanes, MAX_LANE);
  let plotHeight = 0;
  const middles = least.map((height) => (plotHeight += height + extra) - (height + extra) / 2);

  const values = valueLabels(
    setting,
    (label) => label.height <= lane + (lanes > 1 ? 0 : gap) && label.width < free / 5,
  );
  const [low, high] = axis.overhang(values, free / 2, "width");
  const left = Math.max(margin + low, axis.labels[0].width / 2);
  const plotWidth = width - left - Math.max(high, axis.labels.at(-1)!.width / 2);
  if (plotWidth < Math.max(LEAST_WIDTH, (axis.labels.length - 1) * (widest(axis.labels) + 2))) return undefined;
  return {
    height: plotHeight + foot,
    cramped: size < LABEL_SIZE,
    paint(frames, x, y) {
      const plot = { x: x + left, y, width: plotWidth, height: plotHeight };
      const axes: Axes = {
        horizontal: true,
        middleOf: (category) => y + middles[category],
        positionOf: (value) => plot.x + axis.scale.share(value) * plotWidth,
      };
      labels.forEach((label, row) => {
        label.paint(frames, { x: x + margin - AXIS_GAP, y: axes.middleOf(row), across: 1, down: 0.5 });
      });
      axis.paintGrid(frames, plot, axes);
      paintBars(frames, chart, axes, lane, values);
      paintPartValues(frames, setting, axes, lane);
      axis.paintZero(frames, plot, axes);
    },
  };
}
