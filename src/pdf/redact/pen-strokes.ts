import { Buffer } from "node:buffer";
import { PDFArray, type PDFContext, type PDFDict, PDFNumber } from "pdf-lib";
import { dictAt, itemsAt, nameAt, numberAt, numbersAt, put } from "../core/objects.ts";
import { annotationsOf, type PdfPage } from "../core/pages.ts";
import { appearancesOf } from "../content/appearances.ts";
import { numberSyntax } from "../content/rewrite/edits.ts";
import { deflatedStream } from "../write/deflate.ts";

/** By the number of components. */
const STROKE_COLORS: Record<number, string> = { 1: "G", 3: "RG", 4: "K" };

function pensOn(pages: PdfPage[]): PDFDict[] {
  return pages.flatMap(annotationsOf).filter((annotation) => nameAt(annotation, "Subtype") === "Ink");
}

/** Viewers draw a pen's strokes that have no appearance. They get that one, so that they can be looked at. */
export function drawPenStrokes(context: PDFContext, pages: PdfPage[]): void {
  for (const pen of pensOn(pages).filter((pen) => appearancesOf(pen).length === 0)) {
    const paths = itemsAt(pen, "InkList").filter((stroke) => stroke instanceof PDFArray).flatMap((stroke) => {
      const numbers = stroke.asArray().map((item) => context.lookup(item)).filter((item) => item instanceof PDFNumber);
      const syntax = numbers.map((number) => numberSyntax(number.asNumber()));
      return syntax.flatMap((y, at) => at % 2 ? `${syntax[at - 1]} ${y} ${at > 1 ? "l" : "m"}` : []);
    });
    const color = numbersAt(pen, "C"), operator = STROKE_COLORS[color.length], alpha = numberAt(pen, "CA") ?? 1;
    const width = numberAt(dictAt(pen, "BS"), "W") ?? numbersAt(pen, "Border")[2] ?? 1;
    const state = `/G gs 1 J 1 j ${numberSyntax(width)} w ${
      operator ? [...color.map(numberSyntax), operator].join(" ") : ""
    }`;
    const entries = { Subtype: "Form", BBox: numbersAt(pen, "Rect"), Resources: { ExtGState: { G: { CA: alpha } } } };
    const appearance = deflatedStream(context, Buffer.from(`${state}\n${paths.join("\n")} S`), entries);
    put(pen, "AP", { N: context.register(appearance) });
  }
}

/** A pen's strokes are stored beside their appearance, and a viewer may draw them anew. */
export function dropRedactedInk(pages: PdfPage[], redacted: Set<PDFDict>): void {
  for (const pen of pensOn(pages)) {
    if (appearancesOf(pen).some(({ dict }) => redacted.has(dict))) put(pen, "InkList", []);
  }
}
