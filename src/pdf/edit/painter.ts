import { type PDFContext, type PDFDict, PDFName, type PDFObject, type PDFRef } from "pdf-lib";
import type { Matrix } from "../../model/matrix.ts";
import { deflatedStream } from "../write/deflate.ts";
import { imbalanceOf } from "../content/scan.ts";
import { operands } from "../core/geometry.ts";
import { arrayAt, ensureDict, entriesAt, key, put, streamAt } from "../core/objects.ts";
import { raiseVersion } from "../core/save.ts";
import { contentOf } from "../core/unpack.ts";
import type { TagMark } from "./additions/tagger.ts";

/** A form or image XObject and where it goes, in the page's own space. */
export interface Painting {
  xObject: PDFRef;
  matrix: Matrix;
  opacity?: number;
  /** Screen readers pass over an artifact. */
  artifact?: boolean;
  mark?: TagMark;
}

const TRANSPARENCY_SINCE = 1.4;
const SPACE = 0x20;

/** Paints over existing pages, unaffected by whatever state their content ends in. */
export class PagePainter {
  readonly #saveState: PDFRef;
  readonly #opacities = new Map<number, PDFRef>();

  constructor(private readonly context: PDFContext) {
    this.#saveState = context.register(context.stream("q\n"));
  }

  paint(page: PDFDict, paintings: Painting[]): void {
    if (paintings.length === 0) return;
    const { streams, closing } = this.#existingContent(page);
    // `n` ends a path that the page left unpainted.
    let added = `\n${closing}n Q\n`;
    for (const { xObject, matrix, opacity = 1, artifact, mark } of paintings) {
      const fading = opacity < 1 ? `${addResource(page, "ExtGState", this.#opacity(opacity))} gs ` : "";
      const drawing = `q ${fading}${operands(...matrix)} cm ${addResource(page, "XObject", xObject)} Do Q\n`;
      const opening = mark ? `/${mark.tag} <</MCID ${mark.id}>> BDC` : artifact && "/Artifact BMC";
      added += opening ? `${opening} ${drawing}EMC\n` : drawing;
    }
    put(page, "Contents", [this.#saveState, ...streams, this.context.register(this.context.stream(added))]);
  }

  #existingContent(page: PDFDict): { streams: PDFObject[]; closing: string } {
    const content = contentOf(page) ?? new Uint8Array();
    const { closing, strayRestores, end } = imbalanceOf(content);
    if (strayRestores.length > 0 || end < content.length) {
      // Harmless so far, a stray `Q` would now undo our own `q`, and an open string or array would swallow what we add.
      const mended = Uint8Array.from(content.subarray(0, end));
      for (const at of strayRestores) mended[at] = SPACE;
      return { streams: [this.context.register(deflatedStream(this.context, mended))], closing };
    }
    if (arrayAt(page, "Contents")) return { streams: entriesAt(page, "Contents"), closing };
    return { streams: streamAt(page, "Contents") ? [page.get(key("Contents"))!] : [], closing };
  }

  #opacity(opacity: number): PDFRef {
    if (!this.#opacities.has(opacity)) {
      raiseVersion(this.context, TRANSPARENCY_SINCE);
      this.#opacities.set(opacity, this.context.register(this.context.obj({ ca: opacity, CA: opacity })));
    }
    return this.#opacities.get(opacity)!;
  }
}

/** Pages may share their resources, so a name must be free in the whole dictionary. */
function addResource(page: PDFDict, category: string, ref: PDFRef): PDFName {
  const dict = ensureDict(ensureDict(page, "Resources"), category);
  let name = `X${ref.objectNumber}`;
  while ((dict.get(PDFName.of(name)) ?? ref) !== ref) name += "x";
  dict.set(PDFName.of(name), ref);
  return PDFName.of(name);
}
