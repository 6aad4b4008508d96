// deno-lint-ignore-file require-await
import { noteReleased } from "../../workers/garbage.ts";
import { Holdings } from "../holdings.ts";
import type { Owner, Usage } from "../store.ts";
import type { History, HistoryPart, Ledger, Snapshot } from "./backend.ts";
import { changedMeanwhile } from "../rules.ts";

export class MemoryLedger implements Ledger {
  readonly holdings: Holdings<Snapshot[]>;

  constructor(idleSeconds: number, heldElsewhere?: (owner: Owner) => number) {
    this.holdings = new Holdings(idleSeconds, { onDrop: noteReleased, heldElsewhere });
  }

  async create(owner: Owner, id: string, snapshot: Snapshot): Promise<void> {
    try {
      this.holdings.add(owner, id, [snapshot], snapshot.size);
    } catch (error) {
      noteReleased(snapshot.size);
      throw error;
    }
  }

  async read(owner: Owner, id: string, options: { since?: string; orRetired?: boolean }): Promise<History> {
    const parts = this.holdings.get(owner, id, options.orRetired);
    const seen = parts.findLastIndex((part) => part.stamp === options.since) + 1, unseen = parts.slice(seen);
    const { stamp, size } = parts.at(-1)!;
    return { whole: seen === 0, parts: unseen.map((part) => part.bytes), blob: unseen[0]?.blob, stamp, size };
  }

  async append(owner: Owner, id: string, part: HistoryPart, options: { after: string; whole: boolean }): Promise<void> {
    const parts = this.holdings.get(owner, id), last = parts.at(-1)!;
    if (last.stamp !== options.after) throw changedMeanwhile();
    this.holdings.grow(owner, id, part.size - last.size);
    if (options.whole) parts.length = 0;
    parts.push(part);
  }

  async remove(owner: Owner, id: string): Promise<void> {
    this.holdings.remove(owner, id);
  }

  async retire(owner: Owner, id: string): Promise<void> {
    this.holdings.retire(owner, id);
  }

  async usage(owner: Owner): Promise<Usage> {
    return this.holdings.usage(owner);
  }

  async room(owner: Owner): Promise<number> {
    return this.holdings.room(owner);
  }
}
