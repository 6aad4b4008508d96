import { type PDFContext, type PDFDict, PDFName, type PDFObject, PDFRawStream, type PDFRef } from "pdf-lib";
import { chain, scaling, translation } from "../../../model/matrix.ts";
import type { Warning } from "../../../model/warning.ts";
import { boundsOf, matrixAt, rectAt } from "../../core/geometry.ts";
import { catalogOf, dictAt, key, put, refFinder, remove, removeDicts, streamAt, valueAt } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import type { AdditionTagger } from "../additions/tagger.ts";
import { PagePainter, type Painting } from "../painter.ts";
import { untagAnnotations } from "../../core/tags.ts";
import { listed, quoted } from "../../core/wording.ts";
import {
  type AcroField,
  fieldNodes,
  formOf,
  isHidden,
  isToggle,
  isWidget,
  rootFields,
  valuesOf,
} from "../../core/fields.ts";

/** How tags name the kinds of a field on paper. Any other is a text value. */
const PRINTED_ROLES: Record<string, string> = { checkbox: "cb", radio: "rb", button: "pb" };

/** Makes what the widgets show part of their pages, and removes the form. */
export function flattenForm(
  context: PDFContext,
  pages: PdfPage[],
  fields: AcroField[],
  tagger?: AdditionTagger,
): Warning[] {
  const painter = new PagePainter(context);
  const refOf = refFinder(context);
  const gone = fieldNodes(rootFields(context, pages));
  const painted = new Set<PDFDict>();
  const roles = new Map(fields.flatMap(({ type, widgets }) => widgets.map(({ dict }) => [dict, PRINTED_ROLES[type]])));
  for (const page of pages) {
    const paintings = annotationsOf(page).filter(isWidget).flatMap((widget) => {
      gone.add(widget);
      const painting = paintingOf(widget, refOf);
      if (!painting) return [];
      painted.add(widget);
      return { ...painting, mark: tagger?.flattened(page, widget, roles.get(widget) ?? "tv") };
    });
    painter.paint(page.dict, paintings);
    removeDicts(page.dict, "Annots", isWidget);
  }
  const unseen = fields.filter((field) =>
    !field.widgets.some(({ dict }) => painted.has(dict)) && !isToggle(field) && valuesOf(field).length > 0
  );
  tagger?.forget(gone);
  untagAnnotations(context, gone);
  remove(catalogOf(context), "AcroForm");
  for (const dict of gone) context.delete(refOf(dict));
  if (unseen.length === 0) return [];
  const message = `These fields are hidden, so flattening dropped their values: ` +
    `${listed(unseen.map(({ name }) => quoted(name)))}. Leave flatten unset to keep them.`;
  return [{ code: "fields_removed", message }];
}

/** Fits the appearance's box to the widget's, as a viewer does. */
function paintingOf(widget: PDFDict, refOf: (object: PDFObject) => PDFRef): Painting | undefined {
  // Widgets on different layers may share an appearance.
  const appearance = valueAt(widget, "OC") ? currentAppearance(widget)?.clone() : currentAppearance(widget);
  const rect = rectAt(widget, "Rect"), box = appearance && rectAt(appearance.dict, "BBox");
  if (!appearance || !rect || !box || isHidden(widget)) return undefined;
  const shown = boundsOf(box, matrixAt(appearance.dict, "Matrix"));
  if (!(shown.width > 0 && shown.height > 0)) return undefined;
  put(appearance.dict, "Subtype", "Form");
  if (!valueAt(appearance.dict, "Resources")) put(appearance.dict, "Resources", formOf(widget.context)?.get(key("DR")));
  if (valueAt(widget, "OC")) put(appearance.dict, "OC", widget.get(key("OC")));
  const fit = scaling(rect.width / shown.width, rect.height / shown.height);
  return {
    xObject: refOf(appearance),
    matrix: chain(translation(-shown.x, -shown.y), fit, translation(rect.x, rect.y)),
  };
}

function currentAppearance(widget: PDFDict): PDFRawStream | undefined {
  const appearances = dictAt(widget, "AP"), state = valueAt(widget, "AS");
  const inState = state instanceof PDFName ? dictAt(appearances, "N")?.lookup(state) : undefined;
  return inState instanceof PDFRawStream ? inState : streamAt(appearances, "N");
}
