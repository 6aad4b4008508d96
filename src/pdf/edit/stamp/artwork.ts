import { scaling, translation } from "../../../model/matrix.ts";
import type { PageSize } from "../../../model/page.ts";
import type { Align } from "../../../model/style.ts";
import { DEFAULT_FONT, DEFAULT_LINE_SPACING } from "../../../model/theme.ts";
import type { Warning } from "../../../model/warning.ts";
import { watched } from "../../../workers/watchdog.ts";
import type { OverlayWriter } from "../../write/overlay.ts";
import { type AddedLettering, letter, missingGlyphWarnings, withNewlines } from "../lettering.ts";
import { anchorOf, isPlaced, shrinkToFit } from "./placement.ts";
import type { DrawnStamp, Stamp } from "./stamp.ts";

/** Draws a stamp for each page, once for all pages on which it is the same. */
export interface ArtworkSource {
  draw(pageNumber: number, page: PageSize): DrawnStamp;
  warnings(stampName: string): Warning[];
}

/** The size of text in the middle of a page, where it is a watermark. */
const WATERMARK_SIZE = 60;
const SMALLEST_SIZE = 6;
const PLACEHOLDER = /\{page(s)?(?::0(\d\d?))?\}/g;

export async function artworkFor(stamp: Stamp, overlay: OverlayWriter, pageCount: number): Promise<ArtworkSource> {
  return stamp.image ? await imageArtwork(stamp, stamp.image, overlay) : textArtwork(stamp, overlay, pageCount);
}

async function imageArtwork(stamp: Stamp, bytes: Uint8Array, overlay: OverlayWriter): Promise<ArtworkSource> {
  const image = await (await import("../../../images/load.ts")).loadImage(bytes);
  await watched();
  const natural = { width: image.width, height: image.height };
  const xObject = overlay.draw({ ...natural, frames: [{ kind: "image", x: 0, y: 0, ...natural, image }] });
  const width = stamp.size ?? stamp.width;
  return {
    draw(_, page) {
      const scale = width ? width / natural.width : shrinkToFit(stamp, natural, page);
      return { xObject, matrix: scaling(scale, scale), width: natural.width * scale, height: natural.height * scale };
    },
    warnings: () => image.warnings ?? [],
  };
}

function textArtwork(stamp: Stamp, overlay: OverlayWriter, pageCount: number): ArtworkSource {
  const template = withNewlines(stamp.text!);
  const anchor = anchorOf(stamp);
  const align: Align | undefined = anchor.endsWith("right") ? "right" : anchor.endsWith("left") ? undefined : "center";
  const { family = DEFAULT_FONT.family, color = DEFAULT_FONT.color, bold } = stamp;
  const set = (text: string, size: number): AddedLettering =>
    letter(text, { family, color, bold, size }, DEFAULT_LINE_SPACING, stamp.width);
  const drawn = new Map<string, DrawnStamp>();
  const missing = new Set<number>();

  const drawAfresh = (text: string, page: PageSize): DrawnStamp => {
    let size = stamp.size ?? (anchor === "center" && !isPlaced(stamp) ? WATERMARK_SIZE : DEFAULT_FONT.size);
    let lettering = set(text, size);
    const shrink = stamp.size || isPlaced(stamp) ? 1 : shrinkToFit(stamp, lettering, page);
    if (shrink < 1) lettering = set(text, size = Math.max(size * shrink, SMALLEST_SIZE));
    lettering.missing.forEach((code) => missing.add(code));
    const { width, height } = lettering;
    // A form is clipped to its box, and ink may overhang the line: leave an em all round.
    const frames = lettering.frames(size, size, width, align);
    const xObject = overlay.draw({ width: width + 2 * size, height: height + 2 * size, frames });
    return { xObject, matrix: translation(-size, -size), width, height };
  };
  return {
    draw(pageNumber, page) {
      const text = template.replace(
        PLACEHOLDER,
        (_, plural, digits = 0) => String(plural ? pageCount : pageNumber).padStart(Number(digits), "0"),
      );
      const id = `${page.width} ${page.height} ${text}`;
      if (!drawn.has(id)) drawn.set(id, drawAfresh(text, page));
      return drawn.get(id)!;
    },
    warnings: (
      stampName,
    ) => [...missingGlyphWarnings([...missing], stampName), ...placeholderWarnings(template, stampName)],
  };
}

function placeholderWarnings(template: string, stampName: string): Warning[] {
  const [unknown] = /\{[a-z_]{1,20}(?::\w{1,10})?\}/i.exec(template.replace(PLACEHOLDER, "")) ?? [];
  const message =
    `In ${stampName}, ${unknown} was printed as it stands. Use {page}, {pages} or {page:06}, or write it out.`;
  return unknown ? [{ code: "unknown_placeholder", message }] : [];
}
