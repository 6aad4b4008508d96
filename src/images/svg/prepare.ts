import { Buffer } from "node:buffer";
import type { Styles } from "./css.ts";
import { labelOf, type Markup } from "./foreign.ts";
import { isPlainText, SvgLettering } from "./lettering.ts";
import { MAX_TEXT_LENGTH, tooComplex } from "./limits.ts";
import { escapeXml, NAMESPACES, numbersIn, startTag, textOf, type XmlElement } from "./xml.ts";

const STYLED =
  /^(fill|stroke|color|(stop|flood)-color|font-(size|weight|style)|(fill-|stroke-)?opacity|stroke-width|vector-effect)$/;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}]/u;
const FONT_SIZE = 16;

/** An SVG's source, edited so that resvg draws all that a browser would; and what it needs and will leave out. */
export class Preparation {
  textLength = 0;
  readonly lettering = new SvgLettering();
  readonly images: XmlElement[] = [];
  /** What cannot be drawn as it was written. */
  readonly unsupported = new Set<string>();
  readonly #edits: [start: number, end: number, text: string][] = [];

  constructor(readonly source: string, root: XmlElement, readonly styles: Styles) {
    this.#setAttributes(root, { ...NAMESPACES, ...root.attributes, ...this.#restyled(root) }, background(root, styles));
    root.children.forEach((child) => this.#visit(child, isBold(root, false)));
  }

  setImageSource(image: XmlElement, href: string): void {
    const { "xlink:href": _old, ...attributes } = image.attributes;
    this.#setAttributes(image, { ...attributes, ...this.#restyled(image), href });
  }

  edited(): string {
    let at = 0, result = "";
    for (const [start, end, text] of this.#edits.sort((a, b) => a[0] - b[0])) {
      result += this.source.slice(at, start) + text;
      at = end;
    }
    return result + this.source.slice(at);
  }

  #visit(element: XmlElement, inBold: boolean): void {
    const name = element.name.replace(/^svg:/, "");
    if (name === "image") return void this.images.push(element);
    if (name === "style") {
      return this.#replace(element, `<style>${escapeXml(this.styles.rules(textOf(element)))}</style>`);
    }
    if (name === "foreignObject") return this.#plainLabel(element);
    if (name === "text") this.#countText(element);
    if (name === "text" && !isPlainText(textOf(element))) {
      return this.#replace(element, this.#spelled(element, inBold));
    }
    if (name === "flowRoot" && textOf(element).trim()) this.unsupported.add("flowed text, which is left out");
    if (name === "script" || name.startsWith("animate")) this.unsupported.add("scripts or animation, which do not run");
    const href = hrefOf(element);
    if ((name === "use" || name === "feImage") && href && !href.startsWith("#")) {
      this.unsupported.add(`a <${name}> of another file, which is left out`);
      return this.#replace(element, "");
    }
    const changes = this.#restyled(element);
    if (Object.keys(changes).length > 0) this.#setAttributes(element, { ...element.attributes, ...changes });
    element.children.forEach((child) => this.#visit(child, isBold(element, inBold)));
  }

  #restyled({ attributes }: XmlElement): Record<string, string> {
    const changes: Record<string, string> = {};
    for (const [name, old] of Object.entries(attributes)) {
      let value = old;
      // A browser takes every feature as supported.
      if (name === "requiredFeatures") value = "http://www.w3.org/TR/SVG11/feature#Shape";
      else if (name === "style") value = this.styles.sheet(old);
      else if (name === "font-family") value = this.styles.family(this.styles.value(old));
      else if (STYLED.test(name)) value = this.styles.value(old);
      if (value !== old) changes[name] = value;
    }
    return changes;
  }

