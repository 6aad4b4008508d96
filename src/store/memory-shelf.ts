// deno-lint-ignore-file require-await
import { applyChange, type Change, type ComposedDocument, type Document } from "../model/document.ts";
import {
  growthOf,
  MAX_RETIRED,
  newDocumentId,
  RETIRED_SECONDS,
  sizeOf,
  tooManyBytes,
  tooManyDocuments,
  unknownDocument,
} from "./rules.ts";
import type { Owner, Shelf } from "./store.ts";

interface Held {
  document: Document;
  bytes: number;
  expires: number;
}

/** One owner's documents in this thread. Its methods are asynchronous only because other shelves' are. */
export class MemoryShelf implements Shelf {
  readonly #live = new Map<string, Held>();
  readonly #retired = new Map<string, Held>();
  #bytes = 0;

  constructor(private readonly owner: Owner, private readonly idleSeconds: number, private readonly now = Date.now) {}

  async add(document: Document): Promise<string> {
    this.sweep();
    if (this.#live.size >= this.owner.maxDocuments) throw tooManyDocuments(this.owner);
    const bytes = sizeOf(document);
    this.#reserve(bytes);
    const id = newDocumentId();
    this.#live.set(id, { document, bytes, expires: this.#after(this.idleSeconds) });
    return id;
  }

  async get(id: string, options?: { orRetired?: boolean }): Promise<Document> {
    const retired = options?.orRetired ? this.#retired.get(id) : undefined;
    return (retired && retired.expires > this.now() ? retired : this.#use(id)).document;
  }

  async apply(id: string, change: Change): Promise<void> {
    const held = this.#use(id);
    const document = held.document as ComposedDocument;
    const growth = growthOf(document, change);
    this.#reserve(growth);
    held.bytes += growth;
    applyChange(document, change);
  }

  async remove(id: string): Promise<void> {
    if (!this.#retired.has(id)) this.#use(id);
    this.#drop(id);
  }

  async retire(id: string): Promise<void> {
    if (this.#retired.has(id)) return;
    const held = this.#use(id);
    this.#live.delete(id);
    this.#retired.set(id, { ...held, expires: this.#after(RETIRED_SECONDS) });
    if (this.#retired.size > MAX_RETIRED) this.#dropOldestRetired();
  }

  usage(): { documents: number; bytes: number } {
    this.sweep();
    return { documents: this.#live.size, bytes: this.#bytes };
  }

  /** Frees what has expired. */
  sweep(): void {
    const now = this.now();
    for (const documents of [this.#live, this.#retired]) {
      for (const [id, held] of documents) if (held.expires <= now) this.#drop(id);
    }
  }

  #use(id: string): Held {
    const held = this.#live.get(id);
    if (!held || held.expires <= this.now()) throw unknownDocument(id, this.idleSeconds);
    held.expires = this.#after(this.idleSeconds);
    return held;
  }

  #reserve(bytes: number): void {
    const fits = (): boolean => this.#bytes + bytes <= this.owner.maxBytes;
    if (!fits()) this.sweep();
    while (!fits() && bytes <= this.owner.maxBytes && this.#retired.size > 0) this.#dropOldestRetired();
    if (!fits()) throw tooManyBytes(this.owner);
    this.#bytes += bytes;
  }

  #dropOldestRetired(): void {
    this.#drop(this.#retired.keys().next().value!);
  }

  #drop(id: string): void {
    const documents = this.#live.has(id) ? this.#live : this.#retired;
    this.#bytes -= documents.get(id)!.bytes;
    documents.delete(id);
  }

  #after(seconds: number): number {
    return this.now() + seconds * 1000;
  }
}
