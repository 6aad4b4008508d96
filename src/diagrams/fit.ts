// Sizes a diagram for the room that there is.
import type { Fitted } from "../model/replaced.ts";
import { figure } from "../graphics/figure.ts";
import { DEFAULT_FONT } from "../model/theme.ts";
import type { Warning } from "../model/warning.ts";
import { checkpoint } from "../workers/task.ts";
import type { Mermaid } from "./mermaid.ts";
import { Sketch, SMALL_SIZE, type Squeeze, type Theme } from "./sketch.ts";

const TITLE_SIZE = 11, TITLE_GAP = 10, LEAST_TITLE_WRAP = 280;
/** The least to which it shrinks only to fill the foot of a page. */
const LEAST_BY_CHOICE = 0.72;
/** Its author did not plan for a turned diagram's height, so it shrinks towards this, to fit under the text before it. */
const TURNED_PAGE_SHARE = 0.6;
/** Before it shrinks to less than this, a tighter drawing is tried. */
const COMFORTABLE = 0.85;
/** Of its labels, in points: under the first a graph is turned, if that gains enough; under the second it gets a warning. */
const TURNING_SIZE = 5.5, LEAST_SIZE = 4.5;
const TIGHT_GAIN = 1.05, TURNED_GAIN = 1.3;

const TURNED: Warning = {
  code: "small_diagram",
  message:
    "A Mermaid diagram would be too small to read in its own direction, so it is turned (LR for TB, or TB for LR). " +
    "To keep the direction, split it, shorten its labels or use a larger page.",
};

export function fitter(mermaid: Mermaid, theme: Theme): (width: number, height: number) => Fitted {
  const natural = theme.font.size / DEFAULT_FONT.size, sketches = new Map<string, Sketch>(), { diagram } = mermaid;
  return (width, height) => {
    const drawn = (squeeze?: Squeeze): { sketch: Sketch; scale: number } => {
      checkpoint();
      const key = `${squeeze} ${diagram.stretches && width}`;
      const sketch = sketches.get(key) ?? sketchOf(mermaid, new Sketch(theme, squeeze), width / natural),
        { area } = sketch;
      sketches.set(key, sketch);
      return { sketch, scale: Math.min(natural, Math.max(width, 1) / area.width, height / area.height) };
    };
    let best = drawn();
    const attempt = (squeeze: Squeeze, gain: number): void => {
      const other = drawn(squeeze);
      if (other.scale > best.scale * gain) best = other;
    };
    if (best.scale < natural * COMFORTABLE && best.sketch.area.width * best.scale < width) attempt("flat", TIGHT_GAIN);
    if (best.scale < natural * COMFORTABLE) attempt("tight", TIGHT_GAIN);
    if (diagram.turns && best.scale < Math.min(natural, Math.max(1, natural) * TURNING_SIZE / SMALL_SIZE)) {
      attempt("turned", TURNED_GAIN);
    }
    const { area, frames, missing, squeeze, warnings } = best.sketch;
    const compact = Math.max(natural * COMFORTABLE, TURNED_PAGE_SHARE * height / area.height);
    const scale = squeeze === "turned" ? Math.min(best.scale, compact) : best.scale;
    // Hardly any graph that runs downwards suits a slide, so turning one there is nothing to remark on.
    const isForSlide = natural > 1 && width > height;
    const isTiny = scale < Math.min(natural, LEAST_SIZE / SMALL_SIZE);
    return figure({
      width: area.width * scale,
      height: area.height * scale,
      cramped: scale < natural * LEAST_BY_CHOICE || squeeze === "turned",
      alt: mermaid.alt,
      missing,
      warnings: [
        ...warnings,
        ...squeeze === "turned" && !isForSlide ? [TURNED] : [],
        ...isTiny ? [tooSmall(scale * SMALL_SIZE)] : [],
      ],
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
      "Split it, shorten its labels or use a larger or landscape page.",
  };
}
