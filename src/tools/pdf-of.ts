import type { ComposedDocument, Document } from "../model/document.ts";
import type { OpenedDocument } from "../model/opened-document.ts";
import { lazy, type ToolContext } from "./tool.ts";

const finishing = lazy(() => import("./composing/finish.ts"));

/** Any document as a file's bytes, with the warnings that still hold. */
export async function pdfOf(document: Document, context: ToolContext): Promise<OpenedDocument> {
  return document.kind === "opened" ? document : (await finishing()).finishedPdf(document, context);
}

/** One page, written as it is in the whole file, so that showing it costs the same in any document. */
export async function pagePdf(document: ComposedDocument, index: number): Promise<Uint8Array> {
  return (await finishing()).singlePagePdf(document, index);
}

export async function pageCountOf(document: Document): Promise<number> {
  return document.kind === "opened" ? document.pageCount : (await (await finishing()).layoutOf(document)).pageCount;
}
