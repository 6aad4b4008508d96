import { type Bounds, transformed } from "../model/bounds.ts";
import type { Frame } from "../model/frames.ts";
import { frameBounds } from "../model/ink.ts";
import { chain, IDENTITY, type Matrix, multiply, rotation, translation } from "../model/matrix.ts";
import { shortened } from "../markup/notices.ts";
import { missingGlyphWarning, type Warning } from "../model/warning.ts";
import { drawSvg } from "./draw.ts";
import type { SvgNode } from "./tree.ts";

/** In ems. A run's box reaches this far past its letters, or may do so unnoticed. */
const SLACK = 0.35;

export function hasText({ text, children }: SvgNode): boolean {
  return text !== undefined || children.some(hasText);
}

/** Characters that no font has, and text that the edge of a viewport of this size, in pixels, cuts off. */
export function lostText(root: SvgNode, width: number, height: number): Warning[] {
  const missing: number[] = [];
  let cut: string | undefined;
  const visit = (frames: Frame[], matrix: Matrix): void => {
    for (const frame of frames) {
      if (frame.kind === "group") visit(frame.frames, frame.transform ? multiply(frame.transform, matrix) : matrix);
      if (frame.kind !== "text" || !frame.run.text.trim()) continue;
      for (const cluster of frame.run.clusters ?? []) missing.push(...cluster.missing ?? []);
      const [left, top, right, bottom] = frameBounds({ ...frame, x: 0, y: 0, rotate: 0 }),
        slack = SLACK * frame.run.size;
      const letters: Bounds = [
        left + slack,
        top + slack,
        Math.max(left + slack, right - slack - frame.run.letterSpacing),
        bottom - slack,
      ];
      const [x1, y1, x2, y2] = transformed(
        letters,
        chain(rotation(-(frame.rotate ?? 0)), translation(frame.x, frame.y), matrix),
      );
      if (x1 < 0 || y1 < 0 || x2 > width || y2 > height) cut ??= frame.run.text.trim();
    }
  };
  visit(drawSvg(root, width, height, { lettersOnly: true }), IDENTITY);
  const warnings = missing.length > 0 ? [missingGlyphWarning(missing)] : [];
  if (cut === undefined || root.style.overflowX === "visible" || root.attributes["aria-hidden"] === "true") {
    return warnings;
  }
  const message = `The text ${JSON.stringify(shortened(cut))} is cut off by the edge of its <svg>. ` +
    "Move it, enlarge the viewBox, or set overflow: visible.";
  return [...warnings, { code: "clipped_text", message }];
}
