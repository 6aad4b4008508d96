import type { Frame, Rect } from "../../model/frames.ts";
import type { Color } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { type Axes, VALUE_GAP, type ValueLabel } from "./bars.ts";
import { seriesOfType } from "./combined.ts";
import { type Label, widest } from "./lettering.ts";
import { readable } from "./marks.ts";
import type { ChartSetting, PlotRoom } from "./part.ts";
import { pairedScales, type Scale, valueScale } from "./scale.ts";

export const AXIS_GAP = 6;
const MAX_INTERVALS = 7, TICK_GAP = 14, TICK_SPACING = 26;
const GRID_COLOR = 0xe6e9ed, GRID_WIDTH = 0.5, ZERO_WIDTH = 0.75;

/** The round numbers along a plot's side, with a grid line for each. */
export class ValueAxis {
  readonly labels: Label[];

  constructor({ chart, lettering, numbers }: ChartSetting, readonly scale: Scale, color: Color = PALETTE.muted) {
    this.labels = numbers.ticks(this.scale.ticks, this.scale.step, chart.type === "scatter").map((text) =>
      lettering.figure(text, { color })
    );
  }

  /** How far the numbers on the bars can reach past the axis's low and high ends, if it is at least `length` long. */
  overhang(values: ValueLabel[], length: number, size: "width" | "height", gap = 0): [low: number, high: number] {
    const reach: [number, number] = [0, 0];
    for (const { label, end } of values) {
      const side = end < 0 ? 0 : 1, spare = Math.abs(side - this.scale.share(end)) * length;
      reach[side] = Math.max(reach[side], label[size] + VALUE_GAP + gap - spare);
    }
    return reach;
  }

  /** The numbers go left of the plot, or below it when values run across. */
  paintGrid(frames: Frame[], plot: Rect, axes: Axes): void {
    this.scale.ticks.forEach((tick, index) => {
      const at = axes.positionOf(tick);
      frames.push(rule(plot, axes, at, GRID_WIDTH, GRID_COLOR));
      this.labels[index].paint(
        frames,
        axes.horizontal
          ? { x: at, y: plot.y + plot.height + AXIS_GAP / 2, across: 0.5 }
          : { x: plot.x - AXIS_GAP, y: at, across: 1, down: 0.5 },
      );
    });
  }

  /** As a second axis: right of the plot, with no grid of its own. */
  paintAtRight(frames: Frame[], plot: Rect, axes: Axes): void {
    this.scale.ticks.forEach((tick, index) => {
      this.labels[index].paint(frames, { x: plot.x + plot.width + AXIS_GAP, y: axes.positionOf(tick), down: 0.5 });
    });
  }

  paintZero(frames: Frame[], plot: Rect, axes: Axes): void {
    if (this.scale.ticks.includes(0)) frames.push(rule(plot, axes, axes.positionOf(0), ZERO_WIDTH, PALETTE.strongRule));
  }
}

function rule(plot: Rect, { horizontal }: Axes, at: number, thickness: number, color: number): Frame {
  const edge = at - thickness / 2;
  return {
    kind: "rect",
    ...plot,
    ...horizontal ? { x: edge, width: thickness } : { y: edge, height: thickness },
    color,
  };
}

/** With as many ticks as stand side by side in `length`. */
export function fittingAxis(setting: ChartSetting, length: number): ValueAxis {
  for (let intervals = MAX_INTERVALS;; intervals--) {
    const axis = new ValueAxis(setting, valueScale(setting.chart, intervals));
    if (intervals === 2 || (axis.labels.length - 1) * (widest(axis.labels) + TICK_GAP) <= length) return axis;
  }
}

export function uprightAxis(setting: ChartSetting, room: PlotRoom): ValueAxis {
  return new ValueAxis(setting, valueScale(setting.chart, uprightIntervals(room)));
}

/** At the left for bars and areas, and at the right for lines. A lone line gives its axis its colour. */
export function pairedAxes(setting: ChartSetting, room: PlotRoom): [ValueAxis, ValueAxis] {
  const { chart } = setting, lines = seriesOfType(chart, "line");
  const rest = { ...chart, series: chart.series.filter(({ type = chart.type }) => type !== "line") };
  const [left, right] = pairedScales([rest, lines], uprightIntervals(room));
  const own = lines.series.length === 1 ? lines.series[0].color : undefined;
  const color = own === undefined ? own : readable(own);
  return [new ValueAxis(setting, left), new ValueAxis(setting, right, color)];
}

function uprightIntervals({ wanted }: PlotRoom): number {
  return Math.min(Math.floor(wanted / TICK_SPACING) - 1, MAX_INTERVALS);
}
