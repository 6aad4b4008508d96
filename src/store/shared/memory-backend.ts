import { memoryLocks, memoryTokens, sweepRegularly } from "../memory.ts";
import type { Backend } from "./backend.ts";
import { localRelay } from "./local-relay.ts";
import { MemoryJobs } from "./memory-jobs.ts";
import { MemoryLedger } from "./memory-ledger.ts";
import { RATE_WINDOW_SECONDS } from "./rules.ts";

/** Keeps all state in this process. */
export function memoryBackend(idleSeconds: number): Backend {
  // Here documents and jobs take the same memory, so they share one budget.
  const ledger: MemoryLedger = new MemoryLedger(idleSeconds, (owner) => jobs.bytesOf(owner));
  const jobs = new MemoryJobs((owner) => ledger.holdings.room(owner));
  const windows = new Map<string, { count: number; ends: number }>();
  [ledger.holdings, jobs].forEach(sweepRegularly);
  return {
    ledger,
    tokens: memoryTokens(),
    locks: memoryLocks(),
    jobs,
    relay: localRelay(),
    countRequest({ id }): Promise<{ count: number; secondsLeft: number }> {
      const now = performance.now() / 1000;
      if ((windows.get(id)?.ends ?? 0) <= now) windows.set(id, { count: 0, ends: now + RATE_WINDOW_SECONDS });
      const window = windows.get(id)!;
      return Promise.resolve({ count: ++window.count, secondsLeft: Math.ceil(window.ends - now) });
    },
    check: () => Promise.resolve(),
    drain: () => Promise.resolve(),
  };
}
