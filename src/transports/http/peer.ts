import { LIMITS } from "./limits.ts";
import type { Socket } from "./stream.ts";
import { nextTurnOf } from "./turns.ts";

/** How long a client has kept one request waiting, less what its bytes have earned it. */
export class Patience {
  #owed = 0;
  #waitingSince?: number;

  constructor(readonly giveUp: () => void) {}

  async wait<T>(client: Promise<T>): Promise<T> {
    const since = this.#waitingSince = performance.now();
    try {
      return await client;
    } finally {
      this.#owed += performance.now() - since;
      this.#waitingSince = undefined;
    }
  }

  moved(bytes: number): void {
    this.#owed = Math.max(0, this.#owed - 1000 * bytes / LIMITS.minBytesPerSecond);
  }

  isOut(seconds: number): boolean {
    return this.#waitingSince !== undefined && this.#owed + performance.now() - this.#waitingSince > seconds * 1000;
  }
}

/** What one connection may hold and do, whichever protocol it speaks. */
export class Peer {
  /** The id of the last key that it showed. */
  key?: string;
  /** One for each open request. */
  readonly requests = new Set<Patience>();
  /** Takes no new requests, and ends after the open ones. The protocol supplies it. */
  leave: () => void = () => this.close();
  #idleSince = performance.now();
  #headSince?: number;
  #leavingSince?: number;
  #credit: number = LIMITS.credit;
  #creditedAt = performance.now();

  constructor(
    private readonly socket: Pick<Socket, "close">,
    private readonly onIdentify?: (former?: string) => void,
  ) {}

  identify(key: string): void {
    const former = this.key;
    this.key = key;
    this.spend(-LIMITS.costs.request);
    this.onIdentify?.(former);
  }

  /** Work that serves no keyed call draws on a credit, which time refills. Returns what is left, perhaps less than 0. */
  spend(cost: number): number {
    const now = performance.now(), refill = (now - this.#creditedAt) * LIMITS.creditPerSecond / 1000;
    this.#creditedAt = now;
    return this.#credit = Math.min(LIMITS.credit, Math.min(LIMITS.credit, this.#credit + refill) - cost);
  }

  /** To be awaited between the pieces of a large transfer. */
  turn(): Promise<void> {
    return nextTurnOf(this.key);
  }

  beginHead(): void {
    this.#headSince ??= performance.now();
  }

  endHead(): void {
    this.#headSince = undefined;
  }

  beginRequest(giveUp: () => void): Patience {
    const patience = new Patience(giveUp);
    this.requests.add(patience);
    return patience;
  }

  endRequest(patience: Patience): void {
    if (this.requests.delete(patience)) this.#idleSince = performance.now();
  }

  askToLeave(): void {
    if (this.#leavingSince !== undefined) return;
    this.#leavingSince = performance.now();
    this.leave();
  }

  /** Ends whatever has taken too long. */
  enforce(draining: boolean): void {
    const secondsSince = (time = Infinity): number => (performance.now() - time) / 1000;
    const stall = draining ? LIMITS.drainingStallSeconds : LIMITS.stallSeconds;
    for (const patience of this.requests) if (patience.isOut(stall)) patience.giveUp();
    if (secondsSince(this.#headSince) > LIMITS.headSeconds) return this.close();
    if (this.requests.size > 0) return;
    const idle = secondsSince(this.#idleSince);
    if (Math.min(idle, secondsSince(this.#leavingSince)) > stall) this.close();
    else if (idle > (this.key ? LIMITS.idleSeconds : LIMITS.headSeconds)) this.askToLeave();
  }

  close(): void {
    try {
      this.socket.close();
    } catch {
      // It was closed already.
    }
  }
}
