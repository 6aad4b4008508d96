import { type PDFContext, type PDFDict, PDFString } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Rect } from "../../../model/frames.ts";
import { checkedPageNumber } from "../../../model/page-range.ts";
import type { Color } from "../../../model/style.ts";
import { DEFAULT_FONT, DEFAULT_LINE_SPACING } from "../../../model/theme.ts";
import type { Warning } from "../../../model/warning.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { operands, type PageView, viewOf } from "../../core/geometry.ts";
import { editableObjects } from "../../core/load.ts";
import { asDict, dictAt, itemsAt, nameAt, refFinder, removeDicts } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { untagAnnotations } from "../../core/tags.ts";
import { quoted } from "../../core/wording.ts";
import { OverlayWriter } from "../../write/overlay.ts";
import { uriString } from "../../write/strings.ts";
import { Additions, addToPdf } from "../additions/additions.ts";
import { appendToSigned } from "../edit.ts";
import { forbidsComments } from "../forms/locks.ts";
import { letter, missingGlyphWarnings, withNewlines } from "../lettering.ts";
import { addAnnotation, type AnnotationType, componentsOf, KINDS, type NewAnnotation } from "./add.ts";
import { type AnnotationPlace, placesOf } from "./places.ts";

export interface AnnotationRequest {
  type: AnnotationType;
  query?: string;
  pageNumber?: number;
  box?: Rect;
  /** For a link, where it leads: an address, or a page's number. */
  text?: string;
  color?: Color;
  author?: string;
  /** The id of the comment that a note answers. */
  replyTo?: string;
}

export interface Annotating {
  annotations: AnnotationRequest[];
  /** Ids, as `extract_text` lists them. */
  remove: string[];
}

const ID = /^p(\d+)-a(\d+)$/;
const SMALLEST_SIZE = 5;
const SHRINK_STEP = 0.92;
const ANNOTATED_AFTER_SIGNING: Warning = {
  code: "annotated_after_signing",
  message:
    "The signatures still hold, but do not cover these annotations, and the file still holds any that were removed. " +
    "Some validators take that for a change; annotate before signing to avoid it.",
};

/** `counts` says in how many places each annotation was made. */
export async function annotatePdf(input: InputPdf & Annotating): Promise<EditedPdf & { counts: number[] }> {
  const objects = await editableObjects(input), views = objects.pages.map(({ dict }) => viewOf(dict));
  const places = placesOf(input.annotations, objects, (id) => annotationNamed(id, objects.pages));
  const change = (context: PDFContext, pages: PdfPage[], additions: Additions): Warning[] => {
    const doomed = input.remove.map((id) => annotationNamed(id, pages).dict);
    const warnings = addAll(context, pages, views, input.annotations, places, additions);
    if (doomed.length > 0) removeAll(context, pages, new Set(doomed), additions);
    return warnings;
  };
  const edited = await appendToSigned(
    input,
    (rules) => !rules.some(forbidsComments),
    (context, pages) => {
      const additions = new Additions(context, pages, true);
      return [...additions.settle(change(context, pages, additions)), ANNOTATED_AFTER_SIGNING];
    },
  ) ??
    await addToPdf(input, change);
  return { ...edited, counts: places.map(({ length }) => length) };
}

function annotationNamed(id: string, pages: PdfPage[]): { dict: PDFDict; index: number } {
  const [, page, place] = (ID.exec(id) ?? []).map(Number),
    dict = asDict(itemsAt(pages[page - 1]?.dict, "Annots")[place - 1]);
  if (dict && !/^(Widget|Popup|)$/.test(nameAt(dict, "Subtype") ?? "")) return { dict, index: page - 1 };
  throw new UserError(
    "unknown_annotation",
    `There is no annotation ${quoted(id)}. Get this document's ids from extract_text with list "annotations".`,
  );
}

function addAll(
  context: PDFContext,
  pages: PdfPage[],
  views: PageView[],
  requests: AnnotationRequest[],
  places: AnnotationPlace[][],
  additions: Additions,
): Warning[] {
  const overlay = new OverlayWriter(context), refOf = refFinder(context), warnings: Warning[] = [];
  requests.forEach((request, position) => {
    const { type, color, author, replyTo } = request,
      text = request.text && withNewlines(request.text),
      name = `annotations[${position}]`;
    for (const { index, boxes, turns } of places[position]) {
      const add = (more: Partial<NewAnnotation>): unknown =>
        addAnnotation(pages[index], { type, boxes, turns, text, color, author, ...more }, views[index]);
      if (type === "link") {
        // A link's box is all of it, so one that wraps is a link for each line.
        for (const box of boxes) add({ boxes: [box], entries: targetOf(text!, pages, name, additions) });
      } else if (type === "text") add(freeText(text!, boxes[0], color ?? KINDS.text.color, overlay, name, warnings));
      else add({ entries: { IRT: replyTo ? refOf(annotationNamed(replyTo, pages).dict) : undefined } });
    }
  });
  overlay.finish();
  return warnings;
}

function targetOf(target: string, pages: PdfPage[], name: string, additions: Additions): NewAnnotation["entries"] {
  const [, page] = /^\s*#?(?:page[ =]?)?(\d+)\s*$/i.exec(target) ?? [];
  if (page) return additions.jumpTo(pages[checkedPageNumber(Number(page), pages.length) - 1]);
  const URI = uriString(target.trim());
  if (URI) return { A: { S: "URI", URI } };
  throw new UserError(
    "invalid_argument",
    `${name} is a link. Set its text to an http, https or mailto address, or a page's number.`,
  );
}

/** As large as fits the box, up to the usual size. */
function freeText(
  text: string,
  box: Rect,
  color: Color,
  overlay: OverlayWriter,
  name: string,
  warnings: Warning[],
): Partial<NewAnnotation> {
  for (let size = DEFAULT_FONT.size; size >= SMALLEST_SIZE; size *= SHRINK_STEP) {
    const set = letter(text, { family: DEFAULT_FONT.family, color, size }, DEFAULT_LINE_SPACING, box.width);
    if (set.height > box.height || set.width > box.width) continue;
    warnings.push(...missingGlyphWarnings(set.missing, name));
    const lettering = overlay.draw({ width: box.width, height: box.height, frames: set.frames(0, 0, box.width) });
    return {
      lettering,
      entries: { DA: PDFString.of(`/Helv ${size.toFixed(1)} Tf ${operands(...componentsOf(color))} rg`) },
    };
  }
  throw new UserError("text_overflow", `The text of ${name} does not fit its box. Enlarge the box, or make it a note.`);
}

/** An annotation takes its replies and their windows along. */
function removeAll(context: PDFContext, pages: PdfPage[], gone: Set<PDFDict>, additions: Additions): void {
  const dependants = Map.groupBy(
    pages.flatMap(annotationsOf),
    (dict) => dictAt(dict, nameAt(dict, "Subtype") === "Popup" ? "Parent" : "IRT"),
  );
  for (const dict of gone) {
    for (const dependant of [...dependants.get(dict) ?? [], dictAt(dict, "Popup") ?? dict]) gone.add(dependant);
  }
  for (const page of pages) removeDicts(page.dict, "Annots", (dict) => gone.has(dict));
  additions.tagger?.forget(gone);
  untagAnnotations(context, gone);
  for (const [ref, object] of context.enumerateIndirectObjects()) if (gone.has(object as PDFDict)) context.delete(ref);
}
