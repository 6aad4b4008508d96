import { apply, type Matrix } from "../../model/matrix.ts";
import { fontOf, RIGHT_TO_LEFT } from "../read/content/text-font.ts";
import { centreOf, contains, grown, overlaps, type Rect, transformed } from "../read/geometry.ts";
import type { Font } from "./ledger.ts";
import type { Target } from "./target.ts";

/** Says whether a glyph goes, given the matrix from its own space to the page and its advance there. */
export type GlyphTest = (toPage: Matrix, advance: number, font: Font, code: number) => boolean;

/** A glyph so many times taller than a term's line is not of it, but of a watermark behind it. */
const MAX_SIZE_RATIO = 3;
/** Takes in an accent, which has no width and stands on the edge of its word. */
const EDGE = 0.02;
const TRAILING_MARK = new RegExp(`^(?!${RIGHT_TO_LEFT.source})\\p{M}`, "u");

export function isUnderTarget(targets: readonly Target[]): GlyphTest {
  let lastWent = false;
  return (toPage, advance, font, code) => {
    const { em, vertical } = font;
    const middle = vertical
      ? { left: -0.25, right: 0.25, bottom: advance * 0.8, top: advance * 0.2 }
      : { left: advance * 0.2, right: advance * 0.8, bottom: em * 0.1, top: em * 0.55 };
    const core = transformed(middle, toPage), centre = apply(toPage, centreOf(middle));
    const [upX, upY] = [Math.abs(toPage[2] * em), Math.abs(toPage[3] * em)];
    // It stands where the next word starts, and belongs to the one before.
    const trailsKeptLetter = advance === 0 && !lastWent &&
      TRAILING_MARK.test(fontOf(font.dict)?.glyph(code).text ?? "");
    return lastWent = targets.some(({ rect, letters }) => {
      if (!overlaps(rect, core)) return false;
      if (!letters) return true;
      if (trailsKeptLetter && centre[0] < letters.left + upY / 10) return false;
      const room = upX * (letters.right - letters.left) + upY * (letters.top - letters.bottom);
      return contains(grown(letters, EDGE), centre) && upX * upX + upY * upY <= MAX_SIZE_RATIO * room;
    });
  };
}

/** The room that a glyph takes on the page. */
export function glyphRect(...[toPage, advance, { em, vertical }]: Parameters<GlyphTest>): Rect {
  const body = vertical
    ? { left: -0.5, right: 0.5, bottom: advance, top: 0 }
    : { left: 0, right: advance, bottom: em * -0.25, top: em * 0.9 };
  return transformed(body, toPage);
}
