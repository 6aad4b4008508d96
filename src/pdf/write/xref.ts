import { Buffer } from "node:buffer";
import type { PDFContext } from "pdf-lib";
import { deflatedStream, type Entries } from "./deflate.ts";
import { type FileBuilder, syntaxOf } from "./serialize.ts";

/** `place` is a byte offset and `detail` a generation or, when `packed`, an object stream's number and an index in it. */
export interface XrefEntry {
  number: number;
  place: number;
  detail: number;
  packed?: boolean;
}

export interface XrefSection {
  entries: XrefEntry[];
  /** The lowest object number that the file does not use. */
  size: number;
  trailer: Entries;
  asStream: boolean;
}

const FREE_HEAD: XrefEntry = { number: 0, place: 0, detail: 0xffff };
const WIDTHS = [1, 4, 2];
const ROW_BYTES = 7;

/** Ends a revision with its cross-reference section and trailer. */
export function addXref(file: FileBuilder, context: PDFContext, section: XrefSection): void {
  const { size, trailer, asStream } = section;
  const start = file.length;
  const entries = [FREE_HEAD, ...section.entries].sort((a, b) => a.number - b.number);
  if (asStream) {
    entries.push({ number: size, place: start, detail: 0 });
    const rows = Buffer.alloc(entries.length * ROW_BYTES);
    entries.forEach((entry, index) => {
      rows[index * ROW_BYTES] = entry === FREE_HEAD ? 0 : entry.packed ? 2 : 1;
      rows.writeUInt32BE(entry.place, index * ROW_BYTES + 1);
      rows.writeUInt16BE(entry.detail, index * ROW_BYTES + 5);
    });
    const Index = runsOf(entries).flatMap((run) => [run[0].number, run.length]);
    const stream = deflatedStream(context, rows, { Type: "XRef", Size: size + 1, W: WIDTHS, Index, ...trailer });
    file.addObject(`${size} 0`, stream, String);
  } else {
    file.add("xref\n");
    for (const run of runsOf(entries)) file.add(`${run[0].number} ${run.length}\n${run.map(tableRow).join("")}`);
    file.add(`trailer\n${syntaxOf(context.obj({ Size: size, ...trailer }), String)}\n`);
  }
  file.add(`startxref\n${start}\n%%EOF\n`);
}

function tableRow(entry: XrefEntry): string {
  const kind = entry === FREE_HEAD ? "f" : "n";
  return `${String(entry.place).padStart(10, "0")} ${String(entry.detail).padStart(5, "0")} ${kind} \n`;
}

function runsOf(entries: XrefEntry[]): XrefEntry[][] {
  const runs: XrefEntry[][] = [];
  entries.forEach((entry, index) => {
    if (entries[index - 1]?.number !== entry.number - 1) runs.push([]);
    runs.at(-1)!.push(entry);
  });
  return runs;
}
