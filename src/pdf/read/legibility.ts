import { IDENTITY, type Matrix, multiply } from "../../model/matrix.ts";
import { areaOf, transformed, UNIT_SQUARE } from "./geometry.ts";
import type { PageText } from "./page-text.ts";
import { direct, SCRATCH, scratchFloats } from "../core/pdfium.ts";

/** Why words that a page may show are not in its text. */
export type Illegibility = "scanned" | "drawn" | "unmapped";

export const ILLEGIBILITY: Record<Illegibility, string> = {
  scanned: "is a picture with no text layer",
  drawn: "holds drawings but no text layer",
  unmapped: "has text in a font that does not say which letters it shows",
};

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const INVISIBLE = 3;
/** A scan may carry a stamp or a page number as real text, and is still a scan. */
export const MAX_STAMP_LENGTH = 200;
/** Fewer segments than this spell no word. */
const MIN_LETTERING_SEGMENTS = 30;
/** With this many, a page's lettering may be outlines although it has a line of real text. */
const PAGE_OF_LETTERING_SEGMENTS = 3000;
/** Bullets and mathematical signs often have no mapping, on a page whose words all have one. */
const MIN_UNMAPPED_SHARE = 0.1;

export interface Artwork {
  /** In square points. */
  imageArea: number;
  segments: number;
  /** Character recognition lays invisible text over a scan. */
  recognised: boolean;
}

export function artworkOf(page: number): Artwork {
  const artwork = { imageArea: 0, segments: 0, recognised: false };
  const visit = (object: number, outer: Matrix): void => {
    const type = direct.FPDFPageObj_GetType(object);
    if (type === TEXT) artwork.recognised ||= direct.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE;
    if (type === PATH) artwork.segments += direct.FPDFPath_CountSegments(object);
    if (type !== IMAGE && type !== FORM) return;
    direct.FPDFPageObj_GetMatrix(object, SCRATCH);
    const matrix = multiply([...scratchFloats(6)] as unknown as Matrix, outer);
    if (type === IMAGE) artwork.imageArea += areaOf(transformed(UNIT_SQUARE, matrix));
    else {
      const count = direct.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) visit(direct.FPDFFormObj_GetObject(object, index), matrix);
    }
  };
  const count = direct.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) visit(direct.FPDFPage_GetObject(page, index), IDENTITY);
  return artwork;
}

export function illegibilityOf(page: number, text: PageText): Illegibility | undefined {
  const length = text.text.trim().length;
  if (text.countUnreadable() > length * MIN_UNMAPPED_SHARE) return "unmapped";
  if (length > MAX_STAMP_LENGTH) return undefined;
  const { imageArea, segments, recognised } = artworkOf(page);
  const pageArea = direct.FPDF_GetPageWidthF(page) * direct.FPDF_GetPageHeightF(page);
  if (length === 0 ? imageArea > 0 : imageArea > pageArea / 2 && !recognised) return "scanned";
  return segments >= (length === 0 ? MIN_LETTERING_SEGMENTS : PAGE_OF_LETTERING_SEGMENTS) ? "drawn" : undefined;
}
