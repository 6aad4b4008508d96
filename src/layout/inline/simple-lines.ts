// Breaks simple text into lines, with no objects but one list of numbers.
import type { GlyphRun } from "../../model/glyphs.ts";
import type { TextStyle } from "../../model/style.ts";
import { textStyleOf } from "../../style/font.ts";
import type { Style } from "../../style/style.ts";
import { SPACE } from "../../text/characters.ts";
import { fontStack } from "../../text/fallback.ts";
import { visibleEnd } from "../../text/lines.ts";
import { simpleRun, toPoints } from "../../text/simple.ts";
import { EPSILON } from "../space.ts";
import { usualBreaks } from "./opportunities.ts";

/** For each line, where it ends and then its width. */
export type SimpleLines = number[];

/** `text` is one paragraph. Undefined if a piece does not fit on a line that has no other. */
export function fillSimpleLines(text: string, style: Style, room: number, indent: number): SimpleLines | undefined {
  const font = textStyleOf(style), { slots, advances, kerningRows, kerning } = fontStack(font).simpleMetrics(font)!;
  const lines: SimpleLines = [];
  // Advances are summed from the start of the paragraph. The line so far runs from `start` to `fitted`.
  let start = 0, startsAt = 0, fitted = 0, fittedWidth = 0, sum = 0, row = 0;
  for (const end of usualBreaks(text, style)) {
    const pieceAt = sum + kerning[row + slots[text.charCodeAt(fitted)]];
    let visible = fitted, visibleAt = sum;
    for (let at = fitted; at < end;) {
      const unit = text.charCodeAt(at++), slot = slots[unit];
      sum += kerning[row + slot] + advances[slot];
      row = kerningRows[slot];
      if (unit === SPACE) continue;
      visible = at;
      visibleAt = sum;
    }
    let width = toPoints(font, visibleAt - startsAt, visible - start);
    if (width > room - indent + EPSILON) {
      if (fittedWidth === 0) return undefined;
      lines.push(fitted, fittedWidth);
      start = fitted;
      startsAt = pieceAt;
      indent = 0;
      width = toPoints(font, visibleAt - startsAt, visible - start);
      if (width > room + EPSILON) return undefined;
    }
    fitted = end;
    fittedWidth = width;
  }
  lines.push(fitted, fittedWidth);
  return lines;
}

/** The run keeps one closing space: see `addClosingSpace`. Undefined for a blank line. */
export function lineRun(
  text: string,
  start: number,
  end: number,
  font: TextStyle,
  width: number,
): GlyphRun | undefined {
  const visible = visibleEnd(text, start, end);
  if (visible === start) return undefined;
  const forced = end + 1 < text.length && text[end] === "\n";
  return simpleRun(forced ? `${text.slice(start, end)} ` : text.slice(start, Math.min(end, visible + 1)), font, width);
}
