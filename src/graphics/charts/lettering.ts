import type { Frame } from "../../model/frames.ts";
import type { Color, Direction, TextStyle } from "../../model/style.ts";
import { PALETTE } from "../../model/theme.ts";
import { typeset, type TypesetLine, type TypesetText } from "../../text/typeset.ts";

export const LABEL_SIZE = 8.5;
const LINE_SPACING = 1.25, ASCENT = 0.97;

export interface LabelOptions {
  size?: number;
  color?: Color;
  bold?: boolean;
  direction?: Direction;
}

export interface Pin {
  x: number;
  y: number;
  /** Which point of the label lies at (x, y), as shares of its width and height. Lines align on the same share. */
  across?: number;
  down?: number;
  /** Degrees anticlockwise about the pin. */
  rotate?: number;
}

/** A few lines of text that a drawing measures, and then pins somewhere. */
export class Label {
  readonly width: number;
  readonly height: number;
  readonly lines: TypesetLine[];

  constructor(readonly text: TypesetText, readonly color: Color, maxWidth = Infinity) {
    this.lines = text.lines(maxWidth);
    this.width = Math.max(...this.lines.map(({ width }) => width));
    this.height = this.lines.reduce((sum, line) => sum + ascentOf(line) + descentOf(line), 0);
  }

  wrapped(maxWidth: number): Label {
    return this.width <= maxWidth ? this : new Label(this.text, this.color, maxWidth);
  }

  paint(frames: Frame[], { x, y, across = 0, down = 0, rotate }: Pin): void {
    const angle = (rotate ?? 0) * Math.PI / 180, cos = Math.cos(angle), sin = Math.sin(angle);
    let baseline = -down * this.height;
    for (const line of this.lines) {
      baseline += ascentOf(line);
      for (const { x: offset, run } of this.text.runs(line)) {
        const along = offset - across * line.width;
        const origin = { x: x + along * cos + baseline * sin, y: y - along * sin + baseline * cos };
        if (run) frames.push({ kind: "text", ...origin, run, color: this.color, rotate });
      }
      baseline += descentOf(line);
    }
  }
}

/** Makes one drawing's labels in one family, and remembers the characters that no font has. */
export class ChartLettering {
  readonly missing = new Set<number>();

  constructor(readonly font: TextStyle) {}

  label(text: string, { size = LABEL_SIZE, color = PALETTE.ink, bold, direction }: LabelOptions = {}): Label {
    const style = { family: this.font.family, language: this.font.language, size, color, bold };
    const set = typeset([{ text, style }], { direction });
    for (const codePoint of set.missing) this.missing.add(codePoint);
    return new Label(set, color);
  }

  /** A figure reads from the left in any language. */
  figure(text: string, options: LabelOptions = {}): Label {
    return this.label(text, { size: 8, color: PALETTE.muted, direction: "ltr", ...options });
  }
}

export function widest(labels: readonly Label[]): number {
  return labels.reduce((most, { width }) => Math.max(most, width), 0);
}

export function tallest(labels: readonly Label[]): number {
  return labels.reduce((most, { height }) => Math.max(most, height), 0);
}

function ascentOf({ size, ascent }: TypesetLine): number {
  return Math.max(size * ASCENT, ascent);
}

function descentOf({ size, descent }: TypesetLine): number {
  return Math.max(size * (LINE_SPACING - ASCENT), descent);
}
