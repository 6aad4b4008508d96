import { CsvError, parse } from "csv-parse/sync";
import { UserError } from "../../model/errors.ts";
import type { TableData } from "../data.ts";
import { checkTableSize, MAX_COLUMNS } from "../limits.ts";

/** In the order that settles a tie: commas are the likeliest to stand inside values. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_LENGTH = 32_768;
const DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d{1,2}(?:st|nd|rd|th)?, \d{4}\b/gi;
const NUMBER = /^[ \p{Sc}+-]{0,4}(?:\d[\d. ]{0,20}(?:,\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)[ \p{Sc}%]{0,4}$/u;
const MAX_TITLE_ROWS = 10;

/** Reads CSV or TSV. `titles` are the lines that an export puts above the header. */
export function readDelimited(source: string, tabbed: boolean): TableData {
  const text = source.replace(/\r\n?/g, "\n");
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  const delimiter = declared?.[1] ?? (tabbed && text.includes("\t") ? "\t" : likeliestDelimiter(text));
  const records = split(text.slice(declared?.[0].length ?? 0), delimiter);
  for (const record of records) while (record.at(-1) === "") record.pop();

  const start = headerIndex(records);
  return {
    titles: records.slice(0, start).filter((record) => record.length).map((record) => record.join(" ").trim()),
    rows: records.slice(start).filter((record) => record.length),
  };
}

function split(text: string, delimiter: string): string[][] {
  checkSize(text, delimiter);
  try {
    const records: string[][] = parse(withoutPadding(text, delimiter), {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
    });
    return records.map((record) => record.map((value) => value.trim()));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UserError(
      "invalid_argument",
      `The file is not valid CSV in row ${Number(error.records) + 1}: ${error.message.split(":")[0].toLowerCase()}. ` +
        'Close each quoted value, and write a quote inside one as "".',
    );
  }
}

/** Drops the spaces after a quoted value. The parser's own option for that would refuse `"Big" box`. */
function withoutPadding(text: string, delimiter: string): string {
  const edge = `[\\n\\u{${delimiter.codePointAt(0)!.toString(16)}}]`;
  if (delimiter === " " || !new RegExp(`" +(${edge}|$)`, "u").test(text)) return text;
  return text.replace(new RegExp(`(?<=^|${edge})( *"[^"]*(?:""[^"]*)*")(?: +(?=${edge}|$))?`, "gu"), "$1");
}

/** Counts fields without storing them, so that an oversized file is refused before it fills memory. */
function checkSize(text: string, delimiter: string): void {
  let [rows, fields, widest] = [0, 1, 1];
  let [quoted, mayOpen] = [false, true];
  for (let at = 0; at < text.length && widest <= MAX_COLUMNS; at++) {
    const character = text[at];
    if (character === '"' && mayOpen) quoted = !quoted;
    else if (quoted) continue;
    else if (character === delimiter) [widest, mayOpen] = [Math.max(widest, ++fields), true];
    else if (character === "\n") [rows, fields, mayOpen] = [rows + 1, 1, true];
    else if (character !== " ") mayOpen = false;
  }
  checkTableSize(rows, widest);
}

/** The one that splits the most lines into the same number of fields, favouring one that the first line has. */
function likeliestDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).replace(/"[^"]*"/g, "_");
  const lines = withoutInnerCommas(sample).split("\n").filter((line) => line.trim());
  // Where every comma stands inside a value, there is one column.
  let best = { delimiter: sample.includes(",") && !lines.some((line) => line.includes(",")) ? "\t" : ",", score: 0 };
  for (const delimiter of DELIMITERS) {
    const counts = lines.map((line) => line.split(delimiter).length).filter((count) => count > 1);
    const agreeing = Math.max(0, ...Map.groupBy(counts, (count) => count).values().map((group) => group.length));
    const inFirstLine = lines[0]?.includes(delimiter);
    const score = inFirstLine ? agreeing + counts.length + 3 : agreeing > 1 ? agreeing + counts.length : 0;
    if (score > best.score && (inFirstLine || counts.length * 3 > lines.length)) best = { delimiter, score };
  }
  return best.delimiter;
}

/** Hides the commas of dates, and of numbers that stand between other separators or alone under a heading. */
function withoutInnerCommas(sample: string): string {
  const [heading, ...values] = sample.trim().split("\n");
  if (!heading.includes(",") && values.every((value) => NUMBER.test(value))) return heading;
  return sample.replace(DATE, "_").replace(
    /^.*[;\t|].*$/gm,
    (line) => line.replace(/[^;\t|]+/g, (value) => NUMBER.test(value) ? "_" : value),
  );
}

/** Past any rows that are narrower than the header and either end at an empty row or hold a single value. */
function headerIndex(records: string[][]): number {
  const top = records.slice(0, MAX_TITLE_ROWS * 2);
  const width = Math.max(...top.map((record) => record.length));
  const header = top.findIndex((record) => record.length === width);
  if (header < 1 || header > MAX_TITLE_ROWS) return 0;
  const above = top.slice(0, header);
  if (width > 2 && above.every((record) => record.length <= 1)) return header;
  const gap = above.findLastIndex((record) => record.length === 0);
  const looksLikeTitles = above.slice(0, gap).every((record) => record.length <= 2);
  return looksLikeTitles ? gap + 1 : 0;
}
