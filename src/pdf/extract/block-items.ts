// Blocks as a reply gives them.
import type { Rect } from "../../model/frames.ts";
import type { Block, BlockKind } from "../structure/blocks/block.ts";
import { boxOf } from "../structure/bounds.ts";
import { listingText } from "../structure/listings.ts";
import { runsOf, sumOf } from "../structure/lists.ts";
import { slotsOf, Unwrapper } from "../structure/plain-text.ts";

export interface BlockItem {
  id: string;
  kind: Exclude<BlockKind, "code">;
  box: Rect;
  text: string;
  level?: number;
  /** Its text has the lines and the spacing of the page. */
  preformatted?: true;
  rows?: string[][];
  /** Rows and columns count from 0. */
  spans?: { row: number; column: number; row_span: number; column_span: number }[];
  header_rows?: number;
  /** A further part of a block that is too long for one reply. */
  continued?: true;
}

/** In characters. A table's text is given twice, and a character may take three bytes. */
const MAX_PART_LENGTH = 4500;

export function blockItemsOf(blocks: readonly Block[], pageNumber: number): BlockItem[] {
  const unwrapper = new Unwrapper(blocks);
  return blocks.flatMap((block, at) => {
    const { kind, level, table, lines } = block;
    const role = kind === "code" ? { kind: "paragraph", preformatted: true } as const : { kind };
    const head = { id: `p${pageNumber}-b${at + 1}`, ...role, box: boxOf(block) };
    if (!table) {
      const text = kind === "code"
        ? listingText(lines)
        : kind === "figure"
        ? lines.map((line) => line.text).join("\n")
        : unwrapper.join(lines);
      const parts = text.length <= MAX_PART_LENGTH * 2
        ? [text]
        : text.match(new RegExp(`[^]{1,${MAX_PART_LENGTH}}`, "gu"))!;
      return parts.map((text, part): BlockItem => ({
        ...head,
        text,
        ...level && { level },
        ...part > 0 && { continued: true },
      }));
    }
    const rows = slotsOf(table, (lines) => unwrapper.join(lines));
    const spans = table.cells.filter(({ rowSpan, columnSpan }) => rowSpan * columnSpan > 1)
      .map(({ row, column, rowSpan, columnSpan }) => ({ row, column, row_span: rowSpan, column_span: columnSpan }));
    const isAscii = rows.every((row) => row.every((cell) => /^[ -~]*$/.test(cell)));
    let length = 0, next = 0;
    const parts = runsOf(rows, (row, previous) => {
      length += sumOf(previous, (cell) => cell.length + 3);
      if (length + sumOf(row, (cell) => cell.length + 3) <= MAX_PART_LENGTH * (isAscii ? 3 : 1)) return false;
      length = 0;
      return true;
    });
    return parts.map((rows, part): BlockItem => {
      const first = next, end = next += rows.length;
      return {
        ...head,
        text: rows.map((row) => row.join("\t").trimEnd()).join("\n"),
        rows,
        spans: spans.filter(({ row }) => row >= first && row < end),
        ...part > 0 ? { continued: true } : { header_rows: table.headerRows },
      };
    });
  });
}
