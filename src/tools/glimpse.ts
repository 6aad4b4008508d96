// What a human is shown of a document of either kind, besides its pages.
import type { Document } from "../model/document.ts";
import type { Warning } from "../model/warning.ts";
import { truncated } from "../model/wording.ts";
import { sessions } from "./composing/add-block.ts";
import { previewLayout } from "./composing/preview-layout.ts";
import { isolation } from "./existing/derived.ts";
import type { ToolContext } from "./tool.ts";
import { groupWarnings } from "./warnings.ts";

const MAX_SHOWN_CHARACTERS = 100;

/** Lines that tell one document from another. Their text is quoted, so that it cannot pass for ours. */
export async function identifyingLines(id: string, context: ToolContext): Promise<string[]> {
  const document = await context.documents.get(id, { orRetired: true });
  const { title, text } = await glimpseOf(id, document, context);
  const lines = { "Title": title?.trim(), "First line": text?.trim().split("\n", 1)[0] };
  // No page shows these.
  const attached = (document.kind === "composed" && document.attachments || []).map(({ name }) => ["Attachment", name]);
  return [...Object.entries(lines), ...attached].flatMap(([name, value]) =>
    value ? [`${name}: ${JSON.stringify(shortened(value))}`] : []
  );
}

export async function standingWarningsOf(id: string, document: Document, context: ToolContext): Promise<Warning[]> {
  return document.kind === "opened"
    ? groupWarnings(document.warnings)
    : (await previewOf(id, document, context)).warnings;
}

async function glimpseOf(
  id: string,
  document: Document,
  context: ToolContext,
): Promise<{ title?: string; text?: string }> {
  if (document.kind === "composed") {
    const { blocks } = await previewOf(id, document, context);
    const { title } = await (await sessions()).layoutOf(document);
    return { title, text: blocks.find((block) => block.text)?.text };
  }
  const { runIsolated } = await isolation(), { bytes, password } = document;
  // A file whose text cannot be read can still be saved.
  return await runIsolated("glimpse", { bytes, password }, context.signal).catch(() => ({}));
}

interface Preview {
  blocks: { text?: string }[];
  warnings: Warning[];
}

async function previewOf(document_id: string, document: Document, context: ToolContext): Promise<Preview> {
  // It may be retired, which preview_layout would refuse.
  const documents = Object.create(context.documents, { get: { value: () => Promise.resolve(document) } });
  const result = await previewLayout.run({ document_id, pages: "1" }, { ...context, documents });
  return (result as unknown as { data: Preview }).data;
}

function shortened(text: string): string {
  return truncated(text, MAX_SHOWN_CHARACTERS);
}
