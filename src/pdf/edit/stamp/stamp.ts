import type { PDFRef } from "pdf-lib";
import { formatPageRange, parsePageRange } from "../../../model/page-range.ts";
import type { Color } from "../../../model/style.ts";
import type { Warning } from "../../../model/warning.ts";
import type { Matrix } from "../../read/geometry.ts";
import { OverlayWriter } from "../../write/overlay.ts";
import { withdrawClaims } from "../claims.ts";
import { editPdf } from "../edit.ts";
import { chain, viewOf } from "../geometry.ts";
import type { EditedPdf, InputPdf } from "../jobs.ts";
import { PagePainter, type Painting } from "../painter.ts";
import { listed } from "../wording.ts";
import { artworkFor } from "./artwork.ts";
import { isPlaced, place } from "./placement.ts";

export type Anchor = `${"top" | "bottom"}${"" | "-left" | "-right"}` | "left" | "center" | "right";

/** Either `text` or `image`. Lengths are points from the top left corner of the page as it is shown. */
export interface Stamp {
  text?: string;
  image?: Uint8Array;
  /** A range. Unset: all. */
  pages?: string;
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
export interface Artwork {
  xObject: PDFRef;
  /** Fits the XObject to a box of this size at the origin. */
  matrix: Matrix;
  width: number;
  height: number;
}

export function stampPdf(input: InputPdf & { stamps: Stamp[] }): Promise<EditedPdf> {
  return editPdf(input, async (context, pages) => {
    const warnings = withdrawClaims(context, pages);
    const overlay = new OverlayWriter(context);
    const views = pages.map((page) => viewOf(page.dict));
    const paintings = pages.map((): Painting[] => []);
    for (const [position, stamp] of input.stamps.entries()) {
      const name = `stamp ${position + 1}`;
      const source = await artworkFor(stamp, overlay, pages.length);
      const outside: number[] = [];
      for (const index of new Set(parsePageRange(stamp.pages ?? "all", pages.length))) {
        const artwork = source.draw(index, views[index]);
        const { matrix, fits } = place(stamp, artwork, views[index]);
        if (!fits) outside.push(index);
        paintings[index].push({
          xObject: artwork.xObject,
          matrix: chain(artwork.matrix, matrix, views[index].toPage),
          opacity: stamp.opacity,
          artifact: !isPlaced(stamp),
        });
      }
      warnings.push(...source.warnings(name));
      if (outside.length > 0) warnings.push(outsideWarning(name, outside, views[outside[0]]));
    }
    const painter = new PagePainter(context);
    pages.forEach((page, index) => painter.paint(page.dict, paintings[index]));
    overlay.finish();
    return warnings;
  });
}

function outsideWarning(name: string, indices: number[], view: { width: number; height: number }): Warning {
  return {
    code: "outside_page",
    message: `Part or all of ${name} lies outside page ${listed(formatPageRange(indices).split(","))} ` +
      `(${Math.round(view.width)} × ${Math.round(view.height)} pt). Move it, reduce its size or give text a width.`,
    page_number: indices[0] + 1,
  };
}
