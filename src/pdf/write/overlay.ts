import type { PDFContext, PDFRef } from "pdf-lib";
import type { Page } from "../../model/frames.ts";
import { deflatedStream } from "./deflate.ts";
import { Painter } from "./painter.ts";

/** Paints frames into someone else's file, for stamps and the appearances of form fields. */
export class OverlayWriter {
  readonly #context: PDFContext;
  readonly #painter: Painter;

  constructor(context: PDFContext) {
    this.#context = context;
    this.#painter = new Painter(context);
  }

  /** A form XObject with the box `[0 0 width height]`. Links, anchors and tags are left out. */
  draw(page: Page): PDFRef {
    const { content, resources } = this.#painter.paint(page);
    return this.#context.register(deflatedStream(this.#context, content, {
      Type: "XObject",
      Subtype: "Form",
      BBox: [0, 0, page.width, page.height],
      Resources: resources,
    }));
  }

  /** Embeds the fonts. Call it once, after the last `draw` and before the file is saved. */
  finish(): void {
    this.#painter.finish();
  }
}
