// As in a browser, an underline stops short of the letters' tails.
import { Attached } from "../model/attached.ts";
import { EM, type Face, type GlyphRun } from "../model/glyphs.ts";

/** The flags of a TrueType glyph's point, for x. Those for y are one bit higher. */
const SHORT = 0x2, REPEATS = 0x8, SAME_OR_POSITIVE = 0x10;
const HEADER = 10;
/** Their strokes cross the line everywhere, so Chromium lets it run through. */
const IDEOGRAPHIC = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;

type InkSpan = [from: number, to: number];
type Contour = [x: number, y: number][];

const outlines = new Attached<Face, Map<number, Contour[]>>();

/** The stretches of a line, `top` below the baseline, that keep its own thickness away from the run's glyphs. */
export function clearStretches(run: GlyphRun, top: number, thickness: number): InkSpan[] {
  if (IDEOGRAPHIC.test(run.text)) return [[0, run.width]];
  const stretches: InkSpan[] = [], unit = run.size / run.face.outlines().unitsPerEm;
  let start = 0;
  eachGlyph(run, (id, x, y) => {
    const [from, to] = crossing(contoursOf(run.face, id), (-top - thickness - y) / unit, (-top - y) / unit);
    if (from > to) return;
    stretches.push([start, x + from * unit - thickness]);
    start = Math.max(start, x + to * unit + thickness);
  });
  return [...stretches, [start, run.width] as InkSpan].filter(([from, to]) => to > from);
}

function eachGlyph(run: GlyphRun, visit: (id: number, x: number, y: number) => void): void {
  const { face: { metrics }, text, clusters, letterSpacing, wordSpacing } = run, scale = run.size / EM;
  let x = 0;
  for (const { glyphs, advance, text } of clusters ?? []) {
    for (let at = 0; at < glyphs.length; at += 3) visit(glyphs[at], x + glyphs[at + 1] * scale, glyphs[at + 2] * scale);
    x += advance * scale + letterSpacing + (text === " " ? wordSpacing : 0);
  }
  if (clusters) return;
  const { slots, glyphs, advances, kerningRows, kerning } = metrics!;
  for (let at = 0, row = 0; at < text.length; at++) {
    const slot = slots[text.charCodeAt(at)];
    visit(glyphs[slot], x += kerning[row + slot] * scale, 0);
    x += advances[slot] * scale + letterSpacing + (text[at] === " " ? wordSpacing : 0);
    row = kerningRows[slot];
  }
}

/** How far left and right the contours reach between two heights. */
function crossing(contours: Contour[], low: number, high: number): InkSpan {
  let from = Infinity, to = -Infinity;
  for (const contour of contours) {
    contour.forEach(([x1, y1], i) => {
      const [x0, y0] = contour.at(i - 1)!;
      if (Math.max(y0, y1) < low || Math.min(y0, y1) > high) return;
      for (const [x, y] of [[x0, y0], [x1, y1]]) {
        const within = Math.max(low, Math.min(high, y)),
          at = within === y ? x : x0 + (x1 - x0) * (within - y0) / (y1 - y0);
        from = Math.min(from, at), to = Math.max(to, at);
      }
    });
  }
  return [from, to];
}

function contoursOf(face: Face, id: number): Contour[] {
  let known = outlines.get(face);
  if (!known) outlines.set(face, known = new Map());
  if (!known.has(id)) known.set(id, readContours(face.outlines().glyph(id)));
  return known.get(id)!;
}

/** A glyph's points, with control points taken as corners. None for one that is composed of others, or has no tail. */
function readContours(glyph: Uint8Array): Contour[] {
  const view = new DataView(glyph.buffer, glyph.byteOffset, glyph.length);
  if (glyph.length <= HEADER || view.getInt16(0) <= 0 || view.getInt16(4) >= 0) return [];
  const ends = Array.from({ length: view.getInt16(0) }, (_, i) => view.getUint16(HEADER + 2 * i) + 1),
    flags: number[] = [];
  let at = HEADER + 2 * ends.length;
  at += 2 + view.getUint16(at);
  while (flags.length < ends.at(-1)!) {
    const flag = glyph[at++];
    for (let count = flag & REPEATS ? glyph[at++] : 0; count >= 0; count--) flags.push(flag);
  }
  const [xs, ys] = [0, 1].map((axis) => {
    let value = 0;
    return flags.map((flag) => {
      const same = flag & SAME_OR_POSITIVE << axis;
      if (flag & SHORT << axis) return value += glyph[at++] * (same ? 1 : -1);
      return same ? value : value += view.getInt16((at += 2) - 2);
    });
  });
  return ends.map((end, i) => xs.slice(ends[i - 1] ?? 0, end).map((x, point) => [x, ys[(ends[i - 1] ?? 0) + point]]));
}
