import type { Change, Document } from "../model/document.ts";

/** One owner's documents. Every method throws a `UserError` for an unknown or expired id, or a full store. */
export interface Repository {
  /** Returns the new document's id. */
  add(document: Document): Promise<string>;
  /** Restarts the idle clock. While a document is unchanged or changed by `apply`, it stays the same object. */
  get(id: string, options?: { orRetired?: boolean }): Promise<Document>;
  /** Checks the byte budget, then changes the composed document in place. */
  apply(id: string, change: Change): Promise<void>;
  remove(id: string): Promise<void>;
  /** Removes it from the count and from every `get` but one with `orRetired`, which works for five more minutes. */
  retire(id: string): Promise<void>;
  /** The most that a change could now add, so that content which cannot be stored is not built to its end. */
  room(): Promise<number>;
}

/** Whom documents and tokens belong to, with the quota that is theirs alone. */
export interface Owner {
  id: string;
  maxDocuments: number;
  maxBytes: number;
}

export interface Usage {
  documents: number;
  bytes: number;
}

export interface DocumentStore {
  repository(owner: Owner): Repository;
  usage(owner: Owner): Promise<Usage>;
}

/** Pending approvals. A key is a digest of a token and of all that it is bound to, so no token is ever stored. */
export interface TokenStore {
  put(owner: Owner, key: string, seconds: number): Promise<void>;
  /** True for one caller at most, and only until the key expires. */
  take(owner: Owner, key: string): Promise<boolean>;
  /** 0 once it is taken or has expired. */
  secondsLeft(owner: Owner, key: string): Promise<number>;
}

export interface Locks {
  /**
   * Runs `action` while it alone holds every key. Calls from one thread run in the order in which they were made.
   * `signal` ends the wait for the keys, and has no say once `action` has begun.
   */
  hold<T>(keys: readonly string[], action: () => Promise<T>, signal?: AbortSignal): Promise<T>;
}

/** All the state that outlives a call. */
export interface Stores {
  documents: DocumentStore;
  tokens: TokenStore;
  locks: Locks;
}
