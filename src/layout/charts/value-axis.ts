import type { Frame, Rect } from "../../model/frames.ts";
import { PALETTE } from "../../model/theme.ts";
import { type Axes, VALUE_GAP, type ValueLabel } from "./bars.ts";
import type { Label } from "./lettering.ts";
import type { Setting } from "./part.ts";
import { type Scale, valueScale } from "./scale.ts";

export const AXIS_GAP = 6;
const GRID_COLOR = 0xe6e9ed, GRID_WIDTH = 0.5, ZERO_WIDTH = 0.75;

/** The round numbers along a plot's side, with a grid line for each. */
export class ValueAxis {
  readonly scale: Scale;
  readonly labels: Label[];

  constructor({ chart, lettering, numbers }: Setting, mostIntervals: number) {
    this.scale = valueScale(chart, mostIntervals);
    this.labels = numbers.ticks(this.scale.ticks, this.scale.step).map((text) => lettering.figure(text));
  }

  /** How far the numbers on the bars can reach past the axis's low and high ends, if it is at least `length` long. */
  overhang(values: ValueLabel[], length: number, size: "width" | "height"): [low: number, high: number] {
    const reach: [number, number] = [0, 0];
    for (const { label, end } of values) {
      const side = end < 0 ? 0 : 1, spare = Math.abs(side - this.scale.share(end)) * length;
      reach[side] = Math.max(reach[side], label[size] + VALUE_GAP - spare);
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
