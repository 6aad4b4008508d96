import { UserError } from "../model/errors.ts";
import { readDelimited } from "./data/delimited.ts";
import { readJson } from "./data/json-rows.ts";

/** What a data file holds: its rows, header first, and any lines that go above them. */
export interface TableData {
  rows: string[][];
  titles: string[];
}

const JSON_START = /^\s*(\{\s*["}]|\[\s*[[{"\]])/;

/** Reads CSV, TSV or JSON. Without a telling name or media type, the content decides which. */
export function readTableData(content: string, nameOrMediaType: string | undefined): TableData {
  const text = withoutCodeFence(content);
  const name = nameOrMediaType?.toLowerCase() ?? "";
  const isJson = /jsonl?$/.test(name) || (!/[ct]sv$/.test(name) && JSON_START.test(text));
  const data = isJson ? readJson(text) : readDelimited(text, /\.tsv$|tab-separated/.test(name));
  if (!data.rows.some((row) => row.length)) {
    throw new UserError("invalid_argument", "The data file is empty. Export it again, with at least a header row.");
  }
  return data;
}

/** Data copied from a chat often keeps its Markdown fence. */
function withoutCodeFence(text: string): string {
  const opening = /^\s*```\w*[\r\n]+/.exec(text);
  return opening && text.trimEnd().endsWith("```") ? text.trimEnd().slice(opening[0].length, -3) : text;
}
