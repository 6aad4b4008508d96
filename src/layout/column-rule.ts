import type { Drawing } from "../model/canvas.ts";
import type { Stroke } from "../style/values.ts";

/** Upright lines, each centred on its `x`. */
export function columnRule(
  { width, color, style }: Stroke,
  rules: { x: number; y: number; height: number }[],
): Drawing {
  const broken = style === "dashed" || style === "dotted" ? style : undefined;
  const offsets = style === "double" ? [-width / 3, width / 3] : [0];
  const stroke = { width: style === "double" ? width / 3 : width, color, style: broken };
  return {
    paint(canvas, left, top) {
      for (const { x, y, height } of rules) {
        for (const offset of offsets) {
          const at = left + x + offset;
          canvas.add({ kind: "path", steps: [["move", at, top + y], ["line", at, top + y + height]], stroke });
        }
      }
    },
  };
}
