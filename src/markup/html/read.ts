import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { type Notices, shortened } from "../notices.ts";
import { type Attributes, type Element, FOOTNOTE_TAG, isKnown, names, NO_ATTRIBUTES, VOID } from "./elements.ts";
import { TreeBuilder } from "./tree.ts";

export interface HtmlDocument {
  html: Element;
  body: Element;
  stylesheets: string[];
  title?: string;
  /** Every `img` and `svg`. An `svg` has its own markup as its only child. */
  pictures: Element[];
  footnotes: Map<string, Element>;
}

/** Left unclosed, as in "use the <style> tag", each of these would swallow the rest of the document. */
const SWALLOWING_TAG =
  /<(?:!--|(script|style|title|textarea|iframe|xmp|plaintext|noembed|noframes|svg|select|template|datalist)(?=[\s>]))/gi;
const NOT_CONTENT = names("head title script style noembed noframes");

export function readHtml(text: string, notices: Notices): HtmlDocument {
  const source = escapeUnclosed(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, notices);
  const reader = new TagReader(source, notices);
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, reader);
  tokenizer.write(source);
  return reader.finish();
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
  #document: HtmlDocument = {
    html: this.#tree.html,
    body: this.#tree.body,
    stylesheets: [],
    pictures: [],
    footnotes: new Map(),
  };
  #shortNames = new Map<number, string>();
  #endTags?: Set<string>;
  #tag = "";
  #tagStart = 0;
  #attributes?: Record<string, string>;
  #attributeName = "";
  #attributeValue = "";
  /** The element, such as `script`, whose text is not for the page. */
  #aside = "";
  #svg?: { element: Element; start: number; depth: number };
  /** Where the last complete token ends. */
  #consumed = 0;

  constructor(private source: string, private notices: Notices) {}

  /** What the tokenizer still holds is text, or a tag that was never completed, as in "a <b and c". */
  finish(): HtmlDocument {
    if (this.#svg) this.#endSvg(this.source.length);
    const rest = this.source.slice(this.#consumed);
    if (/^<[a-z]/i.test(rest)) this.notices.ignore(`${shortened(rest)} (an incomplete tag, so printed as text)`);
    if (rest) this.ontext(this.#consumed, this.source.length);
    this.#tree.finish();
    return this.#document;
  }

  ontext(start: number, end: number): void {
    this.#consumed = end;
    if (this.#svg) return;
    const text = this.source.slice(start, end);
    if (!this.#aside) this.#tree.text(text.includes("&") ? decodeHTML(text) : text);
    else if (this.#aside === "style") this.#document.stylesheets.push(text);
    else if (this.#aside === "title") this.#document.title ||= decodeHTML(text).replace(/\s+/g, " ").trim();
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
    if (!this.#svg) this.#start(this.#tag, this.#attributes ?? NO_ATTRIBUTES, false);
    else if (this.#tag === "svg") this.#svg.depth++;
  }

  onselfclosingtag(at: number): void {
    this.#consumed = at + 1;
    if (!this.#svg) this.#start(this.#tag, this.#attributes ?? NO_ATTRIBUTES, true);
  }

  onclosetag(start: number, end: number): void {
    const tag = this.#name(start, end);
    this.#consumed = this.source[end] === ">" ? end + 1 : this.source.indexOf(">", end) + 1 || end;
    if (this.#svg) {
      if (tag === "svg" && --this.#svg.depth === 0) this.#endSvg(this.#consumed);
    } else if (this.#aside) this.#aside = "";
    else this.#tree.end(tag);
  }

  oncomment(_start: number, end: number): void {
    this.#consumed = end + 1;
  }

  oncdata = this.oncomment;
  ondeclaration = this.oncomment;
  onprocessinginstruction = this.oncomment;
  onattribentity(): void {}
  ontextentity(): void {}
  onend(): void {}

  #start(tag: string, attributes: Attributes, selfClosing: boolean): void {
    if (tag === "td" || tag === "tr") return this.#tree.startInTable(tag, attributes);
    if (NOT_CONTENT.has(tag)) return this.#setAside(tag, attributes, selfClosing);
    if (tag === "link" && /stylesheet/i.test(attributes.rel ?? "")) {
      this.notices.ignore("<link> stylesheet (never fetched: put its rules in <style>)");
    }
    if (tag === "link" || tag === "meta" || tag === "base") return;
    if (!selfClosing && !isKnown(tag) && !this.#hasEndTag(tag)) return this.#keepAsText();

    const element = this.#tree.start(tag, attributes);
    if (tag === "img" || tag === "svg") this.#document.pictures.push(element);
    if (tag === FOOTNOTE_TAG) this.#document.footnotes.set(attributes.name ?? "", element);
    if (tag === "svg") {
      this.#svg = { element, start: this.#tagStart, depth: 1 };
      if (selfClosing) this.#endSvg(this.#consumed);
    } else if (selfClosing && !VOID.has(tag) && tag !== "a") this.#tree.end(tag);
  }

  #setAside(tag: string, attributes: Attributes, selfClosing: boolean): void {
    if (tag === "script" && !/json/i.test(attributes.type ?? "")) this.notices.ignore("<script> (scripts never run)");
    if (tag === "head" || selfClosing) return;
    const forScreenOnly = tag === "style" && attributes.media?.trim().toLowerCase() === "screen";
    this.#aside = forScreenOnly ? "screen style" : tag;
  }

  /** `List<String>` and `<name@example.com>` are text that a browser would hide. */
  #keepAsText(): void {
    const typed = this.source.slice(this.#tagStart, this.#consumed);
    this.notices.ignore(`${shortened(typed)} (not an HTML tag, so printed as text)`);
    this.#tree.text(typed);
  }

  #hasEndTag(tag: string): boolean {
    this.#endTags ??= new Set(this.source.matchAll(/<\/([^\s<>]+)/g).map((match) => match[1].toLowerCase()));
    return this.#endTags.has(tag);
  }

  #endSvg(end: number): void {
    this.#svg!.element.children = [this.source.slice(this.#svg!.start, end)];
    this.#svg = undefined;
    this.#tree.end("svg");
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
