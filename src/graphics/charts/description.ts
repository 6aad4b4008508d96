import type { Chart, Series } from "../../model/graphics.ts";
import { isCombined } from "./combined.ts";
import type { NumberWriter } from "./numbers.ts";
import { sharesOf } from "./pie.ts";

/** Up to this many values are read out one by one; more are summed up. */
const MAX_LISTED = 48;

/** What a screen reader says of a chart that was given no alt text. */
export function describeChart(chart: Chart, numbers: NumberWriter): string {
  const { type, stacked, title, labels, series, xLabel, yLabel } = chart;
  const name = isCombined(chart) ? "combined" : stacked ? `stacked ${type}` : type,
    kind = name[0].toUpperCase() + name.slice(1);
  const place = ({ x }: Series, index: number): string =>
    x ? `${labels[index] ? `${labels[index]} at ` : ""}${numbers.value(x[index])}` : labels[index];
  const point = (one: Series, index: number): string =>
    `${place(one, index)}: ${one.values[index] === null ? "no value" : numbers.value(one.values[index])}`;

  const list = (one: Series): string => {
    const shares = type === "pie" || type === "donut" ? sharesOf(one.values) : [];
    return one.values.map((_, i) => point(one, i) + (shares[i] ? ` (${numbers.percent(shares[i])})` : "")).join("; ");
  };
  const summary = (one: Series): string => {
    const known = [...one.values.keys()].filter((index) => one.values[index] !== null);
    if (known.length === 0) return "no values";
    const ranked = known.toSorted((a, b) => one.values[a]! - one.values[b]!);
    return `${known.length} values, from ${point(one, known[0])} to ${point(one, known.at(-1)!)}; ` +
      `lowest ${point(one, ranked[0])}; highest ${point(one, ranked.at(-1)!)}`;
  };

  const describe = series.reduce((count, { values }) => count + values.length, 0) <= MAX_LISTED ? list : summary;
  const axes = [yLabel, xLabel].filter(Boolean).join(" by ");
  const sentences = series.map((one) => `${one.name ? `${one.name}, ` : ""}${describe(one)}.`);
  return [`${kind} chart${title ? `: ${title}` : ""}.`, ...axes ? [`${axes}.`] : [], ...sentences].join(" ");
}
