import { UserError } from "../../model/errors.ts";
import { checkTableSize } from "../limits.ts";
import { type JsonGroup, type JsonValue, readJsonValues } from "./json-values.ts";

const HEADER_KEY = /^(columns|headers?|fields)$/i;

/** The header and rows that a JSON file holds, in any of the shapes that exports use. */
export function rowsFromJson(text: string): string[][] {
  const values = readJsonValues(text);
  const [top] = values;
  if (values.length !== 1 || !isGroup(top)) return fromList(values);
  return top.keys ? fromObject(top.keys, top.values) : fromList(top.values);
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

function fromObject(keys: string[], values: JsonValue[]): string[][] {
  const isRowList = (value: JsonValue): boolean => isArray(value) && value.values.some(isGroup);
  const lists = keys.filter((key, index) => isRowList(values[index]) && !HEADER_KEY.test(key));
  if (lists.length > 1) {
    throw new UserError(
      "invalid_argument",
      `The JSON holds several tables (${lists.slice(0, 5).map((key) => key.slice(0, 40)).join(", ")}). ` +
        "Save the one that you want as a file of its own.",
    );
  }
  if (lists.length === 1) {
    const items = (values[keys.indexOf(lists[0])] as JsonGroup).values;
    const header = values.find((value, index) => isArray(value) && HEADER_KEY.test(keys[index]));
    return fromList(header && !items.some(isObject) ? [header, ...items] : items);
  }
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
