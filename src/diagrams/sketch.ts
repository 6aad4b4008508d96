// What a diagram is drawn on. Lengths are points, for a document whose text is 11 pt.
import { Label, type Pin } from "../graphics/charts/lettering.ts";
import type { Frame, PathStep, Pen, Rect } from "../model/frames.ts";
import { pathBounds, polygonPath, rectPath } from "../model/path.ts";
import { alphaOf, type Color, type TextStyle } from "../model/style.ts";
import { mixed } from "../model/ramp.ts";
import { PALETTE } from "../model/theme.ts";
import type { Warning } from "../model/warning.ts";
import { brightness, WHITE } from "../style/color.ts";
import { typeset } from "../text/typeset.ts";
import { phrasesOf } from "./label-text.ts";

export const TEXT_SIZE = 9.5, SMALL_SIZE = 8.5, LINE_WIDTH = 0.8;
export const DASHES = [3, 2.5];
const SMALLER = 0.83;
/** Such as an address with its query, or a call with its arguments. */
const LONG_WORD = /\S{24,}/g;
const NOTE_YELLOW = 0xe6b422;
/** The least difference in brightness at which text is easy to read. */
const CONTRAST = 0.4;

export interface SketchPoint {
  x: number;
  y: number;
}

export interface Diagram {
  /** What a screen reader says where the author gives nothing. */
  description: string;
  /** Whether it is drawn to the `width` that there is. */
  stretches?: boolean;
  /** Whether it is drawn to the `height` too. */
  flattens?: boolean;
  /** Of a graph, which means the same when it runs the other way. */
  runs?: "across" | "down";
  /** It is slow to lay out, so only a few arrangements are tried. */
  intricate?: boolean;
  draw(sketch: Sketch, width: number, height: number): void;
}

/** `tight`: gaps are smaller, and labels wrap sooner. `narrow`: still more so, with less padding. */
type Squeeze = "tight" | "narrow";

/** For a diagram that is too large as it was written. */
export interface Arrangement {
  squeeze?: Squeeze;
  /** Gaps and padding down the page are smaller. */
  flat?: boolean;
  /** A graph runs the other way. */
  turned?: boolean;
  /** Into how many a graph that runs to the right is folded. */
  rows?: number;
}

/** A length, and what it becomes under each squeeze that changes it. */
export type Squeezable<Value = number> = { usual: Value } & Partial<Record<Squeeze, Value>>;

export interface Theme {
  font: TextStyle;
  accent: Color;
  paper: Color;
}

export interface SketchLettering {
  size?: number;
  color?: Color;
  bold?: boolean;
  italic?: boolean;
  /** Lines are broken between words at this width. */
  wrap?: number;
}

export class Sketch {
  readonly frames: Frame[] = [];
  /** Code points that no font has. */
  readonly missing = new Set<number>();
  readonly warnings: Warning[] = [];
  readonly colors: Record<"ink" | "paper" | "accent" | "tint" | "line" | "rule" | "panel" | "note" | "noteRule", Color>;
  #bounds = [Infinity, Infinity, -Infinity, -Infinity];

  constructor(readonly theme: Theme, readonly arrangement: Arrangement = {}) {
    const { accent, paper, font } = theme, ink = readableOn(paper, font.color);
    this.colors = {
      ink,
      paper,
      accent,
      tint: mixed(accent, paper, 0.9),
      line: mixed(ink, paper, 0.25),
      rule: mixed(ink, paper, 0.72),
      panel: mixed(ink, paper, 0.965),
      note: mixed(NOTE_YELLOW, paper, 0.82),
      noteRule: NOTE_YELLOW,
    };
  }

  squeezed<Value>(values: Squeezable<Value>): Value {
    return values[this.arrangement.squeeze ?? "usual"] ?? values.usual;
  }

  /** Of all that is drawn. */
  get area(): Rect {
    const [x, y, right, bottom] = this.#bounds;
    return x > right ? { x: 0, y: 0, width: 1, height: 1 } : { x, y, width: right - x, height: bottom - y };
  }

  label(text: string, { size = TEXT_SIZE, color = this.colors.ink, bold, italic, wrap }: SketchLettering = {}): Label {
    const font = { ...this.theme.font, size, color, weight: undefined, letterSpacing: 0 }, phrases = phrasesOf(text);
    const spans = phrases.map((phrase) => ({
      text: this.arrangement.squeeze === "narrow" ? breakable(phrase.text) : phrase.text,
      style: {
        ...font,
        family: phrase.code ? "courier" : font.family,
        size: phrase.small ? size * SMALLER : size,
        bold: bold || phrase.bold,
        italic: italic || phrase.italic,
      },
    }));
    const set = typeset(spans.length > 0 ? spans : [{ text: "", style: font }]);
    for (const codePoint of set.missing) this.missing.add(codePoint);
    return new Label(set, color, wrap === undefined ? Infinity : Math.max(wrap, set.minWidth + 0.01));
  }

  /** Centred on the pin, unless that says otherwise. With `backing`, lines do not show through it. */
  write(label: Label, { x, y, across = 0.5, down = 0.5 }: Pin, backing?: Color): void {
    const { width, height } = label, area = { x: x - across * width, y: y - down * height, width, height };
    if (backing !== undefined) this.path(rounded({ ...area, x: area.x - 2, width: width + 4 }, 2), backing);
    label.paint(this.frames, { x, y, across, down });
    this.cover(area);
  }

  path(steps: PathStep[], fill?: Color, stroke?: Pen): void {
    const [left, top, right, bottom] = pathBounds(steps), reach = stroke?.width ?? 0;
    this.frames.push({ kind: "path", steps, fill, stroke: reach > 0 ? stroke : undefined });
    this.cover({ x: left - reach, y: top - reach, width: right - left + 2 * reach, height: bottom - top + 2 * reach });
  }

  /** `points` holds x and y in turn. */
  line(points: number[], stroke: Pen): void {
    this.path(polygonPath(points, false), undefined, stroke);
  }

  cover({ x, y, width, height }: Rect): void {
    const [left, top, right, bottom] = this.#bounds;
    this.#bounds = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
  }

  inkOn(fill: Color | undefined): Color {
    return fill === undefined || alphaOf(fill) < 0.5 ? this.colors.ink : readableOn(fill, this.colors.ink);
  }
}

function breakable(text: string): string {
  return text.replace(LONG_WORD, (word) => word.replace(/[&,(](?=\p{L})/gu, "$&\u200b"));
}

function readableOn(fill: Color, ink: Color): Color {
  const level = brightness(fill);
  return Math.abs(level - brightness(ink)) >= CONTRAST ? ink : level < 0.5 ? WHITE : PALETTE.ink;
}

export function pen(color: Color, dashes?: number[], width = LINE_WIDTH): Pen {
  return { color, width, dashes, join: "round" };
}

export function rounded(area: Rect, radius: number): PathStep[] {
  return rectPath({ ...area, radii: Array(8).fill(Math.min(radius, area.width / 2, area.height / 2)) });
}
