import { UserError } from "../../model/errors.ts";
import type { Image } from "../../model/image.ts";
import { limitExceeded, MAX_IMAGES } from "../limits.ts";
import type { Element } from "./elements.ts";

/** Rejects with a `UserError` for an image that is missing, forbidden or broken. */
type ImageLoader = (src: string) => Promise<Image>;

/** For each `img` and SVG `image`, its image or the reason why there is none. */
export type LoadedImages = Map<Element, Image | string>;

/** Loading is asynchronous and building is not, so every image is loaded first; each source once. */
export async function loadImages(pictures: Element[], loader: ImageLoader): Promise<LoadedImages> {
  const sources = pictures.map(sourceOf);
  const distinct = new Set(sources);
  if (distinct.size > MAX_IMAGES) throw limitExceeded("The markup", MAX_IMAGES, "images", "Add it in several calls.");
  const loaded = new Map<string, Image | string>();
  for (const source of distinct) loaded.set(source, await loadImage(source, loader));
  return new Map(pictures.map((picture, index) => [picture, loaded.get(sources[index])!]));
}

function sourceOf({ foreign, attributes }: Element): string {
  const source = foreign ? attributes.href ?? attributes["xlink:href"] : attributes.src;
  return source?.trim() ?? attributes.srcset?.trim().split(/,?\s/, 1)[0] ?? "";
}

export function isRemote(source: string): boolean {
  return /^(https?:|ftp:)?\/\//i.test(source);
}

/** The image, or the reason why there is none. */
export async function loadImage(source: string, loader: ImageLoader): Promise<Image | string> {
  if (!source) return "It has no src. Give a file path or a data: URI.";
  if (isRemote(source)) return "URLs are never fetched. Give a file path or a data: URI.";
  try {
    return await loader(source);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A path may be written as a URL is, with %20 for a space.
    const path = source.startsWith("data:") ? source : percentDecoded(source);
    return path === source || path.includes("%") ? error.message : loadImage(path, loader);
  }
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
