import { PALETTE } from "../../model/theme.ts";
import type { ChartPart, ChartSetting, PlotRoom } from "./part.ts";

const GAP = 5;

/** Makes a plot with the titles of its axes beside and below it. In a `sideways` plot the two change places. */
export function withAxisTitles<P extends ChartPart>(
  plotOf: (setting: ChartSetting, room: PlotRoom) => P | undefined,
  setting: ChartSetting,
  room: PlotRoom,
  sideways = false,
): P | undefined {
  const { chart: { xLabel, yLabel }, lettering } = setting;
  const title = (text: string | undefined, length: number) =>
    text ? lettering.label(text, { color: PALETTE.muted }).wrapped(length) : undefined;
  const side = title(sideways ? xLabel : yLabel, room.wanted * 0.7), indent = side ? side.height + GAP : 0;
  const width = setting.width - indent,
    below = title(sideways ? yLabel : xLabel, width),
    foot = below ? below.height + GAP : 0;
  const plot = width > 0
    ? plotOf({ ...setting, width }, { wanted: Math.min(room.wanted, room.most - foot), most: room.most - foot })
    : undefined;
  if (!plot || !(side || below)) return plot;
  const height = Math.max(plot.height, side?.width ?? 0);
  return height + foot > room.most ? undefined : {
    ...plot,
    height: height + foot,
    paint(frames, x, y): void {
      side?.paint(frames, { x, y: y + height / 2, across: 0.5, rotate: 90 });
      plot.paint(frames, x + indent, y);
      below?.paint(frames, { x: x + indent + width / 2, y: y + height + GAP, across: 0.5 });
    },
  };
}
