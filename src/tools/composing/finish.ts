import { standingWarnings } from "../../layout/pages/findings.ts";
import { Attached } from "../../model/attached.ts";
import type { ComposedDocument } from "../../model/document.ts";
import type { OpenedDocument } from "../../model/opened-document.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import { writePdf } from "../../pdf/write/document.ts";
import type { ToolContext } from "../tool.ts";
import { publish } from "./publish.ts";
import { layoutOf } from "./session.ts";

export { layoutOf };

/** Asking for approval writes the file, and the approved call then saves those very bytes. */
const written = new Attached<ComposedDocument, { revision: number; pdf: OpenedDocument }>();

export async function finishedPdf(document: ComposedDocument, context: ToolContext): Promise<OpenedDocument> {
  const { revision } = document, known = written.get(document);
  if (known?.revision === revision) return known.pdf;
  const layout = await layoutOf(document), publication = publish(layout), warnings = standingWarnings(layout);
  const bytes = await writePdf(publication, { signal: context.signal, progress: context.progress });
  const pdf: OpenedDocument = { kind: "opened", revision: 0, bytes, pageCount: publication.pageCount, warnings };
  written.set(document, { revision, pdf });
  return pdf;
}

export async function singlePagePdf(document: ComposedDocument, index: number): Promise<Uint8Array> {
  const publication = publish(await layoutOf(document));
  checkedPageNumber(index + 1, publication.pageCount);
  return writePdf(publication, { onlyPage: index });
}
