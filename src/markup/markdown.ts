import type { MarkupContext, Parsed } from "./context.ts";
import { parseHtml } from "./html.ts";
import { markdownToHtml } from "./markdown/to-html.ts";

/** Markdown is defined by the HTML that it stands for, and may hold any, so one builder serves both. */
export async function parseMarkdown(text: string, context: MarkupContext): Promise<Parsed> {
  return await parseHtml(markdownToHtml(text), context);
}
