import type { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
// The CommonJS files, because Deno 2.7's bundler breaks the ES ones. They also leave out the PostgreSQL backend.
// @ts-types="bullmq/dist/esm/classes/errors/waiting-error.d.ts"
import { WaitingError } from "bullmq/dist/cjs/classes/errors/waiting-error.js";
// @ts-types="bullmq/dist/esm/classes/queue.d.ts"
import { Queue } from "bullmq/dist/cjs/classes/queue.js";
// @ts-types="bullmq/dist/esm/classes/worker.d.ts"
import { Worker } from "bullmq/dist/cjs/classes/worker.js";
import { isFinished, type JobStatus } from "../../model/job.ts";
import type { JobRecord, JobState, JobStore, Ticket } from "../shared/backend.ts";
import { FINISHED_JOB_SECONDS, MAX_JOBS, tooManyJobs, UNFINISHED_JOB_SECONDS } from "../shared/rules.ts";
import { Runners } from "../shared/runners.ts";
import type { Owner } from "../store.ts";
import {
  type Argument,
  type Connection,
  EVEN_WHEN_FULL,
  keyOf,
  openClient,
  orUnavailable,
  PREFIX,
} from "./connection.ts";
import type { Sealer } from "./seal.ts";

const QUEUE = "renders";
/** Short, since the thread that renews a lock never renders, and a job that runs twice does no harm. */
const TAKEOVER = { lockDuration: 5000, stalledInterval: 2000, maxStalledCount: 100 };
/** How long a replica keeps a job that it may not start yet, before it looks at the queue again. */
const HOLD_MILLISECONDS = 250;
const RETRIES = { attempts: 100, backoff: 3000, removeOnComplete: true, removeOnFail: true };

const SCRIPT = `
  local expiries, sizes, unfinished, job = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
  local action, id, maxBytes = ARGV[1], ARGV[2], tonumber(ARGV[3])

  local function forget(name)
    redis.call('ZREM', expiries, name)
    redis.call('HDEL', sizes, name)
    redis.call('SREM', unfinished, name)
  end
  local function fits(payload)
    local total = #payload - (redis.call('HGET', sizes, id) or 0)
    for _, size in ipairs(redis.call('HVALS', sizes)) do total = total + size end
    return total <= maxBytes
  end
  local function store(payload, seconds)
    redis.call('HSET', job, 'payload', payload)
    redis.call('HSET', sizes, id, #payload)
    redis.call('ZADD', expiries, now + seconds * 1000, id)
    redis.call('EXPIRE', job, seconds)
    for index = 1, 3 do redis.call('EXPIRE', KEYS[index], ${UNFINISHED_JOB_SECONDS}) end
  end

  for _, name in ipairs(redis.call('ZRANGEBYSCORE', expiries, 0, now)) do forget(name) end
  if action == 'remove' then
    forget(id)
    return redis.call('DEL', job)
  elseif action == 'submit' then
    local run, fingerprint, payload = ARGV[4], ARGV[5], ARGV[6]
    if redis.call('EXISTS', job) == 0 then
      if redis.call('ZCARD', expiries) >= ${MAX_JOBS} or not fits(payload) then return -1 end
      redis.call('HSET', job, 'status', 'pending', 'progress', 0, 'run', run, 'fingerprint', fingerprint)
      redis.call('SADD', unfinished, id)
      store(payload, ${UNFINISHED_JOB_SECONDS})
    end
    return redis.call('SCARD', unfinished)
  end

  local run, status, progress, finished, payload = ARGV[4], ARGV[5], ARGV[6], ARGV[7] == '1', ARGV[8]
  if redis.call('HGET', job, 'run') ~= run or redis.call('SISMEMBER', unfinished, id) == 0 then return 0 end
  if status == 'completed' and not fits(payload) then return -1 end
  if status ~= 'completed' then ${EVEN_WHEN_FULL} end
  redis.call('HSET', job, 'status', status, 'progress', progress)
  if finished then
    redis.call('SREM', unfinished, id)
    store(payload, ${FINISHED_JOB_SECONDS})
  end
  return 1
`;

/** A job's state and content lie in a hash of its own. BullMQ carries only its ticket, and sees that it is run. */
export class RedisJobs implements JobStore {
  readonly #script: (keys: string[], ...args: Argument[]) => Promise<number>;
  readonly #queue: Queue<Ticket>;
  #worker?: Worker<Ticket>;

  constructor(private readonly url: string, private readonly connection: Connection, private readonly sealer: Sealer) {
    this.#script = connection.script("jobs", SCRIPT);
    this.#queue = new Queue<Ticket>(QUEUE, {
      connection: connection.client,
      prefix: PREFIX,
      defaultJobOptions: RETRIES,
    });
    this.#queue.on("error", () => {});
  }

  async submit(owner: Owner, id: string, wanted: JobRecord, request: Uint8Array): Promise<JobRecord> {
    const payload = await this.sealer.seal(owner.id, id, request);
    const backlog = await this.#run("submit", owner, id, wanted.run, wanted.fingerprint, payload);
    const record = await this.get(owner, id) ?? wanted;
    if (record.status !== "pending") return record;
    // A repeated submission queues it again, in case the first died half way; the queue ignores an id that it has.
    // The longer an owner's backlog, the lower the priority, so that nobody waits behind another's thousand jobs.
    const options = { jobId: `run-${record.run}`, priority: backlog };
    await orUnavailable(this.#queue.add("render", { owner: owner.id, id, run: record.run }, options));
    return record;
  }

  async get(owner: Owner, id: string): Promise<JobRecord | undefined> {
    const reply = this.connection.client.hmget(keyOf(owner.id, "job", id), "status", "progress", "run", "fingerprint");
    const [status, progress, run, fingerprint] = await orUnavailable(reply) as string[];
    return status ? { status: status as JobStatus, progress: Number(progress), run, fingerprint } : undefined;
  }

  async payload(owner: Owner, id: string): Promise<Uint8Array | undefined> {
    const reply: Promise<Buffer | null> = this.connection.client.hgetBuffer(keyOf(owner.id, "job", id), "payload");
    const sealed = await orUnavailable(reply);
    return sealed ? await this.sealer.open(owner.id, id, sealed) : undefined;
  }

  async update(owner: Owner, { id, run }: Ticket, state: JobState, payload?: Uint8Array): Promise<boolean> {
    const sealed = payload ? await this.sealer.seal(owner.id, id, payload) : "";
    const finished = Number(isFinished(state.status));
    return await this.#run("update", owner, id, run, state.status, state.progress, finished, sealed) === 1;
  }

  async remove(owner: Owner, id: string): Promise<void> {
    await this.#run("remove", owner, id);
  }

  work(run: (ticket: Ticket, interruptions: number) => Promise<void>, concurrency: number): void {
    const runners = new Runners(concurrency);
    const options = { connection: openClient(this.url), prefix: PREFIX, runRetryDelay: 500, ...TAKEOVER };
    // The queue cannot be asked for another owner's job, so one more is taken, and put back unless it may start.
    this.#worker = new Worker<Ticket>(QUEUE, async (job, token) => {
      const { data: ticket, stalledCounter } = job;
      if (!runners.mayStart(ticket.owner)) await Promise.race([runners.nextEnd, sleep(HOLD_MILLISECONDS)]);
      if (runners.mayStart(ticket.owner)) return await runners.run(ticket.owner, () => run(ticket, stalledCounter));
      await job.moveToWait(token);
      throw new WaitingError();
    }, { ...options, concurrency: concurrency + 1 });
    this.#worker.on("error", () => {});
  }

  /** Finishes the jobs that run here, and leaves the rest to other replicas. */
  async drain(): Promise<void> {
    if (this.connection.client.status === "ready") await this.#worker?.close();
  }

  async #run(action: keyof JobStore, owner: Owner, id: string, ...args: Argument[]): Promise<number> {
    const indexes = ["job-expiries", "job-sizes", "unfinished-jobs"].map((name) => keyOf(owner.id, name));
    const reply = await this.#script([...indexes, keyOf(owner.id, "job", id)], action, id, owner.maxBytes, ...args);
    if (reply < 0) throw tooManyJobs(owner);
    return reply;
  }
}
