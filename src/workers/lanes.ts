/** Queues for a few places. Lanes take turns, and none may hold more than its share. */
export class Lanes<Waiter> {
  /** The first one here is next. */
  readonly #waiting = new Map<string, Set<Waiter>>();
  readonly #held = new Map<string, number>();

  constructor(private readonly share: number) {}

  /** How many could be served now, given the places. */
  get demand(): number {
    return this.#waiting.entries().reduce((sum, [lane, queue]) => sum + Math.min(queue.size, this.#room(lane)), 0);
  }

  join(lane: string, waiter: Waiter): void {
    this.#waiting.set(lane, (this.#waiting.get(lane) ?? new Set<Waiter>()).add(waiter));
  }

  /** False if it no longer waits. */
  leave(lane: string, waiter: Waiter): boolean {
    const queue = this.#waiting.get(lane), waited = queue?.delete(waiter) ?? false;
    if (queue?.size === 0) this.#waiting.delete(lane);
    return waited;
  }

  /** The first waiter of the lane that holds least. It holds a place until `release`. */
  next({ onlyIfNoneHeld = false } = {}): Waiter | undefined {
    let lane: string | undefined, most = onlyIfNoneHeld ? this.share - 1 : 0;
    for (const name of this.#waiting.keys()) if (this.#room(name) > most) [lane, most] = [name, this.#room(name)];
    if (lane === undefined) return undefined;
    const queue = this.#waiting.get(lane)!, [waiter] = queue;
    queue.delete(waiter);
    this.#waiting.delete(lane);
    if (queue.size > 0) this.#waiting.set(lane, queue);
    this.#held.set(lane, (this.#held.get(lane) ?? 0) + 1);
    return waiter;
  }

  release(lane: string): void {
    const held = this.#held.get(lane)! - 1;
    if (held > 0) this.#held.set(lane, held);
    else this.#held.delete(lane);
  }

  /** Empties every queue, and returns who was in them. */
  clear(): Waiter[] {
    const waiters = [...this.#waiting.values()].flatMap((queue) => [...queue]);
    this.#waiting.clear();
    return waiters;
  }

  #room(lane: string): number {
    return this.share - (this.#held.get(lane) ?? 0);
  }
}
