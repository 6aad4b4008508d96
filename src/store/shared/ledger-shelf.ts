import { applyChange, type Change, type ComposedDocument, type Document } from "../../model/document.ts";
import { growthOf, newDocumentId, randomHex, sizeOf } from "../rules.ts";
import type { DocumentStore, Owner, Shelf } from "../store.ts";
import type { Ledger, Part } from "./backend.ts";
import type { Copies, Copy } from "./copies.ts";
import { decode, encode } from "./encoding.ts";

/** A history may outgrow twice its document by this much before a snapshot replaces it. */
const SLACK_BYTES = 64 * 2 ** 10;

/** Documents that live in a ledger. This thread keeps copies, and brings them up to date change by change. */
export function ledgerDocuments(ledger: Ledger, copies: Copies): DocumentStore {
  return { shelf: (owner) => new LedgerShelf(ledger, copies, owner), usage: (owner) => ledger.usage(owner) };
}

class LedgerShelf implements Shelf {
  constructor(private readonly ledger: Ledger, private readonly copies: Copies, private readonly owner: Owner) {}

  async add(document: Document): Promise<string> {
    const id = newDocumentId();
    const part = partOf(document, sizeOf(document));
    await this.ledger.create(this.owner, id, part);
    this.copies.keep(id, { document, stamp: part.stamp, size: part.size, historyBytes: part.bytes.length });
    return id;
  }

  async get(id: string, options?: { orRetired?: boolean }): Promise<Document> {
    return (await this.#refresh(id, options?.orRetired)).document;
  }

  async apply(id: string, change: Change): Promise<void> {
    const copy = this.copies.get(id) ?? await this.#refresh(id);
    const document = copy.document as ComposedDocument;
    const size = copy.size + growthOf(document, change);
    const supersedes = change.kind !== "splice" || change.deleteCount > 0;
    const whole = supersedes && copy.historyBytes > 2 * size + SLACK_BYTES;
    const part = partOf(whole ? changed(document, change) : change, size);
    await this.ledger.append(this.owner, id, part, { after: copy.stamp, whole });
    applyChange(document, change);
    const historyBytes = (whole ? 0 : copy.historyBytes) + part.bytes.length;
    this.copies.keep(id, { document, stamp: part.stamp, size, historyBytes });
  }

  async remove(id: string): Promise<void> {
    await this.ledger.remove(this.owner, id);
    this.copies.drop(id);
  }

  async retire(id: string): Promise<void> {
    await this.ledger.retire(this.owner, id);
    this.copies.drop(id);
  }

  /** Always asks the ledger, which alone knows whether the document still exists and whose it is. */
  async #refresh(id: string, orRetired?: boolean): Promise<Copy> {
    const known = this.copies.get(id);
    const { whole, parts, stamp, size } = await this.ledger.read(this.owner, id, { since: known?.stamp, orRetired });
    // A read that overlapped this one may have applied the same changes already.
    if (!whole && this.copies.get(id)?.stamp !== known!.stamp) return this.#refresh(id, orRetired);
    const document = whole ? decode<Document>(parts[0]) : known!.document;
    for (const part of parts.slice(whole ? 1 : 0)) applyChange(document as ComposedDocument, decode<Change>(part));
    const historyBytes = parts.reduce((sum, part) => sum + part.length, whole ? 0 : known!.historyBytes);
    const copy = { document, stamp, size, historyBytes };
    this.copies.keep(id, copy);
    return copy;
  }
}

function partOf(content: Document | Change, size: number): Part {
  return { stamp: randomHex(16), bytes: encode(content), size };
}

function changed(document: ComposedDocument, change: Change): ComposedDocument {
  const result = { ...document, entries: [...document.entries] };
  applyChange(result, change);
  return result;
}
