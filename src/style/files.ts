// The files that style sheets name: other sheets, fonts and pictures.
import type { Element } from "../markup/html/elements.ts";
import { isRemote, loadImage, percentDecoded } from "../markup/html/images.ts";
import { limitExceeded, MAX_IMAGES, MAX_STYLE_FILES } from "../markup/limits.ts";
import { type Notices, shortened } from "../markup/notices.ts";
import { UserError } from "../model/errors.ts";
import type { Image } from "../model/image.ts";
import type { Style } from "./style.ts";
import type { Value } from "./syntax/value.ts";
import type { CssImage } from "./values.ts";

/** Both reject with a `UserError` for a file that is missing, forbidden or broken. `beside` is the file that names it. */
export interface Files {
  read(src: string, beside?: string): Promise<{ bytes: Uint8Array; path?: string }>;
  image(src: string, beside?: string): Promise<Image>;
}

type CssPicture = Extract<CssImage, { kind: "picture" }>;

export class StyleFiles {
  #reads = 0;
  #pictures = new Map<string, CssPicture>();
  #urls = new Map<CssImage, Value>();
  #used = new Map<CssPicture, Element | undefined>();

  constructor(private files: Files, private notices: Notices) {}

  /** The file, or the reason why there is none. */
  async read(src: string, beside: string): Promise<{ bytes: Uint8Array; path?: string } | string> {
    if (isRemote(src)) return "URLs are never fetched. Give a file path or a data: URI.";
    if (++this.#reads > MAX_STYLE_FILES) {
      throw limitExceeded(
        "The markup",
        MAX_STYLE_FILES,
        "style sheets and font files",
        "Join some, or leave some out.",
      );
    }
    try {
      return await this.files.read(pathOf(src), beside || undefined);
    } catch (error) {
      if (error instanceof UserError) return error.message;
      throw error;
    }
  }

  picture(url: Value): CssImage {
    const key = `${url.name}\0${url.text}`;
    let picture = this.#pictures.get(key);
    if (!picture) {
      this.#pictures.set(key, picture = { kind: "picture", image: undefined });
      this.#urls.set(picture, url);
    }
    return picture;
  }

  /** Notes the pictures of a style that is shown. */
  use({ backgroundLayers, maskLayers, borderImage, listStyleImage, content, display }: Style, at?: Element): void {
    if (!this.#pictures.size) return;
    const items = [...backgroundLayers ?? [], ...maskLayers ?? [], ...content ?? []];
    const images = [...items.map((item) => "image" in item ? item.image : undefined), borderImage?.source];
    for (const image of display === "list-item" ? [...images, listStyleImage] : images) {
      if (image?.kind === "picture" && this.#urls.has(image) && !this.#used.has(image)) this.#used.set(image, at);
    }
  }

  async loadPictures(): Promise<void> {
    if (this.#used.size > MAX_IMAGES) throw limitExceeded("The CSS", MAX_IMAGES, "images", "Add it in several calls.");
    for (const [picture, at] of this.#used) {
      const { text, name } = this.#urls.get(picture)!;
      const image = picture.image ?? await loadImage(text, (src) => this.files.image(src, name || undefined));
      if (typeof image !== "string") picture.image = image;
      else {
        const message = `The image ${JSON.stringify(shortened(text))} in the CSS is left out. ${image}`;
        this.notices.warn({ code: "missing_image", message }, at);
      }
    }
  }
}

/** A URL may end in a query or a fragment, as in `font.woff2?v=4`. */
function pathOf(src: string): string {
  return /^data:/i.test(src) ? src : percentDecoded(src.replace(/[?#].*/s, ""));
}
