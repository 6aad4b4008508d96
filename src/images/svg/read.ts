import sniffEncoding from "html-encoding-sniffer";
import type { Buffer } from "node:buffer";
import { UserError } from "../../model/errors.ts";
import type { Warning } from "../../model/warning.ts";
import { codePointName } from "../../model/wording.ts";
import { fontsCovering } from "../../text/font-bytes.ts";
import { type DecodedPicture, SCREEN_DPI } from "../bitmap.ts";
import { damaged, MAX_PIXELS, truncated } from "../limits.ts";
import { convert } from "./converter.ts";
import { Styles } from "./css.ts";
import { MAX_ELEMENTS, MAX_EMBEDDED_IMAGES, MAX_SVG_BYTES, tooComplex } from "./limits.ts";
import { type Embedded, placeholderFor } from "./placeholder.ts";
import { bytesOfDataUri, hrefOf, Preparation } from "./prepare.ts";
import { numbersIn, parseXml, type XmlElement } from "./xml.ts";

type Loader = (bytes: Uint8Array) => Promise<DecodedPicture>;

/** Without `loadEmbedded`, the SVG lies inside another, and its own images are left out. */
export async function readSvg(file: Buffer, loadEmbedded?: Loader): Promise<DecodedPicture> {
  if (file.length > MAX_SVG_BYTES) throw tooComplex(`is over ${MAX_SVG_BYTES >> 20} MiB`);
  const source = decode(file), root = parseXml(source, MAX_ELEMENTS);
  if (!root || !/^(svg:)?svg$/.test(root.name)) {
    throw new UserError("unsupported_image", "The source is markup, but not SVG. Use PNG, JPEG, GIF, WebP or SVG.");
  }
  if (source[root.tagEnd - 2] !== "/" && !source.includes(`</${root.name}`)) throw truncated("SVG");
  const view = completeSize(root);
  const styles = new Styles(source), preparation = new Preparation(source, root, styles);
  const warnings: Warning[] = [];
  const images = await loadImages(preparation, warnings, loadEmbedded);
  const drawn = await convert({ svg: preparation.edited(), images, ...fontsFor(preparation) });
  warnings.push(...missingGlyphs([...preparation.lettering.missing]));
  const unsupported = [...preparation.unsupported, ...drawn.unsupported];
  if (styles.unsupported.size > 0) {
    unsupported.push(`styles with ${[...styles.unsupported].join(", ")}, which are ignored`);
  }
  for (const what of unsupported) {
    warnings.push({ code: "unsupported_markup", message: `An SVG has ${what}. To keep its look, export it as a PNG.` });
  }
  const [, , width, height] = drawn.artwork.bounds.map((pixels) => pixels * 72 / SCREEN_DPI);
  return { width, height, content: drawn.artwork, ...view && { view }, ...warnings.length > 0 && { warnings } };
}

function decode(file: Buffer): string {
  try {
    return new TextDecoder(sniffEncoding(file, { xml: true }), { fatal: true }).decode(file).trimStart();
  } catch {
    throw damaged("SVG", "it is not in UTF-8, nor in an encoding that it states");
  }
}

/** As in a browser, a side that is not given follows from the other and the view box. */
function completeSize({ attributes }: XmlElement): DecodedPicture["view"] {
  const [, , across, down] = numbersIn(attributes.viewBox);
  if (!(across > 0 && down > 0)) return undefined;
  const absolute = (length = ""): string[] | undefined => length.match(/^\s*([\d.]+)([a-z]*)\s*$/)?.slice(1);
  const width = absolute(attributes.width), height = absolute(attributes.height);
  if (width && !height) attributes.height = Number(width[0]) * down / across + width[1];
  if (height && !width) attributes.width = Number(height[0]) * across / down + height[1];
  return { unsized: !width && !height, keepsShape: !/none|slice/.test(attributes.preserveAspectRatio ?? "") };
}

/** Embedded images pass the same checks as any other. resvg sees only placeholders of their size. */
async function loadImages(preparation: Preparation, warnings: Warning[], load?: Loader): Promise<Embedded[]> {
  const images: Embedded[] = [], placeholders = new Map<string, string>();
  let pixels = 0;
  for (const element of preparation.images) {
    const href = hrefOf(element);
    if (!placeholders.has(href)) {
      if (placeholders.size === MAX_EMBEDDED_IMAGES) throw tooComplex(`has over ${MAX_EMBEDDED_IMAGES} images`);
      const picture = await loadImageAt(href, warnings, load);
      placeholders.set(href, picture ? placeholderFor(picture, images.length) : "");
      if (picture) images.push({ href, content: picture.content });
      // A drawing has no pixels, but may take as long as a large photograph.
      if (picture) pixels += picture.content.kind === "raster" ? picture.content.columns * picture.content.rows : 2e6;
      if (pixels > MAX_PIXELS) throw tooComplex(`embeds over ${MAX_PIXELS / 1e6} megapixels`);
    }
    preparation.setImageSource(element, placeholders.get(href)!);
  }
  return images;
}

async function loadImageAt(href: string, warnings: Warning[], load?: Loader): Promise<DecodedPicture | undefined> {
  const bytes = bytesOfDataUri(href);
  let cause = bytes
    ? "It lies in an SVG within an SVG. Move it to the outer one."
    : `${JSON.stringify(href.slice(0, 80))} is outside the SVG, and is never read. Embed it as a data: URI.`;
  try {
    const picture = bytes && await load?.(bytes);
    warnings.push(...picture?.warnings ?? []);
    if (picture) return picture;
  } catch (error) {
    if (!(error instanceof UserError) || error.code === "limit_exceeded") throw error;
    cause = error.message;
  }
  warnings.push({ code: "missing_image", message: `An image in an SVG is left out. ${cause}` });
  return undefined;
}

function fontsFor({ textLength, styles, lettering }: Preparation): { fonts: Uint8Array[]; defaultFamily?: string } {
  if (textLength === 0) return { fonts: [] };
  const choices = (used: boolean): boolean[] => used ? [false, true] : [false];
  const own = [...styles.families].flatMap((family) =>
    choices(styles.bold).flatMap((bold) =>
      choices(styles.italic).flatMap((italic) => fontsCovering("a", { family, bold, italic }))
    )
  );
  return { fonts: [...own.map(({ bytes }) => bytes), lettering.font() ?? []].flat(), defaultFamily: own[0].family };
}

function missingGlyphs(missing: number[]): Warning[] {
  if (missing.length === 0) return [];
  const named = missing.slice(0, 20).map(codePointName);
  return [{ code: "missing_glyph", message: `No font has ${named.join(", ")} in an SVG. Use other characters.` }];
}
