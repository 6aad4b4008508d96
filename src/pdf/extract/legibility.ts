// Whether a page's text is all that it shows, and no more.
import type { Warning } from "../../model/warning.ts";
import type { Glyph, Hidden, PageContent } from "../content/page-content.ts";
import { areaOf } from "../core/geometry.ts";
import type { Recognition } from "../ocr/recognition.ts";
import { countOf, sumOf } from "../structure/lists.ts";

/** Why words that a page may show are not in its text. */
export type Illegibility = "scanned" | "drawn" | "unmapped";

const CAUSES: Record<Illegibility, string> = {
  scanned: "is a picture with no text layer",
  drawn: "holds drawings but no text layer",
  unmapped: "has text in a font that does not say which letters it shows",
};
const HIDDEN: Record<Hidden, string> = {
  "render-mode": "invisible",
  "transparent": "invisible",
  "clipped": "clipped away",
  "off-page": "off the page",
  "tiny": "too small to see",
  "layer": "in a layer that is off",
  "same-color": "in its background's colour",
  "covered": "covered",
};

/** A scan may carry a stamp or a page number as real text, and is still a scan. */
const MAX_STAMP_LENGTH = 200;
/** A picture that fills the page may carry a longer one, such as a court's filing line. */
const [FULL_PAGE, MAX_FULL_PAGE_STAMP_LENGTH] = [0.9, 400];
/** Fewer segments than this spell no word. */
const MIN_LETTERING_SEGMENTS = 30;
/** With this many, a page's lettering may be outlines although it has a line of real text. */
const PAGE_OF_LETTERING_SEGMENTS = 3000;
/** Bullets and mathematical signs often have no mapping, on a page whose words all have one. */
const MIN_UNMAPPED_SHARE = 0.1;
const MIN_UNMAPPED_GLYPHS = 3;
/** Of the area of all the writing. */
const MAX_UNREAD_SHARE = 0.15;

export function isUnreadable({ text }: Glyph): boolean {
  const code = text.charCodeAt(0);
  return code === 0xfffd || (code >= 0xe000 && code <= 0xf8ff);
}

export function illegibilityOf({ glyphs, images, drawings, width, height }: PageContent): Illegibility | undefined {
  let length = 0, unreadable = 0, inWords = 0, recognised = false, afterUnreadable = false;
  for (const glyph of glyphs) {
    if (glyph.hidden || glyph.text === " " || glyph.run.annotation !== undefined) continue;
    length++;
    recognised ||= glyph.recognised;
    const isUnknown = isUnreadable(glyph) && !glyph.run.mark?.actual;
    if (isUnknown) unreadable++;
    if (isUnknown && afterUnreadable) inWords++;
    afterUnreadable = isUnknown;
  }
  if (unreadable > length * MIN_UNMAPPED_SHARE && inWords + 1 >= Math.min(length, MIN_UNMAPPED_GLYPHS)) {
    return "unmapped";
  }
  if (length > MAX_FULL_PAGE_STAMP_LENGTH || recognised) return undefined;
  const pictured = sumOf(images, areaOf) / (width * height);
  if (length > MAX_STAMP_LENGTH) return pictured > FULL_PAGE ? "scanned" : undefined;
  if (pictured > (length === 0 ? 0 : 0.5)) return "scanned";
  const segments = sumOf(drawings, (drawing) => drawing.segments);
  return segments >= (length === 0 ? MIN_LETTERING_SEGMENTS : PAGE_OF_LETTERING_SEGMENTS) ? "drawn" : undefined;
}

export function noTextWarning(illegibility?: Illegibility): Warning {
  const cause = illegibility ? CAUSES[illegibility] : "has no text layer";
  return { code: "no_text_layer", message: `The page ${cause}. Look at it with render_page.` };
}

export function recognitionWarning({ words, unread }: Recognition): Warning | undefined {
  const missed = sumOf(unread, areaOf);
  if (missed <= (missed + sumOf(words, ({ box }) => areaOf(box))) * MAX_UNREAD_SHARE) return undefined;
  const message = "Some of the writing could not be recognised. " +
    "Set language if it is not English, or look at the page with render_page.";
  return { code: "ocr_incomplete", message };
}

/** Does not quote the text, since it may be written to steer an agent. A hidden copy of what shows is not reported. */
export function hiddenTextWarning({ glyphs }: PageContent): Warning | undefined {
  if (!glyphs.some(({ hidden }) => hidden)) return undefined;
  const lettersOf = (some: Glyph[]): string => some.map(({ text }) => text).join("").replace(/[^\p{L}\p{N}]/gu, "");
  const shown = lettersOf(glyphs.filter(({ hidden }) => !hidden)), causes = new Set<string>();
  for (const [hidden, some] of Map.groupBy(glyphs.filter(({ hidden }) => hidden), ({ hidden }) => hidden!)) {
    const runs = [...Map.groupBy(some, ({ run }) => run).values()].map(lettersOf);
    const isCopy = runs.length <= MAX_STAMP_LENGTH && countOf(runs, (text) => !shown.includes(text)) === 0;
    if (!isCopy) causes.add(HIDDEN[hidden]);
  }
  if (causes.size === 0) return undefined;
  const message = `Left out text that no viewer shows (${[...causes].sort().join("; ")}). ` +
    "The reply holds what a reader sees; redact_pdf also removes hidden text.";
  return { code: "hidden_text", message };
}
