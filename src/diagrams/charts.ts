// Reads `pie` and `xychart`, which are drawn as any other chart is.
import { chartContent } from "../graphics/charts/chart.ts";
import { describeChart } from "../graphics/charts/description.ts";
import { NumberWriter } from "../graphics/charts/numbers.ts";
import { sharesOf } from "../graphics/charts/pie.ts";
import type { Chart, Series } from "../model/graphics.ts";
import { DEFAULT_FONT } from "../model/theme.ts";
import { WHITE } from "../style/color.ts";
import { decoded, plainText } from "./label-text.ts";
import { type Diagram, rounded, type Sketch } from "./sketch.ts";
import { checkLimit, type DiagramSource, fault, uncommented, unknownStatement, unquoted } from "./source.ts";

type Data = Omit<Chart, "style">;

const PIE_WIDTH = 360, PLOT_WIDTH = 440;
const NUMBER = String.raw`[-+]?(?:\d{1,15}(?:\.\d+)?|\.\d+)`;
const IS_NUMBER = new RegExp(`^${NUMBER}$`), RANGE = new RegExp(`(?:^| )(${NUMBER}) ?--> ?(${NUMBER})$`);

export function readPie(source: DiagramSource): Diagram {
  const labels: string[] = [], values: number[] = [];
  source.each((typed) => {
    // The key always shows the values.
    const text = uncommented(typed).replace(/^showData ?/, "");
    if (!text || source.readTitle(text)) return;
    const [, , label, value] = /^(["'])(.*)\1 ?: ?(\d{1,15}(?:\.\d+)?|\.\d+)%?$/.exec(text) ??
      fault('a slice is a "label", a colon and a number that is not negative');
    values.push(Number(decoded(value)));
    checkLimit(labels.push(plainText(label)), "slices");
  }, true);
  if (!values.some(Boolean)) fault("it has nothing to draw");
  const shares = sharesOf(values).map((share) => Math.round(share * 1000) / 10);
  return {
    description: `Pie chart. ${labels.map((label, at) => `${label}: ${values[at]} (${shares[at]}%)`).join("; ")}.`,
    draw: (sketch) => drawChart(sketch, { type: "pie", labels, series: [{ name: "", values }] }, PIE_WIDTH),
  };
}

export function readXyChart(source: DiagramSource): Diagram {
  const chart: Data = { type: "line", labels: [], series: [] };
  let across: number[] | undefined;
  source.each((typed) => {
    const text = uncommented(typed);
    if (!text || source.readTitle(text)) return;
    if (text === "horizontal" || text === "vertical") return void (chart.horizontal = text === "horizontal");
    const [, keyword, rest] = /^(x-axis|y-axis|bar|line)\b ?(.*)$/.exec(text) ?? unknownStatement();
    const [, head = rest, list] = /^("[^"]*" ?|[^["]*)\[(.*)\]$/.exec(rest) ?? [];
    const items = list?.match(/ ?"[^"]*" ?|[^,]+/g)?.map((item) => plainText(unquoted(item)));
    const range = RANGE.exec(head), name = plainText(unquoted(head.replace(RANGE, "")));
    checkLimit(items?.length ?? 0, "values in a series");
    if (keyword === "y-axis") [chart.yLabel, chart.range] = [name, range?.slice(1).map(Number)];
    else if (keyword === "x-axis") {
      [chart.xLabel, chart.labels, across] = [name, items ?? [], range?.slice(1).map(Number)];
    } else if (!items?.every((item) => IS_NUMBER.test(item))) fault("a series is a list of numbers, such as [1, 2.5]");
    else checkLimit(chart.series.push({ name, type: keyword as Series["type"], values: items.map(Number) }), "series");
  }, true);
  const count = chart.series[0]?.values.length ?? fault("it has nothing to draw");
  if (chart.labels.length === 0) {
    const [from, to] = across ?? [1, count], step = (to - from) / Math.max(1, count - 1);
    chart.labels = Array.from({ length: count }, (_, at) => String(Number((from + at * step).toPrecision(6))));
  }
  if (chart.series.some(({ values }) => values.length !== chart.labels.length)) {
    fault(`each series needs ${chart.labels.length} values, one for each place on the x axis`);
  }
  if (chart.series.some(({ type }) => type === "bar")) chart.type = "bar";
  if (chart.horizontal && chart.series.some(({ type }) => type === "line")) {
    source.ignore("horizontal, in a chart with lines");
    chart.horizontal = false;
  }
  return {
    description: describeChart({ ...chart, style: DEFAULT_FONT }, new NumberWriter()),
    draw: (sketch) => drawChart(sketch, chart, PLOT_WIDTH),
  };
}

function drawChart(sketch: Sketch, data: Data, width: number): void {
  const { font, accent } = sketch.theme;
  const chart = chartContent({ ...data, accent, style: font, alt: "" }).fit!(width, Infinity);
  const area = { x: -8, y: -4, width: chart.width + 16, height: chart.height + 8 };
  // A chart's text is dark on any paper.
  if (sketch.inkOn(WHITE) !== sketch.colors.ink) sketch.path(rounded(area, 4), WHITE);
  chart.paint(
    {
      tagged: false,
      add: (frame) => sketch.frames.push(frame),
      begin() {},
      end() {},
      pageOf: () => undefined,
    },
    0,
    0,
  );
  sketch.cover(area);
  sketch.warnings.push(...chart.warnings ?? []);
}
