import { isRecord } from "../../executor/arguments.ts";
import type { Executor } from "../../executor/call.ts";
import { failureOf } from "../../executor/failure.ts";
import type { Locks } from "../../store/store.ts";
import type { Pool } from "./pool.ts";

const DOCUMENT_ID = /doc_[0-9a-f]{24}/g;
const MAX_LOCKED_DOCUMENTS = 1000;

/** Queues calls by document before they take an engine, so that one which must wait holds none. */
export function pooledExecutor(pool: Pool, locks: Locks): Executor {
  return {
    execute(call, control = {}): ReturnType<Executor["execute"]> {
      const lane = call.caller.id;
      const documents = documentsNamedIn(call.args).map((id) => `${lane}/${id}`);
      const booking = { lane, document: documents[0], signal: control.signal };
      return locks.hold(documents, () => pool.use(booking, (executor) => executor.execute(call, control))).catch(
        failureOf,
      );
    },
    render(call, control = {}): ReturnType<Executor["render"]> {
      const booking = { lane: call.caller.id, signal: control.signal };
      return pool.use(booking, (executor) => executor.render(call, control)).catch(failureOf);
    },
  };
}

/** The arguments are not checked yet, and a list, or all of them, may have come as a JSON string. */
function documentsNamedIn(args: unknown): string[] {
  const places = isRecord(args) ? [args.document_id, args.document_ids].flat() : [args];
  const ids = places.flatMap((place) => typeof place === "string" ? place.match(DOCUMENT_ID) ?? [] : []);
  return [...new Set(ids)].slice(0, MAX_LOCKED_DOCUMENTS);
}
