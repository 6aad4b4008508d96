// Most of a large table is `<tr><td>text</td>…</tr>`, which is read here several times faster than by the tokenizer.
import { decodeHTML } from "entities/decode";
import type { TreeBuilder } from "./tree.ts";

const CELL_START = "<td>", CELL_END = "</td>", ROW_START = "<tr>", ROW_END = "</tr>";
const SPACE = 0x20, NEWLINE = 0x0a, TAB = 0x09;

/** Reads on from just inside a row for as long as the cells are bare and hold only text. Returns where it stopped. */
export function readPlainRows(source: string, from: number, tree: TreeBuilder): number {
  for (let at = from;;) {
    const next = afterBlanks(source, at);
    if (source.startsWith(CELL_START, next)) {
      const start = next + CELL_START.length, end = source.indexOf("<", start);
      if (end < 0 || !source.startsWith(CELL_END, end)) return at;
      const text = source.slice(start, end);
      tree.addPlainCell(text.includes("&") ? decodeHTML(text) : text);
      at = end + CELL_END.length;
      continue;
    }
    if (!source.startsWith(ROW_END, next)) return at;
    const row = afterBlanks(source, next + ROW_END.length);
    if (!source.startsWith(ROW_START, row)) return at;
    tree.nextRow();
    at = row + ROW_START.length;
  }
}

function afterBlanks(source: string, at: number): number {
  for (let unit; at < source.length; at++) {
    if ((unit = source.charCodeAt(at)) !== SPACE && unit !== NEWLINE && unit !== TAB) break;
  }
  return at;
}
