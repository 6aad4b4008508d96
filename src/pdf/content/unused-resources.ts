import { type PDFContext, PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { namesIn } from "./scan.ts";
import { fieldNodes, formOf, rootFields } from "../core/fields.ts";
import { bytesOf, dictAt, nameAt, streamAt, valueAt } from "../core/objects.ts";
import { annotationsOf, type PdfPage } from "../core/pages.ts";
import { contentOf, decodeRows } from "../core/unpack.ts";

const CATEGORIES = ["XObject", "Font", "Pattern", "Shading", "ExtGState", "ColorSpace", "Properties"];
/** These apply without being named. */
const IMPLICIT = ["DefaultGray", "DefaultRGB", "DefaultCMYK"].map(PDFName.of);

/** Removes the images, fonts and other resources that these pages list but do not draw. */
export function dropUnusedResources(context: PDFContext, pages: PdfPage[]): void {
  const usage = new Usage();
  const form = formOf(context);
  for (const page of pages) {
    const resources = dictAt(page.dict, "Resources");
    usage.scan(resources, () => contentOf(page.dict));
    for (const annotation of annotationsOf(page)) {
      usage.followAll(dictAt(annotation, "AP"), dictAt(form, "DR") ?? resources);
      usage.followAll(dictAt(annotation, "MK"), resources);
    }
  }
  for (const dict of [form, ...fieldNodes(rootFields(context, pages)), ...pages.flatMap(annotationsOf)]) {
    const appearance = (): Uint8Array => bytesOf(valueAt(dict, "DA")) ?? new Uint8Array();
    for (const holder of [form, dict]) usage.scan(dictAt(holder, "DR"), appearance);
  }
  usage.dropTheRest();
}

/** Content is unpacked only while its resources hold something not yet seen in use, which for most pages is never. */
class Usage {
  readonly #used = new Set<PDFObject | undefined>();
  /** For each category's dictionary, the names not known to be in use. */
  readonly #doubtful = new Map<PDFDict, Set<PDFName>>();
  /** Resources that have none of their own draw on those of each place where they appear. */
  readonly #borrowers = new Map<PDFObject, Set<PDFDict | undefined>>();

  /** Viewers look in `outer` for a name that a form's own resources lack. */
  scan(resources: PDFDict | undefined, read: () => Uint8Array | undefined, outer?: PDFDict): void {
    const scopes = CATEGORIES.map((name) => [resources, outer].flatMap((dict) => dictAt(dict, name) ?? []));
    if (!scopes.flat().map((category) => this.#hasDoubtful(category)).includes(true)) return;
    const content = read();
    const names = content && [...namesIn(content), ...IMPLICIT];
    for (const scope of scopes) {
      for (const name of names ?? scope[0]?.keys() ?? []) {
        this.#follow(scope.find((category) => category.has(name))?.lookup(name), resources);
      }
    }
  }

  /** Follows the streams of an appearance dictionary, which nests one level for its states. */
  followAll(dict: PDFDict | undefined, outer: PDFDict | undefined, nested = false): void {
    for (const entry of dict?.values() ?? []) {
      const value = dict!.context.lookup(entry);
      if (value instanceof PDFRawStream) this.#follow(value, outer);
      else if (value instanceof PDFDict && !nested) this.followAll(value, outer, true);
    }
  }

  dropTheRest(): void {
    for (const [category, names] of this.#doubtful) {
      for (const name of names) if (!this.#used.has(category.lookup(name))) category.delete(name);
    }
  }

  #hasDoubtful(category: PDFDict): boolean {
    const names = this.#doubtful.get(category) ?? new Set(category.keys());
    this.#doubtful.set(category, names);
    for (const name of names) {
      if (!this.#used.has(category.lookup(name))) return true;
      names.delete(name);
    }
    return false;
  }

  #follow(resource: PDFObject | undefined, outer: PDFDict | undefined): void {
    if (!resource || this.#borrowers.get(resource)?.has(outer)) return;
    if (this.#used.has(resource) && !this.#borrowers.has(resource)) return;
    this.#used.add(resource);
    const dict = resource instanceof PDFRawStream ? resource.dict : resource;
    if (!(dict instanceof PDFDict)) return;
    this.#follow(streamAt(dictAt(dict, "SMask"), "G"), outer);
    const drawings = drawingsOf(resource, dict);
    if (drawings.length === 0) return;
    const own = dictAt(dict, "Resources");
    if (!own) this.#borrowers.set(resource, (this.#borrowers.get(resource) ?? new Set()).add(outer));
    for (const drawing of drawings) this.scan(own ?? outer, () => decodeRows(drawing), outer);
  }
}

/** The content streams of a form, a tiling pattern or a Type 3 font. */
function drawingsOf(resource: PDFObject, dict: PDFDict): PDFRawStream[] {
  if (resource instanceof PDFRawStream) {
    return nameAt(dict, "Subtype") !== "Image" && valueAt(dict, "BBox") ? [resource] : [];
  }
  return (dictAt(dict, "CharProcs")?.values() ?? []).map((entry) => dict.context.lookup(entry))
    .filter((glyph) => glyph instanceof PDFRawStream);
}
