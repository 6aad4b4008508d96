import type { Frame, Tag } from "../model/frames.ts";
import type { Fitted } from "../model/replaced.ts";
import { missingGlyphWarning } from "../model/warning.ts";

interface Drawn extends Omit<Fitted, "paint"> {
  /** What a screen reader says. */
  alt: string;
  /** Code points that no font has. */
  missing: ReadonlySet<number>;
  /** With its top left corner at (x, y). */
  frames(x: number, y: number): Frame[];
}

/** A drawing of a fixed size that tags itself, such as a chart or a barcode. */
export function figure({ width, height, cramped, alt, missing, warnings = [], frames }: Drawn): Fitted {
  const tag: Tag = { role: "Figure", alt };
  return {
    width,
    height,
    cramped,
    warnings: missing.size > 0 ? [missingGlyphWarning(missing), ...warnings] : warnings,
    paint(canvas, x, y): void {
      canvas.begin(tag);
      for (const frame of frames(x, y)) canvas.add(frame);
      canvas.end();
    },
  };
}
