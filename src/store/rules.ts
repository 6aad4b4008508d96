// What every kind of store has in common: ids, limits, sizes and refusals.
import type { Change, ComposedDocument, Entry } from "../model/document.ts";
import { UserError } from "../model/errors.ts";
import type { Owner } from "./store.ts";

export const RETIRED_SECONDS = 300;
/** Retired documents are only a safety net, so a busy client cannot pile them up. */
export const MAX_RETIRED = 20;
/** For each owner. One more drops the oldest, which then gets a fresh challenge. */
export const MAX_PENDING_TOKENS = 1000;

/** Layout keeps glyphs and positions for all text, so a character costs far more than its own two bytes. */
const CHARACTER_BYTES = 16;
const VALUE_BYTES = 64;

export function randomHex(digits: number): string {
  return crypto.getRandomValues(new Uint8Array(digits / 2)).toHex();
}

export const newDocumentId = (): string => `doc_${randomHex(24)}`;

/** Estimates the memory that a document, or a part of one, holds once it is laid out. */
export function sizeOf(value: unknown, counted = new Set<object>()): number {
  if (typeof value === "string") return VALUE_BYTES + value.length * CHARACTER_BYTES;
  if (typeof value !== "object" || value === null) return 0;
  if (ArrayBuffer.isView(value)) {
    if (counted.has(value)) return 0;
    counted.add(value);
    return value.byteLength;
  }
  let size = VALUE_BYTES;
  if (Array.isArray(value)) {
    for (const item of value) size += sizeOf(item, counted);
    return size;
  }
  for (const key in value) {
    // Styles are shared by many blocks.
    if (key !== "style" && key !== "font") size += sizeOf(value[key as keyof object], counted);
  }
  return size;
}

/** How much `sizeOf(document)` will grow. It costs what the change does, whatever the document holds. */
export function growthOf(document: ComposedDocument, change: Change): number {
  if (change.kind === "font") return 0;
  if (change.kind === "furniture") return sizeOf(change.furniture) - sizeOf(document.furniture);
  const total = (entries: Entry[]): number => entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
  return total(change.entries) - total(document.entries.slice(change.start, change.start + change.deleteCount));
}

export function unknownDocument(id: string, idleSeconds: number): UserError {
  return new UserError(
    "unknown_document",
    `The document ${JSON.stringify(id.slice(0, 40))} is unknown or has expired. A document ends when it is ` +
      `discarded, output without destroy: false, or idle for ${idleSeconds} seconds. Start again with create_pdf or open_pdf.`,
  );
}

export function tooManyDocuments(owner: Owner): UserError {
  return new UserError(
    "store_full",
    `${owner.maxDocuments} documents are open, which is max_documents. Finish one with output_pdf or discard_pdf first.`,
  );
}

export function tooManyBytes(owner: Owner): UserError {
  return new UserError(
    "store_full",
    `Open documents would hold more than ${owner.maxBytes} bytes, which is max_store_bytes. ` +
      "Finish one with output_pdf or discard_pdf, or split the content across documents.",
  );
}
