import type { Change, Document } from "../model/document.ts";

/** One owner's documents. Every method throws a `UserError` for an unknown or expired id, or a full store. */
export interface Shelf {
  /** Returns the new document's id. */
  add(document: Document): Promise<string>;
  /** Restarts the idle clock. While a document is unchanged or changed by `apply`, it stays the same object. */
  get(id: string, options?: { orRetired?: boolean }): Promise<Document>;
  /** Checks the byte budget, then changes the composed document in place. */
  apply(id: string, change: Change): Promise<void>;
  remove(id: string): Promise<void>;
  /** Removes it from the count and from every `get` but one with `orRetired`, which works for five more minutes. */
  retire(id: string): Promise<void>;
}
