import { type Design, THEME_NAMES, themeOf, usualSetup } from "../../model/design.ts";
import type { ComposedDocument } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import {
  DEFAULT_MARGIN,
  DEFAULT_PAPER,
  orientationOf,
  oriented,
  type PageSize,
  paperName,
  paperSize,
} from "../../model/page.ts";
import { evenSides } from "../../model/style.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { addBlocks, ADDS, sessions } from "./add-block.ts";
import { colorArgument, LENGTH, oneOf, ORIENTATION } from "./arguments.ts";
import { DATA, givenMarkup } from "./markup.ts";
import { ENCODING, SOURCE } from "./reading.ts";
import { readStandards, STANDARD_PARAMETERS } from "./standards.ts";

/** It is read again, and stored, with each piece of markup. */
const MAX_CSS_LENGTH = 100_000;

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
      shownDefault: DEFAULT_PAPER,
    },
    orientation: { ...ORIENTATION, description: "Page orientation", shownDefault: "portrait" },
    title: { type: "string", description: "Document title metadata", audit: "content" },
    author: { type: "string", description: "Document author metadata", audit: "content" },
    language: { type: "string", description: "BCP 47 tag, such as en, ja or zh-Hant" },
    margin: { ...LENGTH, description: "Points (72 an inch), on every side", shownDefault: DEFAULT_MARGIN },
    margins: {
      type: "object",
      description: "Overrides margin by side",
      properties: { top: LENGTH, right: LENGTH, bottom: LENGTH, left: LENGTH },
    },
    theme: {
      type: "string",
      enum: THEME_NAMES,
      description: "Fonts, page numbers, and a cover or title from front matter (title, subtitle, author, date, " +
        "abstract, toc; letter: from, to, subject). letter suits CVs and contracts. slides: one per heading or ---",
    },
    accent: { type: "string", description: "CSS colour" },
    css: { type: "string", description: "For all content", audit: "content" },
    markdown: {
      type: "string",
      description: "The first content, as add_markdown takes it",
      audit: "content",
      actsAs: "add_markdown",
    },
    html: { type: "string", description: "Or as add_html does", audit: "content", actsAs: "add_html" },
    source: { ...SOURCE, description: "Or a .md or .html file", actsAs: "add_html" },
    data: { ...DATA, description: "Fills the first content, as in add_markdown" },
    encoding: ENCODING,
    ...STANDARD_PARAMETERS,
  },
  required: [],
  async run(args, context) {
    const design = await designOf(args), theme = themeOf(design);
    const paper = paperSize(args.page_size ?? theme.paper), language = args.language && languageTag(args.language);
    // A size given as numbers is already the way round that the caller wants.
    const orientation = orientationOf(paper) === "landscape"
      ? "landscape"
      : args.orientation ?? (design?.theme === "slides" ? "landscape" : "portrait");
    const { pageSize, margins } = usualSetup(design, oriented(paper, orientation));
    const document: ComposedDocument = {
      kind: "composed",
      revision: 0,
      pageSize,
      margins: { ...args.margin === undefined ? margins : evenSides(args.margin), ...args.margins },
      ...design && { design },
      metadata: { title: args.title?.trim() || undefined, author: args.author, language },
      ...await readStandards(args, context),
      font: { ...theme.font, language },
      bands: {},
      entries: [],
    };
    const page_count = (await (await sessions()).layoutOf(document)).pageCount;
    const document_id = await context.documents.add(document);
    const created = { document_id, page_count, page_size: paper.name, orientation };
    if ((args.markdown ?? args.html ?? args.source ?? args.data) === undefined) return { kind: "data", data: created };
    try {
      const { data } = await addBlocks({ document_id }, context, () => firstContent(args, context));
      const layout = await (await sessions()).layoutOf(await context.documents.get(document_id) as ComposedDocument);
      const page = pageAfter(layout.document.pageSize, pageSize);
      return { kind: "data", data: { ...created, ...page, page_count: layout.pageCount, ...data } };
    } catch (error) {
      await context.documents.remove(document_id);
      throw error;
    }
  },
});

async function designOf(
  { theme = "plain", accent, css }: { theme?: Design["theme"]; accent?: string; css?: string },
): Promise<Design | undefined> {
  if (theme === "plain" && accent === undefined && css === undefined) return undefined;
  if (css && css.length > MAX_CSS_LENGTH) {
    throw new UserError(
      "limit_exceeded",
      `css takes at most ${MAX_CSS_LENGTH} characters. Link a larger sheet from the HTML.`,
    );
  }
  return { theme, accent: accent === undefined ? undefined : await colorArgument(accent), css };
}

function firstContent(
  args: { markdown?: string; html?: string; source?: string; data?: string; encoding?: string },
  context: ToolContext,
): ReturnType<typeof givenMarkup> {
  const given = oneOf(args, "markdown", "html", "source");
  if (given !== "source") return givenMarkup(given, args[given], args, context);
  return givenMarkup(
    /\.x?html?$|^data:text\/html/i.test(args.source!.trim()) ? "html" : "markdown",
    undefined,
    args,
    context,
  );
}

/** `@page` may have changed it. */
function pageAfter(size: PageSize, before: PageSize): object {
  if (size.width === before.width && size.height === before.height) return {};
  return { page_size: paperName(size), orientation: orientationOf(size) };
}

function languageTag(text: string): string {
  const tag = text.trim().replaceAll("_", "-");
  if (/^[a-z]{2,3}(-[a-z0-9]{1,8}){0,6}$/i.test(tag)) return tag;
  throw new UserError(
    "invalid_argument",
    `language ${JSON.stringify(text.slice(0, 40))} is not a BCP 47 tag. Use one such as en, de-CH or zh-Hant.`,
  );
}
