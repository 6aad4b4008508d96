import type { Chart } from "../../model/graphics.ts";
import { seriesOfType } from "./combined.ts";

/** A value axis that starts and ends on round numbers. */
export interface Scale {
  ticks: number[];
  step: number;
  /** 0 at the first tick and 1 at the last. */
  share(value: number): number;
}

/** Values that differ by less than this share of their size, or by less than the floor, count as equal. */
const RESOLUTION = 1e-9, LEAST_SPAN = 1e-300;

/** With at most `most` intervals, or two where it must span zero. */
export function valueScale(chart: Chart, most: number): Scale {
  const [low, high] = extent(chart);
  const bounds = (step: number): number[] => [Math.floor(low / step + RESOLUTION), Math.ceil(high / step - RESOLUTION)];
  const step = roundSteps(chart, (high - low) / Math.max(most, 2)).find((step) => {
    const [first, last] = bounds(step);
    return last - first <= Math.max(most, 2);
  })!;
  const [first, last] = bounds(step);
  return scaleOf(step, first, last);
}

/** For a plot's two sides. Where both have a zero, they share it and every grid line. */
export function pairedScales(charts: Chart[], most: number): Scale[] {
  const extents = charts.map(extent);
  let best = { filled: 0, scales: charts.map((chart) => valueScale(chart, most)) };
  if (extents.some(([low, high]) => low > 0 || high < 0)) return best.scales;
  for (let count = Math.max(most, 2); count >= Math.max(most / 2, 2); count--) {
    for (let below = 0; below <= count; below++) {
      const above = count - below;
      const needs = extents.map(([low, high]) => Math.max(low && -low / below, high && high / above));
      if (needs.includes(Infinity)) continue;
      const steps = needs.map((need, i) => roundSteps(charts[i], need).find((step) => need / step < 1 + RESOLUTION)!);
      const filled = extents.reduce((product, [low, high], i) => product * ((high - low) / steps[i] / count), 1);
      if (filled > best.filled) best = { filled, scales: steps.map((step) => scaleOf(step, -below, above)) };
    }
  }
  return best.scales;
}

/** From about `least` up. Whole numbers get whole steps. */
function roundSteps({ series }: Chart, least: number): number[] {
  const whole = series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const power = 10 ** Math.floor(Math.log10(Math.max(least, whole ? 1 : 0)));
  return [1, 2, 5, 10, 20, 50].map((factor) => factor * power);
}

/** `first` and `last` count steps from zero. */
function scaleOf(step: number, first: number, last: number): Scale {
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(14)));
  return { ticks, step, share: (value) => (value / step - first) / (last - first) };
}

/** Where each of a category's bars starts and ends. Stacks grow both ways from zero. */
export function barSpans({ series, stacked }: Chart, category: number): ([from: number, to: number] | null)[] {
  let above = 0, below = 0;
  return series.map(({ values }) => {
    const value = values[category] ?? null;
    if (value === null) return null;
    return !stacked ? [0, value] : value < 0 ? [below, below += value] : [above, above += value];
  });
}

/** Bars and areas always start at zero. Lines and points do too, unless that would flatten them or a range is given. */
function extent(chart: Chart): [low: number, high: number] {
  let low = Infinity, high = -Infinity;
  for (
    const part of new Set(chart.series.map(({ type = chart.type }) => type)).values().map((type) =>
      seriesOfType(chart, type)
    )
  ) {
    const count = Math.max(...part.series.map(({ values }) => values.length));
    for (let category = 0; category < count; category++) {
      for (const span of barSpans(part, category)) {
        if (span) [low, high] = [Math.min(low, span[1]), Math.max(high, span[1])];
      }
    }
  }
  if (chart.range) [low, high] = [Math.min(low, ...chart.range), Math.max(high, ...chart.range)];
  const size = Math.max(high, -low), spread = high - low;
  if (!(size > LEAST_SPAN)) return [0, 1];
  const floats = chart.series.every(({ type = chart.type }) => type === "line" || type === "scatter");
  const zoomed = floats && spread > size * RESOLUTION &&
    (chart.range || spread < size * (chart.type === "scatter" ? 2 / 3 : 1 / 3));
  return zoomed ? [low, high] : [Math.min(low, 0), Math.max(high, 0)];
}
