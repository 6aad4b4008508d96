import type { Drawing } from "../model/canvas.ts";
import type { Frame, Tag } from "../model/frames.ts";
import { missingGlyphWarning, type Warning } from "../model/warning.ts";

/** A drawing of a fixed size that tags itself, such as a chart or a barcode. */
export interface Figure extends Drawing {
  width: number;
  height: number;
  warnings?: Warning[];
}

interface Drawn extends Omit<Figure, "paint"> {
  /** What a screen reader says. */
  alt: string;
  /** Code points that no font has. */
  missing: ReadonlySet<number>;
  /** With its top left corner at (x, y). */
  frames(x: number, y: number): Frame[];
}

export function figure({ width, height, alt, missing, warnings = [], frames }: Drawn): Figure {
  const tag: Tag = { role: "Figure", alt };
  return {
    width,
    height,
    warnings: missing.size > 0 ? [missingGlyphWarning(missing), ...warnings] : warnings,
    paint(canvas, x, y): void {
      canvas.begin(tag);
      for (const frame of frames(x, y)) canvas.add(frame);
      canvas.end();
    },
  };
}
