// A document's text as files. It is read as `extract_text` reads it, scans included.
import type { Warning } from "../../model/warning.ts";
import type { InputPdf } from "../../pdf/core/file.ts";
import type { BlockItem } from "../../pdf/extract/block-items.ts";
import type { ToolContext } from "../tool.ts";
import { readPages } from "./extraction.ts";

export interface Exported {
  names: string[];
  contents: Uint8Array[];
  warnings: Warning[];
}

interface Page {
  page_number: number;
  text: string;
  blocks: BlockItem[];
}

/** What a spreadsheet takes for the start of a formula, also after spaces and in its wide form. */
const FORMULA = /^[\s\p{Cc}]*[=+\-@＝＋－＠]/u;
const NUMBER_OR_DASH = /^[+-]?[$€£]?[\d.,]*%?$/;

export async function markdownFile(pdf: InputPdf, range: string | undefined, context: ToolContext): Promise<Exported> {
  const { pages, warnings } = await readAll(pdf, "markdown", range, context);
  // A page that is too long for one reply comes in parts.
  const text = pages.map(({ page_number, text }, at) =>
    (at > 0 && pages[at - 1].page_number !== page_number ? "\n\n" : "") + text
  ).join("").trim();
  return text
    ? { names: ["document.md"], contents: [new TextEncoder().encode(`${text}\n`)], warnings }
    : { names: [], contents: [], warnings };
}

export async function tableFiles(pdf: InputPdf, range: string | undefined, context: ToolContext): Promise<Exported> {
  const { pages, warnings, pageCount } = await readAll(pdf, "blocks", range, context);
  const tables = [...Map.groupBy(pages, ({ page_number }) => page_number)].flatMap(([number, parts]) => {
    const own = Map.groupBy(parts.flatMap(({ blocks }) => blocks).filter(({ rows }) => rows), ({ id }) => id);
    const page = String(number).padStart(String(pageCount).length, "0");
    return [...own.values()].map((pieces, at) => ({
      name: `page-${page}-table-${at + 1}.csv`,
      rows: pieces.flatMap(({ rows }) => rows!),
    }));
  });
  return {
    names: tables.map(({ name }) => name),
    contents: tables.map(({ rows }) => new TextEncoder().encode(csvOf(rows))),
    warnings,
  };
}

/** RFC 4180. Excel takes a file for UTF-8 only if it starts with a byte-order mark. */
export function csvOf(rows: string[][]): string {
  const field = (cell: string): string => {
    const inert = FORMULA.test(cell) && !NUMBER_OR_DASH.test(cell) ? `'${cell}` : cell;
    // Where the list separator is a semicolon, a spreadsheet would start a new cell there, or a new row at a line break.
    const text = inert.replace(/[;\t\r\n][\s"]*(?=[=+\-@＝＋－＠])/g, "$&'");
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const text = rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

async function readAll(
  { bytes, password }: InputPdf,
  format: "markdown" | "blocks",
  range: string | undefined,
  context: ToolContext,
): Promise<{ pages: Page[]; warnings: Warning[]; pageCount: number }> {
  const pages: Page[] = [], warnings: Warning[] = [];
  for (let from = { pages: range, offset: 0 };;) {
    const reply = await readPages({ bytes, password, unopened: false }, { wanted: { format }, ...from }, context);
    pages.push(...reply.pages as Page[]);
    warnings.push(...reply.warnings as Warning[] ?? []);
    if (!reply.next_pages) return { pages, warnings, pageCount: reply.page_count as number };
    from = { pages: reply.next_pages as string, offset: reply.next_offset as number ?? 0 };
  }
}
