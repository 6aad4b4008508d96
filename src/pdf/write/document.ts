import { PDFContext, PDFDict, PDFName, type PDFRef } from "pdf-lib";
import type { Frame, Page, Publication } from "../../model/frames.ts";
import { deflatedStream, type Entries } from "./deflate.ts";
import { serialize } from "./file.ts";
import { writeMetadata } from "./metadata.ts";
import { Navigation } from "./navigation.ts";
import { Pacer } from "../../model/pacer.ts";
import { versionFor } from "../../model/standards.ts";
import { translation } from "../../model/matrix.ts";
import { Painter } from "./painter.ts";
import { textString } from "./strings.ts";

export interface WriteOptions {
  /** Counted from 0: that page alone, to be rendered and thrown away. It claims no conformance, so none is checked. */
  onlyPage?: number;
  signal?: AbortSignal;
  progress?(done: number, total: number): void;
}

/** Writes PDF 2.0, unless a standard needs 1.7. Throws `conformance_failed`, with every fault, in place of a file that breaks its claim. */
export async function writePdf(publication: Publication, options: WriteOptions = {}): Promise<Uint8Array> {
  if (options.onlyPage !== undefined) return writeProof(publication.page(options.onlyPage, false));
  const { conformance, pageCount, attachments } = publication;
  const pacer = new Pacer(options.signal);
  const context = PDFContext.create();
  const pages = new PageTree(context);
  const painter = new Painter(context);
  const navigation = new Navigation(context);
  const claim = conformance.length > 0
    ? new (await import("./conformance/claim.ts")).Claim(conformance, context)
    : undefined;

  for (let index = 0; index < pageCount; index++) {
    const page = publication.page(index, claim !== undefined);
    const ref = context.nextRef();
    const marker = claim?.observe(ref, index, page);
    const { content, resources } = painter.paint(page, marker);
    const Contents = context.register(deflatedStream(context, content));
    pages.add(ref, page, { Contents, Resources: resources, ...marker && { StructParents: marker.key, Tabs: "S" } });
    navigation.collect(page, ref);
    if (pacer.due) {
      options.progress?.(index + 1, pageCount);
      await pacer.giveWay();
    }
  }
  const met = claim?.check(publication.metadata);
  const { metadata } = met ?? publication;
  const form = navigation.hasFields
    ? new (await import("./fields.ts")).FieldWriter(context, painter, met?.structure)
    : undefined;
  for (const [page, annotations] of navigation.writeAnnotations(met?.structure, form)) {
    pages.annotate(page, annotations);
  }
  painter.finish();
  const Outlines = navigation.writeOutline(publication.bookmarks, met?.structure);
  const tagging = await met?.finish(pacer);
  pages.finish({
    Outlines,
    AcroForm: form?.finish(),
    ...attachments && (await import("./attachments.ts")).writeAttachments(context, attachments),
    Metadata: writeMetadata(context, metadata, conformance, attachments),
    Lang: metadata.language ? textString(metadata.language) : undefined,
    ViewerPreferences: metadata.title ? { DisplayDocTitle: true } : undefined,
    ...tagging?.catalog,
  });
  return serialize(context, tagging?.packed, versionFor(conformance));
}

function writeProof(page: Page): Uint8Array {
  const context = PDFContext.create();
  const pages = new PageTree(context);
  const painter = new Painter(context);
  const { content, resources } = painter.paint({
    ...page,
    frames: [...withoutFields(page.frames), ...fieldsIn(page.frames)],
  });
  pages.add(context.nextRef(), page, { Contents: context.register(context.stream(content)), Resources: resources });
  painter.finish();
  pages.finish({});
  return serialize(context);
}

function withoutFields(frames: readonly Frame[]): Frame[] {
  return frames.filter(({ kind }) => kind !== "field")
    .map((frame) => frame.kind === "group" ? { ...frame, frames: withoutFields(frame.frames) } : frame);
}

/** Fields as a viewer draws them: over the whole page, and with no clip or opacity of the boxes around them. */
function fieldsIn(frames: readonly Frame[]): Frame[] {
  return frames.flatMap((frame): Frame[] => {
    if (frame.kind === "group") {
      const inner = fieldsIn(frame.frames);
      return inner.length > 0 ? [{ kind: "group", transform: frame.transform, frames: inner }] : [];
    }
    if (frame.kind !== "field") return [];
    const { field: { type, checked }, x, y, appearance, unticked = [] } = frame;
    const shown = checked || type === "text" || type === "choice" ? appearance : unticked;
    return shown.length > 0 ? [{ kind: "group", transform: translation(x, y), frames: shown }] : [];
  });
}

class PageTree {
  readonly #context: PDFContext;
  readonly #root: PDFRef;
  readonly #pages: PDFRef[] = [];

  constructor(context: PDFContext) {
    this.#context = context;
    this.#root = context.nextRef();
  }

  add(ref: PDFRef, { width, height }: Page, entries: Entries): void {
    const page = { Type: "Page", Parent: this.#root, MediaBox: [0, 0, width, height], ...entries };
    this.#context.assign(ref, this.#context.obj(page));
    this.#pages.push(ref);
  }

  annotate(page: PDFRef, annotations: PDFRef[]): void {
    this.#context.lookup(page, PDFDict).set(PDFName.of("Annots"), this.#context.obj(annotations));
  }

  /** Closes the tree, and makes the catalog that leads to it. */
  finish(catalogEntries: Entries): void {
    const context = this.#context;
    context.assign(this.#root, context.obj({ Type: "Pages", Kids: this.#pages, Count: this.#pages.length }));
    context.trailerInfo.Root = context.register(context.obj({ Type: "Catalog", Pages: this.#root, ...catalogEntries }));
  }
}
