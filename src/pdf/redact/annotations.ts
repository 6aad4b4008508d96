import type { PDFContext, PDFDict } from "pdf-lib";
import { attributeOf, fieldsOf, isToggle, isWidget, OFF } from "../core/fields.ts";
import { dictAt, nameAt, numbersAt, put, remove, removeDicts, textAt } from "../core/objects.ts";
import { annotationsOf, type PdfPage } from "../core/pages.ts";
import { boundsOf, grown, overlaps } from "../core/geometry.ts";
import { appearancesOf } from "../content/appearances.ts";
import { proseOf, type Scrubber } from "./scrubber.ts";
import type { Plan } from "./survey.ts";

/** An annotation that only grazes a box, by so many points, is not under it. */
const GRAZE = 1.5;

/** Removes annotations with their pop-ups and replies, and returns how many passed the test. */
export function removeAnnotations(pages: PdfPage[], goes: (annotation: PDFDict, pageIndex: number) => boolean): number {
  let count = 0;
  for (const [index, page] of pages.entries()) {
    const annotations = annotationsOf(page);
    const gone = new Set(annotations.filter((annotation) => goes(annotation, index)));
    count += gone.size;
    const dependents = Map.groupBy(
      annotations,
      (annotation) => dictAt(annotation, "IRT") ?? dictAt(annotation, "Parent"),
    );
    for (const annotation of gone) dependents.get(annotation)?.forEach((dependent) => gone.add(dependent));
    removeDicts(page.dict, "Annots", (annotation) => gone.has(annotation));
    // The structure tree may still point at them.
    for (const annotation of gone) annotation.keys().forEach((name) => annotation.delete(name));
  }
  return count;
}

/** Removes comments under a region and links over any target, and empties the form fields under a region. */
export function clearAnnotations(context: PDFContext, pages: PdfPage[], plans: Plan[]): void {
  const byPage = new Map(plans.filter(({ targets }) => targets.length > 0).map((plan) => [plan.page, plan]));
  const isCovered = (annotation: PDFDict, pageIndex: number): boolean => {
    const plan = byPage.get(pageIndex), [x, y, right, top] = plan ? numbersAt(annotation, "Rect") : [];
    if (!plan) return false;
    const bounds = grown(boundsOf({ x, y, width: right - x, height: top - y }, plan.canvas.toView), -GRAZE);
    const isLink = nameAt(annotation, "Subtype") === "Link";
    return plan.targets.some((target) => (isLink || !target.letters) && overlaps(target, bounds));
  };
  for (const field of fieldsOf(context, pages)) {
    if (!field.widgets.some(({ dict, pageIndex }) => pageIndex !== undefined && isCovered(dict, pageIndex))) continue;
    for (const dict of [...field.dicts, ...field.widgets.map((widget) => widget.dict)]) {
      remove(dict, "V", "DV", "RV", "I");
    }
    for (const { dict } of field.widgets) {
      if (isToggle(field)) put(dict, "AS", OFF);
      else remove(dict, "AP", "MK");
    }
  }
  removeAnnotations(pages, (annotation, index) => !isWidget(annotation) && isCovered(annotation, index));
}

/** Where a value holds a term that was not found in its appearance, that may show it in a way that cannot be read. */
export function dropStaleAppearances(
  context: PDFContext,
  pages: PdfPage[],
  scrubber: Scrubber,
  redacted: Set<PDFDict>,
): void {
  const widgets = fieldsOf(context, pages).filter((field) => scrubber.holdsTerm(proseOf(attributeOf(field, "V"))))
    .flatMap((field) => field.widgets.map((widget) => widget.dict));
  const notes = pages.flatMap(annotationsOf)
    .filter((note) => nameAt(note, "Subtype") === "FreeText" && scrubber.holdsTerm(textAt(note, "Contents")));
  for (const annotation of [...widgets, ...notes]) {
    if (!appearancesOf(annotation).some((appearance) => redacted.has(appearance.dict))) remove(annotation, "AP");
  }
}
