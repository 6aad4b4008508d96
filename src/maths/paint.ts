import type { Canvas } from "../model/canvas.ts";
import type { PathStep, TextFrame } from "../model/frames.ts";
import { EM } from "../model/glyphs.ts";
import type { Matrix } from "../model/matrix.ts";
import { rectPath } from "../model/path.ts";
import type { Color } from "../model/style.ts";
import { MATH_FACE } from "./font.ts";
import type { MathBox, MathInk } from "./math-box.ts";

/** In ems. Glyphs that are further apart start a new run. */
const MAX_GAP = 2;

/** Draws boxes at `scale` points to the em. Neighbouring glyphs of one size and baseline share a run. */
export class MathPainter {
  #open: TextFrame | undefined;

  constructor(private readonly canvas: Canvas, private readonly scale: number, private readonly color: Color) {}

  /** With its origin at (x, y). */
  paint(box: MathBox, x: number, y: number): void {
    this.#visit(box, x, y);
    this.#flush();
  }

  #visit(box: MathBox, x: number, y: number): void {
    const { scale } = this, { ink, parts } = box;
    if (ink?.kind === "glyph" && ink.factors) this.#distorted(ink, ink.factors, x, y);
    else if (ink?.kind === "glyph") this.#glyph(ink, x, y);
    else if (ink) this.#other(box, ink, x, y);
    for (let i = 0; i < parts.length; i++) this.#visit(parts[i].box, x + parts[i].x * scale, y - parts[i].y * scale);
  }

  #glyph({ cluster, bold, color = this.color, size: ems }: MathInk & { kind: "glyph" }, x: number, y: number): void {
    const size = ems * this.scale, open = this.#open, width = cluster.width * size / EM;
    const gap = open ? Math.round((x - open.x - open.run.width) / size * EM) : 0;
    if (
      open?.y === y && open.run.size === size && open.color === color && open.run.embolden === bold &&
      Math.abs(gap) < MAX_GAP * EM
    ) {
      const { run } = open, clusters = run.clusters!, last = clusters[clusters.length - 1];
      if (gap !== 0) {
        const { length, text, glyphs, width, advance } = last;
        clusters[clusters.length - 1] = { length, text, glyphs, width, advance: advance + gap };
      }
      clusters.push(cluster);
      run.text += cluster.text;
      run.width += gap * size / EM + width;
      return;
    }
    this.#flush();
    const run = {
      face: MATH_FACE,
      size,
      text: cluster.text,
      width,
      clusters: [cluster],
      letterSpacing: 0,
      wordSpacing: 0,
      embolden: bold,
      slant: false,
    };
    this.#open = { kind: "text", x, y, run, color };
  }

  #distorted(ink: MathInk & { kind: "glyph" }, [across, up]: number[], x: number, y: number): void {
    this.#flush();
    this.#glyph(ink, x, y);
    const transform: Matrix = [across, 0, 0, up, x * (1 - across), y * (1 - up)];
    this.canvas.add({ kind: "group", frames: [this.#open!], transform });
    this.#open = undefined;
  }

  #other(box: MathBox, ink: Exclude<MathInk, { kind: "glyph" }>, x: number, y: number): void {
    const { canvas, scale } = this, color = ink.color ?? this.color;
    const area = { x, y: y - box.ascent * scale, width: box.width * scale, height: box.height * scale };
    this.#flush();
    if (ink.kind === "text") {
      canvas.add({ kind: "text", x, y, color, run: { ...ink.run, size: ink.run.size * scale, width: area.width } });
    } else if (ink.kind === "rule") {
      if (area.width > 0 && area.height > 0) canvas.add({ kind: "rect", ...area, color });
    } else if (ink.kind === "outline") {
      const corner = [Math.min(ink.radius * scale, area.width / 2), Math.min(ink.radius * scale, area.height / 2)];
      const steps = rectPath({ ...area, radii: [...corner, ...corner, ...corner, ...corner] });
      canvas.add({ kind: "path", steps, stroke: { width: ink.width * scale, color } });
    } else {
      const steps: PathStep[] = [], { points } = ink;
      for (let i = 0; i < points.length; i += 2) {
        steps.push([i ? "line" : "move", x + points[i] * scale, y - points[i + 1] * scale]);
      }
      canvas.add({
        kind: "path",
        steps,
        stroke: { width: ink.width * scale, color, style: ink.dashed ? "dashed" : undefined },
      });
    }
  }

  #flush(): void {
    if (this.#open) this.canvas.add(this.#open);
    this.#open = undefined;
  }
}
