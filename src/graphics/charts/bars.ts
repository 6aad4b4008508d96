import type { Frame, Rect } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Color } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import type { Label } from "./lettering.ts";
import { inkOn, seriesColor } from "./marks.ts";
import type { ChartSetting } from "./part.ts";
import { barSpans } from "./scale.ts";

/** Places categories along one direction of the page and values along the other. */
export interface Axes {
  horizontal: boolean;
  middleOf(category: number): number;
  positionOf(value: number): number;
}

/** A number at the end of a bar or a stack, or at a line's point. */
export interface ValueLabel {
  label: Label;
  category: number;
  lane: number;
  /** The value at the bar's end. */
  end: number;
}

export interface Bar extends Rect {
  color: Color;
  category: number;
  series: number;
}

export const VALUE_GAP = 2.5, VALUE_SIZE = 7.5;
/** With more numbers than this, the axis alone reads better. */
const MAX_VALUE_LABELS = 60;
/** A value that is not zero always shows. */
const LEAST_LENGTH = 0.5;

/** How many bars stand side by side in a category. */
export function laneCount({ stacked, series }: Chart): number {
  return stacked ? 1 : series.length;
}

/** Every bar's value, or every stack's total: with the same decimals, else with its own, else shortened, else not at all. */
export function valueLabels(
  { chart, lettering, numbers }: ChartSetting,
  fits: (label: Label) => boolean,
): ValueLabel[] {
  const { labels, series, stacked } = chart;
  // Where a stack grows both ways, a total at either end would misstate that end.
  const mixed = stacked && series.some(({ values }) => values.some((value) => value !== null && value < 0));
  if (mixed || series.length === 0 || labels.length * laneCount(chart) > MAX_VALUE_LABELS) return [];
  const bars = labels.flatMap((_, category) => {
    const ends = barSpans(chart, category).map((span) => span && span[1]);
    const shown = stacked ? [ends.findLast((end) => end !== null) ?? null] : ends;
    return shown.map((value, lane) => ({ category, lane, value }));
  });
  const values = bars.map(({ value }) => value);
  const forms = [
    () => numbers.alike(values),
    () => values.map((value) => numbers.value(value)),
    () => values.map((value) => numbers.short(value)),
  ];
  for (const form of forms) {
    const texts = form();
    const written = bars.map(({ category, lane, value }, at) => {
      const label = lettering.figure(texts[at], { size: VALUE_SIZE, color: PALETTE.ink });
      return { label, category, lane, end: value ?? 0 };
    });
    if (written.every(({ label }) => fits(label))) return written;
  }
  return [];
}

/** Of each bar that has a length. */
export function barAreas(chart: Chart, axes: Axes, laneSize: number): Bar[] {
  const thickness = laneCount(chart) > 1 ? laneSize - Math.min(1.5, laneSize / 8) : laneSize;
  return chart.labels.flatMap((_, category) =>
    barSpans(chart, category).flatMap((span, series) => {
      if (!span || span[0] === span[1]) return [];
      const [from, to] = span.map(axes.positionOf), color = seriesColor(chart, series);
      const start = Math.min(from, to), length = Math.max(Math.abs(to - from), LEAST_LENGTH);
      const side = axes.middleOf(category) + laneOffset(chart, chart.stacked ? 0 : series) * laneSize - thickness / 2;
      return axes.horizontal
        ? { x: start, y: side, width: length, height: thickness, color, category, series }
        : { x: side, y: start, width: thickness, height: length, color, category, series };
    })
  );
}

function laneOffset(chart: Chart, lane: number): number {
  return lane - (laneCount(chart) - 1) / 2;
}

/** In each part of a stack that has room for it. */
export function paintPartValues(frames: Frame[], setting: ChartSetting, axes: Axes, laneSize: number): void {
  const { chart, lettering, numbers } = setting, count = chart.labels.length;
  if (!chart.stacked || chart.series.length < 2 || count * chart.series.length > MAX_VALUE_LABELS) return;
  const texts = numbers.alike(chart.series.flatMap(({ values }) => values));
  for (const { x, y, width, height, color, category, series } of barAreas(chart, axes, laneSize)) {
    const label = lettering.figure(texts[series * count + category], { size: VALUE_SIZE, color: inkOn(color) });
    if (label.width + 2 * VALUE_GAP > width || label.height > height) continue;
    label.paint(frames, { x: x + width / 2, y: y + height / 2, across: 0.5, down: 0.5 });
  }
}

export function paintBars(frames: Frame[], chart: Chart, axes: Axes, laneSize: number, values: ValueLabel[]): void {
  const { horizontal } = axes;
  for (const { x, y, width, height, color } of barAreas(chart, axes, laneSize)) {
    frames.push({ kind: "rect", x, y, width, height, color });
  }
  for (const { label, category, lane, end } of values) {
    const middle = axes.middleOf(category) + laneOffset(chart, lane) * laneSize;
    const tip = axes.positionOf(end), sign = end < 0 ? -1 : 1;
    label.paint(
      frames,
      horizontal
        ? { x: tip + sign * VALUE_GAP, y: middle, across: end < 0 ? 1 : 0, down: 0.5 }
        : { x: middle, y: tip - sign * VALUE_GAP / 2, across: 0.5, down: end < 0 ? 0 : 1 },
    );
  }
}
