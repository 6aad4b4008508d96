import { UserError } from "../model/errors.ts";
import { Flow } from "./build/flow.ts";
import { Footnotes } from "./build/footnotes.ts";
import { Walker } from "./build/walker.ts";
import type { MarkupContext, Parsed, TableOptions } from "./context.ts";
import { Cascade } from "./css/cascade.ts";
import { rootStyle } from "./css/style.ts";
import { loadImages } from "./html/images.ts";
import { readHtml } from "./html/read.ts";
import { Notices } from "./notices.ts";

/** `tableOptions` are given when the caller asked for a table; they apply to the outermost tables. */
export async function parseHtml(text: string, context: MarkupContext, tableOptions?: TableOptions): Promise<Parsed> {
  const notices = new Notices();
  const { html, body, stylesheets, pictures, footnotes } = readHtml(text, notices);
  const cascade = new Cascade(stylesheets, context, notices);
  const root = rootStyle(context.font);
  const htmlStyle = cascade.styleOf(html, root);
  const walker = new Walker({
    cascade,
    notices,
    images: await loadImages(pictures, context),
    footnotes: new Footnotes(footnotes, cascade.styleOf(body, htmlStyle)),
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
  return parsed;
}
