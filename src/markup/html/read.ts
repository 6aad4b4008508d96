import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { type Notices, shortened } from "../notices.ts";
import {
  type Attributes,
  type Element,
  FOOTNOTE_TAG,
  FORMULA_TAG,
  isBlank,
  isKnown,
  names,
  NO_ATTRIBUTES,
  VOID,
} from "./elements.ts";
import { holdsForeign } from "./foreign.ts";
import { PlainRowReader } from "./plain-rows.ts";
import { TreeBuilder } from "./tree.ts";

/** A `style`, `link` or `script`. */
export interface Resource {
  tag: string;
  attributes: Attributes;
  text: string;
}

export interface HtmlDocument {
  html: Element;
  body: Element;
  /** Whether it has a doctype, `html` or `body`, and so takes a browser's defaults. */
  whole: boolean;
  /** Whether a browser would read it in quirks mode. */
  quirks: boolean;
  title?: string;
  /** In the document's order. */
  resources: Resource[];
  /** Every `img`, and SVG's `image`. */
  pictures: Element[];
  /** Every `math`, and the TeX of Markdown. */
  formulas: Element[];
  footnotes: Map<string, Element>;
  /** Every different `class` attribute. */
  classes: Set<string>;
  /** Whether any attribute holds CSS: `style`, or those of SVG. */
  hasInlineCss: boolean;
  /** False where none of its text can run from the right. */
  mayRunRightToLeft: boolean;
}

/** Left unclosed, as in "use the <style> tag", each of these would swallow the rest of the document. */
const SWALLOWING_TAG =
  /<(?:!--|(script|style|title|textarea|iframe|xmp|plaintext|noembed|noframes|svg|select|template|datalist)(?=[\s>]))/gi;
