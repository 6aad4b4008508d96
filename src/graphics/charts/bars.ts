import type { Frame } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import { PALETTE } from "../../model/theme.ts";
import type { Label } from "./lettering.ts";
import { seriesColor } from "./marks.ts";
import type { ChartSetting } from "./part.ts";
import { barSpans } from "./scale.ts";

/** Places categories along one direction of the page and values along the other. */
export interface Axes {
  horizontal: boolean;
  middleOf(category: number): number;
  positionOf(value: number): number;
}

/** A number at the end of a bar, or of a stack. */
export interface ValueLabel {
  label: Label;
  category: number;
  lane: number;
  /** The value at the bar's end. */
  end: number;
}

export const VALUE_GAP = 2.5;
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
  if (mixed || labels.length * laneCount(chart) > MAX_VALUE_LABELS) return [];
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
      const label = lettering.figure(texts[at], { size: 7.5, color: PALETTE.ink });
      return { label, category, lane, end: value ?? 0 };
    });
    if (written.every(({ label }) => fits(label))) return written;
  }
  return [];
}

export function paintBars(frames: Frame[], chart: Chart, axes: Axes, laneSize: number, values: ValueLabel[]): void {
  const lanes = laneCount(chart), { horizontal } = axes;
  const laneMiddle = (category: number, lane: number): number =>
    axes.middleOf(category) + (lane - (lanes - 1) / 2) * laneSize;
  const thickness = lanes > 1 ? laneSize - Math.min(1.5, laneSize / 8) : laneSize;
  for (let category = 0; category < chart.labels.length; category++) {
    barSpans(chart, category).forEach((span, series) => {
      if (!span || span[0] === span[1]) return;
      const [from, to] = span.map(axes.positionOf), color = seriesColor(chart, series);
      const start = Math.min(from, to), length = Math.max(Math.abs(to - from), LEAST_LENGTH);
      const side = laneMiddle(category, chart.stacked ? 0 : series) - thickness / 2;
      frames.push(
        horizontal
          ? { kind: "rect", x: start, y: side, width: length, height: thickness, color }
          : { kind: "rect", x: side, y: start, width: thickness, height: length, color },
      );
    });
  }
  for (const { label, category, lane, end } of values) {
    const middle = laneMiddle(category, lane), tip = axes.positionOf(end), sign = end < 0 ? -1 : 1;
    label.paint(
      frames,
      horizontal
        ? { x: tip + sign * VALUE_GAP, y: middle, across: end < 0 ? 1 : 0, down: 0.5 }
        : { x: middle, y: tip - sign * VALUE_GAP / 2, across: 0.5, down: end < 0 ? 0 : 1 },
    );
  }
}
