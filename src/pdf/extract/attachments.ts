import type { PDFDict, PDFRawStream } from "pdf-lib";
import type { InputPdf } from "../core/file.ts";
import { keptObjects, type Objects } from "../core/load.ts";
import { asDict, catalogOf, dictAt, dictsAt, numberAt, streamAt, textAt } from "../core/objects.ts";
import { annotationsOf } from "../core/pages.ts";
import { readNameTree } from "../core/trees.ts";

export interface FoundAttachment {
  name: string;
  /** As the file states it. */
  size_bytes?: number;
  media_type?: string;
  description?: string;
  /** Of one that an annotation holds. */
  page_number?: number;
}

export function fileNameOf(specification: PDFDict | undefined): string | undefined {
  return textAt(specification, "UF") || textAt(specification, "F");
}

/** The files that the document, its pages and their annotations embed, each once. */
export function attachmentsOf(
  { context, pages }: Pick<Objects, "context" | "pages">,
): (FoundAttachment & { stream: PDFRawStream })[] {
  const catalog = catalogOf(context), found = new Map<PDFRawStream, FoundAttachment>();
  const add = (specification: PDFDict | undefined, page_number?: number, comment?: string): void => {
    const embedded = dictAt(specification, "EF"), stream = streamAt(embedded, "UF") ?? streamAt(embedded, "F");
    if (!stream || found.has(stream)) return;
    found.set(stream, {
      name: fileNameOf(specification) ?? "",
      size_bytes: numberAt(dictAt(stream.dict, "Params"), "Size"),
      media_type: textAt(stream.dict, "Subtype"),
      description: textAt(specification, "Desc") || comment,
      page_number,
    });
  };
  for (const entry of readNameTree(dictAt(dictAt(catalog, "Names"), "EmbeddedFiles")).values()) {
    add(asDict(context.lookup(entry)));
  }
  for (const specification of dictsAt(catalog, "AF")) add(specification);
  pages.forEach((page, index) => {
    for (const specification of dictsAt(page.dict, "AF")) add(specification, index + 1);
    for (const annotation of annotationsOf(page)) {
      add(dictAt(annotation, "FS"), index + 1, textAt(annotation, "Contents"));
    }
  });
  return [...found].map(([stream, attachment]) => ({ ...attachment, stream }));
}

export async function listAttachments(input: InputPdf): Promise<FoundAttachment[]> {
  const objects = await keptObjects(input);
  return objects ? attachmentsOf(objects).map(({ stream: _, ...attachment }) => attachment) : [];
}
