import { type PDFContext, PDFHexString, PDFString } from "pdf-lib";
import type { Attachment } from "../../model/standards.ts";
import { deflatedStream, type Entries } from "./deflate.ts";
import { textString } from "./strings.ts";

/** These Factur-X profiles hold too little to stand for the invoice on the page. */
const PARTIAL_PROFILES = ["MINIMUM", "BASIC WL"];

/** Embeds the files, and returns the catalog's entries for them. */
export function writeAttachments(context: PDFContext, attachments: readonly Attachment[]): Entries {
  // A name tree is sorted by the bytes of its keys, so all must be in one encoding.
  const key = attachments.every(({ name }) => /^[ -~]*$/.test(name)) ? textString : PDFHexString.fromText;
  const files = attachments.toSorted((a, b) => a.name < b.name ? -1 : 1).map((attachment) => {
    const { name, bytes, mediaType, description, invoiceProfile: profile } = attachment;
    const Params = { Size: bytes.length, ModDate: PDFString.fromDate(new Date()) };
    const stream = context.register(
      deflatedStream(context, bytes, { Type: "EmbeddedFile", Subtype: mediaType, Params }),
    );
    const ref = context.register(context.obj({
      Type: "Filespec",
      F: textString(name.replace(/[^ -~]/gu, "_")),
      UF: textString(name),
      Desc: textString(description || (profile ? "Factur-X invoice" : name)),
      AFRelationship: !profile ? "Unspecified" : PARTIAL_PROFILES.includes(profile) ? "Data" : "Alternative",
      EF: { F: stream, UF: stream },
    }));
    return [key(name), ref];
  });
  return { Names: { EmbeddedFiles: { Names: files.flat() } }, AF: files.map(([, ref]) => ref) };
}
