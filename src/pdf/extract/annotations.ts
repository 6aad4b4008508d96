// Comments, links and form values: what a page holds beside its content.
import { PDFDict } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { invert } from "../../model/matrix.ts";
import { type Glyph, glyphBox } from "../content/page-content.ts";
import { Destinations, targetOf } from "../core/destinations.ts";
import { isHidden } from "../core/fields.ts";
import { viewOf } from "../core/geometry.ts";
import type { Objects } from "../core/load.ts";
import { catalogOf, dictAt, itemsAt, nameAt, numbersAt, textAt, valueAt } from "../core/objects.ts";
import { isoDate } from "../core/dates.ts";
import { fromShown, shownBoxOf } from "../core/shown.ts";
import { type Bounds, boxOf, edgesOf, holdsCentre, transformed, unionOf } from "../structure/bounds.ts";
import { structureOf } from "../structure/page.ts";
import { Unwrapper } from "../structure/plain-text.ts";
import { SpatialIndex } from "../structure/spatial-index.ts";
import { fileNameOf } from "./attachments.ts";
import { fieldValuesOn } from "./field-values.ts";
import { ownContentOf } from "./pages.ts";

export interface Annotation {
  /** Its page, and its place among the page's annotations. */
  id: string;
  page_number: number;
  type: string;
  box: Rect;
  text?: string;
  /** The words that it highlights, underlines, strikes out or makes a link. */
  marked_text?: string;
  author?: string;
  modified?: string;
  reply_to?: string;
  /** A reviewer's verdict on the annotation that it replies to. */
  state?: string;
  url?: string;
  target_page?: number;
  file?: string;
  hidden?: true;
}

/** A text that a search finds beside the page's own. */
export interface Aside {
  text: string;
  box: Rect;
  source: { form_field: string } | { annotation: string };
}

/** As `annotate_pdf` names them. Other subtypes keep their own name. */
const TYPES: Record<string, string> = { Text: "note", FreeText: "text", Square: "box", FileAttachment: "attachment" };
const MARKS_TEXT = /^(?:Highlight|Underline|StrikeOut|Squiggly|Link|Redact)$/;

const destinations = new WeakMap<Objects, Destinations>();

function placeOf(annotation: PDFDict, page: PDFDict): Bounds {
  return edgesOf(shownBoxOf(annotation, page) ?? { x: 0, y: 0, width: 0, height: 0 });
}

/** A page's annotations with their ids, but for form fields and the windows in which comments open. */
function listed({ pages }: Objects, index: number): Map<PDFDict, string> {
  return new Map(
    itemsAt(pages[index].dict, "Annots").flatMap((dict, at): [PDFDict, string][] =>
      dict instanceof PDFDict && !/^(?:Widget|Popup|)$/.test(nameAt(dict, "Subtype") ?? "")
        ? [[dict, `p${index + 1}-a${at + 1}`]]
        : []
    ),
  );
}

function commentOf(annotation: PDFDict): string | undefined {
  const text = textAt(annotation, "Contents") ||
    textAt(annotation, "RC")?.replace(/<[^<>]*>/g, " ").replace(/\s+/g, " ");
  return text?.replace(/\r\n?/g, "\n").trim() || undefined;
}

export function annotationsOn(objects: Objects, index: number): Annotation[] {
  const page = objects.pages[index].dict, ids = listed(objects, index);
  const markedText = textMarker(page);
  return [...ids].map(([dict, id]) => {
    const subtype = nameAt(dict, "Subtype")!, action = dictAt(dict, "A");
    const target = targetOf(dict);
    if (target && !destinations.has(objects)) {
      destinations.set(objects, new Destinations(catalogOf(objects.context), objects.pages));
    }
    const targetIndex = target && destinations.get(objects)!.pageIndexOf(target);
    return {
      id,
      page_number: index + 1,
      type: Object.hasOwn(TYPES, subtype) ? TYPES[subtype] : subtype.toLowerCase(),
      box: boxOf(placeOf(dict, page)),
      text: commentOf(dict),
      marked_text: MARKS_TEXT.test(subtype) && markedText(dict) || undefined,
      author: textAt(dict, "T") || undefined,
      modified: isoDate(textAt(dict, "M")),
      reply_to: ids.get(dictAt(dict, "IRT")!),
      state: textAt(dict, "State"),
      url: textAt(action, "URI"),
      target_page: targetIndex === undefined ? undefined : targetIndex + 1,
      file: fileNameOf(dictAt(dict, "FS")),
      hidden: isHidden(dict) || undefined,
    };
  });
}

/** Gives the words under an annotation. The page is read for the first that asks. */
function textMarker(page: PDFDict): (annotation: PDFDict) => string {
  let glyphs: SpatialIndex<Bounds & { glyph: Glyph; at: number }> | undefined;
  const view = viewOf(page), { width, height } = view, matrix = invert(fromShown(view))!;
  return (annotation) => {
    glyphs ??= new SpatialIndex(
      ownContentOf(page).glyphs.map((glyph, at) => ({ ...edgesOf(glyphBox(glyph)), glyph, at })),
    );
    const numbers = numbersAt(annotation, "QuadPoints"), areas: Bounds[] = [];
    for (let at = 0; at + 8 <= numbers.length; at += 8) {
      const corners = [0, 2, 4, 6].map((step) =>
        edgesOf({ x: numbers[at + step], y: numbers[at + step + 1], width: 0, height: 0 })
      );
      areas.push(transformed(unionOf(corners), matrix));
    }
    if (areas.length === 0) areas.push(placeOf(annotation, page));
    const under = new Set(areas.flatMap((area) => glyphs!.touching(area).filter((glyph) => holdsCentre(area, glyph))));
    const marked = [...under].sort((a, b) => a.at - b.at).map(({ glyph }) => glyph);
    const { blocks } = structureOf({
      width,
      height,
      glyphs: marked,
      rules: [],
      fills: [],
      drawings: [],
      images: [],
      incomplete: false,
    });
    const lines = blocks.flatMap((block) => block.lines).sort((a, b) => a.order - b.order);
    return new Unwrapper(blocks).join(lines);
  };
}

/** The form values and comments of a page that a viewer shows. */
export function asidesOn(objects: Objects, index: number): Aside[] {
  const page = objects.pages[index].dict;
  if (!valueAt(page, "Annots")) return [];
  const comments = [...listed(objects, index)].flatMap(([dict, id]) => {
    const text = nameAt(dict, "Subtype") !== "Link" && !isHidden(dict) && commentOf(dict);
    return text ? { text, box: boxOf(placeOf(dict, page)), source: { annotation: id } } : [];
  });
  const values = fieldValuesOn(objects, index).filter(({ isTick }) => !isTick);
  return [...values.map(({ text, box, name }) => ({ text, box, source: { form_field: name } })), ...comments];
}
