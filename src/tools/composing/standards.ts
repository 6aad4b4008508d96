// The arguments of `create_pdf` that archives, screen readers and electronic invoices ask for.
import { basename, extname } from "@std/path";
import { UserError } from "../../model/errors.ts";
import { type Attachment, claimOf, type Conformance, STANDARDS, versionFor } from "../../model/standards.ts";
import type { ArgumentsOf, ToolContext } from "../tool.ts";

const MAX_ATTACHMENTS = 100, MAX_ATTACHED_BYTES = 64 << 20, MAX_NAME_LENGTH = 200;
const INVOICE_NAME = "factur-x.xml";
/** By the identifier of the guideline that an invoice follows. The first that matches counts. */
const INVOICE_PROFILES: [RegExp, string][] = [
  [/:minimum$/, "MINIMUM"],
  [/:basicwl$/, "BASIC WL"],
  [/:basic$/, "BASIC"],
  [/:extended\b/, "EXTENDED"],
  [/^urn:cen\.eu:en16931:2017/, "EN 16931"],
];
const GUIDELINE = /GuidelineSpecifiedDocumentContextParameter\s*>\s*<(?:[\w-]+:)?ID\b[^<>]*>([^<]{1,300})</;
const MEDIA_TYPES = new Map(Object.entries({
  ".csv": "text/csv",
  ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  ".html": "text/html",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".md": "text/markdown",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".txt": "text/plain",
  ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ".xml": "text/xml",
  ".zip": "application/zip",
}));

export const STANDARD_PARAMETERS = {
  conformance: {
    type: "array",
    description: "pdfa for archives, pdfua for accessibility (needs a title and alt texts). " +
      "pdfua-1 goes with pdfa-2b or -3b; pdfua-2 with pdfa-4 or -4f",
    items: { type: "string", enum: Object.keys(STANDARDS) as Conformance[] },
  },
  attachments: {
    type: "array",
    description: `Files to embed. One named ${INVOICE_NAME} makes a Factur-X (ZUGFeRD) invoice`,
    items: {
      type: "object",
      properties: {
        source: { type: "string", description: "A file path, data: URI or base64" },
        name: { type: "string" },
        description: { type: "string" },
      },
      required: ["source"],
    },
    audit: "content",
  },
} as const;

export async function readStandards(
  args: ArgumentsOf<typeof STANDARD_PARAMETERS>,
  context: ToolContext,
): Promise<{ conformance: Conformance[]; attachments?: Attachment[] }> {
  const conformance = [...new Set(args.conformance)], [first, ...others] = conformance;
  const clash = others.find((name, i) =>
    i > 0 || STANDARDS[name].family === STANDARDS[first].family || STANDARDS[name].version !== STANDARDS[first].version
  );
  if (clash) {
    refuse(
      `No file can meet ${conformance.join(" and ")} at once. Choose one pdfa level, one pdfua level, or a pair: ` +
        "pdfua-1 with pdfa-2b or pdfa-3b, or pdfua-2 with pdfa-4 or pdfa-4f.",
    );
  }
  const attachments = await readAttachments(args.attachments ?? [], context), archive = claimOf(conformance, "pdfa");
  if (attachments.length === 0) {
    if (conformance.includes("pdfa-4f")) refuse("pdfa-4f is for a file with attachments. Add one, or use pdfa-4.");
    return { conformance };
  }
  const attaching = conformance.length > 0 && versionFor(conformance) === "2.0" ? "pdfa-4f" : "pdfa-3b";
  if (archive && !archive.attaches) refuse(`This PDF/A level allows no attachments. Use ${attaching}.`);
  // Factur-X is defined only inside PDF/A.
  if (!archive && attachments.some(({ invoiceProfile }) => invoiceProfile)) conformance.push(attaching);
  return { conformance, attachments };
}

async function readAttachments(
  list: { source: string; name?: string; description?: string }[],
  context: ToolContext,
): Promise<Attachment[]> {
  const tooMuch = (): UserError =>
    new UserError(
      "limit_exceeded",
      `A document takes at most ${MAX_ATTACHMENTS} attachments, of ${MAX_ATTACHED_BYTES >> 20} MiB in all.`,
    );
  if (list.length > MAX_ATTACHMENTS) throw tooMuch();
  const attachments: Attachment[] = [];
  let size = 0;
  for (const [index, { source, name: given, description }] of list.entries()) {
    const { bytes, path, mediaType = "" } = await context.readSource(source),
      name = given?.trim() || (path && basename(path));
    if ((size += bytes.length) > MAX_ATTACHED_BYTES) throw tooMuch();
    if (!name || name.length > MAX_NAME_LENGTH || /[/\\\p{Cc}]|^\.+$/u.test(name)) {
      refuse(
        `attachments[${index}] needs a name of up to ${MAX_NAME_LENGTH} characters with no folder, such as data.csv.`,
      );
    }
    if (attachments.some((other) => other.name === name)) {
      refuse(`Two attachments are named ${JSON.stringify(name)}. Rename one.`);
    }
    const declared = /^[\w.+-]{1,40}\/[\w.+-]{1,80}$/.test(mediaType) ? mediaType : "application/octet-stream";
    const invoiceProfile = name.toLowerCase() === INVOICE_NAME ? profileOf(bytes) : undefined;
    const type = MEDIA_TYPES.get(extname(name).toLowerCase()) ?? declared;
    attachments.push({
      name: invoiceProfile ? INVOICE_NAME : name,
      bytes,
      mediaType: type,
      description,
      invoiceProfile,
    });
  }
  return attachments;
}

function profileOf(invoice: Uint8Array): string {
  const xml = new TextDecoder().decode(invoice).replace(/<!--[^]*?(?:-->|$)/g, ""),
    guideline = GUIDELINE.exec(xml)?.[1].trim() ?? "";
  return INVOICE_PROFILES.find(([pattern]) => pattern.test(guideline))?.[1] ?? refuse(
    `${INVOICE_NAME} names no Factur-X profile. It must be a CrossIndustryInvoice in UTF-8 whose ` +
      "GuidelineSpecifiedDocumentContextParameter has an ID such as urn:cen.eu:en16931:2017.",
  );
}

function refuse(message: string): never {
  throw new UserError("invalid_argument", message);
}
