// Sizes a diagram for the room that there is.
import type { Fitted } from "../boxes/replaced.ts";
import { figure } from "../layout/figure.ts";
import { DEFAULT_FONT } from "../model/theme.ts";
import type { Warning } from "../model/warning.ts";
import type { Mermaid } from "./mermaid.ts";
import { Sketch, SMALL_SIZE, type Theme } from "./sketch.ts";

const TITLE_SIZE = 11, TITLE_GAP = 10, LEAST_TITLE_WRAP = 280;
/** Leaves room for a heading over it. */
const PAGE_SHARE = 0.9;
/** Before it shrinks to less than this, a tighter drawing is tried. */
const COMFORTABLE = 0.85;
/** In points. */
const LEAST_READABLE = 4.5;

export function fitter(mermaid: Mermaid, theme: Theme): (width: number, height: number) => Fitted {
  const natural = theme.font.size / DEFAULT_FONT.size, sketches = new Map<string, Sketch>();
  return (width, height) => {
    const drawn = (tight: boolean): { sketch: Sketch; scale: number } => {
      const key = `${tight} ${mermaid.diagram.stretches && width}`;
      const sketch = sketches.get(key) ?? sketchOf(mermaid, new Sketch(theme, tight), width / natural),
        { area } = sketch;
      sketches.set(key, sketch);
      return { sketch, scale: Math.min(natural, Math.max(width, 1) / area.width, PAGE_SHARE * height / area.height) };
    };
    let best = drawn(false);
    if (best.scale < natural * COMFORTABLE) {
      const tight = drawn(true);
      if (tight.scale > best.scale * 1.05) best = tight;
    }
    const { sketch: { area, frames, missing }, scale } = best;
    return figure({
      width: area.width * scale,
      height: area.height * scale,
      alt: mermaid.alt,
      missing,
      warnings: scale < natural && scale * SMALL_SIZE < LEAST_READABLE ? [tooSmall(scale * SMALL_SIZE)] : [],
      frames: (
        x,
        y,
      ) => [{ kind: "group", transform: [scale, 0, 0, scale, x - area.x * scale, y - area.y * scale], frames }],
    });
  };
}

function sketchOf({ diagram, title }: Mermaid, sketch: Sketch, width: number): Sketch {
  diagram.draw(sketch, width);
  if (!title) return sketch;
  const { area, frames } = sketch, body = frames.length;
  const label = sketch.label(title, { size: TITLE_SIZE, bold: true, wrap: Math.max(area.width, LEAST_TITLE_WRAP) });
  sketch.write(label, { x: area.x + area.width / 2, y: area.y - TITLE_GAP, down: 1 });
  // The title is read first.
  frames.unshift(...frames.splice(body));
  return sketch;
}

function tooSmall(size: number): Warning {
  return {
    code: "small_diagram",
    message: `A Mermaid diagram is shrunk to fit, and its labels are only ${size.toFixed(1)} pt. ` +
      "Split it, change its direction (TB or LR), or use a larger or landscape page.",
  };
}
