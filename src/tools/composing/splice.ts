import { warningsOf } from "../../layout/findings.ts";
import type { Entry, Placement } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import type { ToolContext } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import type { AddArguments, Build } from "./add-block.ts";
import { settlePage } from "./page-setup.ts";
import { Session } from "./session.ts";

export async function spliceBlocks(
  args: AddArguments,
  context: ToolContext,
  build: Build,
): Promise<Record<string, unknown>> {
  if (args.replace && args.before) throw new UserError("invalid_argument", "Give replace or before, not both.");
  const session = await Session.open(args.document_id, context), { document } = session;
  const targetId = args.replace ?? args.before, target = targetId === undefined ? undefined : session.find(targetId);
  const start = target?.start ?? document.entries.length, font = document.entries[start]?.font ?? document.font;
  const placement = placementOf(args, session);

  const parsed = await build(font, document);
  // A replacement keeps its name, so that it can be corrected again.
  const id = args.replace?.trim().toLowerCase() ?? `b${document.revision + 1}`;
  const entries = parsed.map(({ block, warnings, title }, i): Entry => {
    // A figure has a width of its own, and is aligned between the margins unless it is pinned to a point.
    const narrowed = block.kind === "paragraph" || (args.x !== undefined && args.y !== undefined);
    const width = narrowed && args.width ? args.width : undefined;
    return {
      id: parsed.length > 1 ? `${id}.${i + 1}` : id,
      block,
      font,
      width,
      placement,
      warnings,
      ...title && { title },
    };
  });
  const replaced = args.replace ? target! : { end: start, others: [] };
  const alone = replaced.end - start - replaced.others.length === document.entries.length;
  const { setup, warning } = parsed[0].page ? settlePage(parsed[0].page, document, alone) : {};
  if (warning) entries[0].warnings = [warning, ...entries[0].warnings ?? []];
  await session.change({
    kind: "splice",
    start,
    deleteCount: replaced.end - start,
    entries: [...entries, ...replaced.others],
    ...setup && { setup },
  });

  const { layout } = session;
  return {
    document_id: session.id,
    position: session.position,
    block_id: id,
    ...entries.length > 1 && { block_count: entries.length },
    ...entries[0].block.kind === "page_break" && { page_number: layout.flow.placementsOf(start)[0].page + 1 },
    ...warningsField(warningsOf(layout, start, start + entries.length)),
  };
}

function placementOf({ x, y, page_number }: AddArguments, session: Session): Placement | undefined {
  if (page_number === undefined) return x === undefined && y === undefined ? undefined : { x, y };
  if (y === undefined) {
    throw new UserError(
      "invalid_argument",
      "page_number needs y. To put flowing content earlier, use before with a block id.",
    );
  }
  return { x, y, page: checkedPageNumber(page_number, session.layout.pageCount) - 1 };
}
