// The way in to this folder: styled text to lines, and lines to runs of glyphs.
import type { Direction, TextStyle } from "../model/style.ts";
import { RTL_PARAGRAPH } from "./bidi.ts";
import { printBreakOffsets } from "./print-breaks.ts";
import { LINE_ENDS } from "./characters.ts";
import {
  itemize,
  type ItemizedText,
  missingIn,
  outsideClusters,
  type TextItem,
  type TextSpan,
  type TypesetOptions,
} from "./itemize.ts";
import { checkLength } from "./limits.ts";
import { fillLines, type TypesetLine, widthRange } from "./lines.ts";
import { type PlacedRun, placeRuns } from "./runs.ts";
import type { Clusters } from "./shape.ts";
import { simpleRun, simpleWidth } from "./simple.ts";

export { simpleRun, simpleWidth, widestSimpleWord } from "./simple.ts";
export type { PlacedRun, TextSpan, TypesetLine, TypesetOptions };

const NONE: number[] = [];

/** Text that is shaped, and can be broken into lines of any width. */
export class TypesetText implements ItemizedText {
  readonly text: string;
  readonly items: TextItem[];
  readonly clusters: Clusters | undefined;
  /** Its first paragraph's. */
  readonly direction: Direction;
  /** The code points that no font has. Each is drawn as a box. */
  readonly missing: number[];
  #breaks?: number[];
  #range?: [min: number, max: number];

  constructor(readonly spans: readonly TextSpan[], options: TypesetOptions) {
    checkLength(spans);
    const { text, items, clusters } = itemize(spans, options);
    this.text = text;
    this.items = items;
    this.clusters = clusters;
    this.direction = options.direction ?? (items.length > 0 && items[0].level & RTL_PARAGRAPH ? "rtl" : "ltr");
    this.missing = clusters ? missingIn(clusters) : NONE;
  }

  /** Of the widest piece that cannot be broken. */
  get minWidth(): number {
    return this.#widthRange()[0];
  }

  /** Of the widest line, when only line ends break the text. */
  get maxWidth(): number {
    return this.#widthRange()[1];
  }

  /** At least one. A piece that is wider than `width` is broken between clusters. */
  lines(width: number, firstWidth = width): TypesetLine[] {
    return fillLines(this, this.#breakOffsets(), width, firstWidth, this.direction);
  }

  /** In reading order. `justifyTo` stretches the line to that width. */
  runs(line: TypesetLine, justifyTo?: number): PlacedRun[] {
    return placeRuns(this, line, justifyTo);
  }

  #widthRange(): [min: number, max: number] {
    return this.#range ??= widthRange(this, this.#breakOffsets());
  }

  #breakOffsets(): number[] {
    return this.#breaks ??= outsideClusters(this, printBreakOffsets(this.text));
  }
}

export function typeset(spans: readonly TextSpan[], options: TypesetOptions = {}): TypesetText {
  return new TypesetText(spans, options);
}

export interface ShapedLine extends Pick<TypesetLine, "width" | "ascent" | "descent"> {
  runs: PlacedRun[];
  missing: number[];
}

/** One label that is never wrapped. A line end in it becomes a space. */
export function shapeLine(text: string, style: TextStyle): ShapedLine {
  const simple = simpleWidth(text, style);
  if (simple > 0) {
    const runs = [{ x: 0, width: simple, span: 0, run: simpleRun(text, style, simple) }];
    return { width: simple, ascent: 0, descent: 0, runs, missing: NONE };
  }
  const unbroken = text.replace(LINE_ENDS, " "), label = typeset([{ text: unbroken, style }]);
  const [line] = fillLines(label, [unbroken.length], Infinity, Infinity, label.direction);
  return {
    width: line.width,
    ascent: line.ascent,
    descent: line.descent,
    runs: label.runs(line),
    missing: label.missing,
  };
}
