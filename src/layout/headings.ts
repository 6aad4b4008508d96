import { Attached } from "../model/attached.ts";
import type { Block, Paragraph } from "../model/blocks.ts";
import type { Entry } from "../model/document.ts";
import type { Bookmark } from "../model/frames.ts";

export interface Heading extends Bookmark {
  paragraph: Paragraph;
  entry: Entry;
}

const TITLE_ROWS = 3;
const NONE: readonly Heading[] = [];
const found = new Attached<Entry, readonly Heading[]>();

/** The headings that bookmarks and the contents list. Those in table cells label a cell, not a section. */
export function headingsOf(entry: Entry): readonly Heading[] {
  if (entry.block.kind === "paragraph" && !entry.block.level) return NONE;
  let headings = found.get(entry);
  if (headings) return headings;
  headings = headingParagraphs(entry.block)
    // No anchor from markup holds a space at its start.
    .map((paragraph, i) => ({
      paragraph,
      entry,
      title: plainText(paragraph),
      level: paragraph.level!,
      anchor: ` ${entry.id} ${i}`,
    }))
    .filter((heading) => heading.title !== "");
  found.set(entry, headings);
  return headings;
}

/** What an entry offers as the document's title. */
export function titleOf(entry: Entry): string | undefined {
  return entry.title ?? firstHeading([entry.block]);
}

/** A table with no header may be there for layout, with the page's heading in one of its first rows. */
function firstHeading(blocks: readonly Block[]): string | undefined {
  for (const block of blocks) {
    const rows = block.kind === "table" && block.head.length === 0 ? block.body.slice(0, TITLE_ROWS) : [];
    const inCells = rows.flatMap(({ cells }) => cells)
      .flatMap((cell) => typeof cell === "string" || typeof cell.content === "string" ? [] : cell.content);
    const title = block.kind === "paragraph"
      ? block.level && plainText(block)
      : firstHeading(rows.length ? inCells : childrenOf(block));
    if (title) return title;
  }
  return undefined;
}

/** On one line, without pictures or footnote marks. */
export function plainText({ spans }: Paragraph): string {
  return spans.map((span) => span.picture || span.note ? "" : span.text).join("").replace(/\s+/g, " ").trim();
}

/** The blocks directly inside a block, table cells aside. */
export function childrenOf(block: Block): readonly Block[] {
  if (block.kind === "box") return block.blocks;
  if (block.kind === "columns") return block.items.map((item) => item.box);
  return block.kind === "list" ? block.items.flatMap((item) => item.blocks) : [];
}

function headingParagraphs(block: Block): Paragraph[] {
  return block.kind === "paragraph" && block.level ? [block] : childrenOf(block).flatMap(headingParagraphs);
}
