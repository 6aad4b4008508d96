// How large a formula is beside its text, and how a finished box becomes a drawing.
import type { Fitted } from "../model/replaced.ts";
import { missingGlyphWarning, type Warning } from "../model/warning.ts";
import type { Style } from "../style/style.ts";
import { fontOf } from "../style/font.ts";
import { type Context, rootContext } from "./context.ts";
import { MATH } from "./font.ts";
import type { MathNode } from "./node.ts";
import { MathPainter } from "./paint.ts";
import type { MathBox } from "./math-box.ts";

export interface Formula {
  root: MathNode;
  display: boolean;
  /** It grows until its letters are as tall as those of the text. A browser does not do so for MathML. */
  matchesText: boolean;
}

const MAX_GROWTH = 1.1;
/** A formula that must shrink further is hard to read. */
const LEGIBLE_SCALE = 0.5;
/** In ems. A table may make a column this narrow, however wide its formula. */
export const NARROWEST = 16;

export function contextFor({ display, matchesText }: Formula, style: Style): Context {
  const { text, xHeight } = fontOf(style), size = Math.max(text.size, 0.01);
  const em = matchesText ? Math.max(size, Math.min(size * MAX_GROWTH, xHeight / MATH.xHeight)) : size;
  return rootContext({ text, em, missing: [] }, display);
}

/** `box` fills the drawing, at `scale` times its proper size. */
export function fitted(box: MathBox, { around }: Context, scale: number, style: Style): Fitted {
  const em = around.em * scale, baseline = box.ascent * em, warnings: Warning[] = [];
  if (around.missing.length > 0) warnings.push(missingGlyphWarning(around.missing));
  if (scale < LEGIBLE_SCALE) {
    warnings.push({
      code: "shrunk_to_fit",
      message: `A formula is drawn at ${Math.round(scale * 100)}% of its size, so that it fits. ` +
        "Break it into lines with \\\\, or give it more room.",
    });
  }
  return {
    width: box.width * em,
    height: box.height * em,
    baseline,
    warnings,
    paint(canvas, x, y): void {
      if (em > 0 && style.visibility === "visible") {
        new MathPainter(canvas, em, style.color).paint(box, x, y + baseline);
      }
    },
  };
}

/** Redoes the work only for a new style, which a table may give its cells after the boxes are built. */
export function perStyle<T>(make: (style: Style) => T): (style: Style) => T {
  let last: Style | undefined, made: T;
  return (style) => {
    if (style !== last) made = make(last = style);
    return made;
  };
}

/** What a formula holds at its top level, where it may be broken. */
export function topLevel(root: MathNode): MathNode[] {
  let nodes = root.children;
  while (
    nodes.length === 1 && isPlainRow(nodes[0]) &&
    !nodes[0].children.some((child) => child.attributes.stretchy === "true")
  ) {
    nodes = nodes[0].children;
  }
  return nodes;
}

function isPlainRow({ tag, attributes }: MathNode): boolean {
  return tag === "mrow" && Object.keys(attributes).length === 0;
}

/** Cuts a row at each `\\`. */
export function forcedLines(nodes: MathNode[]): MathNode[][] {
  const lines: MathNode[][] = [[]];
  for (const node of nodes) {
    const breaks = node.attributes.linebreak === "newline";
    if (breaks) lines.push([]);
    if (!breaks || node.text) lines.at(-1)!.push(node);
  }
  return lines.length > 1 ? lines.filter((line) => line.length > 0) : lines;
}
