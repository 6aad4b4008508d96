import { type PDFContext, type PDFRef, PDFStream } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import { chain, type Matrix } from "../../../model/matrix.ts";
import { parsePageRange } from "../../../model/page-range.ts";
import type { Color } from "../../../model/style.ts";
import type { Warning } from "../../../model/warning.ts";
import { OverlayWriter } from "../../write/overlay.ts";
import { addToPdf } from "../additions/additions.ts";
import { viewOf } from "../../core/geometry.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { put } from "../../core/objects.ts";
import { PagePainter, type Painting } from "../painter.ts";
import { artworkFor } from "./artwork.ts";
import { isPlaced, place } from "./placement.ts";

export type Anchor = `${"top" | "bottom"}${"" | "-left" | "-right"}` | "left" | "center" | "right";

/** Either `text` or `image`. Lengths are points from the top left corner of the page as it is shown. */
export interface Stamp {
  text?: string;
  image?: Uint8Array;
  /** A range. Unset: all. */
  pages?: string;
  /** What `{page}` is on the first of those pages, from which it counts on. Unset: each page's own number. */
  firstNumber?: number;
  x?: number;
  y?: number;
  /** A place on the page or, with `x` and `y`, the point of the stamp that lies there. */
  anchor?: Anchor;
  /** The font size, or an image's width. */
  size?: number;
  /** Where text wraps. */
  width?: number;
  /** Degrees anticlockwise. */
  rotate?: number;
  opacity?: number;
  color?: Color;
  family?: string;
  bold?: boolean;
}

/** A stamp as drawn for one page. */
export interface DrawnStamp {
  xObject: PDFRef;
  /** Fits the XObject to a box of this size at the origin. */
  matrix: Matrix;
  width: number;
  height: number;
}

const MAX_IMPRESSIONS = 200_000;

export function stampPdf(input: InputPdf & { stamps: Stamp[] }): Promise<EditedPdf> {
  return addToPdf(input, async (context, pages, additions) => {
    const targets = targetsOf(input.stamps, pages.length);
    const warnings: Warning[] = [];
    const overlay = new OverlayWriter(context);
    const views = pages.map((page) => viewOf(page.dict));
    const paintings = pages.map((): Painting[] => []);
    for (const [position, stamp] of input.stamps.entries()) {
      const name = `stamp ${position + 1}`;
      if (stamp.image && isPlaced(stamp)) additions.isDescribed = false;
      if (isPlaced(stamp)) additions.noteWords(stamp.text ?? "");
      const source = await artworkFor(stamp, overlay, pages.length);
      for (const [rank, index] of [...targets[position]].sort((a, b) => a - b).entries()) {
        const artwork = source.draw(
          stamp.firstNumber === undefined ? index + 1 : stamp.firstNumber + rank,
          views[index],
        );
        const { matrix, fits } = place(stamp, artwork, views[index]);
        if (!fits) warnings.push(outsideWarning(name, index, views[index]));
        if ((stamp.opacity ?? 1) < 1) fadeAsOne(context, artwork.xObject);
        paintings[index].push({
          xObject: artwork.xObject,
          matrix: chain(artwork.matrix, matrix, views[index].toPage),
          opacity: stamp.opacity,
          artifact: !isPlaced(stamp),
          mark: isPlaced(stamp) ? additions.tagger?.content(pages[index], stamp.image ? "Figure" : "P") : undefined,
        });
      }
      warnings.push(...source.warnings(name));
    }
    const painter = new PagePainter(context);
    pages.forEach((page, index) => painter.paint(page.dict, paintings[index]));
    overlay.finish();
    return warnings;
  });
}

/** The page indices of each stamp. */
function targetsOf(stamps: Stamp[], pageCount: number): Set<number>[] {
  let total = 0;
  return stamps.map((stamp) => {
    const indices = new Set(parsePageRange(stamp.pages ?? "all", pageCount));
    total += indices.size;
    if (total <= MAX_IMPRESSIONS) return indices;
    throw new UserError(
      "limit_exceeded",
      `The stamps would appear more than ${MAX_IMPRESSIONS} times in all. Give fewer.`,
    );
  });
}

/** Otherwise it would be darker wherever its strokes overlap. */
function fadeAsOne(context: PDFContext, xObject: PDFRef): void {
  put(context.lookup(xObject, PDFStream).dict, "Group", { S: "Transparency" });
}

function outsideWarning(name: string, pageIndex: number, view: { width: number; height: number }): Warning {
  return {
    code: "outside_page",
    message: `Part or all of ${name} lies outside the page ` +
      `(${Math.round(view.width)} × ${Math.round(view.height)} pt). Move it, reduce its size or give text a width.`,
    page_number: pageIndex + 1,
  };
}
