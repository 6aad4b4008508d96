import type { Change, Document } from "../model/document.ts";
import { changedMeanwhile } from "../store/rules.ts";
import type { Repository } from "../store/store.ts";
import type { Task } from "../workers/task.ts";

/**
 * A repository as one call sees it, so that a call which is cancelled or fails changes nothing. What the call adds can be
 * taken back; its first change to anything older commits it.
 */
export class GuardedRepository implements Repository {
  readonly #added = new Set<string>();
  /** A lock can be lost, and an approval is for one revision, so no call may see a document change under it. */
  readonly #revisionsSeen = new Map<string, number>();

  constructor(private readonly repository: Repository, private readonly task: Task) {}

  async add(document: Document): Promise<string> {
    this.task.check();
    const id = await this.repository.add(document);
    this.#added.add(id);
    return id;
  }

  async get(id: string, options?: { orRetired?: boolean }): Promise<Document> {
    const document = await this.repository.get(id, options), { revision } = document;
    if ((this.#revisionsSeen.get(id) ?? revision) !== revision) throw changedMeanwhile();
    this.#revisionsSeen.set(id, revision);
    return document;
  }

  async apply(id: string, change: Change): Promise<void> {
    this.#beforeChanging(id);
    await this.repository.apply(id, change);
    this.#revisionsSeen.delete(id);
  }

  async remove(id: string): Promise<void> {
    this.#beforeChanging(id);
    await this.repository.remove(id);
    this.#added.delete(id);
  }

  async retire(id: string): Promise<void> {
    this.#beforeChanging(id);
    await this.repository.retire(id);
  }

  room(): Promise<number> {
    return this.repository.room();
  }

  /** Nobody has learnt these ids. One that cannot be removed now will expire. */
  async takeBack(): Promise<void> {
    await Promise.allSettled([...this.#added].map((id) => this.repository.remove(id)));
  }

  #beforeChanging(id: string): void {
    if (!this.#added.has(id)) this.task.commit();
  }
}
