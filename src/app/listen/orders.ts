// What is stored of a job until it finishes: a line with the request's id, and then its JSON.
// A request may have tens of megabytes, and the gateway's thread serves every caller, so it is copied in steps.
import type { Hash } from "node:crypto";
import { setImmediate as turn } from "node:timers/promises";
import { jsonPiecesOf } from "../../executor/packed.ts";
import { checkHasContent } from "../../executor/render.ts";
import { UserError } from "../../model/errors.ts";
import { decode } from "../../store/shared/encoding.ts";

const STEP_BYTES = 2 ** 20;
const LINE_FEED = 10, MAX_ASCII = 127;
const encoder = new TextEncoder(), decoder = new TextDecoder();

interface Order {
  requestId?: string;
  /** JSON, in memory of its own, which an engine may be given. */
  request: Uint8Array;
}

/** Feeds the JSON to `hash` on the way. */
export async function writeOrder(request: unknown, requestId: string | undefined, hash: Hash): Promise<Uint8Array> {
  const line = encoder.encode(`${requestId ?? ""}\n`), pieces = checkedJson(request);
  const stored = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, line.length));
  stored.set(line);
  let end = line.length;
  for (const piece of pieces) {
    await inSteps(piece, (step) => {
      hash.update(step);
      stored.set(step, end);
      end += step.length;
    });
  }
  return stored;
}

/** Nothing for a job that was cancelled meanwhile. */
export async function readOrder(stored: Uint8Array): Promise<Order | undefined> {
  // MessagePack: an order of format 1, or the null that a cancellation leaves.
  if (stored[0] > MAX_ASCII) {
    const old = decode<{ json?: string; requestId?: string } | null>(stored);
    return old?.json ? { requestId: old.requestId, request: encoder.encode(old.json) } : undefined;
  }
  const start = stored.indexOf(LINE_FEED) + 1, request = new Uint8Array(stored.length - start);
  await inSteps(stored.subarray(start), (step, at) => request.set(step, at));
  return { requestId: decoder.decode(stored.subarray(0, start - 1)) || undefined, request };
}

/** Each operation is checked when it runs; only a request that is no render at all is refused here. */
function checkedJson(request: unknown): Uint8Array[] {
  checkHasContent(request);
  try {
    return jsonPiecesOf(request);
  } catch {
    throw new UserError("limit_exceeded", "The request is nested too deeply. Send it as the tools' schemas describe.");
  }
}

async function inSteps(bytes: Uint8Array, visit: (step: Uint8Array, at: number) => void): Promise<void> {
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    if (at > 0) await turn();
    visit(bytes.subarray(at, at + STEP_BYTES), at);
  }
}
