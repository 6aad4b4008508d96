// The data that fills a template.
import { UserError } from "../../model/errors.ts";
import { readTableData } from "../data.ts";

export const JSON_TEXT = /^\s*[[{]/;

/** One object, or a list of them. A CSV file is a list, whose header gives the names. */
export function readTemplateData(text: string, nameOrMediaType?: string): object | object[] {
  if (JSON_TEXT.test(text) && !/([ct]sv|jsonl)$/i.test(nameOrMediaType ?? "")) return readJson(text);
  const { rows: [header, ...rows] } = readTableData(text, nameOrMediaType), names = header.map(identifier);
  const twice = names.find((name, i) => name && names.indexOf(name) < i);
  if (twice) throw new UserError("invalid_argument", `Two columns of data are both named ${twice}. Rename one.`);
  // Its values would land under the wrong names, and the last would be lost.
  const long = rows.findIndex((row) => row.length > header.length);
  if (long >= 0) {
    throw new UserError(
      "invalid_argument",
      `Row ${long + 1} of data has ${rows[long].length} values for ${header.length} names. ` +
        "Name every column, and put quotes around a value that holds the separator.",
    );
  }
  return checked(
    rows.map((row) =>
      Object.fromEntries(header.flatMap((name, i) => [[name, row[i] ?? ""], [names[i], row[i] ?? ""]]))
    ),
  );
}

/** `First name` is also `first_name`. */
function identifier(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
}

function readJson(text: string): object | object[] {
  let data: object;
  try {
    // 1.10 and 20-digit numbers print as they were typed. Liquid's arithmetic reads them all the same.
    data = JSON.parse(
      text,
      (_key, value, context?: { source: string }) =>
        typeof value === "number" && String(value) !== context!.source ? context!.source : value,
    );
  } catch (error) {
    throw new UserError("invalid_argument", `data is not valid JSON: ${(error as Error).message.slice(0, 200)}.`);
  }
  return Array.isArray(data) ? checked(data) : data;
}

function checked(rows: unknown[]): object[] {
  if (rows.length === 0) throw new UserError("invalid_argument", "data has no rows. Give at least one.");
  const stray = rows.findIndex((row) => typeof row !== "object" || row === null || Array.isArray(row));
  if (stray < 0) return rows as object[];
  throw new UserError(
    "invalid_argument",
    `Row ${stray + 1} of data is not an object. Give each row as {"name": value}.`,
  );
}
