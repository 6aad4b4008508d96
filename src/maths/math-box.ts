// A laid-out part of a formula. Its origin is on the baseline at its left, and y runs upwards.
import type { Cluster, GlyphRun } from "../model/glyphs.ts";
import type { Color } from "../model/style.ts";

export type MathInk =
  | {
    kind: "glyph";
    color: Color | undefined;
    cluster: Cluster;
    size: number;
    bold: boolean;
    factors?: [across: number, up: number];
  }
  | { kind: "text"; color: Color | undefined; run: GlyphRun }
  /** Fills the box. */
  | { kind: "rule"; color: Color | undefined }
  | { kind: "line"; color: Color | undefined; points: number[]; width: number; dashed: boolean }
  | { kind: "outline"; color: Color | undefined; radius: number; width: number };

export class MathBox {
  /** The italic correction: what a slanted end needs before anything upright. */
  italic = 0;
  /** Where an accent attaches, if not at the middle. */
  accent: number | undefined = undefined;
  /** Set when it is one character at its natural size, to which scripts keep close. */
  glyph = 0;
  /** Set when it ends with a bracket of natural size, which then takes its scripts. */
  closer = 0;
  /** An operator whose width holds its italic correction, as an integral's does. */
  large = false;
  ink: MathInk | undefined = undefined;
  /** In reading order. */
  parts: { box: MathBox; x: number; y: number }[] = [];

  constructor(public width = 0, public ascent = 0, public descent = 0) {}

  get height(): number {
    return this.ascent + this.descent;
  }

  /** Grows in height to hold it. */
  add(box: MathBox, x: number, y = 0): this {
    const first = this.parts.push({ box, x, y }) === 1;
    if (first || y + box.ascent > this.ascent) this.ascent = y + box.ascent;
    if (first || box.descent - y > this.descent) this.descent = box.descent - y;
    return this;
  }

  /** Adds what takes no room. */
  overlay(box: MathBox, x: number, y = 0): this {
    this.parts.push({ box, x, y });
    return this;
  }

  inked(ink: MathInk): this {
    this.ink = ink;
    return this;
  }
}

export function rule(width: number, thickness: number, color: Color | undefined): MathBox {
  return new MathBox(width, thickness).inked({ kind: "rule", color });
}

/** Through points given as x and y in turn. */
export function line(points: number[], width: number, color: Color | undefined, dashed = false): MathBox {
  return new MathBox().inked({ kind: "line", color, points, width, dashed });
}

/** Text that is copied and not seen, for what a page says by position alone: the slash of a fraction. */
export function unseen(text: string, size: number): MathBox {
  const cluster = { length: text.length, text, glyphs: [], width: 0, advance: 0 };
  return new MathBox().inked({ kind: "glyph", color: undefined, cluster, size, bold: false });
}
