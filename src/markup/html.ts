import { UserError } from "../model/errors.ts";
import { Flow } from "./build/flow.ts";
import { Footnotes } from "./build/footnotes.ts";
import { Walker } from "./build/walker.ts";
import type { MarkupContext, Parsed, TableOptions } from "./context.ts";
import { Cascade } from "./css/cascade.ts";
import { pageRequest } from "./css/page.ts";
import { rootStyle } from "./css/style.ts";
import { parseStylesheets } from "./css/syntax.ts";
import { loadImages } from "./html/images.ts";
import { readHtml } from "./html/read.ts";
import { Notices } from "./notices.ts";

/** `tableOptions` are given when the caller asked for a table; they apply to the outermost tables. */
export async function parseHtml(text: string, context: MarkupContext, tableOptions?: TableOptions): Promise<Parsed> {
  const notices = new Notices();
  const { html, body, stylesheets, title, pictures, footnotes } = readHtml(text, notices);
  const { rules, page } = parseStylesheets(stylesheets, notices);
  const cascade = new Cascade(rules, context, notices);
  const root = rootStyle(context.font);
  cascade.generate(html, root);
  const htmlStyle = cascade.styleOf(html, root), bodyStyle = cascade.styleOf(body, htmlStyle);
  const request = page.length > 0 && pageRequest(page, bodyStyle, context, notices);
  const walker = new Walker({
    cascade,
    notices,
    images: await loadImages(pictures, context),
    footnotes: new Footnotes(footnotes, bodyStyle),
    tableOptions,
  });

  const parsed: Parsed = [];
  const flow = new Flow(root, { paged: true, onBlock: (block) => parsed.push({ block, warnings: notices.take() }) });
  walker.block(html, htmlStyle, flow);
  flow.finish();

  const remaining = notices.take() ?? [];
  const last = parsed.at(-1);
  if (!last) {
    const causes = remaining.map(({ message }) => message).join(" ") || "Give it some text, a table or an image.";
    throw new UserError("invalid_argument", `The markup has nothing to show. ${causes}`);
  }
  if (remaining.length) last.warnings = [...last.warnings ?? [], ...remaining];
  if (title) parsed[0].title = title;
  if (request) parsed[0].page = request;
  return parsed;
}
