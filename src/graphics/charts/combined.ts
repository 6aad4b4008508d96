// A chart may show some series as bars or areas and others as lines.
import type { Chart } from "../../model/graphics.ts";
import { seriesColor } from "./marks.ts";

/** Lines whose values are this many times larger or smaller than the rest get an axis of their own. */
const APART = 8;

/** The chart with only its series of one type, each keeping its colour. */
export function seriesOfType(chart: Chart, type: Chart["type"]): Chart {
  const series = chart.series.map((one, index) => ({ ...one, color: seriesColor(chart, index) }))
    .filter((one) => (one.type ?? chart.type) === type);
  return { ...chart, type, series, stacked: chart.stacked && type !== "line" };
}

export function isCombined({ type, series }: Chart): boolean {
  return series.some((one) => (one.type ?? type) !== type);
}

export function hasSecondAxis(chart: Chart): boolean {
  const largest = (lines: boolean): number =>
    chart.series.filter(({ type = chart.type }) => (type === "line") === lines)
      .reduce(
        (most, { values }) => values.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), most),
        0,
      );
  const [lines, rest] = [largest(true), largest(false)];
  return !chart.range && Math.min(lines, rest) > 0 && Math.max(lines / rest, rest / lines) >= APART;
}