const NOT_CONTENT = names("head title script style noembed noframes");
const SKIPS_FIRST_NEWLINE = names("pre textarea listing");
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/;
const STANDARD_DOCTYPE = /^doctype\s+html\b(?!.*html (?:[23]|4\.0 [tf]|4\.01 [tf][^"]*"\s*$))/is;

export function readHtml(text: string, notices: Notices): HtmlDocument {
  const source = escapeUnclosed(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, notices);
  return new TagReader(source, notices).read();
}

function escapeUnclosed(source: string, notices: Notices): string {
  let lowered: string | undefined;
  const lastEnds = new Map<string, number>();
  return source.replace(SWALLOWING_TAG, (opening, tag: string | undefined, at: number) => {
    const closer = tag ? `</${tag.toLowerCase()}` : "-->";
    lowered ??= source.replace(/<\/[a-z]*[A-Z]\w*/g, (end) => end.toLowerCase());
    if (!lastEnds.has(closer)) lastEnds.set(closer, lowered.lastIndexOf(closer));
    if (lastEnds.get(closer)! > at || /^[^>]*\/>/.test(source.slice(at, at + 500))) return opening;
    notices.ignore(`${opening}${tag ? ">" : ""} (never closed, so printed as text)`);
    return `&lt;${opening.slice(1)}`;
  });
}

/** Turns the tokenizer's offsets into the tree's tags and text, and sets aside what is not content. */
class TagReader implements TokenizerCallbacks {
  #tree = new TreeBuilder();
  #rows = new PlainRowReader(this.#tree);
  #document: HtmlDocument = {
    html: this.#tree.html,
    body: this.#tree.body,
    whole: false,
    quirks: false,
    resources: [],
    pictures: [],
    formulas: [],
    footnotes: new Map(),
    classes: new Set(),
    hasInlineCss: false,
    mayRunRightToLeft: false,
  };
  #shortNames = new Map<number, string>();
  #endTags?: Set<string>;
  #tag = "";
  #tagStart = 0;
  #attributes?: Record<string, string>;
  #attributeName = "";
  #attributeValue = "";
  /** The element, such as `script`, whose text is not for the page. */
  #aside?: Resource;
  #hasStandardDoctype = false;
  #inBody = false;
  /** Where a line end is not text, since it follows `<pre>`. */
  #skippedNewline = -1;
  /** Where the last complete token ends. */
  #consumed = 0;

  #tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, this);
  /** What the tokenizer was last given, and so what its offsets count from. */
  private source: string;

  constructor(private readonly whole: string, private readonly notices: Notices) {
    this.source = whole;
  }

  /** The tokenizer pauses where plain cells were read without it, and starts again after them. */
  read(): HtmlDocument {
    for (this.#tokenizer.write(this.source); !this.#tokenizer.running; this.#tokenizer.write(this.source)) {
      this.source = this.source.slice(this.#consumed);
      this.#consumed = 0;
      this.#skippedNewline = -1;
      this.#tokenizer.reset();
    }
    return this.#finish();
  }

  /** What the tokenizer still holds is text, or a tag that was never completed, as in "a <b and c". */
  #finish(): HtmlDocument {
    const rest = this.source.slice(this.#consumed);
    if (/^<[a-z]/i.test(rest)) this.notices.ignore(`${shortened(rest)} (an incomplete tag, so printed as text)`);
    if (rest) this.ontext(this.#consumed, this.source.length);
    this.#tree.finish();
    this.#document.mayRunRightToLeft = RIGHT_TO_LEFT.test(this.whole) || this.whole.includes("&#");
    this.#document.quirks = this.#document.whole && !this.#hasStandardDoctype;
    return this.#document;
  }

  ontext(start: number, end: number): void {
    this.#consumed = end;
    const text = this.source.slice(start === this.#skippedNewline ? start + 1 : start, end);
    if (this.#aside) this.#aside.text += text;
    else if (text && (this.#inBody ||= !isBlank(text))) this.#tree.text(text.includes("&") ? decodeHTML(text) : text);
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#name(start, end);
    this.#tagStart = start - 1;
    this.#attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    this.#attributeName = this.#name(start, end);
    this.#attributeValue = "";
  }

  onattribdata(start: number, end: number): void {
    this.#attributeValue = this.source.slice(start, end);
  }

  onattribend(): void {
    const value = this.#attributeValue;
    (this.#attributes ??= {})[this.#attributeName] ??= value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  onopentagend(at: number): void {
    this.#consumed = at + 1;
    this.#start(this.#tag, this.#attributes ?? NO_ATTRIBUTES, false);
    if (this.#attributes && (this.#tag === "td" || this.#tag === "tr")) {
      this.#rows.learn(this.source.slice(this.#tagStart, at + 1), this.#attributes);
    }
    if (this.#tag === "tr") this.#readPlainRows();
  }

  onselfclosingtag(at: number): void {
    this.#consumed = at + 1;
    this.#start(this.#tag, this.#attributes ?? NO_ATTRIBUTES, true);
  }

  onclosetag(start: number, end: number): void {
    const tag = this.#name(start, end);
    this.#consumed = this.source[end] === ">" ? end + 1 : this.source.indexOf(">", end) + 1 || end;
    if (!this.#aside) {
      this.#tree.end(tag);
      const { current } = this.#tree;
      if ((tag === "td" || tag === "th") && current.tag === "tr" && !current.foreign) this.#readPlainRows();
      return;
    }
    if (this.#aside.tag === "title") this.#document.title ||= decodeHTML(this.#aside.text).replace(/\s+/g, " ").trim();
    this.#aside = undefined;
  }

  oncomment(_start: number, end: number): void {
    this.#consumed = end + 1;
  }

  oncdata(start: number, end: number, endOffset: number): void {
    this.#consumed = end + 1;
    if (this.#tree.current.foreign) this.#tree.text(this.source.slice(start, end - endOffset));
  }

  ondeclaration(start: number, end: number): void {
    this.#consumed = end + 1;
    const declaration = this.source.slice(start, end);
    if (this.#inBody || !/^doctype/i.test(declaration)) return;
    this.#document.whole = true;
    this.#hasStandardDoctype = STANDARD_DOCTYPE.test(declaration);
  }

  onprocessinginstruction = this.oncomment;
  onattribentity(): void {}
  ontextentity(): void {}
  onend(): void {}

  #readPlainRows(): void {
    const from = this.#consumed;
    this.#consumed = this.#rows.read(this.source, from);
    if (this.#consumed > from) this.#tokenizer.pause();
  }

  #start(tag: string, attributes: Attributes, selfClosing: boolean): void {
    const document = this.#document, tree = this.#tree;
    if (attributes !== NO_ATTRIBUTES) {
      if (attributes.class) document.classes.add(attributes.class);
      if (attributes.style) document.hasInlineCss = true;
    }
    if (tag === "td" || tag === "tr") {
      this.#inBody = true;
      return tree.startInTable(tag, attributes);
    }
    const inDrawing = holdsForeign(tree.current);
    if (NOT_CONTENT.has(tag) && !(inDrawing && tag === "title")) return this.#setAside(tag, attributes, selfClosing);
    if (tag === "link") document.resources.push({ tag, attributes, text: "" });
    if (tag === "meta" && attributes.name?.toLowerCase() === "color-scheme") {
      document.html.attributes = { "pdf-color-scheme": attributes.content ?? "", ...document.html.attributes };
    }
    if (tag === "link" || tag === "meta" || tag === "base") return;
    if (!selfClosing && !inDrawing && !isKnown(tag) && !this.#hasEndTag(tag)) return this.#keepAsText();
    if ((tag === "html" || tag === "body") && !tree.body.children.length) document.whole = true;
    this.#inBody ||= tag !== "html";

    const element = tree.start(tag, attributes);
    if (element.foreign) document.hasInlineCss = true;
    if (tag === (element.foreign ? "image" : "img")) document.pictures.push(element);
    else if (tag === FORMULA_TAG || tag === "math") document.formulas.push(element);
    else if (tag === FOOTNOTE_TAG) document.footnotes.set(attributes.name ?? "", element);
    else if (SKIPS_FIRST_NEWLINE.has(tag) && this.source[this.#consumed] === "\n") {
      this.#skippedNewline = this.#consumed;
    }
    if (!selfClosing || VOID.has(tag)) return;
    // A browser leaves `<div/>` open.
    if (element.foreign || !isKnown(tag) || tag === "textarea" || (!document.whole && tag !== "a")) tree.end(tag);
  }

  #setAside(tag: string, attributes: Attributes, selfClosing: boolean): void {
    if (tag === "head") return;
    const resource = { tag, attributes, text: "" };
    if (!selfClosing) this.#aside = resource;
    if (tag !== "style" && tag !== "script") return;
    this.#document.resources.push(resource);
    // It still counts among its siblings for a selector.
    if (this.#document.whole && this.#inBody) {
      this.#tree.start(tag, NO_ATTRIBUTES);
      this.#tree.end(tag);
    }
  }

  /** `List<String>` and `<name@example.com>` are text that a browser would hide. */
  #keepAsText(): void {
    const typed = this.source.slice(this.#tagStart, this.#consumed);
    this.notices.ignore(`${shortened(typed)} (not an HTML tag, so printed as text)`, this.#tree.current);
    this.#inBody = true;
    this.#tree.text(typed);
  }

  #hasEndTag(tag: string): boolean {
    this.#endTags ??= new Set(this.whole.matchAll(/<\/([^\s<>]+)/g).map((match) => match[1].toLowerCase()));
    return this.#endTags.has(tag);
  }

  /** Short names are looked up by their character codes, which spares a large table a string for each tag. */
  #name(start: number, end: number): string {
    let key = 0;
    for (let at = start; at < end; at++) {
      const code = this.source.charCodeAt(at);
      if (code > 127 || code === 0 || end - start > 4) return this.source.slice(start, end).toLowerCase();
      key = key << 7 | code;
    }
    let name = this.#shortNames.get(key);
    if (name === undefined) {
      // A property key is interned, so later comparisons are by identity.
      name = Object.keys({ [this.source.slice(start, end).toLowerCase()]: 0 })[0];
      this.#shortNames.set(key, name);
    }
    return name;
  }
}
