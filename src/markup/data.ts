import type { Table } from "../model/blocks.ts";
import { UserError } from "../model/errors.ts";
import type { TextStyle } from "../model/style.ts";
import type { TableOptions } from "./context.ts";
import { readDelimited } from "./data/delimited.ts";
import { readJson } from "./data/json-rows.ts";
import { decodeText } from "./decode.ts";
import { tableFromRows } from "./table.ts";

const JSON_START = /^\s*(\{\s*["}]|\[\s*[[{"\]])/;

/** A table from a CSV, TSV or JSON file. Without a telling name or media type, the content decides which. */
export function tableFromData(
  bytes: Uint8Array,
  nameOrMediaType: string | undefined,
  font: TextStyle,
  options: TableOptions = {},
): Table {
  const text = withoutCodeFence(decodeText(bytes));
  const name = nameOrMediaType?.toLowerCase() ?? "";
  const isJson = /jsonl?$/.test(name) || (!/[ct]sv$/.test(name) && JSON_START.test(text));
  const { rows, titles } = isJson ? readJson(text) : readDelimited(text, /\.tsv$|tab-separated/.test(name));
  if (!rows.some((row) => row.length)) {
    throw new UserError("invalid_argument", "The data file is empty. Export it again, with at least a header row.");
  }
  const table = tableFromRows(rows, font, options);
  if (titles.length) {
    const spans = [{ text: titles.join("\n"), style: { ...font, bold: true } }];
    table.caption = [{ kind: "paragraph", spans, spaceAfter: font.size / 2 }];
  }
  return table;
}

/** Data copied from a chat often keeps its Markdown fence. */
function withoutCodeFence(text: string): string {
  const opening = /^\s*```\w*[\r\n]+/.exec(text);
  return opening && text.trimEnd().endsWith("```") ? text.trimEnd().slice(opening[0].length, -3) : text;
}
