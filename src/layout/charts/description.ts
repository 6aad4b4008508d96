import type { Chart, Series } from "../../model/graphics.ts";
import type { NumberWriter } from "./numbers.ts";
import { sharesOf } from "./pie.ts";

/** Up to this many values are read out one by one; more are summed up. */
const MAX_LISTED = 48;

/** What a screen reader says of a chart that was given no alt text. */
export function describeChart(chart: Chart, numbers: NumberWriter): string {
  const { type, stacked, title, labels, series } = chart;
  const kind = type === "pie" ? "Pie" : type === "line" ? "Line" : stacked ? "Stacked bar" : "Bar";
  const point = ({ values }: Series, index: number): string =>
    `${labels[index]}: ${values[index] === null ? "no value" : numbers.value(values[index])}`;

  const list = (one: Series): string => {
    const shares = type === "pie" ? sharesOf(one.values) : [];
    return labels.map((_, i) => point(one, i) + (shares[i] ? ` (${numbers.percent(shares[i])})` : "")).join("; ");
  };
  const summary = (one: Series): string => {
    const known = [...one.values.keys()].filter((index) => one.values[index] !== null);
    if (known.length === 0) return "no values";
    const ranked = known.toSorted((a, b) => one.values[a]! - one.values[b]!);
    return `${known.length} values, from ${point(one, known[0])} to ${point(one, known.at(-1)!)}; ` +
      `lowest ${point(one, ranked[0])}; highest ${point(one, ranked.at(-1)!)}`;
  };

  const describe = labels.length * series.length <= MAX_LISTED ? list : summary;
  const sentences = series.map((one) => `${one.name ? `${one.name}, ` : ""}${describe(one)}.`);
  return [`${kind} chart${title ? `: ${title}` : ""}.`, ...sentences].join(" ");
}
