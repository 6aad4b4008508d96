// What has to be emptied so that a word which OCR read is gone.
import type { Rect } from "../../../model/frames.ts";
import { centreOf, contains, grown, overlaps } from "../../core/geometry.ts";
import { type Glyph, glyphBox, type PageContent } from "../../content/page-content.ts";
import { isBoxed, type Target } from "../target.ts";
import type { Look } from "./looks.ts";
import type { SeenWord } from "./rows.ts";

/** Takes in the blur around a word's ink: as a share of the font size, and at most in points. */
const [MARGIN, MAX_MARGIN] = [0.12, 2];
/** A word whose slant makes up this share of its bounds is covered in steps. */
const [MIN_SLANT, STEPS] = [0.3, 24];
/** A watermark is so many times the size of the text, or turned from it by an angle of this cosine. */
const [MIN_WATERMARK_RATIO, MAX_BEND] = [1.6, 0.98];

/** `suspect` are the page's glyphs that cannot be trusted. */
export function targetsFor(word: SeenWord, look: Look, page: PageContent, suspect: Set<Glyph>): Target[] {
  const { size } = word, margin = Math.min(MARGIN * size, MAX_MARGIN), image = look.buried?.picture?.stream;
  const outlines = !image && crossesText(word, page, suspect) ? grown(word.box, size / 2) : undefined;
  return boxesOver(word).map((box) => ({
    ...grown(box, margin),
    letters: { box: grown(box, 0, margin), size },
    image,
    outlines,
  }));
}

/** Words of about the same size in the same place are other readings of the same word. */
export function coversAny(targets: Target[], words: SeenWord[]): boolean {
  return targets.filter(isBoxed).some((target) =>
    words.some(({ box, size }) => size * MIN_WATERMARK_RATIO < target.letters!.size && contains(target, centreOf(box)))
  );
}

/** The bounds of a slanted word would take in much that is not the word, so it gets a flight of smaller boxes. */
function boxesOver({ box, ends: [[x, y], [endX, endY]] }: SeenWord): Rect[] {
  const [run, rise] = [endX - x, endY - y], slack = Math.min(Math.abs(run), Math.abs(rise));
  if (slack < MIN_SLANT * Math.min(box.width, box.height)) return [box];
  const [spareX, spareY] = [run, rise].map((side) => Math.abs(side) * (1 - 1 / STEPS));
  const [width, height] = [box.width - spareX, box.height - spareY];
  return Array.from({ length: STEPS }, (_, step) => {
    const share = step / (STEPS - 1);
    return { x: box.x + spareX * share, y: box.y + spareY * (run * rise > 0 ? share : 1 - share), width, height };
  });
}

/** Whether a word is drawn with paths alone, across live text of another size or direction that a box would hide. */
function crossesText(word: SeenWord, { glyphs, images }: PageContent, suspect: Set<Glyph>): boolean {
  const { box, size, ends: [[x, y], [endX, endY]] } = word, length = Math.hypot(endX - x, endY - y);
  const under = glyphs.filter((glyph) =>
    !glyph.hidden && glyph.text !== " " && contains(box, centreOf(glyphBox(glyph)))
  );
  const others = under.filter(({ run }) =>
    run.size * MIN_WATERMARK_RATIO < size || run.dx * (endX - x) + run.dy * (endY - y) < MAX_BEND * length
  );
  return others.length > 0 && !under.some((glyph) => suspect.has(glyph)) &&
    !images.some((image) => overlaps(image, box));
}
