import type { Frame, PathStep } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import { polygonPath } from "../../model/path.ts";
import { alphaOf, withAlpha } from "../../model/style.ts";
import type { Axes } from "./bars.ts";
import { marker, seriesColor } from "./marks.ts";
import { barSpans } from "./scale.ts";

/** Points closer than this get no markers, and a finer line. */
const MARKER_SPACING = 12;

/** Areas that overlap must show through each other. */
const STACKED_ALPHA = 0.88, OVERLAID_ALPHA = 0.25;

/** A missing value leaves a gap, and a point between two gaps always gets its marker. */
export function paintLines(frames: Frame[], chart: Chart, axes: Axes, slot: number): void {
  const dense = slot < MARKER_SPACING;
  chart.series.forEach(({ values }, index) => {
    const color = seriesColor(chart, index), steps: PathStep[] = [], markers: Frame[] = [];
    values.forEach((value, category) => {
      if (value === null) return;
      const x = axes.middleOf(category), y = axes.positionOf(value);
      const continues = typeof values[category - 1] === "number", goesOn = typeof values[category + 1] === "number";
      if (continues || goesOn) steps.push([continues ? "line" : "move", x, y]);
      if (!dense || !(continues || goesOn)) markers.push(marker(index, color, x, y));
    });
    frames.push({ kind: "path", steps, stroke: { width: dense ? 1.1 : 1.6, color } }, ...markers);
  });
}

/** A missing value leaves a gap. */
export function paintAreas(frames: Frame[], chart: Chart, axes: Axes): void {
  const spans = chart.labels.map((_, category) => barSpans(chart, category)), edges: Frame[] = [];
  chart.series.forEach((_, index) => {
    const color = seriesColor(chart, index), stretches: number[][] = [];
    spans.forEach((all, category) => {
      if (!all[index]) return;
      if (!spans[category - 1]?.[index]) stretches.push([]);
      stretches.at(-1)!.push(category);
    });
    const edge = (categories: number[], end: 0 | 1): number[] =>
      categories.flatMap((category) => [axes.middleOf(category), axes.positionOf(spans[category][index]![end])]);
    const fill = withAlpha(color, alphaOf(color) * (chart.stacked ? STACKED_ALPHA : OVERLAID_ALPHA));
    for (const stretch of stretches) {
      const top = edge(stretch, 1);
      frames.push({ kind: "path", steps: polygonPath([...top, ...edge(stretch.toReversed(), 0)]), fill });
      edges.push(
        stretch.length > 1
          ? { kind: "path", steps: polygonPath(top, false), stroke: { width: 1.3, color } }
          : marker(0, color, top[0], top[1]),
      );
    }
  });
  for (const edge of edges) frames.push(edge);
}
