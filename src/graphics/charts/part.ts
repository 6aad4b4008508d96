import type { Frame } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Warning } from "../../model/warning.ts";
import type { ChartLettering } from "./lettering.ts";
import type { NumberWriter } from "./numbers.ts";

/** A chart's title, legend or plot. Each is as wide as the chart, and they are stacked. */
export interface ChartPart {
  height: number;
  /** Its labels had to be set smaller. */
  cramped?: boolean;
  warnings?: Warning[];
  paint(frames: Frame[], x: number, y: number): void;
}

/** What every part is made from. */
export interface ChartSetting {
  chart: Chart;
  lettering: ChartLettering;
  numbers: NumberWriter;
  width: number;
  /** Its words are mostly in a right-to-left script. */
  rtl: boolean;
}

/** The heights that a plot should have, and may have. */
export interface PlotRoom {
  wanted: number;
  most: number;
}
