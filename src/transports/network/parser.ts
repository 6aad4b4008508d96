import { workerUrl } from "../../assets/workers.ts";
import type { Caller } from "../../executor/call.ts";
import { WorkerPool } from "../../workers/pool.ts";
import { parseJson, tooManyValues } from "../../executor/json.ts";

/** Parsing this much, and copying it to an engine, takes the gateway up to some 10 ms. */
export const LARGE_JSON_BYTES = 256 * 2 ** 10;

/** A job's own byte arrays come back without a copy, so the value's packed parts are listed beside it. */
export type Parsed = [value: unknown, ...parts: Uint8Array[]];

export interface ParserJobs {
  parse(input: { json: Uint8Array; what: string }): Parsed;
  parseMessage(input: { method: string; message: Uint8Array }): Promise<Parsed>;
}

const pool = new WorkerPool<ParserJobs>({
  entry: workerUrl("transports/network/parser.worker.ts"),
  size: 2,
  share: 1,
  seconds: 30,
  heapMiB: 1024,
  idleSeconds: 30,
  explain: tooManyValues,
});

/** Parses a large text in another thread, and then returns it `packed`. */
export function parseRequest(json: Uint8Array, what: string, caller: Caller, signal: AbortSignal): unknown {
  if (json.length < LARGE_JSON_BYTES) return parseJson(json, what);
  return pool.run("parse", { json, what }, { lane: caller.id, signal, givesBytes: true }).then(([value]) => value);
}

/** Reads a large gRPC request in another thread, and returns it with its body `packed`. */
export function parseMessage(method: string, message: Uint8Array, caller: Caller, signal: AbortSignal): unknown {
  return pool.run("parseMessage", { method, message }, { lane: caller.id, signal }).then(([value]) => value);
}
