import type { Chart } from "../../model/graphics.ts";
import { seriesOfType } from "./combined.ts";

/** A value axis with round numbers for its ticks. */
export interface Scale {
  ticks: number[];
  step: number;
  /** 0 at its low end and 1 at its high end. */
  share(value: number): number;
}

/** Values that differ by less than this share of their size, or by less than the floor, count as equal. */
const RESOLUTION = 1e-9, LEAST_SPAN = 1e-300;
/** Values that hardly pass zero get these parts of a step, where a whole one would be mostly empty. */
const STUBS = [0.25, 0.5], STUB_FILL = 0.9;

/** With at most `most` intervals, or two where it must span zero. */
export function valueScale(chart: Chart, most: number): Scale {
  const [low, high] = extent(chart);
  const bounds = (step: number): number[] => {
    const [below, above] = [-low / step, high / step], whole = (steps: number): number => Math.ceil(steps - RESOLUTION);
    const lesser = (steps: number): number =>
      (steps > 0 && STUBS.find((stub) => steps <= stub * STUB_FILL)) || whole(steps);
    return below < above ? [-lesser(below), whole(above)] : [-whole(below), lesser(above)];
  };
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
    const splits = Array.from({ length: count + 1 }, (_, below) => [below, count - below]);
    for (const [below, above] of [...splits, ...STUBS.flatMap((stub) => [[stub, count - 1], [count - 1, stub]])]) {
      const needs = extents.map(([low, high]) => Math.max(low && -low / below, high && high / above));
      if (needs.includes(Infinity)) continue;
      const steps = needs.map((need, i) => roundSteps(charts[i], need).find((step) => need / step < 1 + RESOLUTION)!);
      const filled = extents.reduce(
        (product, [low, high], i) => product * ((high - low) / steps[i] / (below + above)),
        1,
      );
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
  const from = Math.ceil(first), length = Math.floor(last) - from + 1;
  const ticks = Array.from({ length }, (_, i) => Number(((from + i) * step).toPrecision(14)));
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