  #countText(element: XmlElement): void {
    this.textLength += textOf(element).replace(/\s+/g, " ").length;
    if (this.textLength > MAX_TEXT_LENGTH) throw tooComplex(`has over ${MAX_TEXT_LENGTH} characters of text`);
  }

  #spell(text: string, bold: boolean): string {
    return isPlainText(text) ? text : this.lettering.spell(text.replace(/[ \t\r\n]+/g, " "), bold);
  }

  #spelled(element: XmlElement, inBold: boolean): string {
    const bold = isBold(element, inBold);
    const inline = element.content.filter((part) => typeof part === "string" ? part.trim() : !part.attributes.x);
    if (inline.length > 1 && RIGHT_TO_LEFT.test(textOf(element))) {
      this.unsupported.add("right-to-left text in several spans, which follow each other from the left");
    }
    const content = element.content.map((part) =>
      typeof part === "string" ? escapeXml(this.#spell(part, bold)) : this.#spelled(part, bold)
    );
    const tag = startTag(element.name, { ...element.attributes, ...this.#restyled(element) });
    return `${tag}${content.join("")}</${element.name}>`;
  }

  /** resvg skips HTML. */
  #plainLabel(element: XmlElement): void {
    this.#countText(element);
    const { lines, loses } = labelOf(markupOf(element), FONT_SIZE);
    if (loses) this.unsupported.add("HTML in <foreignObject>, of which only the words are drawn");
    const written = lines.map(({ text, attributes }) =>
      `${startTag("text", { ...attributes, style: this.styles.sheet(attributes.style) })}${
        escapeXml(this.#spell(text, false))
      }</text>`
    );
    const group = startTag("g", { ...element.attributes, ...this.#restyled(element) });
    this.#replace(element, `${group}${written.join("")}</g>`);
  }

  #setAttributes({ name, start, tagEnd }: XmlElement, attributes: Record<string, string>, firstChild = ""): void {
    const tag = startTag(name, attributes);
    this.#edits.push([start, tagEnd, this.source[tagEnd - 2] === "/" ? `${tag}</${name}>` : tag + firstChild]);
  }

  #replace({ start, end }: XmlElement, text: string): void {
    this.#edits.push([start, end, text]);
  }
}

export function hrefOf({ attributes }: XmlElement): string {
  return (attributes.href ?? attributes["xlink:href"] ?? "").trim();
}

export function bytesOfDataUri(uri: string): Buffer | undefined {
  const header = uri.match(/^data:[^,]{0,200},/i)?.[0];
  if (!header) return undefined;
  const body = uri.slice(header.length).replace(/(%[\da-f]{2})+/gi, (escapes) => {
    return Buffer.from(escapes.replaceAll("%", ""), "hex").toString();
  });
  return Buffer.from(body, /;base64,$/i.test(header) ? "base64" : "utf8");
}

function isBold({ attributes }: XmlElement, inherited: boolean): boolean {
  const weight = attributes.style?.match(/font-weight\s*:\s*(\w+)/)?.[1] ?? attributes["font-weight"] ?? "inherit";
  return weight === "inherit" ? inherited : /^(bold|[6-9]00)/.test(weight);
}

function markupOf({ name, attributes, content }: XmlElement): Markup {
  return { tag: name, attributes, children: content.map((part) => typeof part === "string" ? part : markupOf(part)) };
}

/** Light lettering may depend on a background that only the root's style gives. */
function background({ attributes: { style = "", viewBox } }: XmlElement, styles: Styles): string {
  const color = styles.value(style).match(/background(?:-color)?\s*:\s*(#\w+|\w+(?:\([^)]{0,60}\))?)\s*(?:;|$)/)?.[1];
  // resvg fills with black what it cannot read.
  if (!color || /^(?!rgb|hsl)\w+\(|^(inherit|initial|unset|revert)$/i.test(color)) return "";
  const [x = 0, y = 0] = numbersIn(viewBox);
  return `<rect x="${x}" y="${y}" width="100%" height="100%" style="fill:${escapeXml(color)};stroke:none"/>`;
}
