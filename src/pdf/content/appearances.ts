import { PDFDict, PDFName, PDFRawStream } from "pdf-lib";
import { chain, type Matrix, scaling, translation } from "../../model/matrix.ts";
import { boundsOf, matrixAt, rectAt } from "../core/geometry.ts";
import { valuesIn } from "../core/reachable.ts";
import { dictAt, nameAt, numberAt, valueAt } from "../core/objects.ts";

const [HIDDEN, NO_VIEW] = [0x02, 0x20];

/** What a viewer draws for an annotation, and the matrix that fits it to its place on the page (ISO 32000-2, 12.5.5). */
export function shownAppearance(annotation: PDFDict): { form: PDFRawStream; toPage: Matrix } | undefined {
  if ((numberAt(annotation, "F") ?? 0) & (HIDDEN | NO_VIEW)) return undefined;
  const normal = valueAt(dictAt(annotation, "AP"), "N"), state = valueAt(annotation, "AS");
  const form = normal instanceof PDFDict && state instanceof PDFName ? normal.lookup(state) : normal;
  if (!(form instanceof PDFRawStream)) return undefined;
  const place = rectAt(annotation, "Rect"), box = rectAt(form.dict, "BBox");
  const drawn = box && boundsOf(box, matrixAt(form.dict, "Matrix"));
  if (!place || !drawn?.width || !drawn.height) return undefined;
  const toPage = chain(
    translation(-drawn.x, -drawn.y),
    scaling(place.width / drawn.width, place.height / drawn.height),
    translation(place.x, place.y),
  );
  return { form, toPage };
}

/** An annotation's appearances in every state, and a button's icons. */
export function appearancesOf(annotation: PDFDict): PDFRawStream[] {
  return [...valuesIn(dictAt(annotation, "AP")), ...valuesIn(dictAt(annotation, "MK"))]
    .flatMap((value) => value instanceof PDFDict ? valuesIn(value) : [value])
    .filter((value): value is PDFRawStream =>
      value instanceof PDFRawStream && nameAt(value.dict, "Subtype") !== "Image"
    );
}
