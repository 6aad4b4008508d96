import type { PDFContext, PDFRef } from "pdf-lib";
import type { GradientPaint, Mask } from "../../model/frames.ts";
import type { Image } from "../../model/image.ts";
import { channelsOf } from "../../model/style.ts";
import { ContentStream, rounded } from "./content-stream.ts";
import type { Entries } from "./deflate.ts";
import { FontEmbedder } from "./fonts/embedder.ts";
import { embedImage } from "./images/embed.ts";
import { shadingOf } from "./shading.ts";

/** What the content streams of one file have in common. Each object is stored once. */
export class SharedObjects {
  readonly fonts: FontEmbedder;
  readonly fontResources: PDFRef;
  /** The graphics state that sets each mask. */
  readonly masks = new WeakMap<Mask, PDFRef>();
  #muteFontResources: PDFRef | undefined;
  readonly #images = new Map<string, ReturnType<typeof embedImage>>();
  readonly #byKey = new Map<string, PDFRef>();
  readonly #spareStreams: ContentStream[] = [];

  constructor(readonly context: PDFContext) {
    this.fonts = new FontEmbedder(context);
    this.fontResources = context.nextRef();
  }

  /** For text in a mask. Some readers extract it all the same, and ignore an empty `ActualText`. */
  muteFontResources(): PDFRef {
    return this.#muteFontResources ??= this.context.nextRef();
  }

  image(image: Image): ReturnType<typeof embedImage> {
    let embedded = this.#images.get(image.id);
    if (!embedded) this.#images.set(image.id, embedded = embedImage(this.context, image));
    return embedded;
  }

  /** A graphics state of one entry. */
  state(name: "ca" | "CA" | "BM", value: number | string): PDFRef {
    return this.#once(name + value, () => ({ [name]: value }));
  }

  /** The gradient's colours, without its alpha or its matrix. */
  shading(gradient: GradientPaint): PDFRef {
    const coordinates = gradient.coordinates.map(rounded);
    const stops = gradient.stops.map(({ offset, color }) => (
      { offset: rounded(offset), color: channelsOf(color).map((level) => Math.round(level * 1e3) / 1e3) }
    ));
    const key = `${coordinates} ${stops.map(({ offset, color }) => `${offset} ${color}`)}`;
    return this.#once(key, () => shadingOf({ coordinates, stops }));
  }

  register(entries: Entries): PDFRef {
    return this.context.register(this.context.obj(entries));
  }

  /** Lends a buffer for a form or a pattern. */
  withStream<T>(use: (stream: ContentStream) => T): T {
    const stream = this.#spareStreams.pop() ?? new ContentStream(), result = use(stream);
    this.#spareStreams.push(stream);
    return result;
  }

  finish(): void {
    const fonts = this.fonts.finish();
    this.context.assign(this.fontResources, fonts);
    if (this.#muteFontResources) this.context.assign(this.#muteFontResources, this.fonts.muted(fonts));
  }

  #once(key: string, make: () => Entries): PDFRef {
    let ref = this.#byKey.get(key);
    if (!ref) this.#byKey.set(key, ref = this.register(make()));
    return ref;
  }
}
