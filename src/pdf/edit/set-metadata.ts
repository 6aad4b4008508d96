// A file states its metadata twice, in the information dictionary and in XMP, and the two must agree.
import { Buffer } from "node:buffer";
import type { PDFContext } from "pdf-lib";
import { checkedPageNumber } from "../../model/page-range.ts";
import { type ClaimedStandard, removeXmpProperty, withdrawClaims, xmpOf } from "../core/claims.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { catalogOf, infoOf, put, remove } from "../core/objects.ts";
import { type OutlineItem, writeOutline } from "../core/outline.ts";
import type { PdfPage } from "../core/pages.ts";
import { reachableDicts } from "../core/reachable.ts";
import { versionOf } from "../core/save.ts";
import { plainText, textString } from "../write/strings.ts";
import { Additions } from "./additions/additions.ts";
import { editPdf } from "./edit.ts";

/** What is unset stays, and an empty text or outline is removed. */
export interface MetadataChange extends Partial<Record<keyof typeof PROPERTIES, string>> {
  outline?: { title: string; level: number; page_number: number }[];
  /** First removes all that there is. */
  clear?: boolean;
}

/** Each one's key in the dictionary, its property in XMP, and the kind of list that the property is. */
const PROPERTIES = {
  title: ["Title", "dc:title", "Alt"],
  author: ["Author", "dc:creator", "Seq"],
  subject: ["Subject", "dc:description", "Alt"],
  keywords: ["Keywords", "pdf:Keywords", undefined],
  language: [undefined, "dc:language", "Bag"],
} as const;
const END_OF_PROPERTIES = "</rdf:RDF>";
const EMPTY_PACKET =
  '<?xpacket begin="\xef\xbb\xbf" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">' +
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${END_OF_PROPERTIES}</x:xmpmeta><?xpacket end="w"?>`;
const NAMESPACES = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"';

export function setMetadata(input: InputPdf & MetadataChange): Promise<EditedPdf> {
  return editPdf(input, (context, pages) => {
    const { clear, outline, language, title } = input;
    // PDF/UA asks for a title and a language.
    const holding: ClaimedStandard[] = title === "" || language === "" ? ["PDF/A"] : ["PDF/A", "PDF/UA"];
    const warnings = withdrawClaims(context, pages, clear ? [] : holding);
    if (clear) clearMetadata(context);
    writeProperties(context, input);
    if (language !== undefined) put(catalogOf(context), "Lang", language ? textString(language) : undefined);
    const additions = new Additions(context, pages);
    additions.noteWords(title ?? "");
    if (outline) writeOutline(context, bookmarksFrom(outline, context, pages, additions));
    return additions.settle(warnings);
  });
}

/** Pictures and pages have metadata of their own, and editors keep private data beside it. */
function clearMetadata(context: PDFContext): void {
  context.trailerInfo.Info = context.trailerInfo.ID = undefined;
  for (const { dict } of reachableDicts(context)) remove(dict, "Metadata", "PieceInfo");
}

function writeProperties(context: PDFContext, change: MetadataChange): void {
  const hasXmp = !!xmpOf(context)?.includes(END_OF_PROPERTIES);
  // PDF 2.0 keeps these in XMP alone, and PDF/A-4 forbids the dictionary.
  const info = infoOf(context) ?? (versionOf(context) >= 2 && hasXmp ? undefined : context.obj({}));
  let properties = "";
  for (const [field, [name, property, list]] of Object.entries(PROPERTIES)) {
    const value = change[field as keyof typeof PROPERTIES];
    if (value === undefined) continue;
    if (name && info) put(info, name, value ? textString(value) : undefined);
    removeXmpProperty(context, field === "keywords" ? `(?:${property}|dc:subject)` : property);
    const text = plainText(value).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
    const item = `<rdf:li${list === "Alt" ? ' xml:lang="x-default"' : ""}>${text}</rdf:li>`;
    if (value) properties += `<${property}>${list ? `<rdf:${list}>${item}</rdf:${list}>` : text}</${property}>`;
  }
  if (info && !infoOf(context) && info.keys().length > 0) context.trailerInfo.Info = context.register(info);
  if (!properties) return;
  const packet = hasXmp ? xmpOf(context)! : EMPTY_PACKET, end = packet.lastIndexOf(END_OF_PROPERTIES);
  // Every description in a packet must be about the same thing.
  const about = /rdf:about\s*=\s*("[^"]*"|'[^']*')/.exec(packet)?.[1] ?? '""';
  const bytes = Buffer.concat([
    Buffer.from(`${packet.slice(0, end)}<rdf:Description rdf:about=${about} ${NAMESPACES}>`, "latin1"),
    Buffer.from(properties),
    Buffer.from(`</rdf:Description>\n${packet.slice(end)}`, "latin1"),
  ]);
  put(catalogOf(context), "Metadata", context.register(context.stream(bytes, { Type: "Metadata", Subtype: "XML" })));
}

/** An entry goes under the nearest one before it that has a lower level. */
function bookmarksFrom(
  outline: NonNullable<MetadataChange["outline"]>,
  context: PDFContext,
  pages: PdfPage[],
  additions: Additions,
): OutlineItem[] {
  const open = [{ level: 0, children: [] as OutlineItem[] }];
  for (const { title, level, page_number } of outline) {
    const page = pages[checkedPageNumber(page_number, pages.length) - 1];
    const dict = context.obj({ Title: textString(title), ...additions.jumpTo(page) });
    const bookmark: OutlineItem = { dict, ref: context.register(dict), children: [] };
    while (open.at(-1)!.level >= level) open.pop();
    open.at(-1)!.children.push(bookmark);
    open.push({ level, children: bookmark.children });
  }
  return open[0].children;
}
