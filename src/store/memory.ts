// deno-lint-ignore-file require-await
import { setInterval } from "node:timers";
import { applyChange, type ComposedDocument, type Document } from "../model/document.ts";
import { growthOf, weightOf } from "../model/weight.ts";
import { noteReleased } from "../workers/garbage.ts";
import { unlessAborted } from "../workers/task.ts";
import { Holdings } from "./holdings.ts";
import { MAX_PENDING_TOKENS, newDocumentId, withReserve } from "./rules.ts";
import type { DocumentStore, Locks, Owner, Repository, Stores, TokenStore } from "./store.ts";

const SWEEP_MILLISECONDS = 60_000;

/** Keeps all state in this thread. */
export function memoryStores(idleSeconds: number, now = Date.now): Stores {
  return { documents: memoryDocuments(idleSeconds, now), tokens: memoryTokens(now), locks: memoryLocks() };
}

export function sweepRegularly(store: { sweep(): void }): void {
  setInterval(() => store.sweep(), SWEEP_MILLISECONDS).unref();
}

function memoryDocuments(idleSeconds: number, now: () => number): DocumentStore {
  const holdings = new Holdings<Document>(idleSeconds, { now, onDrop: noteReleased });
  sweepRegularly(holdings);
  return { repository: (owner) => memoryRepository(owner, holdings), usage: async (owner) => holdings.usage(owner) };
}

/** Holds a render's document for as long as the render lasts, in the room that the owner's stored ones leave. */
export function renderRepository(owner: Owner, stored: Repository): Repository {
  const holdings = new Holdings<Document>(Infinity);
  return {
    ...memoryRepository({ ...owner, maxDocuments: Infinity }, holdings),
    room: async () => Math.max(0, withReserve(owner, await stored.room()) - holdings.usage(owner).bytes),
  };
}

function memoryRepository(owner: Owner, holdings: Holdings<Document>): Repository {
  return {
    async add(document): Promise<string> {
      const id = newDocumentId();
      holdings.add(owner, id, document, weightOf(document));
      return id;
    },
    get: async (id, options) => holdings.get(owner, id, options?.orRetired),
    async apply(id, change): Promise<void> {
      const document = holdings.get(owner, id) as ComposedDocument;
      holdings.grow(owner, id, growthOf(document, change));
      applyChange(document, change);
    },
    remove: async (id) => holdings.remove(owner, id),
    retire: async (id) => holdings.retire(owner, id),
    room: async () => holdings.room(owner),
  };
}

export function memoryTokens(now = Date.now): TokenStore {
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
    secondsLeft: async (owner, key) => Math.max(0, (expiriesByOwner.get(owner.id)?.get(key) ?? 0) - now()) / 1000,
  };
}

/** A call joins the queues of all its keys in one step, so two calls can never wait for each other. */
export function memoryLocks(): Locks {
  const lastInQueue = new Map<string, Promise<void>>();
  return {
    async hold<T>(keys: readonly string[], action: () => Promise<T>, signal?: AbortSignal): Promise<T> {
      const ahead = keys.flatMap((key) => lastInQueue.get(key) ?? []);
      const { promise: released, resolve: release } = Promise.withResolvers<void>();
      for (const key of keys) lastInQueue.set(key, released);
      const leave = (): void => {
        for (const key of keys) if (lastInQueue.get(key) === released) lastInQueue.delete(key);
        release();
      };
      if (ahead.length > 0) {
        const turn = Promise.all(ahead);
        await unlessAborted(turn, signal).catch((reason) => {
          // Those behind it must still wait for those ahead.
          turn.then(leave);
          throw reason;
        });
      }
      try {
        return await action();
      } finally {
        leave();
      }
    },
  };
}
