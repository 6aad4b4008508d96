import { Parser } from "htmlparser2";
import type { PDFContext } from "pdf-lib";
import { catalogOf, infoOf, streamAt, textAt } from "../core/objects.ts";
import { versionOf } from "../core/save.ts";
import { decodeStream } from "../core/streams.ts";
import { isoDate } from "../core/dates.ts";

/** Each field's key in the information dictionary, and its property in XMP, which PDF 2.0 uses instead. */
const FIELDS = {
  title: ["Title", "dc:title"],
  author: ["Author", "dc:creator"],
  subject: ["Subject", "dc:description"],
  keywords: ["Keywords", "pdf:Keywords"],
  creator: ["Creator", "xmp:CreatorTool"],
  producer: ["Producer", "pdf:Producer"],
  created: ["CreationDate", "xmp:CreateDate"],
  modified: ["ModDate", "xmp:ModifyDate"],
};

export function metadataOf(context: PDFContext): Record<string, string> {
  const catalog = catalogOf(context);
  const stream = streamAt(catalog, "Metadata");
  const xmp = xmpProperties(new TextDecoder().decode(stream && decodeStream(stream)));
  const entries = Object.entries(FIELDS).map(([field, [name, property]]) => {
    const value = textAt(infoOf(context), name)?.trim() || xmp.get(property);
    return [field, name.endsWith("Date") ? isoDate(value) : value];
  });
  entries.push(["language", textAt(catalog, "Lang")], ["pdf_version", versionOf(context).toFixed(1)]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** The first value of each property, whether it is written as an attribute or as an element. */
function xmpProperties(xml: string): Map<string, string> {
  const properties = new Map<string, string>();
  const open: string[] = [];
  let text = "";
  const note = (name: string | undefined, value: string): void => {
    if (name && value && !properties.has(name)) properties.set(name, value);
  };
  new Parser({
    onopentag(name, attributes): void {
      if (!name.startsWith("rdf:")) open.push(name);
      for (const [attribute, value] of Object.entries(attributes)) note(attribute, value);
      text = "";
    },
    ontext: (piece) => void (text += piece),
    onclosetag(name): void {
      note(open.at(-1), text.trim());
      if (!name.startsWith("rdf:")) open.pop();
    },
  }, { xmlMode: true }).end(xml);
  return properties;
}
