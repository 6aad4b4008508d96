// Whether a glyph shows depends on what is painted under it and over it, so that is settled when the page is complete.
import { encloses } from "../../model/bounds.ts";
import type { Rect } from "../../model/frames.ts";
import { areaOf, centreOf, contains } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import { type Glyph, glyphBox, type PageContent } from "./page-content.ts";

/** An area that was painted. */
export interface Coat extends Rect {
  order: number;
  /** Nothing shows through anywhere in its bounds. */
  opaque: boolean;
  /** Set if it is opaque and of one known colour. */
  color: number | undefined;
  /** A picture fine enough to show writing, or an outline that may be a letter's. */
  depicts: "picture" | "outline" | undefined;
}

/** Glyphs of one colour with nothing painted between them, by their places in the page's list. */
export interface GlyphStretch {
  start: number;
  end: number;
  box: Rect;
  /** They are painted in their run's `color` and no other. */
  plain: boolean;
}

export const PAPER = 0xffffff;
/** Of 255 levels. No eye tells colours apart that are this close in every channel. */
const SAME_COLOR = 4;
/** Text under a picture that takes this share of the page is a scan's recognised layer. */
const SCAN_SHARE = 0.5;
/** A white digit may stand on a black disc that is itself a glyph, drawn shortly before. */
const BACKDROP_GLYPHS = 100;

export function settleVisibility(page: PageContent, stretches: GlyphStretch[], coats: Coat[]): void {
  const { glyphs } = page, index = new RectIndex(page.height, coats);
  for (const { start, end, box, plain } of stretches) {
    const { run } = glyphs[start];
    const near = coats.length > 0 ? index.overlapping(box) : [];
    const mayBlendIn = plain &&
      (isSameColor(run.color, PAPER) || near.some(({ color }) => isSameColor(run.color, color)));
    const isUnpainted = glyphs[start].hidden === "render-mode" || glyphs[start].hidden === "transparent";
    if (!mayBlendIn && !isUnpainted && !near.some((coat) => coat.opaque && coat.order > run.order)) continue;
    for (let at = start; at < end; at++) {
      if (isUnpainted) settleUnpainted(glyphs[at], near);
      // A mark has no place of its own.
      else if (glyphs[at].advance === 0 && at > 0) glyphs[at].hidden ??= glyphs[at - 1].hidden;
      else if (!glyphs[at].hidden) settlePainted(page, at, near, mayBlendIn);
    }
    // Outlines leave gaps, as between words.
    if (isUnpainted && near.some(({ depicts }) => depicts === "outline")) shareRecognition(glyphs.slice(start, end));
  }
}

function settleUnpainted(glyph: Glyph, near: Coat[]): void {
  const centre = centreOf(glyphBox(glyph));
  const shows = (coat: Coat): boolean =>
    contains(coat, centre) &&
    (coat.depicts === "picture" ||
      (coat.depicts === "outline" && Math.min(coat.width, coat.height) < 2 * glyph.run.size));
  if (near.some(shows)) recognise(glyph);
}

function shareRecognition(run: Glyph[]): void {
  if (2 * run.filter(({ recognised }) => recognised).length >= run.length) run.forEach(recognise);
}

function recognise(glyph: Glyph): void {
  glyph.hidden = undefined;
  glyph.recognised = true;
}

function settlePainted(page: PageContent, at: number, near: Coat[], mayBlendIn: boolean): void {
  const glyph = page.glyphs[at], { run } = glyph, body = bodyOf(glyph), centre = centreOf(body);
  let under: Coat | undefined, over: Coat | undefined;
  for (const coat of near) {
    if (coat.order < run.order) {
      if (contains(coat, centre) && coat.order >= (under?.order ?? 0)) under = coat;
    } else if (coat.opaque && encloses(coat, body) && coat.order >= (over?.order ?? 0)) over = coat;
  }
  if (over?.depicts === "picture" && areaOf(over) >= SCAN_SHARE * page.width * page.height) recognise(glyph);
  else if (over) glyph.hidden = "covered";
  else if (mayBlendIn && isSameColor(run.color, under ? under.color : PAPER) && !standsOnGlyph(page.glyphs, at)) {
    glyph.hidden = "same-color";
  }
}

/** The part of a glyph without which it cannot be read: the middle of its width, up to the height of a small letter. */
function bodyOf(glyph: Glyph): Rect {
  const { x, y, width, height } = glyphBox(glyph);
  return { x: x + 0.2 * width, y: y + 0.25 * height, width: 0.6 * width, height: 0.5 * height };
}

function standsOnGlyph(glyphs: Glyph[], at: number): boolean {
  const centre = centreOf(glyphBox(glyphs[at])), { color } = glyphs[at].run;
  for (let before = at - 1; before >= Math.max(0, at - BACKDROP_GLYPHS); before--) {
    const other = glyphs[before];
    const isSign = !other.hidden && !isSameColor(color, other.run.color) && /[^\p{L}\d\s]/u.test(other.text);
    if (isSign && contains(glyphBox(other), centre)) return true;
  }
  return false;
}

function isSameColor(a: number, b: number | undefined): boolean {
  if (b === undefined) return false;
  const differ = (shift: number): boolean => Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)) > SAME_COLOR;
  return !differ(0) && !differ(8) && !differ(16);
}
