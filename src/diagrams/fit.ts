// Sizes a diagram for the room that there is.
import type { Fitted } from "../model/replaced.ts";
import { figure } from "../graphics/figure.ts";
import { DEFAULT_FONT } from "../model/theme.ts";
import type { Warning } from "../model/warning.ts";
import { checkpoint } from "../workers/task.ts";
import type { Mermaid } from "./mermaid.ts";
import { type Arrangement, type Diagram, Sketch, TEXT_SIZE, type Theme } from "./sketch.ts";

const TITLE_SIZE = 11, TITLE_GAP = 10, LEAST_TITLE_WRAP = 280;
/** For a title of one line. */
const TITLE_ROOM = 1.3 * TITLE_SIZE + TITLE_GAP;
/** The least to which it shrinks only to fill the foot of a page. */
const LEAST_BY_CHOICE = 0.72;
/** Its author did not plan for a turned diagram's height, so it shrinks towards this, to fit under the text before it. */
const TURNED_PAGE_SHARE = 0.6;
/** Before it shrinks to less than this, another arrangement is tried. */
const COMFORTABLE = 0.85;
/** Of its main labels, in points: under the first a graph is turned, if that gains enough; under the second it gets a warning. */
const READABLE_SIZE = 7, LEAST_SIZE = 6.5;
/** By how much an arrangement must be larger than the best before it. */
const GAINS = { squeezed: 1.05, folded: 1.1, turned: 1.2 };
const MOST_ROWS = 4;

interface Drawing {
  sketch: Sketch;
  scale: number;
  /** Its width is what holds it to that scale. */
  isWide: boolean;
}

export function fitter(mermaid: Mermaid, theme: Theme): (width: number, height: number) => Fitted {
  const natural = theme.font.size / DEFAULT_FONT.size, sketches = new Map<string, Sketch>(), { diagram } = mermaid;
  const comfortable = natural * COMFORTABLE;
  // In larger text, as on a slide, labels must be larger too.
  const readable = Math.min(comfortable, Math.max(1, natural) * READABLE_SIZE / TEXT_SIZE);
  return (width, height) => {
    const drawn = (arrangement: Arrangement): Drawing => {
      checkpoint();
      const { squeeze, flat = false, turned = false, rows = 1 } = arrangement;
      const key = [squeeze, flat, turned, rows, diagram.stretches && width, diagram.flattens && height].join();
      const sketch = sketches.get(key) ??
        sketchOf(mermaid, new Sketch(theme, arrangement), width / natural, height / natural);
      const across = Math.max(width, 1) / sketch.area.width, down = height / sketch.area.height;
      sketches.set(key, sketch);
      return { sketch, scale: Math.min(natural, across, down), isWide: across < down };
    };
    const asWritten = largest(diagram, drawn, comfortable, false);
    const other = diagram.runs && asWritten.scale < readable ? largest(diagram, drawn, comfortable, true) : asWritten;
    const turns = other.scale > asWritten.scale * GAINS.turned, best = turns ? other : asWritten;
    const { area, frames, missing, warnings } = best.sketch;
    const scale = turns
      ? Math.min(best.scale, Math.max(comfortable, TURNED_PAGE_SHARE * height / area.height))
      : best.scale;
    const isTiny = scale < Math.min(comfortable, LEAST_SIZE / TEXT_SIZE);
    return figure({
      width: area.width * scale,
      height: area.height * scale,
      // No graph is turned only to fill the foot of a page.
      cramped: scale < Math.max(natural * LEAST_BY_CHOICE, Math.min(comfortable, READABLE_SIZE / TEXT_SIZE)) ||
        (turns && !asWritten.isWide),
      alt: mermaid.alt,
      missing,
      warnings: isTiny ? [...warnings, tooSmall(scale * TEXT_SIZE)] : warnings,
      frames: (
        x,
        y,
      ) => [{ kind: "group", transform: [scale, 0, 0, scale, x - area.x * scale, y - area.y * scale], frames }],
    });
  };
}

/** Of the arrangements in one direction, the first that reaches the scale `enough`, or else the largest. */
function largest(
  { runs, intricate }: Diagram,
  draw: (arrangement: Arrangement) => Drawing,
  enough: number,
  turned: boolean,
): Drawing {
  let best = draw({ turned });
  const attempt = (arrangement: Arrangement, gain = GAINS.squeezed): void => {
    const other = best.scale < enough ? draw({ turned, ...arrangement }) : best;
    if (other.scale > best.scale * gain) best = other;
  };
  const widthIn = (rows: number): number => draw({ turned, squeeze: "tight", rows }).sketch.area.width;
  if (!best.isWide) attempt({ flat: true });
  attempt({ squeeze: "tight" });
  if (intricate) return best;
  if (best.isWide) attempt({ squeeze: "narrow" });
  const mostRows = runs === (turned ? "down" : "across") ? MOST_ROWS : 1;
  for (let rows = 2; rows <= mostRows && best.isWide && best.scale < enough; rows++) {
    if (widthIn(rows) >= widthIn(rows - 1)) break;
    attempt({ squeeze: "tight", rows }, GAINS.folded);
  }
  if (!best.isWide) attempt({ ...best.sketch.arrangement, flat: true });
  return best;
}

function sketchOf({ diagram, title }: Mermaid, sketch: Sketch, width: number, height: number): Sketch {
  diagram.draw(sketch, width, title ? height - TITLE_ROOM : height);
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
