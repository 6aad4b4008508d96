import { MemoryShelf } from "./memory-shelf.ts";
import { MAX_PENDING_TOKENS } from "./rules.ts";
import type { DocumentStore, Locks, Owner, Stores, TokenStore } from "./store.ts";

const SWEEP_MILLISECONDS = 60_000;

/** Keeps all state in this thread. */
export function memoryStores(idleSeconds: number, now = Date.now): Stores {
  return { documents: memoryDocuments(idleSeconds, now), tokens: memoryTokens(now), locks: memoryLocks() };
}

function memoryDocuments(idleSeconds: number, now: () => number): DocumentStore {
  const shelves = new Map<string, MemoryShelf>();
  Deno.unrefTimer(Number(setInterval(() => shelves.forEach((shelf) => shelf.sweep()), SWEEP_MILLISECONDS)));
  function shelf(owner: Owner): MemoryShelf {
    if (!shelves.has(owner.id)) shelves.set(owner.id, new MemoryShelf(owner, idleSeconds, now));
    return shelves.get(owner.id)!;
  }
  return { shelf, usage: (owner) => Promise.resolve(shelf(owner).usage()) };
}

function memoryTokens(now: () => number): TokenStore {
  const expiriesByOwner = new Map<string, Map<string, number>>();
  return {
    put(owner, key, seconds): Promise<void> {
      const expiries = expiriesByOwner.get(owner.id) ?? new Map<string, number>();
      expiriesByOwner.set(owner.id, expiries.set(key, now() + seconds * 1000));
      if (expiries.size > MAX_PENDING_TOKENS) expiries.delete(expiries.keys().next().value!);
      return Promise.resolve();
    },
    take(owner, key): Promise<boolean> {
      const expiries = expiriesByOwner.get(owner.id);
      const valid = (expiries?.get(key) ?? 0) > now();
      expiries?.delete(key);
      return Promise.resolve(valid);
    },
  };
}

/** A call joins the queues of all its keys in one step, so two calls can never wait for each other. */
export function memoryLocks(): Locks {
  const lastInQueue = new Map<string, Promise<void>>();
  return {
    async hold<T>(keys: readonly string[], action: () => Promise<T>): Promise<T> {
      const ahead = keys.flatMap((key) => lastInQueue.get(key) ?? []);
      const { promise: released, resolve: release } = Promise.withResolvers<void>();
      for (const key of keys) lastInQueue.set(key, released);
      try {
        if (ahead.length > 0) await Promise.all(ahead);
        return await action();
      } finally {
        for (const key of keys) if (lastInQueue.get(key) === released) lastInQueue.delete(key);
        release();
      }
    },
  };
}
