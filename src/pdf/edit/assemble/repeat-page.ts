import type { PDFDict, PDFObject, PDFRef } from "pdf-lib";
import { inherited, isWidget } from "../../core/fields.ts";
import { arrayAt, dictAt, key, put, remove, valueAt } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";

const FIELD_KEYS = "FT T TU TM Ff V DV RV DS Opt TI I MaxLen Lock SV".split(" ");
/** What stays with a field that hands its widget to a child. */
const SHARED_KEYS = [...FIELD_KEYS, "Parent", "DA", "Q", "AA"].map(key);

type RefOf = (object: PDFObject) => PDFRef;

/** Another page with the same content. An annotation belongs to one page, so it gets its own; fields share their value. */
export function repeatPage(page: PdfPage, refOf: RefOf): PdfPage {
  const { context } = page.dict;
  if (annotationsOf(page).some(isFieldAndWidget)) {
    put(
      page.dict,
      "Annots",
      annotationsOf(page).map((dict) => refOf(isFieldAndWidget(dict) ? split(dict, refOf) : dict)),
    );
  }
  const dict = page.dict.clone();
  const ref = context.register(dict);
  const copies = new Map(annotationsOf(page).map((annotation) => [annotation, annotation.clone()]));
  for (const [original, copy] of copies) {
    put(copy, "P", ref);
    for (const name of ["Popup", "Parent", "IRT"]) {
      const partner = copies.get(dictAt(copy, name)!);
      if (partner) put(copy, name, refOf(partner));
    }
    const field = isWidget(copy) && dictAt(copy, "Parent");
    if (!field) continue;
    // Buttons list their options in the order of their widgets.
    const options = inherited(field, "FT") === key("Btn") ? arrayAt(field, "Opt") : undefined;
    const option = options?.get(arrayAt(field, "Kids")?.indexOf(refOf(original)) ?? -1);
    if (option) options!.push(option);
    arrayAt(field, "Kids")?.push(refOf(copy));
  }
  put(dict, "Annots", copies.size > 0 ? [...copies.values()].map(refOf) : undefined);
  remove(dict, "B");
  return { ref, dict };
}

function isFieldAndWidget(dict: PDFDict): boolean {
  return isWidget(dict) && valueAt(dict, "T") !== undefined;
}

/** Leaves the field where the form refers to it, and returns its new widget. */
function split(field: PDFDict, refOf: RefOf): PDFDict {
  const widget = field.clone();
  remove(widget, ...FIELD_KEYS);
  put(widget, "Parent", refOf(field));
  for (const name of field.keys()) if (!SHARED_KEYS.includes(name)) field.delete(name);
  put(field, "Kids", [refOf(widget)]);
  return widget;
}
