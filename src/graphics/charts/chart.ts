import type { Fitted, Replaced } from "../../model/replaced.ts";
import { UserError } from "../../model/errors.ts";
import type { Frame } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Matrix } from "../../model/matrix.ts";
import { PALETTE } from "../../model/theme.ts";
import { figure } from "../figure.ts";
import { withAxisTitles } from "./axis-titles.ts";
import { isCombined } from "./combined.ts";
import { describeChart } from "./description.ts";
import { legend } from "./legend.ts";
import { ChartLettering } from "./lettering.ts";
import { NumberWriter } from "./numbers.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";
import { piePlot } from "./pie.ts";
import { scatterPlot } from "./scatter.ts";
import { sidewaysPlot } from "./sideways-plot.ts";
import { uprightPlot } from "./upright-plot.ts";

const TITLE_SIZE = 11, PART_GAP = 7;
/** A plot's height, unless one is given: a share of its width, within bounds. */
const PLOT_SHAPE = 0.38, PLOT_HEIGHTS = [130, 260];
const LEAST_WANTED = 70;
/** Of the height that it would have, the least that a plot keeps at the foot of a page. */
const LEAST_SHARE = 0.6;
const LETTER = /\p{L}/gu, RTL_LETTER = /[\p{Script=Arabic}\p{Script=Hebrew}]/gu;

export function chartContent(chart: Chart): Replaced {
  return { fit: (width, height) => drawChart(chart, width, height) };
}

/** A chart is as wide as it may be, unless it asks for less. It grows past its own `height`, up to `maxHeight`, where its labels need that. */
function drawChart(chart: Chart, maxWidth: number, maxHeight: number): Fitted {
  const { zoom = 1 } = chart, width = Math.min(chart.width || maxWidth, maxWidth) / zoom;
  const lettering = new ChartLettering(chart.style), numbers = new NumberWriter(chart.style.language);
  const setting = { chart, lettering, numbers, width, rtl: readsRightToLeft(chart) };
  const parts = heading(setting);
  const used = parts.reduce((sum, { height }) => sum + height + PART_GAP, 0), most = maxHeight / zoom - used;
  const usual = Math.min(Math.max(width * PLOT_SHAPE, PLOT_HEIGHTS[0]), PLOT_HEIGHTS[1]);
  const ample = chart.height ? Math.max(chart.height / zoom - used, LEAST_WANTED) : usual,
    wanted = Math.min(ample, most);
  const plot = most > 0 ? plotOf(setting, { wanted, most }) : undefined;
  if (!plot) {
    throw new UserError(
      "does_not_fit",
      `The chart and its labels do not fit in ${Math.floor(width * zoom)} × ${Math.floor(maxHeight)} pt. ` +
        "Give it more width or a larger page, or use fewer or shorter labels.",
    );
  }
  return figure({
    width: width * zoom,
    height: (used + plot.height) * zoom,
    cramped: plot.cramped || wanted < ample * LEAST_SHARE,
    alt: chart.alt ?? describeChart(chart, numbers),
    missing: lettering.missing,
    warnings: plot.warnings,
    frames(x, y) {
      const frames: Frame[] = [], transform: Matrix = [zoom, 0, 0, zoom, x * (1 - zoom), y * (1 - zoom)];
      for (const part of [...parts, plot]) {
        part.paint(frames, x, y);
        y += part.height + PART_GAP;
      }
      return zoom === 1 ? frames : [{ kind: "group", frames, transform }];
    },
  });
}

/** As whole words: "Women" does not mention "men", nor "EUR" "EU". */
function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<![\\p{L}\\p{N}])${RegExp.escape(name)}(?![\\p{L}\\p{N}])`, "iu").test(text);
}

/** The title and the legend. A lone series has no need of a key, so its name is a subtitle, unless a title has it. */
function heading(setting: ChartSetting): ChartPart[] {
  const { chart: { title, series, yLabel }, lettering, width, rtl } = setting;
  const [{ name }] = series;
  const lines = [
    title && lettering.label(title, { size: TITLE_SIZE, bold: true }),
    series.length === 1 && name && ![title, yLabel].some((text) => text && mentions(text, name)) &&
    lettering.label(name, { color: PALETTE.muted }),
  ];
  const parts = lines.flatMap((line): ChartPart[] => {
    if (!line) return [];
    const label = line.wrapped(width), across = rtl ? 1 : 0;
    return [{
      height: label.height,
      paint: (frames, x, y) => label.paint(frames, { x: x + across * width, y, across }),
    }];
  });
  return series.length > 1 && series.some(({ name }) => name) ? [...parts, legend(setting)] : parts;
}

function plotOf(setting: ChartSetting, room: PlotRoom): ChartPart | undefined {
  const { type, horizontal } = setting.chart;
  if (type === "pie" || type === "donut") return piePlot(setting, room);
  if (type === "scatter") return withAxisTitles(scatterPlot, setting, room);
  const sideways = (): ChartPart | undefined => withAxisTitles(sidewaysPlot, setting, room, true);
  if (horizontal) return sideways();
  const upright = withAxisTitles(uprightPlot, setting, room);
  const mayTurn = type === "bar" && horizontal === undefined && !isCombined(setting.chart) &&
    (!upright || upright.crowded);
  return (mayTurn ? sideways() : undefined) ?? upright;
}

function readsRightToLeft({ title, labels, series }: Chart): boolean {
  const words = title || [...series.map(({ name }) => name), ...labels].join();
  return (words.match(RTL_LETTER)?.length ?? 0) * 2 > (words.match(LETTER)?.length ?? 0);
}
