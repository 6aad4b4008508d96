import type { Document } from "../../model/document.ts";
import { noteReleased } from "../../workers/garbage.ts";

/** A document as it stood at `stamp`. */
export interface Copy {
  document: Document;
  stamp: string;
  size: number;
  /** The length of all its parts in the ledger. */
  historyBytes: number;
  /** The length of the first, and the weight that this thread first knew with it. */
  snapshotBytes: number;
  snapshotSize: number;
  /** The ledger still holds it in an earlier format. */
  migrated?: boolean;
}

const MAX_COPIES = 200;
/** The document in hand is kept whatever it weighs, but not for long. */
const OVERSIZED_IDLE_SECONDS = 60;

/** The documents that one thread has used lately. Layout is cached on them; losing one costs only time. */
export class Copies {
  readonly #byRecency = new Map<string, Copy & { used: number }>();
  #size = 0;

  constructor(private readonly maxSize: number) {}

  get(id: string): Copy | undefined {
    return this.#byRecency.get(id);
  }

  keep(id: string, copy: Copy): Copy {
    this.#size -= this.#byRecency.get(id)?.size ?? 0;
    this.#byRecency.delete(id);
    for (const oldest of this.#byRecency.keys()) {
      if (this.#byRecency.size < MAX_COPIES && this.#size + copy.size <= this.maxSize) break;
      this.drop(oldest);
    }
    this.#byRecency.set(id, { ...copy, used: Date.now() });
    this.#size += copy.size;
    return copy;
  }

  drop(id: string): void {
    const size = this.#byRecency.get(id)?.size ?? 0;
    this.#size -= size;
    noteReleased(size);
    this.#byRecency.delete(id);
  }

  dropIdle(seconds: number): void {
    const limit = this.#size > this.maxSize ? Math.min(seconds, OVERSIZED_IDLE_SECONDS) : seconds;
    for (const [id, { used }] of this.#byRecency) if (Date.now() - used > limit * 1000) this.drop(id);
  }
}
