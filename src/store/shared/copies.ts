import type { Document } from "../../model/document.ts";

/** A document as it stood at `stamp`. */
export interface Copy {
  document: Document;
  stamp: string;
  size: number;
  /** The length of all its parts in the ledger. */
  historyBytes: number;
}

const MAX_COPIES = 200;

/** The documents that one thread has used lately. Layout is cached on them; losing one costs only time. */
export class Copies {
  readonly #byRecency = new Map<string, Copy & { used: number }>();
  #size = 0;

  constructor(private readonly maxSize: number) {}

  get(id: string): Copy | undefined {
    return this.#byRecency.get(id);
  }

  keep(id: string, copy: Copy): void {
    this.drop(id);
    for (const oldest of this.#byRecency.keys()) {
      if (this.#byRecency.size < MAX_COPIES && this.#size + copy.size <= this.maxSize) break;
      this.drop(oldest);
    }
    this.#byRecency.set(id, { ...copy, used: Date.now() });
    this.#size += copy.size;
  }

  drop(id: string): void {
    this.#size -= this.#byRecency.get(id)?.size ?? 0;
    this.#byRecency.delete(id);
  }

  dropIdle(seconds: number): void {
    for (const [id, { used }] of this.#byRecency) if (Date.now() - used > seconds * 1000) this.drop(id);
  }
}
