import { UserError } from "../../model/errors.ts";
import type { Image } from "../../model/image.ts";
import type { MarkupContext } from "../context.ts";
import { limitExceeded, MAX_IMAGES } from "../limits.ts";
import { type Element, textOf } from "./elements.ts";

/** For each `img` and `svg`, its image or the reason why there is none. */
export type LoadedImages = Map<Element, Image | string>;

/** Loading is asynchronous and building is not, so every image is loaded first; each source once. */
export async function loadImages(pictures: Element[], context: MarkupContext): Promise<LoadedImages> {
  const sources = pictures.map(sourceOf);
  const distinct = new Set(sources);
  if (distinct.size > MAX_IMAGES) throw limitExceeded("The markup", MAX_IMAGES, "images", "Add it in several calls.");
  const loaded = new Map<string, Image | string>();
  for (const source of distinct) loaded.set(source, await load(source, context));
  return new Map(pictures.map((picture, index) => [picture, loaded.get(sources[index])!]));
}

function sourceOf(picture: Element): string {
  if (picture.tag === "img") return picture.attributes.src?.trim() ?? "";
  const namespaces = Object.entries({ "xmlns": "2000/svg", "xmlns:xlink": "1999/xlink" })
    .filter(([name]) => picture.attributes[name] === undefined)
    .map(([name, path]) => ` ${name}="http://www.w3.org/${path}"`);
  const svg = textOf(picture).replace(/^<svg/i, `<svg${namespaces.join("")}`).replaceAll("&nbsp;", "\u00a0");
  return `data:image/svg+xml;base64,${new TextEncoder().encode(svg).toBase64()}`;
}

async function load(source: string, context: MarkupContext): Promise<Image | string> {
  if (!source) return "It has no src. Give a file path or a data: URI.";
  if (/^(https?:|ftp:)?\/\//i.test(source)) return "URLs are never fetched. Give a file path or a data: URI.";
  try {
    return await context.loadImage(source);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A path may be written as a URL is, with %20 for a space.
    const path = source.startsWith("data:") ? source : percentDecoded(source);
    return path === source || path.includes("%") ? error.message : load(path, context);
  }
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
