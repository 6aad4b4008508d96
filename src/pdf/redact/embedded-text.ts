// Text in other formats that a PDF carries: XMP, rich text, and the notes inside a JPEG.
import { Buffer } from "node:buffer";
import { Parser } from "htmlparser2";
import type { PDFRawStream } from "pdf-lib";
import { itemsAt, key, remove, valueAt } from "../core/objects.ts";
import { decodeRows } from "../core/unpack.ts";
import type { Scrubber } from "./scrubber.ts";

export function textOfMarkup(markup: string): string {
  let text = "";
  new Parser({ ontext: (piece) => void (text += piece) }, { xmlMode: true }).end(markup);
  return text;
}

/** An attribute's value other than a namespace, the text between two tags, or a comment. */
const XML_TEXT =
  /(?<=\s(?!xmlns|begin=|id=|end=|xml:lang)[\w:.-]+=)(?:"[^"<]*"|'[^'<]*')|(?<=>)[^<]+|<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>/g;

export function withoutTermsInXml(stream: PDFRawStream, scrubber: Scrubber): void {
  const bytes = decodeRows(stream) ?? new Uint8Array();
  const encoding = bytes[0] === 0 || bytes[0] === 0xfe
    ? "utf-16be"
    : bytes[1] === 0 || bytes[0] === 0xff
    ? "utf-16le"
    : "utf-8";
  const xml = new TextDecoder(encoding).decode(bytes);
  const scrubbed = xml.replace(XML_TEXT, (piece, at) => {
    const quoted = xml[at - 1] === "=";
    const masked = scrubber.masked(
      piece.startsWith("<!--") ? piece : textOfMarkup(quoted ? piece.slice(1, -1) : piece),
    );
    if (masked === undefined) return piece;
    const escaped = piece.startsWith("<!--")
      ? ""
      : masked.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
    return quoted ? `"${escaped}"` : escaped;
  });
  if (scrubbed === xml) return;
  remove(stream.dict, "Filter", "DecodeParms", "DL");
  Object.assign(stream, { contents: Buffer.from(scrubbed) });
}

/** Exif and XMP, IPTC, and comments. */
const NOTE_MARKERS = [0xe1, 0xed, 0xfe];
const START_OF_SCAN = 0xda;

export function withoutTermsInJpeg(image: PDFRawStream, scrubber: Scrubber): void {
  if ((itemsAt(image.dict, "Filter")[0] ?? valueAt(image.dict, "Filter")) !== key("DCTDecode")) return;
  const bytes = Buffer.from(image.contents.buffer, image.contents.byteOffset, image.contents.length);
  const kept = [bytes.subarray(0, 2)];
  let at = 2, changed = false;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN) {
    const segment = bytes.subarray(at, at += 2 + bytes.readUInt16BE(at + 2));
    if (NOTE_MARKERS.includes(segment[1]) && scrubber.masked(segment.toString()) !== undefined) changed = true;
    else kept.push(segment);
  }
  if (changed) Object.assign(image, { contents: Buffer.concat([...kept, bytes.subarray(at)]) });
}
