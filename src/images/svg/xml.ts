import { Parser } from "htmlparser2";
import { IDENTITY, type Matrix } from "../../model/matrix.ts";
import { MAX_ATTRIBUTES, tooComplex } from "./limits.ts";

export const NAMESPACES = { "xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" };

const MAX_DEPTH = 200;

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text and its children, in order. */
  content: (XmlElement | string)[];
  /** Offsets in the source: of the element, and of the end of its start tag. */
  start: number;
  tagEnd: number;
  end: number;
}

/** The root element. Faults in the markup are resvg's to report. */
export function parseXml(source: string, maxElements: number): XmlElement | undefined {
  const open: XmlElement[] = [];
  let root: XmlElement | undefined, count = 0;
  const parser: Parser = new Parser({
    onopentag(name, attributes): void {
      if (++count > maxElements) throw tooComplex(`has over ${maxElements} elements`);
      if (open.length === MAX_DEPTH) throw tooComplex(`nests over ${MAX_DEPTH} elements deep`);
      if (Object.keys(attributes).length > MAX_ATTRIBUTES) {
        throw tooComplex(`has a tag with over ${MAX_ATTRIBUTES} attributes`);
      }
      const start = source.lastIndexOf("<", parser.endIndex), tagEnd = parser.endIndex + 1;
      const element: XmlElement = { name, attributes, children: [], content: [], start, tagEnd, end: tagEnd };
      open.at(-1)?.children.push(element);
      open.at(-1)?.content.push(element);
      open.push(element);
      root ??= element;
    },
    ontext(text): void {
      const content = open.at(-1)?.content;
      content?.push(typeof content.at(-1) === "string" ? content.pop() + text : text);
    },
    onclosetag(): void {
      // A start tag that is cut short closes without having opened.
      const element = open.pop();
      if (element) element.end = source.indexOf(">", parser.endIndex) + 1 || source.length;
    },
  }, { xmlMode: true });
  parser.end(source);
  return root;
}

export function textOf(element: XmlElement): string {
  return element.content.map((part) => typeof part === "string" ? part : textOf(part)).join("");
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An attribute may refer to an entity that the file declares, so such references stay. */
export function startTag(name: string, attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    ` ${key}="${escapeXml(value).replace(/&#38;(?=[\w.-]+;)/g, "&")}"`
  );
  return `<${name}${written.join("")}>`;
}

/** resvg writes every transform as one matrix. */
export function matrixOf(transform?: string): Matrix {
  return transform ? numbersIn(transform) as unknown as Matrix : IDENTITY;
}

export function numbersIn(text = ""): number[] {
  return text.match(/-?[\d.]+(e[+-]?\d+)?/gi)?.map(Number) ?? [];
}
