import { workerUrl } from "../../assets/workers.ts";
import { isRecord } from "../../executor/arguments.ts";
import type { Call, Caller, Control, Executor, Failure, Outcome, RenderCall, Rendered } from "../../executor/call.ts";
import { failureOf } from "../../executor/failure.ts";
import { withinLimits } from "../../executor/limits.ts";
import type { Setup } from "../../executor/settings.ts";
import { UserError } from "../../model/errors.ts";
import type { Backend } from "../../store/shared/backend.ts";
import { type Fault, type RunOptions, WorkerPool } from "../../workers/pool.ts";
import { Overrun } from "../../workers/task.ts";
import { engineGrants } from "../engine.ts";

export interface EngineJobs {
  execute(call: Call): Promise<Outcome>;
  render(call: RenderCall): Promise<Rendered | Failure>;
}

export interface EngineSetup {
  setup: Setup;
  /** The weight of the documents that one engine may keep laid out, besides the one in hand. */
  maxCopiedBytes: number;
}

/** The engines that one key may hold, with calls and jobs together. There is one more, so no key can shut out another. */
export const ENGINES_PER_KEY: number = Math.max(2, navigator.hardwareConcurrency);

const MIN_HEAP_MIB = 2048;
/** Of a key's `maxBytes`. One call alone may take all of those, and its work as a whole must stay within twice as much. */
const LANE_SHARE = 1 / 8;
const DOCUMENT_ID = /doc_[0-9a-f]{24}/g;
const MAX_LOCKED_DOCUMENTS = 1000;

/** Confined threads with no network permission and no state of their own, each of which serves one call at a time. */
export async function startEngines(setup: Setup, backend: Backend): Promise<Executor> {
  const { redis_url, call_timeout, max_store_bytes } = setup.settings, size = ENGINES_PER_KEY + 1;
  // An engine has no use for the store's password.
  const settings = { ...setup.settings, redis_url: redis_url && "(set)" };
  const pool = new WorkerPool<EngineJobs>({
    entry: workerUrl("app/listen/pooled-engine.worker.ts"),
    grants: engineGrants(setup),
    setup: { setup: { ...setup, settings }, maxCopiedBytes: max_store_bytes / 2 / size } satisfies EngineSetup,
    services: { ledger: backend.ledger, tokens: backend.tokens },
    size,
    share: ENGINES_PER_KEY,
    warm: 2,
    seconds: call_timeout,
    heapMiB: Math.max(MIN_HEAP_MIB, Math.ceil(2 * max_store_bytes / 2 ** 20)),
    explain,
  });
  await pool.warmUp();
  return withinLimits({
    // Calls queue by document before they take an engine, so that one which must wait holds none.
    execute(call, control = {}): Promise<Outcome> {
      const documents = documentsNamedIn(call.args).map((id) => `${call.caller.id}/${id}`);
      const options = { ...inLaneOf(call.caller, control), affinity: documents[0] };
      return backend.locks.hold(documents, () => pool.run("execute", call, options), control.signal).catch(failureOf);
    },
    render: (call, control) =>
      pool.run("render", call, { ...inLaneOf(call.caller, control), givesBytes: true }).catch(failureOf),
  });
}

function inLaneOf({ id, maxBytes }: Caller, control?: Control): RunOptions {
  return { ...control, lane: id, laneBytes: maxBytes * LANE_SHARE };
}

function explain(fault: Fault, { seconds, heapMiB }: { seconds: number; heapMiB: number }): UserError {
  if (fault.kind === "timed-out") return new Overrun(seconds);
  return fault.kind === "crashed"
    ? new UserError("internal_error", "The thread for this call failed. Try other input, and report this.")
    : new UserError("limit_exceeded", `The call needs more than ${heapMiB} MiB of memory. Split the document.`);
}

/** The arguments are not checked yet, and a list, or all of them, may have come as a JSON string. */
function documentsNamedIn(args: unknown): string[] {
  const places = isRecord(args) ? [args.document_id, args.document_ids].flat() : [args];
  const ids = places.flatMap((place) => typeof place === "string" ? place.match(DOCUMENT_ID) ?? [] : []);
  return [...new Set(ids)].slice(0, MAX_LOCKED_DOCUMENTS);
}
