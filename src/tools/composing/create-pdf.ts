import type { ComposedDocument } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { DEFAULT_MARGIN, DEFAULT_PAPER, orientationOf, oriented, paperSize } from "../../model/page.ts";
import { evenSides } from "../../model/style.ts";
import { DEFAULT_FONT } from "../../model/theme.ts";
import { defineTool } from "../tool.ts";
import { ADDS, sessions } from "./add-block.ts";
import { LENGTH, ORIENTATION } from "./arguments.ts";

export const createPdf = defineTool({
  name: "create_pdf",
  description: "Create a new PDF document and return a document_id for subsequent operations",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    page_size: {
      type: "string",
      description: 'Page size name (e.g. "A4", "Letter", "Legal", "A3")',
      default: DEFAULT_PAPER,
    },
    orientation: { ...ORIENTATION, description: "Page orientation", default: "portrait" },
    title: { type: "string", description: "Document title metadata", audit: "content" },
    author: { type: "string", description: "Document author metadata", audit: "content" },
    language: { type: "string", description: "BCP 47 tag, such as en, ja or zh-Hant" },
    margin: { ...LENGTH, description: "Points (72 an inch), on every side", default: DEFAULT_MARGIN },
    margins: {
      type: "object",
      description: "Overrides margin by side",
      properties: { top: LENGTH, right: LENGTH, bottom: LENGTH, left: LENGTH },
    },
    conformance: {
      type: "array",
      description: "pdfa-4 for archives; pdfua-2 for accessibility (needs a title and alt texts)",
      items: { type: "string", enum: ["pdfa-4", "pdfua-2"] },
    },
  },
  required: [],
  async run(args, context) {
    const paper = paperSize(args.page_size), language = args.language && languageTag(args.language);
    // A size given as numbers is already the way round that the caller wants.
    const orientation = orientationOf(paper) === "landscape" ? "landscape" : args.orientation;
    const document: ComposedDocument = {
      kind: "composed",
      revision: 0,
      pageSize: oriented(paper, orientation),
      margins: { ...evenSides(args.margin), ...args.margins },
      metadata: { title: args.title?.trim() || undefined, author: args.author, language },
      conformance: [...new Set(args.conformance)],
      font: { ...DEFAULT_FONT, language },
      bands: {},
      entries: [],
    };
    const page_count = (await (await sessions()).layoutOf(document)).pageCount;
    const document_id = await context.documents.add(document);
    return { kind: "data", data: { document_id, page_count, page_size: paper.name, orientation } };
  },
});

function languageTag(text: string): string {
  const tag = text.trim().replaceAll("_", "-");
  if (/^[a-z]{2,3}(-[a-z0-9]{1,8}){0,6}$/i.test(tag)) return tag;
  throw new UserError(
    "invalid_argument",
    `language ${JSON.stringify(text.slice(0, 40))} is not a BCP 47 tag. Use one such as en, de-CH or zh-Hant.`,
  );
}
