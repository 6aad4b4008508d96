import { setTimeout as sleep } from "node:timers/promises";
import { memoryLocks } from "../memory.ts";
import { randomHex } from "../rules.ts";
import type { Locks } from "../store.ts";
import { EVEN_WHEN_FULL, keyOf, type RedisConnection } from "./connection.ts";

/** How long a dead replica holds up a document. */
const LEASE_MILLISECONDS = 6000;
const MAX_PAUSE_MILLISECONDS = 50;

/** Takes or renews every key, or none. */
const LEASE = `
  ${EVEN_WHEN_FULL}
  for _, key in ipairs(KEYS) do
    local holder = redis.call('GET', key)
    if holder and holder ~= ARGV[1] then return 0 end
  end
  for _, key in ipairs(KEYS) do redis.call('SET', key, ARGV[1], 'PX', ${LEASE_MILLISECONDS}) end
  return 1
`;

const RELEASE = `
  for _, key in ipairs(KEYS) do
    if redis.call('GET', key) == ARGV[1] then redis.call('DEL', key) end
  end
`;

/** A lost lease cannot corrupt a document: the ledger refuses a change that does not follow its last one. */
export function redisLocks(connection: RedisConnection): Locks {
  const lease = connection.script<number>("lease", LEASE), release = connection.script("release", RELEASE);
  const queue = memoryLocks();

  async function leased<T>(keys: string[], action: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const holder = randomHex(16);
    for (let pause = 1; !await lease(keys, holder); pause *= 2) {
      await sleep(Math.min(pause, MAX_PAUSE_MILLISECONDS));
      signal?.throwIfAborted();
    }
    const renewal = setInterval(() => lease(keys, holder).catch(() => {}), LEASE_MILLISECONDS / 3);
    try {
      return await action();
    } finally {
      clearInterval(renewal);
      release(keys, holder).catch(() => {});
    }
  }

  return {
    hold: (names, action, signal) =>
      names.length === 0
        ? action()
        : queue.hold(names, () => leased(names.map((name) => keyOf("lock", name)), action, signal), signal),
  };
}
