import type { PDFContext } from "pdf-lib";
import type { Page } from "../../model/frames.ts";
import { ContentStream } from "./content-stream.ts";
import type { Resources } from "./graphics.ts";
import { SharedObjects } from "./shared-objects.ts";
import { type PageObserver, Surface } from "./surface.ts";

export interface PaintedPage {
  /** Valid until the next page is painted. */
  content: Uint8Array;
  resources: Resources;
}

/** Turns frames into content operators, and embeds each font and image once for all the pages that it paints. */
export class Painter {
  readonly #shared: SharedObjects;
  readonly #stream = new ContentStream();

  constructor(context: PDFContext) {
    this.#shared = new SharedObjects(context);
  }

  /** `mark` is a tag of marked content to put around all of it. */
  paint(page: Page, observer?: PageObserver, mark?: string): PaintedPage {
    const surface = new Surface(this.#shared, this.#stream, page.height);
    if (mark) surface.insert(`/${mark} BMC\n`);
    surface.paint(page.frames, observer);
    surface.insert(mark ? "EMC\n" : "");
    return { content: this.#stream.take(), resources: surface.resources };
  }

  /** Embeds the glyphs that the pages used. */
  finish(): void {
    this.#shared.finish();
  }
}
