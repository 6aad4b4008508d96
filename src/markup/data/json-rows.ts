import { UserError } from "../../model/errors.ts";
import type { TableData } from "../data.ts";
import { checkTableSize } from "../limits.ts";
import { shortened } from "../notices.ts";
import { type JsonGroup, type JsonValue, readJsonValues } from "./json-values.ts";

const HEADER_KEY = /^(columns|headers?|fields)$/i;

/** Reads any of the shapes that exports use. */
export function readJson(text: string): TableData {
  const values = readJsonValues(text);
  const [top] = values;
  if (values.length !== 1 || !isGroup(top)) return { rows: fromList(values), titles: [] };
  if (!top.keys) return { rows: fromList(top.values), titles: [] };
  return fromEnvelope(top.keys, top.values) ?? { rows: fromObject(top.keys, top.values), titles: [] };
}

function fromList(items: JsonValue[]): string[][] {
  if (items.some(isObject)) return fromRecords(items);
  return items.map((item) => isGroup(item) ? item.values.map(printed) : [item]);
}

/** One column for each key, in order of first appearance. A key that a record repeats gets a column each time. */
function fromRecords(records: JsonValue[]): string[][] {
  const header: string[] = [];
  const columnsByKey = new Map<string, number[]>();
  const rows = records.map((record) => {
    if (!isObject(record)) return fromList([record])[0];
    const row: string[] = [];
    record.keys.forEach((key, index) => {
      const columns = columnsByKey.get(key) ?? [];
      let column = columns.find((candidate) => row[candidate] === undefined);
      if (column === undefined) {
        column = header.push(key) - 1;
        columnsByKey.set(key, [...columns, column]);
        checkTableSize(records.length, header.length);
      }
      row[column] = printed(record.values[index]);
    });
    return Array.from(row, (cell) => cell ?? "");
  });
  return [header, ...rows];
}

/** An object around one list of rows. Its other fields become titles. */
function fromEnvelope(keys: string[], values: JsonValue[]): TableData | undefined {
  const fields = keys.map((key, index) => ({ key, value: values[index] }));
  const lists = fields.filter(({ key, value }) =>
    isArray(value) && value.values.some(isGroup) && !HEADER_KEY.test(key)
  );
  if (!lists.length) return undefined;
  if (lists.length > 1) {
    throw new UserError(
      "invalid_argument",
      `The JSON holds several tables (${lists.slice(0, 5).map(({ key }) => shortened(key)).join(", ")}). ` +
        "Save the one that you want as a file of its own.",
    );
  }
  const items = (lists[0].value as JsonGroup).values;
  const header = items.some(isObject)
    ? undefined
    : fields.find(({ key, value }) => isArray(value) && HEADER_KEY.test(key));
  const others = fields.filter((field) => field !== lists[0] && field !== header);
  return {
    rows: fromList(header ? [header.value, ...items] : items),
    titles: others.map(({ key, value }) => `${key}: ${printed(value)}`),
  };
}

/** Columns by name, records by name, or one record. */
function fromObject(keys: string[], values: JsonValue[]): string[][] {
  if (values.length && values.every(isArray)) {
    const length = values.reduce((longest, column) => Math.max(longest, column.values.length), 0);
    checkTableSize(length, keys.length);
    return [keys, ...Array.from({ length }, (_, row) => values.map((column) => printed(column.values[row] ?? "")))];
  }
  if (values.length && values.every(isObject)) {
    return fromRecords(values).map((row, index) => [index ? keys[index - 1] : "", ...row]);
  }
  return [keys, values.map(printed)];
}

/** A list of scalars reads as a list; anything deeper stays JSON, on one line. */
function printed(value: JsonValue): string {
  if (!isGroup(value)) return value;
  if (!value.keys && !value.values.some(isGroup)) return value.values.join(", ");
  return value.source.split(/[\r\n]+/).map((line) => line.trim()).join(" ");
}

function isGroup(value: JsonValue): value is JsonGroup {
  return typeof value !== "string";
}

function isArray(value: JsonValue): value is JsonGroup {
  return isGroup(value) && !value.keys;
}

function isObject(value: JsonValue): value is Required<JsonGroup> {
  return isGroup(value) && !!value.keys;
}
