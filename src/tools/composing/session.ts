import { isPrepared, prepare, shareContent } from "../../boxes/sources.ts";
import { Layout, type Position } from "../../layout/pages/layout.ts";
import { rounded } from "../../layout/pages/summary.ts";
import { survey } from "../../layout/pages/survey.ts";
import { Attached } from "../../model/attached.ts";
import type { Change, ComposedDocument, Entry } from "../../model/document.ts";
import { UserError } from "../../model/errors.ts";
import { meteredWithinBudget } from "../../model/meter.ts";
import type { Source } from "../../model/source.ts";
import type { ToolContext } from "../tool.ts";
import { setupBefore } from "./page-rights.ts";

const layouts = new Attached<ComposedDocument, Layout>();

/** The document's layout, built from its sources when none is at hand. */
export async function layoutOf(document: ComposedDocument): Promise<Layout> {
  const known = layouts.get(document);
  if (known?.document.revision === document.revision) return known;
  const byId = new Map<string, Source>();
  for (const { source: own, within } of document.entries) {
    for (const source of within ? [own, within.source] : [own]) {
      const first = byId.get(source.id);
      if (first) shareContent(first, source);
      else if (byId.set(source.id, source) && !isPrepared(source)) await prepare(source, survey);
    }
  }
  const pageRules = document.design && await (await import("../../boxes/design-pages.ts")).designPages(document);
  const layout = new Layout(document, pageRules);
  layouts.set(document, layout);
  return layout;
}

/** Whether `id` is the block's own, or that of its call or row. */
export function namesAll(id: string, blockId: string): boolean {
  return blockId.startsWith(id) && (blockId.length === id.length || blockId[id.length] === ".");
}

/** The entries that an id names. */
export interface FoundEntries {
  first: number;
  /** The range that holds them, and whatever was put into their page's boxes. */
  start: number;
  end: number;
  /** What stays of that range when they go. */
  others: Entry[];
}

/** One call's hold on a composed document. */
export class Session {
  private constructor(
    readonly id: string,
    readonly document: ComposedDocument,
    readonly layout: Layout,
    private readonly context: ToolContext,
  ) {}

  static async open(id: string, context: ToolContext): Promise<Session> {
    const document = await context.documents.get(id);
    if (document.kind === "composed") return new Session(id, document, await layoutOf(document), context);
    throw new UserError(
      "not_composed",
      `${id} is an existing PDF, which has no blocks to edit. Use stamp_pdf, fill_form or select_pages on it, ` +
        "or build pages with create_pdf and join them with merge_pdfs.",
    );
  }

  get position(): Position {
    const { x, y, page } = this.layout.position;
    return { x: rounded(x), y: rounded(y), page };
  }

  /** Lays the change out first, so that one that fails never reaches the store, and so that its weight is known. */
  async change(change: Change, added?: Source, budget = Infinity): Promise<void> {
    const { layout, document, context } = this;
    context.signal.throwIfAborted();
    layouts.set(document, undefined);
    const [, laidOut] = meteredWithinBudget(() => layout.apply(change), budget);
    if (added) added.weight += laidOut;
    await context.documents.apply(this.id, change);
    layouts.set(document, layout);
  }

  /** The last block takes with it what its `@page` did to the document. */
  async remove(blockId: string): Promise<void> {
    const { document } = this, { start, end, others } = this.find(blockId), deleteCount = end - start;
    const empties = deleteCount - others.length === document.entries.length;
    const setup = empties ? setupBefore(document) : undefined;
    await this.change({ kind: "splice", start, deleteCount, entries: others, ...setup && { setup } });
  }

  /** A call's id names all that it made. */
  find(blockId: string): FoundEntries {
    const { entries } = this.document, id = blockId.trim().toLowerCase();
    const named = (entry: { id: string }): boolean => namesAll(id, entry.id);
    const first = entries.findIndex(named);
    if (first >= 0) {
      const isGuest = ({ within }: Entry): boolean => within !== undefined && named(within);
      const touched = (entry: Entry): boolean => named(entry) || isGuest(entry);
      const start = entries.findIndex(touched), end = entries.findLastIndex(touched) + 1;
      const others = entries.slice(start, end).filter((entry) => !named(entry))
        .map((entry) => isGuest(entry) ? { ...entry, within: undefined } : entry);
      return { first, start, end, others };
    }
    throw new UserError(
      "unknown_block",
      `${this.id} has no block ${JSON.stringify(id.slice(0, 40))}. preview_layout lists its blocks.`,
    );
  }
}
