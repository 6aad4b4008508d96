// Fills lines greedily.
import { EM } from "../model/glyphs.ts";
import type { Direction } from "../model/style.ts";
import { RTL_PARAGRAPH } from "./bidi.ts";
import { isLineEnd, SOFT_HYPHEN, SPACE } from "./characters.ts";
import { itemize, type ItemizedText, type TextItem } from "./itemize.ts";
import { checkLineCount } from "./limits.ts";
import { Ruler } from "./ruler.ts";
import { simpleAdvance } from "./simple.ts";

/** Points by which a line may be too wide, so that a text always fits a width that was measured from it. */
const SLACK = 0.001;

export interface TypesetLine {
  /** Offsets into the joined text. One line's `end` is the next one's `start`. */
  start: number;
  end: number;
  /** Without the spaces at its end. */
  width: number;
  /** The largest font size. */
  size: number;
  /** Of the tallest box, or 0. */
  boxHeight: number;
  /** The least room that tall scripts need above and below the baseline, or 0. */
  ascent: number;
  descent: number;
  /** Its paragraph's. */
  direction: Direction;
  /** A line end in the text closes it, or the text ends. */
  last: boolean;
  /** It breaks at a soft hyphen, which therefore shows. */
  hyphenated: boolean;
}

/** Where the text from `start` to `end` stops once its closing spaces and line ends are left out. */
export function visibleEnd(text: string, start: number, end: number): number {
  while (end > start && (text.charCodeAt(end - 1) === SPACE || isLineEnd(text.charCodeAt(end - 1)))) end--;
  return end;
}

/** The index of the item that holds `offset`. */
export function itemAt(items: TextItem[], offset: number): number {
  let low = 0;
  for (let high = items.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (items[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function endsWithSoftHyphen(text: string, end: number): boolean {
  return end > 0 && end < text.length && text.charCodeAt(end - 1) === SOFT_HYPHEN;
}

/** The hyphen or ellipsis that closes a line which stops at `end`, as a text of one item. */
export function signAt({ spans, items }: ItemizedText, end: number, sign: string): ItemizedText {
  const { span, level } = items[itemAt(items, end - 1)], { style } = spans[span];
  const { items: [item], clusters } = itemize([{ text: sign, style }], { levels: () => Uint8Array.of(level) });
  const advance = clusters ? clusters[0]!.advance : simpleAdvance(item.face.metricsFor(style)!, sign, 0, 1);
  item.span = span;
  item.width = advance * style.size / EM;
  return { text: sign, spans, items: [item], clusters };
}

function hyphenWidth(itemized: ItemizedText, end: number): number {
  return endsWithSoftHyphen(itemized.text, end) ? signAt(itemized, end, "-").items[0].width : 0;
}

export function closesLine(text: string, end: number): boolean {
  return end === text.length || isLineEnd(text.charCodeAt(end - 1));
}

/** The widest piece between two breaks, and the widest line between two line ends. */
export function widthRange(itemized: ItemizedText, breaks: number[]): [min: number, max: number] {
  const { text } = itemized, ruler = Ruler.along(itemized);
  let min = 0, max = 0, pieceStart = 0, lineStart = 0;
  for (const end of breaks) {
    const visible = visibleEnd(text, pieceStart, end), hyphen = hyphenWidth(itemized, end);
    min = Math.max(min, ruler.width(pieceStart, visible) + hyphen);
    if (visible > pieceStart) max = Math.max(max, ruler.width(lineStart, visible) + hyphen);
    pieceStart = end;
    if (closesLine(text, end)) lineStart = end;
  }
  return [min, max];
}

export function fillLines(
  itemized: ItemizedText,
  breaks: number[],
  width: number,
  firstWidth: number,
  direction: Direction,
): TypesetLine[] {
  const { text } = itemized, ruler = Ruler.along(itemized);
  let room = firstWidth + SLACK;
  const lines: TypesetLine[] = [];
  /** The line so far runs from `start` to `fitted`, and is `fittedWidth` wide. */
  let start = 0, fitted = 0, fittedWidth = 0;
  const close = (end: number, lineWidth: number, last: boolean): void => {
    const line = describeLine(itemized, start, end, lineWidth, last, direction);
    line.hyphenated = end === fitted && fittedWidth > 0 && endsWithSoftHyphen(text, end);
    checkLineCount(lines.push(line));
    start = fitted = end;
    room = width + SLACK;
    fittedWidth = 0;
  };

  for (const end of breaks) {
    const visible = visibleEnd(text, fitted, end), last = closesLine(text, end);
    if (visible > fitted) {
      const hyphen = hyphenWidth(itemized, end);
      if (ruler.width(start, visible) + hyphen > room) {
        // An indent stays with a word that must be cut anyway.
        if (fittedWidth > 0 || (fitted > start && ruler.width(fitted, visible) <= room)) {
          close(fitted, fittedWidth, false);
        }
        for (let cut; (cut = cutToFit(ruler, start, visible, room - hyphen)) < visible;) {
          close(cut, ruler.width(start, visibleEnd(text, start, cut)), false);
        }
      }
      fittedWidth = ruler.width(start, visible) + hyphen;
    }
    if (last) close(end, fittedWidth, true);
    fitted = end;
  }
  return lines;
}

/** The end of the last cluster that fits, and at least of the first that has a width. */
export function cutToFit(ruler: Ruler, start: number, end: number, room: number): number {
  let cut = start;
  for (let at = start + 1; at <= end; at++) {
    if (at < end && !ruler.startsCluster(at)) continue;
    const width = ruler.width(start, at), taken = ruler.width(start, cut);
    if (width > room && taken > 0 && width > taken) break;
    cut = at;
  }
  return cut;
}

function describeLine(
  { spans, items }: ItemizedText,
  start: number,
  end: number,
  width: number,
  last: boolean,
  direction: Direction,
): TypesetLine {
  let size = items.length === 0 ? spans[0]?.style.size ?? 0 : 0, boxHeight = 0, ascent = 0, descent = 0;
  const first = itemAt(items, start);
  if (items.length > 0) direction = items[first].level & RTL_PARAGRAPH ? "rtl" : "ltr";
  for (let i = first; i < items.length && items[i].start < end; i++) {
    const { span, face: { room } } = items[i], { style, box } = spans[span];
    size = Math.max(size, style.size);
    if (box) boxHeight = Math.max(boxHeight, box.height);
    if (room) {
      ascent = Math.max(ascent, room[0] * style.size);
      descent = Math.max(descent, room[1] * style.size);
    }
  }
  return { start, end, width, size, boxHeight, ascent, descent, direction, last, hyphenated: false };
}
