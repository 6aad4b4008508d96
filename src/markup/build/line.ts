import type { Span } from "../../model/blocks.ts";
import type { TextStyle } from "../../model/style.ts";
import type { Style } from "../css/style.ts";

const NEEDS_COLLAPSING = /[\t\n\f]| {2}/;
/** Chinese and Japanese have no spaces between words, so a line end in the source is not one either. */
const BREAK_IN_CJK = /([\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60])\n(?=[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60])/g;
/** Longer `nowrap` text wraps after all, since paper cannot scroll. */
const MAX_UNWRAPPED_LENGTH = 40;

/** Gathers one paragraph's spans, collapsing white space as CSS does. */
export class Line {
  #spans: Span[] = [];
  /** A space that is held back, since it vanishes if the line ends here. */
  #space?: TextStyle;
  #atLineStart = true;

  get isEmpty(): boolean {
    return this.#spans.length === 0;
  }

  get atLineStart(): boolean {
    return this.#atLineStart;
  }

  text(source: string, style: Style): void {
    if (style.whiteSpace === "pre") return this.literal(this.#transformed(source, style), style);
    if (style.whiteSpace !== "pre-line") return this.#collapsible(source, style);
    source.split("\n").forEach((part, index) => {
      if (index) this.lineBreak(style);
      this.#collapsible(part, style);
    });
  }

  /** Text whose spaces all count. */
  literal(text: string, style: Style): void {
    if (!text) return;
    this.#releaseSpace();
    this.#append(text, style.text);
    this.#atLineStart = text.endsWith("\n");
  }

  lineBreak(style: Style): void {
    this.#space = undefined;
    this.literal("\n", style);
  }

  /** A picture or a footnote's mark. */
  object(span: Span): void {
    this.#releaseSpace();
    this.#spans.push(span);
    this.#atLineStart = false;
  }

  /** Empties the line. A break at its very end starts no further line. */
  take(): Span[] {
    this.#space = undefined;
    const spans = this.#spans;
    const last = spans.at(-1);
    if (last && this.#atLineStart) last.text = last.text.slice(0, -1);
    if (spans.length > 1 && last!.text === "") spans.pop();
    this.#spans = [];
    this.#atLineStart = true;
    return spans;
  }

  #collapsible(source: string, style: Style): void {
    const text = plainLine(source);
    if (!this.#atLineStart && isSpace(source[0])) this.#space ??= style.text;
    if (!text) return;
    const unwrapped = style.whiteSpace === "nowrap" && text.length <= MAX_UNWRAPPED_LENGTH;
    this.literal(this.#transformed(unwrapped ? text.replaceAll(" ", "\u00a0") : text, style), style);
    if (isSpace(source[source.length - 1])) this.#space = style.text;
  }

  #transformed(text: string, { transform, text: { language } }: Style): string {
    if (transform === "none") return text;
    const locale = /^(tr|az|el|lt)\b/i.exec(language ?? "")?.[0] ?? "en";
    if (transform === "uppercase") return text.toLocaleUpperCase(locale);
    if (transform === "lowercase") return text.toLocaleLowerCase(locale);
    const startsWord = this.#space || this.#atLineStart;
    return text.replace(
      /(?<![\p{L}\p{M}\p{N}'’])\p{L}/gu,
      (letter, at) => at || startsWord ? letter.toLocaleUpperCase(locale) : letter,
    );
  }

  #releaseSpace(): void {
    if (this.#space) this.#append(" ", this.#space);
    this.#space = undefined;
  }

  #append(text: string, style: TextStyle): void {
    const last = this.#spans.at(-1);
    if (last?.style === style && !last.picture && !last.note) last.text += text;
    else this.#spans.push({ text, style });
  }
}

/** With each run of white space as one space, and none at the ends. */
export function plainLine(source: string): string {
  const text = NEEDS_COLLAPSING.test(source)
    ? source.replace(BREAK_IN_CJK, "$1").replace(/[ \t\n\f]{2,}|[\t\n\f]/g, " ")
    : source;
  return text.slice(text[0] === " " ? 1 : 0, text[text.length - 1] === " " ? -1 : undefined);
}

function isSpace(character: string): boolean {
  return character === " " || character === "\n" || character === "\t" || character === "\f";
}
