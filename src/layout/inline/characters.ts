// From the text of a box to the characters that are set: CSS Text, sections 2 and 4.
import type { Style } from "../../style/style.ts";
import { isSymbolFont, symbolsAsUnicode } from "../../text/symbol-fonts.ts";

const COLLAPSIBLE = /[\t\n\r\f]| {2}/;
/** Chinese and Japanese have no spaces, so a line end in their source is none. */
const BREAK_IN_UNSPACED =
  /(?<=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]) *\n *(?=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60])/g;
const WORD_START = /(?<![\p{L}\p{N}\p{M}_\xad]|[\p{L}\p{N}]['’]|\p{L}·)\p{Ll}/gu;

export function collapsesSpaces({ whiteSpaceCollapse }: Style): boolean {
  return whiteSpaceCollapse === "collapse" || whiteSpaceCollapse === "preserve-breaks";
}

/** Within one text. The spaces at its ends are left to the caller, who knows its neighbours. */
export function collapseWhiteSpace(text: string, style: Style): string {
  if (!collapsesSpaces(style)) return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  if (!COLLAPSIBLE.test(text)) return text;
  if (style.whiteSpaceCollapse === "preserve-breaks") {
    return text.replace(/\r\n?/g, "\n").replace(/[ \t\f]+/g, " ").replace(/ ?\n ?/g, "\n");
  }
  if (!style.browser) text = text.replace(BREAK_IN_UNSPACED, "");
  return text.replace(/[ \t\n\r\f]{2,}|[\t\n\r\f]/g, " ");
}

/** `before` is the text that it follows, which may have begun its first word. */
export function transformText(text: string, style: Style, before: string): string {
  const { textTransform, language } = style, family = style.fontFamily[0];
  if (isSymbolFont(family)) return symbolsAsUnicode(text, family);
  if (textTransform === "none") return text;
  if (textTransform === "uppercase") return upperCase(text, language);
  if (textTransform === "lowercase") {
    const locale = casingLocale(language);
    return locale ? text.toLocaleLowerCase(locale) : text.toLowerCase();
  }
  const context = before.slice(-2);
  const capital = (letter: string, at: number): string => {
    const upper = upperCase(letter, language);
    return at < context.length || upper.length !== letter.length ? letter : upper;
  };
  return (context + text).replace(WORD_START, capital).slice(context.length);
}

export function upperCase(text: string, language: string | undefined): string {
  const locale = casingLocale(language);
  return locale ? text.toLocaleUpperCase(locale) : text.toUpperCase();
}

/** The languages whose capitals are not everyone's. */
function casingLocale(language: string | undefined): string | undefined {
  return language?.match(/^(tr|az|el|lt)(?![a-z])/i)?.[0];
}
