import { createHash, type Hash } from "node:crypto";
import type { Caller, Executor, Failure, Rendered } from "../../executor/call.ts";
import { failureOf } from "../../executor/failure.ts";
import { UserError } from "../../model/errors.ts";
import { isFinished } from "../../model/job.ts";
import { memoryLocks } from "../../store/memory.ts";
import { randomHex } from "../../store/rules.ts";
import type { JobRecord, JobState, JobStore, Ticket } from "../../store/shared/backend.ts";
import { decode, encode } from "../../store/shared/encoding.ts";
import { FINISHED_JOB_SECONDS, StoreOutOfMemory } from "../../store/shared/rules.ts";
import type { Job, Jobs } from "../../transports/network/service.ts";
import { ENGINES_PER_KEY } from "./engines.ts";
import type { KeyRecord } from "./key-file.ts";
import { readOrder, writeOrder } from "./orders.ts";

/** Nobody waits on the line for a job, so it gets this many times `call_timeout`. */
const TIME_FACTOR = 10;
const REPORT_MILLISECONDS = 200;
const MAX_INTERRUPTIONS = 3;
const MIN_SHARED_BYTES = 256 * 2 ** 10;

/** Renders in the background. A job may be run, followed and cancelled on different replicas. */
export function startJobs(
  store: JobStore,
  executor: Executor,
  keys: ReadonlyMap<string, KeyRecord>,
  callSeconds: number,
): Jobs {
  const render: Executor["render"] = (call, control) =>
    executor.render(call, { ...control, seconds: TIME_FACTOR * callSeconds });
  // Fewer run at once than there are engines, which leaves one for the calls that someone is waiting on.
  store.work(async (ticket, interruptions) => {
    const record = keys.get(ticket.owner);
    // The queue tries again, and a replica with a newer key file may take it.
    if (!record) throw new Error(`This replica does not know the key ${ticket.owner}.`);
    await runJob(store, render, record.caller, ticket, interruptions);
  }, ENGINES_PER_KEY);

  const results = new SharedResults();
  const found = <T>(value: T | undefined): T => value ?? unknownJob();
  const outcomeOf = async <T>(caller: Caller, id: string): Promise<T> =>
    decode<T>(found(await store.payload(caller, id)));
  async function describe(caller: Caller, id: string, { status, progress }: JobRecord): Promise<Job> {
    if (status !== "failed") return { job_id: id, status, progress };
    const { code, message } = await outcomeOf<Failure>(caller, id);
    return { job_id: id, status, progress, error: { code, message } };
  }
  const status = async (caller: Caller, id: string): Promise<Job> =>
    describe(caller, id, found(await store.get(caller, id)));

  return {
    status,
    async submit({ caller, requestId }, request, idempotencyKey): Promise<Job> {
      // An idempotency key simply names the job, so that taking the key and making the job are one step.
      const id = `job_${
        idempotencyKey ? hashIn(caller.id).update(idempotencyKey).digest("hex").slice(0, 24) : randomHex(24)
      }`;
      const hash = hashIn(keys.get(caller.id)!.storeSecret);
      const order = await writeOrder(request, requestId, hash), fingerprint = hash.digest("hex");
      const wanted = { status: "pending", progress: 0, run: randomHex(24), fingerprint } as const;
      const record = await store.submit(caller, id, wanted, order);
      if (record.fingerprint === fingerprint) return describe(caller, id, record);
      throw new UserError(
        "idempotency_key_reused",
        "That idempotency key was used for another request. Choose a new one.",
      );
    },
    async result(caller, id): Promise<Rendered> {
      const record = found(await store.get(caller, id)), job = await describe(caller, id, record);
      if (job.status === "completed") return results.of(caller.id, record.run, () => outcomeOf(caller, id));
      if (job.error) throw new UserError(job.error.code, job.error.message);
      const advice = job.status === "cancelled" ? "Submit it again." : "Ask again when its status is completed.";
      throw new UserError("job_not_completed", `The job is ${job.status}. ${advice}`);
    },
    async cancel(caller, id): Promise<Job> {
      const record = found(await store.get(caller, id));
      if (!isFinished(record.status)) {
        const state = { status: "cancelled", progress: record.progress } as const;
        await store.update(caller, { owner: caller.id, id, run: record.run }, state, encode(null));
        return status(caller, id);
      }
      const job = await describe(caller, id, record);
      await store.remove(caller, id);
      return job;
    },
  };
}

/** Gives every download of one result the same bytes, for as long as any of them holds those. */
class SharedResults {
  readonly #byRun = new Map<string, { facts: Omit<Rendered, "bytes">; bytes: WeakRef<Uint8Array> }>();
  readonly #turns = memoryLocks();

  /** An owner's results are fetched one at a time, which bounds the copies that fetching makes. */
  of(owner: string, run: string, fetch: () => Promise<Rendered>): Promise<Rendered> {
    return this.#turns.hold([owner], async () => {
      const known = this.#byRun.get(run), held = known?.bytes.deref();
      if (held) return { ...known!.facts, bytes: held };
      const { bytes, ...facts } = await fetch();
      for (const [other, result] of this.#byRun) if (!result.bytes.deref()) this.#byRun.delete(other);
      if (bytes.length >= MIN_SHARED_BYTES) this.#byRun.set(run, { facts, bytes: new WeakRef(bytes) });
      return { ...facts, bytes };
    });
  }
}

/** Throws only when the store is out of reach, so that the queue runs the job again. */
async function runJob(
  store: JobStore,
  render: Executor["render"],
  caller: Caller,
  ticket: Ticket,
  interruptions: number,
): Promise<void> {
  const state: JobState = { status: "running", progress: 0 };
  const finish = (outcome: Rendered | Failure): Promise<boolean> => {
    const end: JobState = outcome.kind === "failed"
      ? { ...state, status: "failed" }
      : { status: "completed", progress: 1 };
    return store.update(caller, ticket, end, encode(outcome));
  };
  if (!await store.update(caller, ticket, state)) return;

  // A report that is turned down is how a cancellation gets here.
  const cancellation = new AbortController(), { signal } = cancellation;
  const report = (): unknown =>
    store.update(caller, ticket, state).then((wanted) => wanted || cancellation.abort(), () => {});
  const reporting = setInterval(report, REPORT_MILLISECONDS);
  try {
    if (interruptions > MAX_INTERRUPTIONS) {
      throw new UserError(
        "internal_error",
        `${interruptions} servers stopped while they ran this job. Split the document.`,
      );
    }
    const order = await readOrder(await store.payload(caller, ticket.id) ?? encode(null));
    if (!order) return;
    const progress = (done: number, total: number): void => {
      state.progress = Math.max(state.progress, Math.floor(100 * done / total) / 100);
    };
    await finish(await render({ caller, ...order }, { signal, progress }));
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code === "store_unavailable" && !(error instanceof StoreOutOfMemory)) throw error;
    await finish(failure);
  } finally {
    clearInterval(reporting);
  }
}

function hashIn(scope: string): Hash {
  return createHash("sha256").update(`${scope}\n`);
}

function unknownJob(): never {
  const lifetime = `A finished job is kept for ${FINISHED_JOB_SECONDS} seconds.`;
  throw new UserError("unknown_job", `That job is unknown, deleted or expired. ${lifetime}`);
}
