import { applyChange, type Change, type ComposedDocument, type Document } from "../../model/document.ts";
import { growthOf, weightOf } from "../../model/weight.ts";
import type { OldChange, OldDocument } from "../format-1/migrate.ts";
import { noteReleased } from "../../workers/garbage.ts";
import { newDocumentId, randomHex } from "../rules.ts";
import type { DocumentStore, Owner, Repository } from "../store.ts";
import type { HistoryPart, Ledger } from "./backend.ts";
import type { Copies, Copy } from "./copies.ts";
import { decode, encode, joinBlob, splitBlob } from "./encoding.ts";

/** A history may outgrow its document by this factor, and then by this much, before a snapshot replaces it. */
const MAX_HISTORY_RATIO = 1.25, SLACK_BYTES = 64 * 2 ** 10;

/** Asking the ledger costs as much as a small change does, so for this long an answer may serve again. */
const ROOM_MILLISECONDS = 100;
/** An owner with this much of its budget left is taken to have all of it. */
const NEARLY_EMPTY = 7 / 8;

/** Documents that live in a ledger. This thread keeps copies, and brings them up to date change by change. */
export function ledgerDocuments(ledger: Ledger, copies: Copies): DocumentStore {
  const readings = new Map<string, RoomReading>();
  return {
    repository: (owner) => new LedgerRepository(ledger, copies, owner, readings),
    usage: (owner) => ledger.usage(owner),
  };
}

interface RoomReading {
  bytes: number;
  expires: number;
}

class LedgerRepository implements Repository {
  #reading?: RoomReading;

  constructor(
    private readonly ledger: Ledger,
    private readonly copies: Copies,
    private readonly owner: Owner,
    /** By owner. Calls share only a reading of the whole budget, since a lower one may predate a discard. */
    private readonly sharedReadings: Map<string, RoomReading>,
  ) {
    this.#reading = sharedReadings.get(owner.id);
  }

  async add(given: Document): Promise<string> {
    const id = newDocumentId(), { rest, blob } = splitBlob(given);
    const part = partOf(rest, weightOf(given));
    // The bytes that the blob was copied from go with this call.
    await this.ledger.create(this.owner, id, { ...part, blob }).finally(() => noteReleased(blob?.length ?? 0));
    this.copies.keep(id, copyAt(joinBlob(rest, blob), part));
    return id;
  }

  async get(id: string, options?: { orRetired?: boolean }): Promise<Document> {
    return (await this.#refresh(id, options?.orRetired)).document;
  }

  async apply(id: string, change: Change): Promise<void> {
    const copy = await this.#compacted(id, this.copies.get(id) ?? await this.#refresh(id));
    const document = copy.document as ComposedDocument;
    const { stamp, size, bytes } = partOf(change, copy.size + growthOf(document, change));
    await this.ledger.append(this.owner, id, { stamp, size, bytes }, { after: copy.stamp, whole: false });
    applyChange(document, change);
    this.copies.keep(id, { ...copy, stamp, size, historyBytes: copy.historyBytes + bytes.length });
  }

  async remove(id: string): Promise<void> {
    await this.ledger.remove(this.owner, id);
    this.copies.drop(id);
  }

  async retire(id: string): Promise<void> {
    await this.ledger.retire(this.owner, id);
    this.copies.drop(id);
  }

  async room(): Promise<number> {
    if (this.#reading && Date.now() < this.#reading.expires) return this.#reading.bytes;
    const { id, maxBytes } = this.owner, left = await this.ledger.room(this.owner);
    const bytes = left >= NEARLY_EMPTY * maxBytes ? maxBytes : left;
    this.#reading = { bytes, expires: Date.now() + ROOM_MILLISECONDS };
    if (bytes === maxBytes) this.sharedReadings.set(id, this.#reading);
    return bytes;
  }

  async #compacted(id: string, copy: Copy): Promise<Copy> {
    const { document, size, historyBytes, snapshotBytes } = copy;
    // The second bound holds only for a weight that is less than the encoding, and keeps appending linear even then.
    const isLong = historyBytes > MAX_HISTORY_RATIO * size + SLACK_BYTES &&
      (historyBytes > MAX_HISTORY_RATIO * snapshotBytes || size < copy.snapshotSize);
    // Changes of two formats never follow one snapshot.
    if (!isLong && !copy.migrated) return copy;
    const part = partOf(document, size);
    await this.ledger.append(this.owner, id, part, { after: copy.stamp, whole: true });
    return this.copies.keep(id, copyAt(document, part));
  }

  /** Always asks the ledger, which alone knows whether the document still exists and whose it is. */
  async #refresh(id: string, orRetired?: boolean): Promise<Copy> {
    const known = this.copies.get(id);
    const { whole, parts, blob, stamp, size } = await this.ledger.read(this.owner, id, {
      since: known?.migrated ? undefined : known?.stamp,
      orRetired,
    });
    // A read that overlapped this one may have applied the same changes already.
    if (!whole && this.copies.get(id)?.stamp !== known!.stamp) return this.#refresh(id, orRetired);
    const base = whole ? copyAt(joinBlob(decode<Document>(parts[0]), blob), { stamp, size, bytes: parts[0] }) : known!;
    if ("furniture" in base.document) {
      const { migrated } = await import("../format-1/migrate.ts");
      const document = migrated(base.document as unknown as OldDocument, parts.slice(1).map(decode<OldChange>));
      return this.copies.keep(id, { ...base, document, size: weightOf(document), migrated: true });
    }
    let { historyBytes } = base;
    for (const part of parts.slice(whole ? 1 : 0)) {
      applyChange(base.document as ComposedDocument, decode<Change>(part));
      historyBytes += part.length;
    }
    return this.copies.keep(id, { ...base, stamp, size, historyBytes });
  }
}

function partOf(content: Document | Change, size: number): HistoryPart {
  return { stamp: randomHex(16), bytes: encode(content), size };
}

function copyAt(document: Document, { stamp, size, bytes }: HistoryPart): Copy {
  return { document, stamp, size, historyBytes: bytes.length, snapshotBytes: bytes.length, snapshotSize: size };
}
