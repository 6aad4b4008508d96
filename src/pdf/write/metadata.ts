import { type PDFContext, type PDFRef, PDFString } from "pdf-lib";
import type { Conformance, Metadata } from "../../model/document.ts";
import { plainText, textString } from "./strings.ts";

const PRODUCER = "nextpdf-mcp";

const CLAIMS: Record<Conformance, { prefix: string; namespace: string; part: number; revision: number }> = {
  "pdfa-4": { prefix: "pdfaid", namespace: "http://www.aiim.org/pdfa/ns/id/", part: 4, revision: 2020 },
  "pdfua-2": { prefix: "pdfuaid", namespace: "http://www.aiim.org/pdfua/ns/id/", part: 2, revision: 2024 },
};

/** Registers the XMP stream, which it returns, and the Info dictionary that most readers still show. */
export function writeMetadata(context: PDFContext, metadata: Metadata, conformance: readonly Conformance[]): PDFRef {
  const now = new Date();
  // PDF/A-4 allows no title or author outside XMP.
  if (!conformance.includes("pdfa-4")) {
    context.trailerInfo.Info = context.register(context.obj({
      Title: metadata.title ? textString(metadata.title) : undefined,
      Author: metadata.author ? textString(metadata.author) : undefined,
      Producer: PDFString.of(PRODUCER),
      CreationDate: PDFString.fromDate(now),
    }));
  }
  const packet = new TextEncoder().encode(xmpPacket(metadata, conformance, now));
  return context.register(context.stream(packet, { Type: "Metadata", Subtype: "XML" }));
}

function xmpPacket({ title, author, language }: Metadata, conformance: readonly Conformance[], now: Date): string {
  const claims = Object.entries(CLAIMS).filter(([name]) => conformance.includes(name as Conformance));
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" \
xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/">
<pdf:Producer>${PRODUCER}</pdf:Producer>
<xmp:CreateDate>${now.toISOString().slice(0, 19)}Z</xmp:CreateDate>
` +
    dublinCore("title", "Alt", title) + dublinCore("creator", "Seq", author) + dublinCore("language", "Bag", language) +
    "</rdf:Description>\n" +
    claims.map(([, { prefix, namespace, part, revision }]) =>
      `<rdf:Description rdf:about="" xmlns:${prefix}="${namespace}">` +
      `<${prefix}:part>${part}</${prefix}:part><${prefix}:rev>${revision}</${prefix}:rev></rdf:Description>\n`
    ).join("") +
    `</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end="r"?>`;
}

function dublinCore(property: string, container: "Alt" | "Seq" | "Bag", value: string | undefined): string {
  if (!value) return "";
  const text = plainText(value).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const item = `<rdf:li${container === "Alt" ? ' xml:lang="x-default"' : ""}>${text}</rdf:li>`;
  return `<dc:${property}><rdf:${container}>${item}</rdf:${container}></dc:${property}>\n`;
}
