// Text in other formats that a PDF carries: XMP, rich text, and the notes inside a JPEG.
import { Buffer } from "node:buffer";
import { Parser } from "htmlparser2";
import type { PDFRawStream } from "pdf-lib";
import { decodeText, itemsAt, remove, textOf, valueAt } from "../core/objects.ts";
import { decodeRows } from "../core/unpack.ts";
import { overwrite } from "../content/canvas.ts";
import type { Scrubber } from "./scrubber.ts";
import { BARRIER } from "./search/needles.ts";

export function textOfMarkup(markup: string): string {
  let text = "";
  new Parser({ ontext: (piece) => void (text += piece) }, { xmlMode: true }).end(markup);
  return text;
}

/** An attribute's value other than a namespace, the text between two tags, or a comment. */
const XML_TEXT =
  /(?<=\s(?!xmlns|begin=|id=|end=|xml:lang)[\w:.-]+\s*=\s*)(?:"[^"<]*"|'[^'<]*')|(?<=>)[^<]+|<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>/g;

/** The names in these are the standard's words. Adobe's `pdfx` holds the author's own. */
const STANDARD_NAMESPACE =
  /^(adobe:ns:|http:\/\/(www\.w3\.org|purl\.org|www\.aiim\.org|iptc\.org|ns\.adobe\.com(?!\/pdfx))\/)/;
const EMPTY_XMP = '<x:xmpmeta xmlns:x="adobe:ns:meta/"/>';

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The one in whose format the stream's own bytes are. */
export function firstFilterOf({ dict }: PDFRawStream): string | undefined {
  return textOf(itemsAt(dict, "Filter")[0] ?? valueAt(dict, "Filter"));
}

/** Producers write these encodings with no mark to tell them by. */
export function readingsOf(bytes: Uint8Array): string[] {
  const data = bufferOf(bytes);
  const wide = data.includes(0) ? [data, data.subarray(1)].map((units) => units.toString("utf16le")) : [];
  return [...new Set([decodeText(bytes), data.toString(), ...wide])];
}

/** The namespaces that a producer made up, and the names in them. */
function ownNamesIn(xml: string): string {
  const own = new Map(
    [...xml.matchAll(/xmlns:([\w.-]+)\s*=\s*["']([^"']*)/g)]
      .filter(([, , address]) => !STANDARD_NAMESPACE.test(address)).map(([, prefix, address]) => [prefix, address]),
  );
  const names = [...xml.matchAll(/[<\s]([\w.-]+):([^\s<>=/]+)/g)].filter(([, prefix]) => own.has(prefix));
  return [...own, ...names.map(([, , name]) => name)].flat().join(BARRIER);
}

export function withoutTermsInXml(stream: PDFRawStream, scrubber: Scrubber): void {
  const bytes = decodeRows(stream);
  if (!bytes) return overwrite(stream, Buffer.from(EMPTY_XMP));
  const encoding = bytes[0] === 0 || bytes[0] === 0xfe
    ? "utf-16be"
    : bytes[1] === 0 || bytes[0] === 0xff
    ? "utf-16le"
    : "utf-8";
  const xml = new TextDecoder(encoding).decode(bytes);
  let scrubbed = xml.replace(XML_TEXT, (piece, at) => {
    const quoted = xml[at - 1] !== ">" && !piece.startsWith("<");
    const masked = scrubber.masked(
      piece.startsWith("<!--") ? piece : textOfMarkup(quoted ? piece.slice(1, -1) : piece),
    );
    if (masked === undefined) return piece;
    const escaped = piece.startsWith("<!--")
      ? ""
      : masked.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
    return quoted ? `"${escaped}"` : escaped;
  });
  if (scrubber.masked(ownNamesIn(scrubbed)) !== undefined) scrubbed = EMPTY_XMP;
  if (scrubbed === xml) return;
  remove(stream.dict, "Filter", "DecodeParms", "DL");
  Object.assign(stream, { contents: Buffer.from(scrubbed) });
}

/** Comments, and the segments of applications other than JFIF, the colour profile and Adobe's, which decoders use. */
const NOTE_MARKERS = [0xe1, 0xe3, 0xe4, 0xe5, 0xe6, 0xe7, 0xe8, 0xe9, 0xea, 0xeb, 0xec, 0xed, 0xef, 0xfe];
export const START_OF_SCAN = 0xda;

export function dropJpegNotes(image: PDFRawStream, goes: (note: Buffer) => boolean): void {
  if (firstFilterOf(image) !== "DCTDecode") return;
  const bytes = bufferOf(image.contents);
  const kept = [bytes.subarray(0, 2)];
  let at = 2, changed = false;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN) {
    const segment = bytes.subarray(at, at += 2 + bytes.readUInt16BE(at + 2));
    if (NOTE_MARKERS.includes(segment[1]) && goes(segment)) changed = true;
    else kept.push(segment);
  }
  if (changed) Object.assign(image, { contents: Buffer.concat([...kept, bytes.subarray(at)]) });
}
