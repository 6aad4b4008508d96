import { standingWarnings } from "../../layout/pages/findings.ts";
import { settleReferences } from "../../layout/pages/page-facts.ts";
import { blocksByPage, type BlockSummary, rounded } from "../../layout/pages/summary.ts";
import { formatPageRange, parsePageRange } from "../../model/page-range.ts";
import type { ToolContext } from "../tool.ts";
import { groupWarnings } from "../warnings.ts";
import { Session } from "./session.ts";

/** Whole pages are listed until there are this many blocks, which keeps a reply near 10 KB. */
const BLOCKS_PER_REPLY = 60;

export async function preview(id: string, pages: string, context: ToolContext): Promise<Record<string, unknown>> {
  const session = await Session.open(id, context);
  settleReferences(session.layout);
  const { layout, position: { x, y, page }, document } = session;
  const wanted = parsePageRange(pages, layout.pageCount), byPage = blocksByPage(layout);
  const blocks = new Map<string, BlockSummary>();
  let listed = 0;
  for (; listed < wanted.length && blocks.size < BLOCKS_PER_REPLY; listed++) {
    for (const block of byPage.get(wanted[listed]) ?? []) {
      if (!blocks.has(block.id)) blocks.set(block.id, block.summary());
    }
  }
  const { width, height } = layout.page(page).box.size;
  return {
    document_id: id,
    total_pages: layout.pageCount,
    current_page: page,
    page_dimensions: { width: rounded(width), height: rounded(height) },
    margins: document.margins,
    cursor_position: { x, y },
    blocks: [...blocks.values()],
    ...listed < wanted.length && { next_pages: formatPageRange(wanted.slice(listed)) },
    warnings: groupWarnings(standingWarnings(layout)),
  };
}
