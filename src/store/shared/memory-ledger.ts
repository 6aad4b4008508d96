// deno-lint-ignore-file require-await
import { MAX_RETIRED, RETIRED_SECONDS, tooManyBytes, tooManyDocuments, unknownDocument } from "../rules.ts";
import type { Owner } from "../store.ts";
import type { History, Ledger, Part } from "./backend.ts";
import { changedMeanwhile } from "./rules.ts";

interface Log {
  parts: Part[];
  expires: number;
  retired?: boolean;
}

const sizeOfLog = (log: Log): number => log.parts.at(-1)!.size;

export class MemoryLedger implements Ledger {
  readonly #logsByOwner = new Map<string, Map<string, Log>>();

  constructor(private readonly idleSeconds: number) {}

  async create(owner: Owner, id: string, snapshot: Part): Promise<void> {
    if (this.#usage(owner).documents >= owner.maxDocuments) throw tooManyDocuments(owner);
    this.#makeRoom(owner, snapshot.size);
    this.#logs(owner).set(id, { parts: [snapshot], expires: Date.now() + this.idleSeconds * 1000 });
  }

  async read(
    owner: Owner,
    id: string,
    { since, orRetired }: { since?: string; orRetired?: boolean },
  ): Promise<History> {
    const { parts } = this.#use(owner, id, orRetired);
    const seen = parts.findLastIndex((part) => part.stamp === since) + 1;
    const { stamp, size } = parts.at(-1)!;
    return { whole: seen === 0, parts: parts.slice(seen).map((part) => part.bytes), stamp, size };
  }

  async append(
    owner: Owner,
    id: string,
    part: Part,
    { after, whole }: { after: string; whole: boolean },
  ): Promise<void> {
    const log = this.#use(owner, id);
    if (log.parts.at(-1)!.stamp !== after) throw changedMeanwhile();
    this.#makeRoom(owner, part.size - sizeOfLog(log));
    if (whole) log.parts = [];
    log.parts.push(part);
  }

  async remove(owner: Owner, id: string): Promise<void> {
    this.#use(owner, id, true);
    this.#logs(owner).delete(id);
  }

  async retire(owner: Owner, id: string): Promise<void> {
    const log = this.#use(owner, id, true);
    if (log.retired) return;
    for (const [surplus] of this.#retired(owner).slice(0, 1 - MAX_RETIRED)) this.#logs(owner).delete(surplus);
    Object.assign(log, { retired: true, expires: Date.now() + RETIRED_SECONDS * 1000 });
  }

  async usage(owner: Owner): Promise<{ documents: number; bytes: number }> {
    return this.#usage(owner);
  }

  /** Frees what has expired. */
  sweep(): void {
    for (const id of this.#logsByOwner.keys()) this.#usage({ id });
  }

  #usage(owner: Pick<Owner, "id">): { documents: number; bytes: number } {
    const logs = this.#logs(owner), now = Date.now(), usage = { documents: 0, bytes: 0 };
    for (const [id, log] of logs) {
      if (log.expires <= now) logs.delete(id);
      else {
        usage.bytes += sizeOfLog(log);
        if (!log.retired) usage.documents++;
      }
    }
    return usage;
  }

  #logs({ id }: Pick<Owner, "id">): Map<string, Log> {
    if (!this.#logsByOwner.has(id)) this.#logsByOwner.set(id, new Map());
    return this.#logsByOwner.get(id)!;
  }

  #use(owner: Owner, id: string, orRetired = false): Log {
    const log = this.#logs(owner).get(id);
    if (!log || log.expires <= Date.now() || (log.retired && !orRetired)) throw unknownDocument(id, this.idleSeconds);
    if (!log.retired) log.expires = Date.now() + this.idleSeconds * 1000;
    return log;
  }

  /** Oldest first. */
  #retired(owner: Owner): [string, Log][] {
    return [...this.#logs(owner)].filter(([, log]) => log.retired).sort(([, a], [, b]) => a.expires - b.expires);
  }

  #makeRoom(owner: Owner, growth: number): void {
    while (growth > 0 && this.#usage(owner).bytes + growth > owner.maxBytes) {
      const [oldest] = this.#retired(owner);
      if (!oldest || growth > owner.maxBytes) throw tooManyBytes(owner);
      this.#logs(owner).delete(oldest[0]);
    }
  }
}
