import { PDFHexString, PDFString } from "pdf-lib";

const PRINTABLE_ASCII = /^[ -~]*$/;
/** XML cannot hold these, and in a PDF string ESC would start a language code. */
const NOT_TEXT = /[\p{Cc}\ufffe\uffff]+/gu;

/** A title, name or description on one line, with nothing in it that a reader would take for syntax. */
export function plainText(text: string): string {
  return text.toWellFormed().replace(NOT_TEXT, " ");
}

/** One line of text, in any script, as a PDF text string. */
export function textString(text: string): PDFString | PDFHexString {
  return exactTextString(plainText(text));
}

/** Keeps line ends and tabs too, as a form's value must. */
export function exactTextString(text: string): PDFString | PDFHexString {
  return PRINTABLE_ASCII.test(text) ? asciiString(text) : PDFHexString.fromText(text);
}

/** The 7-bit form of a URL that a link may open; `undefined` for any other. */
export function uriString(target: string): PDFString | undefined {
  const url = URL.parse(target);
  if (!url || !["http:", "https:", "mailto:"].includes(url.protocol)) return undefined;
  return asciiString(url.href.replaceAll(" ", "%20"));
}

/** pdf-lib writes a literal string as it stands, so the escaping is ours to do. */
function asciiString(text: string): PDFString {
  return PDFString.of(text.replace(/[\\()]/g, "\\$&"));
}
