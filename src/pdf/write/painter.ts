import type { PDFContext, PDFRef } from "pdf-lib";
import type { Frame, ImageFrame, Page, PathFrame, PathStep } from "../../model/frames.ts";
import type { Border, Color } from "../../model/style.ts";
import { ContentStream } from "./content-stream.ts";
import { FontEmbedder } from "./fonts/embedder.ts";
import { embedImage } from "./images/embed.ts";

export interface PaintedPage {
  /** Valid until the next page is painted. */
  content: Uint8Array;
  resources: { Font: PDFRef; XObject?: Record<string, PDFRef> };
}

/** Follows the painting of a page, and may `insert` operators as it goes. */
export interface PageObserver {
  before(frame: Frame): void;
  endPage(): void;
}

const PATH_OPERATORS = { move: "m ", line: "l ", curve: "c ", close: "h " } as const;

/** Turns frames into content operators, and embeds each font and image once for all the pages that it paints. */
export class Painter {
  readonly #context: PDFContext;
  readonly #stream = new ContentStream();
  readonly #fonts: FontEmbedder;
  readonly #fontResources: PDFRef;
  readonly #images = new Map<string, ReturnType<typeof embedImage>>();
  #pageImages: Record<string, PDFRef> | undefined;
  #pageHeight = 0;
  #fill: Color | undefined;

  constructor(context: PDFContext) {
    this.#context = context;
    this.#fonts = new FontEmbedder(context);
    this.#fontResources = context.nextRef();
  }

  paint(page: Page, observer?: PageObserver): PaintedPage {
    const stream = this.#stream, height = page.height;
    this.#pageHeight = height;
    this.#fill = this.#pageImages = undefined;
    for (const frame of page.frames) {
      observer?.before(frame);
      if (frame.kind === "text") {
        this.#setFill(frame.color);
        this.#fonts.show(frame, stream, height);
      } else if (frame.kind === "rect") {
        this.#fonts.endText(stream);
        this.#setFill(frame.color);
        stream.number(frame.x).number(height - frame.y - frame.height).number(frame.width).number(frame.height);
        stream.ascii("re f\n");
      } else if (frame.kind === "path") this.#path(frame);
      else if (frame.kind === "image") this.#image(frame);
    }
    observer?.endPage();
    this.#fonts.endText(stream);
    return { content: stream.take(), resources: { Font: this.#fontResources, XObject: this.#pageImages } };
  }

  /** Writes operators between two frames, outside any text object. */
  insert(operators: string): void {
    this.#fonts.endText(this.#stream);
    this.#stream.ascii(operators);
  }

  /** Embeds the glyphs that the pages used. */
  finish(): void {
    this.#context.assign(this.#fontResources, this.#fonts.finish());
  }

  #setFill(color: Color): void {
    if (color === this.#fill) return;
    this.#fill = color;
    this.#color(color).ascii("rg\n");
  }

  #color(color: Color): ContentStream {
    return this.#stream.number((color >> 16) / 255).number((color >> 8 & 255) / 255).number((color & 255) / 255);
  }

  #path({ steps, fill, stroke }: PathFrame): void {
    const stream = this.#stream, filled = fill !== undefined;
    if (steps.length === 0 || !(filled || stroke)) return;
    this.#fonts.endText(stream);
    if (filled) this.#setFill(fill);
    if (stroke) this.#startStroke(stroke);
    this.#trace(steps);
    stream.ascii(!stroke ? "f\n" : filled ? "B Q\n" : "S Q\n");
  }

  #trace(steps: PathStep[]): ContentStream {
    const stream = this.#stream;
    for (const step of steps) {
      for (let i = 1; i < step.length; i += 2) {
        stream.number(step[i] as number).number(this.#pageHeight - (step[i + 1] as number));
      }
      stream.ascii(PATH_OPERATORS[step[0]]);
    }
    return stream;
  }

  #startStroke({ width, color, style }: Border): void {
    const stream = this.#stream.ascii("q ");
    // The low mitre limit keeps square corners, and blunts the spikes at a line chart's peaks.
    this.#color(color).ascii("RG ").number(width).ascii("w 2 M ");
    const unit = Math.max(width, 0.5);
    if (style === "dashed") stream.ascii("[").number(unit * 4).number(unit * 3).ascii("] 0 d ");
    else if (style === "dotted") stream.ascii("1 J [0 ").number(unit * 2).ascii("] 0 d ");
  }

  #image({ image, x, y, width, height, clip }: ImageFrame): void {
    let embedded = this.#images.get(image.id);
    if (!embedded) this.#images.set(image.id, embedded = embedImage(this.#context, image));
    const name = `X${embedded.ref.objectNumber}`;
    (this.#pageImages ??= {})[name] = embedded.ref;
    // One matrix, not two: the image's own can be far smaller than three decimal places can hold.
    const [a, b, c, d, e, f] = embedded.matrix;
    this.insert("q ");
    if (clip) this.#trace(clip).ascii("W n ");
    this.insert(`${[a * width, b * height, c * width, d * height].map((scale) => scale.toFixed(6)).join(" ")} `);
    this.#stream.number(x + e * width).number(this.#pageHeight - y - height + f * height).ascii(`cm /${name} Do Q\n`);
  }
}
