import type { Frame } from "../../model/frames.ts";
import { colorOf, marker } from "./marks.ts";
import type { Part, Setting } from "./part.ts";

export const SWATCH = 8, SWATCH_GAP = 5;
const LINE_KEY = 16, ENTRY_GAP = 14, ROW_GAP = 3;

/** The series' names, in rows from the side where reading starts. */
export function legend({ chart, lettering, width, rtl }: Setting): Part {
  const keyWidth = chart.type === "line" ? LINE_KEY : SWATCH, indent = keyWidth + SWATCH_GAP;
  let start = 0, top = 0, height = 0;
  const entries = chart.series.map(({ name }) => {
    const label = lettering.label(name).wrapped(width - indent);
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
        frames.push(...chart.type === "line" ? lineKey(series, keyLeft, middle) : [swatch(series, keyLeft, middle)]);
        label.paint(frames, { x: rtl ? keyLeft - SWATCH_GAP : keyLeft + indent, y: y + top, across: rtl ? 1 : 0 });
      });
    },
  };
}

export function swatch(index: number, x: number, middle: number): Frame {
  return { kind: "rect", x, y: middle - SWATCH / 2, width: SWATCH, height: SWATCH, color: colorOf(index) };
}

function lineKey(series: number, x: number, middle: number): Frame[] {
  const line: Frame = { kind: "rect", x, y: middle - 0.8, width: LINE_KEY, height: 1.6, color: colorOf(series) };
  return [line, marker(series, x + LINE_KEY / 2, middle)];
}
