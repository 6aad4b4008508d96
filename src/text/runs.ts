// Turns one line into runs of glyphs, in reading order, each at its place from the left.
import { type Cluster, EM, type GlyphRun } from "../model/glyphs.ts";
import { LEVEL_BITS, visualOrder } from "./bidi.ts";
import { isUnspaced, isWordSeparator } from "./characters.ts";
import { type ItemizedText, letterSpacingOf, type TextItem } from "./itemize.ts";
import { itemAt, signAt, type TypesetLine, visibleEnd } from "./lines.ts";
import { simpleAdvance } from "./simple.ts";

export interface PlacedRun {
  /** From the line's left edge. */
  x: number;
  width: number;
  span: number;
  /** Unset for a box. */
  run?: GlyphRun;
}

/** A space that is copied with the text and takes no room. */
const BLANK: Cluster = { length: 1, text: " ", glyphs: [], width: 0, advance: 0 };

/** The part of an item that lies on one line. */
export interface LineRun extends PlacedRun {
  level: number;
  item: TextItem;
}

export function placeRuns(itemized: ItemizedText, line: TypesetLine, justifyTo?: number): PlacedRun[] {
  const { text } = itemized, end = visibleEnd(text, line.start, line.end);
  const pieces = runsBetween(itemized, line.start, end);
  if (line.hyphenated) pieces.push(signRun(itemized, line.end, "-"));
  if (pieces.length === 0) return pieces;

  if (justifyTo !== undefined && justifyTo > line.width) justify(pieces, justifyTo - line.width);
  if (end < line.end && line.end < text.length) addClosingSpace(pieces[pieces.length - 1]);
  let x = 0;
  for (const piece of pieces.length > 1 ? visualOrder(pieces) : pieces) {
    piece.x = x;
    x += piece.width;
  }
  return pieces;
}

/** In reading order, and not yet placed. */
export function runsBetween(itemized: ItemizedText, start: number, end: number): LineRun[] {
  const { items } = itemized, pieces: LineRun[] = [];
  if (end <= start) return pieces;
  for (let i = itemAt(items, start); i < items.length && items[i].start < end; i++) {
    const item = items[i];
    if (item.kind !== "hidden") pieces.push(cut(itemized, item, Math.max(item.start, start), Math.min(item.end, end)));
  }
  return pieces;
}

export function signRun(itemized: ItemizedText, end: number, sign: string): LineRun {
  const text = signAt(itemized, end, sign), [item] = text.items, piece = cut(text, item, 0, 1);
  piece.run!.letterSpacing = 0;
  piece.width = piece.run!.width = item.width;
  return piece;
}

function cut({ text, spans, clusters }: ItemizedText, item: TextItem, start: number, end: number): LineRun {
  const { kind, face, span } = item, { style } = spans[span];
  const level = item.level & LEVEL_BITS;
  if (kind === "box") return { x: 0, width: item.width, span, run: undefined, level, item };

  const scale = style.size / EM;
  const run: GlyphRun = {
    face,
    size: style.size,
    text: text.slice(start, end),
    width: 0,
    clusters: undefined,
    letterSpacing: kind === "tab" ? 0 : letterSpacingOf(item, style),
    wordSpacing: kind === "tab" ? 0 : style.wordSpacing ?? 0,
    embolden: style.bold === true && !face.bold,
    slant: style.italic === true && !face.italic,
  };
  if (kind === "simple") {
    run.width = simpleAdvance(face.metricsFor(style)!, text, start, end) * scale + run.letterSpacing * (end - start);
  } else if (kind === "tab") {
    run.clusters = [BLANK];
    run.width = item.width;
  } else {
    run.clusters = [];
    for (let at = start; at < end; at++) {
      const cluster = clusters![at];
      if (!cluster) continue;
      run.clusters.push(cluster);
      run.width += cluster.advance * scale + run.letterSpacing;
    }
    if (level & 1) run.clusters.reverse();
  }
  if (run.wordSpacing !== 0) run.width += run.wordSpacing * countSpaces(run.text);
  return { x: 0, width: run.width, span, run, level, item };
}

/** Shares `slack` equally among the spaces, and the gaps between clusters of scripts that have no spaces. */
export function justify(pieces: LineRun[], slack: number): void {
  const spaces = pieces.map(({ run }) => run ? countSpaces(run.text) : 0);
  const gaps = pieces.map(({ run, item }, i) =>
    isUnspaced(item.script) ? run!.clusters!.length - (i === pieces.length - 1 ? 1 : 0) : 0
  );
  const share = slack / pieces.reduce((sum, _, i) => sum + spaces[i] + gaps[i], 0);
  pieces.forEach((piece, i) => {
    const { run } = piece;
    if (!run || spaces[i] + gaps[i] === 0) return;
    if (spaces[i] > 0) run.wordSpacing += share;
    if (gaps[i] > 0) run.letterSpacing += share;
    piece.width = run.width += share * (spaces[i] + gaps[i]);
  });
}

export function countSpaces(text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = start; at < end; at++) if (isWordSeparator(text.charCodeAt(at))) count++;
  return count;
}

/** Without it, whatever reads a tagged PDF would join the words on either side of a line's end. */
export function addClosingSpace({ run, level }: LineRun): void {
  if (!run) return;
  run.text += " ";
  if (level & 1) run.clusters!.unshift(BLANK);
  else run.clusters?.push(BLANK);
}
