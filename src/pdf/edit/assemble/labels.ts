import type { PDFContext, PDFDict, PDFObject } from "pdf-lib";
import { asDict, catalogOf, dictAt, numberAt, put, valueAt } from "../../core/objects.ts";
import { readNumberTree } from "../../core/trees.ts";

/** A page's printed number, such as `iv` or `A-2`: its range's style and prefix, and its count. */
export interface PageLabel {
  range: PDFDict;
  number: number;
}

export function readLabels(catalog: PDFDict, pageCount: number): (PageLabel | undefined)[] {
  const ranges = readNumberTree(dictAt(catalog, "PageLabels"));
  let label: PageLabel | undefined;
  return Array.from({ length: pageCount }, (_, index) => {
    const range = asDict(catalog.context.lookup(ranges.get(index)));
    return label = range
      ? { range, number: numberAt(range, "St") ?? 1 }
      : label && { ...label, number: label.number + 1 };
  });
}

/** A page with no label among pages that have one is numbered by its position. */
export function writeLabels(context: PDFContext, labels: (PageLabel | undefined)[]): void {
  const decimal = context.obj({ S: "D" });
  const Nums: (number | PDFObject)[] = [];
  let previous: PageLabel | undefined;
  labels.forEach((own, index) => {
    const label = own ?? { range: decimal, number: index + 1 };
    if (label.range !== previous?.range || label.number !== previous.number + 1) {
      Nums.push(index, context.obj({ S: valueAt(label.range, "S"), P: valueAt(label.range, "P"), St: label.number }));
    }
    previous = label;
  });
  put(catalogOf(context), "PageLabels", labels.some(Boolean) ? { Nums } : undefined);
}
