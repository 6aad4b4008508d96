import type { Frame, PathStep } from "../../model/frames.ts";
import type { Chart } from "../../model/graphics.ts";
import type { Axes } from "./bars.ts";
import { colorOf, marker } from "./marks.ts";

/** Points closer than this get no markers, and a finer line. */
const MARKER_SPACING = 12;

/** A missing value leaves a gap, and a point between two gaps always gets its marker. */
export function paintLines(frames: Frame[], { series }: Chart, axes: Axes, slot: number): void {
  const dense = slot < MARKER_SPACING;
  series.forEach(({ values }, index) => {
    const steps: PathStep[] = [], markers: Frame[] = [];
    values.forEach((value, category) => {
      if (value === null) return;
      const x = axes.middleOf(category), y = axes.positionOf(value);
      const continues = typeof values[category - 1] === "number", goesOn = typeof values[category + 1] === "number";
      if (continues || goesOn) steps.push([continues ? "line" : "move", x, y]);
      if (!dense || !(continues || goesOn)) markers.push(marker(index, x, y));
    });
    frames.push({ kind: "path", steps, stroke: { width: dense ? 1.1 : 1.6, color: colorOf(index) } }, ...markers);
  });
}
