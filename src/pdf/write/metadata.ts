import { type PDFContext, type PDFRef, PDFString } from "pdf-lib";
import type { Metadata } from "../../model/document.ts";
import { type Attachment, claimOf, type Conformance, type Standard } from "../../model/standards.ts";
import { plainText, textString } from "./strings.ts";

const PRODUCER = "nextpdf-mcp";

interface Schema {
  name: string;
  prefix: string;
  namespace: string;
  values: Record<string, string | number | undefined>;
}

/** Registers the XMP stream, which it returns, and the Info dictionary that most readers still show. */
export function writeMetadata(
  context: PDFContext,
  metadata: Metadata,
  conformance: readonly Conformance[],
  attachments: readonly Attachment[] = [],
): PDFRef {
  const now = new Date(), archive = claimOf(conformance, "pdfa"), accessible = claimOf(conformance, "pdfua");
  // PDF/A-4 allows no title or author outside XMP.
  if (archive?.part !== 4) {
    context.trailerInfo.Info = context.register(context.obj({
      Title: metadata.title ? textString(metadata.title) : undefined,
      Author: metadata.author ? textString(metadata.author) : undefined,
      Producer: PDFString.of(PRODUCER),
      CreationDate: PDFString.fromDate(now),
    }));
  }
  const invoice = attachments.find(({ invoiceProfile }) => invoiceProfile);
  const extensions = [accessible && claimSchema(accessible), invoice && invoiceSchema(invoice)].filter((schema) =>
    !!schema
  );
  const described = [...archive ? [claimSchema(archive)] : [], ...extensions].map(description).join("") +
    (archive && archive.part < 4 && extensions.length > 0 ? declarations(extensions) : "");
  const packet = new TextEncoder().encode(xmpPacket(metadata, described, now));
  return context.register(context.stream(packet, { Type: "Metadata", Subtype: "XML" }));
}

function claimSchema({ family, part, level, revision }: Standard): Schema {
  const namespace = `http://www.aiim.org/${family}/ns/id/`;
  return {
    name: "Identification",
    prefix: `${family}id`,
    namespace,
    values: { part, conformance: level, rev: revision },
  };
}

function invoiceSchema({ name, invoiceProfile }: Attachment): Schema {
  return {
    name: "Factur-X PDFA Extension Schema",
    prefix: "fx",
    namespace: "urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#",
    values: { DocumentFileName: name, DocumentType: "INVOICE", Version: "1.0", ConformanceLevel: invoiceProfile },
  };
}

function properties(prefix: string, values: Schema["values"]): string {
  return Object.entries(values).map(([key, value]) =>
    value === undefined ? "" : `<${prefix}:${key}>${value}</${prefix}:${key}>`
  ).join("");
}

function description({ prefix, namespace, values }: Schema): string {
  return `<rdf:Description rdf:about="" xmlns:${prefix}="${namespace}">${
    properties(prefix, values)
  }</rdf:Description>\n`;
}

/** Before part 4, PDF/A admits only the schemas that it knows or that the file describes. */
function declarations(schemas: Schema[]): string {
  const item = (content: string): string => `<rdf:li rdf:parseType="Resource">${content}</rdf:li>\n`;
  const items = schemas.map(({ name, prefix, namespace, values }) => {
    const declared = Object.entries(values).filter(([, value]) => value !== undefined).map(([key, value]) => {
      const valueType = typeof value === "number" ? "Integer" : "Text";
      return item(properties("pdfaProperty", { name: key, valueType, category: "external", description: key }));
    });
    const property = `<rdf:Seq>${declared.join("")}</rdf:Seq>`;
    return item(properties("pdfaSchema", { schema: name, namespaceURI: namespace, prefix, property }));
  });
  const base = "http://www.aiim.org/pdfa/ns";
  return `<rdf:Description rdf:about="" xmlns:pdfaExtension="${base}/extension/" xmlns:pdfaSchema="${base}/schema#" ` +
    `xmlns:pdfaProperty="${base}/property#"><pdfaExtension:schemas><rdf:Bag>${items.join("")}</rdf:Bag>` +
    "</pdfaExtension:schemas></rdf:Description>\n";
}

function xmpPacket({ title, author, language }: Metadata, described: string, now: Date): string {
  return `<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" \
xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/">
<pdf:Producer>${PRODUCER}</pdf:Producer>
<xmp:CreateDate>${now.toISOString().slice(0, 19)}Z</xmp:CreateDate>
` +
    dublinCore("title", "Alt", title) + dublinCore("creator", "Seq", author) + dublinCore("language", "Bag", language) +
    `</rdf:Description>\n${described}</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end="r"?>`;
}

function dublinCore(property: string, container: "Alt" | "Seq" | "Bag", value: string | undefined): string {
  if (!value) return "";
  const text = plainText(value).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const item = `<rdf:li${container === "Alt" ? ' xml:lang="x-default"' : ""}>${text}</rdf:li>`;
  return `<dc:${property}><rdf:${container}>${item}</rdf:${container}></dc:${property}>\n`;
}
