import { UserError } from "../../model/errors.ts";
import type { TableOptions } from "../../model/source.ts";
import { defineTool, lazy } from "../tool.ts";
import { addBlocks, ADDS, EDIT_PARAMETERS, type Given } from "./add-block.ts";
import { LENGTH, oneOf, SIDE_ALIGN } from "./arguments.ts";
import { ENCODING, readText, SOURCE } from "./reading.ts";

const dataFiles = lazy(() => import("../../markup/data.ts"));
const themedTables = lazy(() => import("../../style/themes/table.ts"));

export const addTable = defineTool({
  name: "add_table",
  description: "Add a table from one of rows, html or source. Columns fit their content, numbers align right, " +
    "the header repeats on each page, and a table that is too wide keeps every column.",
  tier: "core",
  risk: "caution",
  annotations: ADDS,
  parameters: {
    ...EDIT_PARAMETERS,
    rows: {
      type: "array",
      description: "Header row first; printed as typed",
      items: { type: "array", items: { type: "string", keepsEmpty: true } },
      audit: "content",
    },
    html: { type: "string", description: "A <table>; spans and rich cells work", audit: "content" },
    source: { ...SOURCE, description: "A CSV, TSV or JSON file path or data: URI" },
    encoding: ENCODING,
    columns: {
      type: "array",
      description: "In order; width in points, unset to fit",
      items: { type: "object", properties: { width: LENGTH, align: SIDE_ALIGN } },
    },
    footer_rows: { type: "integer", minimum: 0, description: "How many last rows are totals" },
  },
  required: ["document_id"],
  run: (args, context) =>
    addBlocks(args, context, async (_font, { design }) => {
      const options: TableOptions = {
        columns: args.columns?.map(({ width, align }) => ({ width: width || undefined, align })),
        footerRows: args.footer_rows,
      };
      // Style sheets reach only HTML.
      const table = async ({ rows, titles }: { rows: string[][]; titles: string[] }): Promise<Given> =>
        design && rows.some(({ length }) => length > 0)
          ? { kind: "html", text: (await themedTables()).tableHtml(rows, titles), tableOptions: options }
          : { kind: "table", rows, titles, options };
      switch (oneOf(args, "html", "rows", "source")) {
        case "html":
          return { kind: "html", text: withTable(args.html!), tableOptions: options };
        case "rows":
          return table({ rows: args.rows!, titles: [] });
        case "source": {
          const { text, path, mediaType } = await readText(args.source!, context, args.encoding);
          return table((await dataFiles()).readTableData(text, path ?? mediaType));
        }
      }
    }),
});

function withTable(html: string): string {
  if (/<(table|tr|td|th)[\s>]/i.test(html)) return html;
  throw new UserError(
    "invalid_argument",
    "html holds no <table>. Pass a table, or use rows, add_html or add_markdown for other content.",
  );
}
