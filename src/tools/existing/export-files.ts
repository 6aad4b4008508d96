import { join } from "@std/path";
import { UserError } from "../../model/errors.ts";
import type { OpenedDocument } from "../../model/opened-document.ts";
import { pdfOf } from "../pdf-of.ts";
import { type ArgumentsOf, defineTool, DOCUMENT_ID, lazy, type ToolContext } from "../tool.ts";
import { groupWarnings, warningsField } from "../warnings.ts";
import { isolation } from "./derived.ts";
import type { Exported } from "./export-text.ts";
import { safeFileNames } from "./file-names.ts";
import { portionOf } from "./portions.ts";

const textFiles = lazy(() => import("./export-text.ts"));

const MAX_FILES = 2000;
const MAX_PATH_BYTES = 12_000;

const PARAMETERS = {
  document_id: DOCUMENT_ID,
  content: { type: "string", enum: ["pages", "chapters", "images", "attachments", "tables", "markdown"] },
  folder: { type: "string", description: "Inside the server's output folder" },
  pages: { type: "string" },
} as const;

type Arguments = ArgumentsOf<typeof PARAMETERS, "document_id" | "content">;

/** What one call has worked out in order to name its files. */
const plans = new WeakMap<ToolContext, Exported & { pdf: OpenedDocument }>();

export const exportFiles = defineTool({
  name: "export_files",
  description:
    "Write a file for each page, chapter, image, attachment or table (CSV), or one of Markdown. Needs approval.",
  tier: "pro",
  risk: "approval_required",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: PARAMETERS,
  required: ["document_id", "content"],

  async outputs(args, context) {
    const pdf = await pdfOf(await context.documents.get(args.document_id), context);
    const plan = { ...await exported(pdf, args, true, context), pdf }, { length } = plan.names;
    if (length === 0) {
      throw new UserError(
        "nothing_to_export",
        `No ${args.content === "markdown" ? "text" : args.content} found. Check the document with extract_text.`,
      );
    }
    if (length > MAX_FILES) {
      throw new UserError(
        "limit_exceeded",
        `That makes ${length} files, and a call writes at most ${MAX_FILES}. Set pages.`,
      );
    }
    plans.set(context, plan);
    return safeFileNames(plan.names).map((name) => join(args.folder ?? "", name));
  },

  describe({ content }, context) {
    const { pdf, warnings } = plans.get(context)!;
    return Promise.resolve([
      `Content: the document's ${content}`,
      ...content === "attachments" ? ["Attachments can be programs, and are not checked."] : [],
      ...pdf.password
        ? [`Protection: ${content === "pages" || content === "chapters" ? "its password is kept" : "REMOVED"}`]
        : [],
      ...groupWarnings([...pdf.warnings, ...warnings]).map(({ code, message }) => `Warning (${code}): ${message}`),
    ]);
  },

  async run(args, context) {
    const { pdf, ...plan } = plans.get(context)!, { outputs } = context;
    const { contents, warnings } = plan.contents.length > 0 ? plan : await exported(pdf, args, false, context);
    await outputs!.writeAll(contents);
    const { items: paths } = portionOf(outputs!.paths, 0, MAX_PATH_BYTES);
    return {
      kind: "data",
      data: { paths, file_count: contents.length, ...warningsField([...pdf.warnings, ...warnings]) },
    };
  },
});

async function exported(
  pdf: OpenedDocument,
  { content, pages }: Arguments,
  namesOnly: boolean,
  context: ToolContext,
): Promise<Exported> {
  if (content === "markdown") return (await textFiles()).markdownFile(pdf, pages, context);
  if (content === "tables") return (await textFiles()).tableFiles(pdf, pages, context);
  const { bytes, password } = pdf, { signal, progress } = context;
  return (await isolation()).runIsolated("exportParts", { bytes, password, content, pages, namesOnly }, {
    signal,
    progress,
  });
}
