// What every kind of store has in common: ids, limits and refusals.
import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";
import type { Owner } from "./store.ts";

export const RETIRED_SECONDS = 300;
/** Retired documents are only a safety net, so a busy client cannot pile them up. */
export const MAX_RETIRED = 20;
/** For each owner. One more drops the oldest, which then gets a fresh challenge. */
export const MAX_PENDING_TOKENS = 1000;

/** Of `maxBytes`: what a render, and what an owner's jobs, may take even beside a full store. */
const RESERVE_SHARE = 1 / 16;

export function withReserve(owner: Owner, room: number): number {
  return Math.max(room, owner.maxBytes * RESERVE_SHARE);
}

export function randomHex(digits: number): string {
  return crypto.getRandomValues(new Uint8Array(digits / 2)).toHex();
}

export const newDocumentId = (): string => `doc_${randomHex(24)}`;

export function unknownDocument(id: string, idleSeconds: number): UserError {
  return new UserError(
    "unknown_document",
    `The document ${JSON.stringify(truncated(id, 40))} is unknown or has expired. A document ends when it is ` +
      `discarded, output without destroy: false, or idle for ${idleSeconds} seconds. Start again with create_pdf or open_pdf.`,
  );
}

export function changedMeanwhile(): UserError {
  return new UserError("document_changed", "Another call changed the document meanwhile. Repeat this one.");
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
      "Finish one with output_pdf or discard_pdf, delete any finished jobs, or split the content across documents.",
  );
}
