// Common European text in a core font, measured from stored tables with no shaper.
import { EM, type GlyphRun } from "../model/glyphs.ts";
import type { TextStyle } from "../model/style.ts";
import { SPACE } from "./characters.ts";
import type { Measures } from "./face.ts";
import { fontStack } from "./fallback.ts";

/** In thousandths of an em. NaN if any character needs the shaper. */
export function simpleAdvance(metrics: Measures, text: string, start: number, end: number): number {
  const { slots, advances, kerningRows, kerning } = metrics;
  let sum = 0;
  for (let at = start, row = 0; at < end; at++) {
    const slot = slots[text.charCodeAt(at)];
    if (slot === 0) return NaN;
    sum += kerning[row + slot] + advances[slot];
    row = kerningRows[slot];
  }
  return sum;
}

/** The width of `count` letters whose advance is in thousandths of an em. */
export function toPoints({ size, letterSpacing = 0 }: TextStyle, advance: number, count: number): number {
  return advance * size / EM + letterSpacing * count;
}

/** In points. NaN if any character needs the shaper. */
export function widthOf(metrics: Measures, style: TextStyle, text: string, start: number, end: number): number {
  return toPoints(style, simpleAdvance(metrics, text, start, end), end - start);
}

/** What `typeset` would give as `maxWidth`, for one simple left-to-right line. NaN for any other text. */
export function simpleWidth(text: string, style: TextStyle): number {
  return text.length > 0 && text.charCodeAt(text.length - 1) === SPACE
    ? NaN
    : stretchWidth(text, 0, text.length, style);
}

/** The same for a part of a line, whose closing space counts. */
export function stretchWidth(text: string, start: number, end: number, style: TextStyle): number {
  const metrics = fontStack(style).simpleMetrics(style);
  if (!metrics || style.wordSpacing) return NaN;
  return widthOf(metrics, style, text, start, end);
}

/** The run of a text whose `simpleWidth` is a number. Pass that width if it is at hand. */
export function simpleRun(text: string, style: TextStyle, width = simpleWidth(text, style)): GlyphRun {
  return {
    face: fontStack(style).primary,
    size: style.size,
    text,
    width,
    clusters: undefined,
    letterSpacing: style.letterSpacing ?? 0,
    wordSpacing: 0,
    embolden: false,
    slant: false,
  };
}

/** Of the widest stretch between two spaces, in a text whose `simpleWidth` is a number. */
export function widestSimpleWord(text: string, style: TextStyle): number {
  const metrics = fontStack(style).simpleMetrics(style)!;
  let widest = 0;
  for (let start = 0, end = 0; start < text.length; start = ++end) {
    while (end < text.length && text.charCodeAt(end) !== SPACE) end++;
    widest = Math.max(widest, widthOf(metrics, style, text, start, end));
  }
  return widest;
}
