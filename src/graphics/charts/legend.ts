import type { Frame } from "../../model/frames.ts";
import type { Color } from "../../model/style.ts";
import { hasSecondAxis } from "./combined.ts";
import { marker, seriesColor } from "./marks.ts";
import type { ChartPart, ChartSetting } from "./part.ts";

export const SWATCH = 8, SWATCH_GAP = 5;
const LINE_KEY = 16, ENTRY_GAP = 14, ROW_GAP = 3;

/** The series' names, in rows from the side where reading starts. */
export function legend({ chart, lettering, width, rtl }: ChartSetting): ChartPart {
  const types = chart.series.map(({ type = chart.type }) => type), apart = hasSecondAxis(chart);
  const keyWidth = types.includes("line") ? LINE_KEY : SWATCH, indent = keyWidth + SWATCH_GAP;
  let start = 0, top = 0, height = 0;
  const entries = chart.series.map(({ name }, series) => {
    // An arrow points to the axis on which a line is read.
    const label = lettering.label(apart && types[series] === "line" ? `${name} →` : name).wrapped(width - indent);
    if (start > 0 && start + indent + label.width > width) [start, top] = [0, height + ROW_GAP];
    const entry = { label, start, top };
    start += indent + label.width + ENTRY_GAP;
    height = Math.max(height, top + label.height);
    return entry;
  });
  return {
    height,
    paint(frames, x, y) {
      entries.forEach(({ label, start, top }, series) => {
        const keyLeft = x + (rtl ? width - start - keyWidth : start), middle = y + top + label.height / 2;
        const type = types[series], color = seriesColor(chart, series), center = keyLeft + keyWidth / 2;
        const shape = types.slice(0, series).filter((other) => other === type).length;
        if (type === "line") {
          frames.push({ kind: "rect", x: keyLeft, y: middle - 0.8, width: LINE_KEY, height: 1.6, color });
        }
        frames.push(
          type === "line" || type === "scatter"
            ? marker(shape, color, center, middle)
            : swatch(color, center - SWATCH / 2, middle),
        );
        label.paint(frames, { x: rtl ? keyLeft - SWATCH_GAP : keyLeft + indent, y: y + top, across: rtl ? 1 : 0 });
      });
    },
  };
}

export function swatch(color: Color, x: number, middle: number): Frame {
  return { kind: "rect", x, y: middle - SWATCH / 2, width: SWATCH, height: SWATCH, color };
}
