import type { Block } from "../model/blocks.ts";
import type { Rect } from "../model/frames.ts";
import { childrenOf, plainText } from "./headings.ts";
import { inkOf } from "./ink.ts";
import type { Layout } from "./layout.ts";

const FIRST_CHARACTERS = 48;

export interface BlockSummary {
  id: string;
  kind: string;
  page_number: number;
  /** Set when the block runs over several pages. */
  last_page_number?: number;
  /** On `page_number`. */
  box: Rect;
  text?: string;
}

/** What lies on each page, by page index. Each summary is made when it is called. */
export function blocksByPage({ flow }: Layout): Map<number, { id: string; summary(): BlockSummary }[]> {
  const lastPages = new Map(flow.placed.map(({ entry, page }) => [entry, page]));
  const byPage = Map.groupBy(flow.placed, ({ page }) => page);
  return new Map([...byPage].map(([page, onPage]) => [
    page,
    onPage.map((placed) => ({
      id: placed.entry.id,
      summary() {
        const { entry, piece, y } = placed, { x, width } = inkOf(placed).bounds ?? { x: placed.x, width: 0 };
        const last = lastPages.get(entry)!;
        return {
          id: entry.id,
          kind: kindOf(entry.block),
          page_number: page + 1,
          ...last > page && { last_page_number: last + 1 },
          box: { x: rounded(x, 1), y: rounded(y, 1), width: rounded(width, 1), height: rounded(piece.height, 1) },
          ...firstWords(entry.block),
        };
      },
    })),
  ]));
}

export function rounded(length: number, places = 3): number {
  return Number(length.toFixed(places));
}

function kindOf(block: Block): string {
  if (block.kind === "paragraph") return block.level ? "heading" : block.code ? "code" : "paragraph";
  if (block.kind === "box" && block.role) return block.role;
  if (block.kind === "box" && block.blocks.length === 1) return kindOf(block.blocks[0]);
  return block.kind === "picture" ? "image" : block.kind;
}

function firstWords(block: Block): { text?: string } {
  let text = "";
  for (const part of textsIn(block)) {
    if (part !== "") text += (text && " ") + part.slice(0, FIRST_CHARACTERS * 2);
    if (text.length > FIRST_CHARACTERS) return { text: [...text].slice(0, FIRST_CHARACTERS).join("").trimEnd() + "…" };
  }
  return text ? { text } : {};
}

function* textsIn(block: Block): Generator<string> {
  if (block.kind === "paragraph") yield plainText(block);
  else if (block.kind === "picture") yield block.alt ?? "";
  else if (block.kind === "chart") yield block.chart.title ?? block.chart.type;
  else if (block.kind === "barcode") yield block.barcode.data;
  else if (block.kind === "table") {
    for (const cell of (block.head[0] ?? block.body[0])?.cells ?? []) {
      const content = typeof cell === "string" ? cell : cell.content;
      if (typeof content === "string") yield content;
      else for (const inner of content) yield* textsIn(inner);
    }
  } else for (const child of childrenOf(block)) yield* textsIn(child);
}
