import { MAX_RETIRED, RETIRED_SECONDS, tooManyBytes, tooManyDocuments, unknownDocument } from "./rules.ts";
import type { Owner, Usage } from "./store.ts";

interface Held<T> {
  value: T;
  weight: number;
  expires: number;
}

/** One owner's. Both maps are in order of expiry. */
interface Account<T> {
  live: Map<string, Held<T>>;
  retired: Map<string, Held<T>>;
  weight: number;
}

interface HoldingsOptions {
  now?: () => number;
  onDrop?(weight: number): void;
  /** What else is in memory under the same budget. */
  heldElsewhere?(owner: Owner): number;
}

/**
 * The store in memory: owners, expiry, retirement and budgets, for values that it never looks into.
 * Over stdio they are the documents themselves; under `listen`, their histories.
 */
export class Holdings<T> {
  readonly #accounts = new Map<string, Account<T>>();

  constructor(private readonly idleSeconds: number, private readonly options: HoldingsOptions = {}) {}

  add(owner: Owner, id: string, value: T, weight: number): void {
    const account = this.#account(owner.id);
    if (account.live.size >= owner.maxDocuments) throw tooManyDocuments(owner);
    this.#reserve(owner, weight);
    account.live.set(id, { value, weight, expires: this.#after(this.idleSeconds) });
  }

  /** Restarts the idle clock. */
  get(owner: Owner, id: string, orRetired = false): T {
    return this.#use(owner, id, orRetired).value;
  }

  /** Throws, with nothing changed, when the budget has no room. */
  grow(owner: Owner, id: string, growth: number): void {
    const held = this.#use(owner, id);
    this.#reserve(owner, growth);
    held.weight += growth;
  }

  remove(owner: Owner, id: string): void {
    this.#use(owner, id, true);
    this.#drop(this.#account(owner.id), id);
  }

  retire(owner: Owner, id: string): void {
    const held = this.#use(owner, id, true), account = this.#account(owner.id);
    if (!account.live.delete(id)) return;
    account.retired.set(id, { ...held, expires: this.#after(RETIRED_SECONDS) });
    if (account.retired.size > MAX_RETIRED) this.#dropOldestRetired(account);
  }

  usage(owner: Owner): Usage {
    const { live, weight } = this.#account(owner.id);
    return { documents: live.size, bytes: weight };
  }

  /** What is left of the budget, not counting retired values, which yield theirs. */
  room(owner: Owner): number {
    const { retired, weight } = this.#account(owner.id);
    let left = this.#budget(owner) - weight;
    for (const held of retired.values()) left += held.weight;
    return Math.max(0, left);
  }

  /** Frees what has expired, which any other method does for its own owner. */
  sweep(): void {
    for (const id of this.#accounts.keys()) this.#account(id);
  }

  #account(owner: string): Account<T> {
    let account = this.#accounts.get(owner);
    if (!account) this.#accounts.set(owner, account = { live: new Map(), retired: new Map(), weight: 0 });
    const now = this.#after(0);
    for (const documents of [account.live, account.retired]) {
      for (const [id, { expires }] of documents) {
        if (expires > now) break;
        this.#drop(account, id);
      }
    }
    return account;
  }

  #use(owner: Owner, id: string, orRetired = false): Held<T> {
    const { live, retired } = this.#account(owner.id);
    const held = live.get(id) ?? (orRetired ? retired.get(id) : undefined);
    if (!held) throw unknownDocument(id, this.idleSeconds);
    if (live.delete(id)) live.set(id, Object.assign(held, { expires: this.#after(this.idleSeconds) }));
    return held;
  }

  #reserve(owner: Owner, growth: number): void {
    const account = this.#account(owner.id), budget = this.#budget(owner);
    while (growth > 0 && account.weight + growth > budget) {
      if (growth > budget || account.retired.size === 0) throw tooManyBytes(owner);
      this.#dropOldestRetired(account);
    }
    account.weight += growth;
  }

  #budget(owner: Owner): number {
    return owner.maxBytes - (this.options.heldElsewhere?.(owner) ?? 0);
  }

  #dropOldestRetired(account: Account<T>): void {
    this.#drop(account, account.retired.keys().next().value!);
  }

  #drop(account: Account<T>, id: string): void {
    const documents = account.live.has(id) ? account.live : account.retired, { weight } = documents.get(id)!;
    account.weight -= weight;
    documents.delete(id);
    this.options.onDrop?.(weight);
  }

  #after(seconds: number): number {
    return (this.options.now ?? Date.now)() + seconds * 1000;
  }
}
