import type { PDFRawStream } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import type { Point } from "../../model/matrix.ts";
import { contains, grown, overlaps, unionOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import { type Glyph, glyphBox, type PageContent } from "../content/page-content.ts";
import { RIGHT_TO_LEFT } from "../structure/text/clusters.ts";
import { coverOf } from "./search/boxes.ts";

/** An area to empty and paint black. */
export interface Target extends Rect {
  /** Set for a word: only the glyphs centred in `box` go, unless they dwarf `size`. A region takes all that it cuts. */
  letters?: { box: Rect; size: number };
  /** Set for a word in a part of an image that does not show: only that image is changed, and no box is painted. */
  image?: PDFRawStream;
  /** Set for a word whose outlines lie across other text: the bounds of all of it. Only they go, and no box is painted. */
  outlines?: Rect;
  /** The word is painted as text, so a background that other pages share does not depict it. */
  painted?: boolean;
}

/** Recognised text only roughly fits the scanned words, so their box grows by this share of its height. */
const SCAN_MARGIN = 0.2;
/** Of two glyphs in one place, one so many times the size of the other is a watermark. */
const WATERMARK_RATIO = 2.5;
/** In ems. A mark has no width and stands on the edge of its letter, so it is looked for this far inside. */
const MARK_INSET = 0.05;

export function isBoxed({ image, outlines }: Target): boolean {
  return !image && !outlines;
}

/** The boxes for a word. There are none if it does not show, or if it is a watermark and they would hide other text. */
export function targetsOf(glyphs: Glyph[], page: PageContent): Target[] {
  const shown = glyphs.filter(({ hidden }) => !hidden);
  if (shown.length === 0) return [];
  const size = shown.reduce((most, { run }) => Math.max(most, run.size), 0), boxes = coverOf(shown);
  const recognised = shown.some((glyph) => glyph.recognised);
  if (!recognised && hidesSmallText(boxes, size, page)) return [];
  return boxes.map((box) => ({
    ...grown(box, recognised ? SCAN_MARGIN * size : 0),
    letters: { box, size },
    painted: !recognised,
  }));
}

const readable = new WeakMap<PageContent, { smallest: number; places?: RectIndex<Rect & { size: number }> }>();

function hidesSmallText(boxes: Rect[], size: number, page: PageContent): boolean {
  const shows = ({ hidden, text }: Glyph): boolean => !hidden && text !== " ";
  const known = readable.get(page) ??
    {
      smallest: page.glyphs.reduce((least, glyph) => shows(glyph) ? Math.min(least, glyph.run.size) : least, Infinity),
    };
  readable.set(page, known);
  if (known.smallest * WATERMARK_RATIO >= size) return false;
  known.places ??= new RectIndex(
    page.height,
    page.glyphs.filter(shows).map((glyph) => {
      const [x, y] = middleOf(glyph);
      return { x, y, width: 0, height: 0, size: glyph.run.size };
    }),
  );
  return boxes.some((box) => known.places!.overlapping(box).some((place) => place.size * WATERMARK_RATIO < size));
}

/** The places, in the page's list, of the glyphs that are among `named` or under a target. */
export function doomedGlyphs({ glyphs, height }: PageContent, named: Set<Glyph>, targets: Target[]): number[] {
  const index = new RectIndex(height, targets.filter(isBoxed)), doomed: number[] = [];
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    const { run } = glyphs[start];
    while (end < glyphs.length && glyphs[end].run === run) end++;
    const near = index.overlapping(boundsOfRun(glyphs, start, end));
    for (let at = start; at < end; at++) {
      if (named.has(glyphs[at]) || (near.length > 0 && isUnder(glyphs[at], near))) doomed.push(at);
    }
  }
  return doomed;
}

/** Kerning may move a glyph anywhere along the line, so the run's ends are looked for. */
function boundsOfRun(glyphs: Glyph[], start: number, end: number): Rect {
  const { dx, dy } = glyphs[start].run;
  let first = glyphs[start], last = first;
  for (let at = start + 1; at < end; at++) {
    const glyph = glyphs[at];
    if ((glyph.x - first.x) * dx + (glyph.y - first.y) * dy < 0) first = glyph;
    if ((glyph.x - last.x) * dx + (glyph.y - last.y) * dy + glyph.advance > last.advance) last = glyph;
  }
  return grown(unionOf(glyphBox(first), glyphBox(last)), MARK_INSET * first.run.size);
}

function isUnder(glyph: Glyph, targets: Target[]): boolean {
  const middle = middleOf(glyph);
  for (const target of targets) {
    const { letters } = target;
    if (
      letters
        ? glyph.run.size <= WATERMARK_RATIO * letters.size && contains(letters.box, middle)
        : overlaps(target, coreOf(glyph))
    ) {
      return true;
    }
  }
  return false;
}

function middleOf({ x, y, advance, text, run }: Glyph): Point {
  const along = advance > 0 ? advance / 2 : (RIGHT_TO_LEFT.test(text) ? MARK_INSET : -MARK_INSET) * run.size;
  const up = run.vertical ? 0 : 0.3;
  return [x + along * run.dx + up * run.upX, y + along * run.dy + up * run.upY];
}

/** The part of a glyph that a region must reach, so that one which only grazes a line leaves it alone. */
function coreOf(glyph: Glyph): Rect {
  const [x, y] = middleOf(glyph), { advance, run } = glyph;
  const across = 0.3 * advance * Math.abs(run.dx) + 0.22 * Math.abs(run.upX);
  return grown({ x, y, width: 0, height: 0 }, across, 0.3 * advance * Math.abs(run.dy) + 0.22 * Math.abs(run.upY));
}
