// What `create_pdf`, `add_markdown` and `add_html` share.
import { lazy, type ToolContext } from "../tool.ts";
import type { GivenMarkup } from "./add-block.ts";
import { readText } from "./reading.ts";

export const DATA = {
  type: "string",
  description: "JSON text, or a CSV or JSON file. The markup is then a Liquid template ({{ name }}); " +
    "a list fills it for each row, each from a new page",
  audit: "content",
} as const;

const templates = lazy(() => import("../../markup/template/fill.ts"));
const dataFiles = lazy(() => import("../../markup/template/rows.ts"));

/** The markup came in the call, or else is in `source`. With a list as `data`, there is one for each row. */
export async function givenMarkup(
  kind: GivenMarkup["kind"],
  inline: string | undefined,
  { source, data, encoding }: { source?: string; data?: string; encoding?: string },
  context: ToolContext,
): Promise<GivenMarkup[]> {
  const { text, path } = inline === undefined
    ? await readText(source!, context, encoding)
    : { text: inline, path: undefined };
  if (data === undefined) return [{ kind, text, path }];
  const { JSON_TEXT, readTemplateData } = await dataFiles();
  const file = JSON_TEXT.test(data) ? undefined : await readText(data, context, encoding);
  const rows = readTemplateData(file?.text ?? data, file?.path ?? file?.mediaType), startsPage = Array.isArray(rows);
  return (await templates()).fillTemplate(text, startsPage ? rows : [rows]).map((filled) => ({
    kind,
    ...filled,
    path,
    startsPage,
  }));
}
