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
import { randomHex } from "../rules.ts";
import type { JobRecord, JobState, JobStore, Ticket } from "../shared/backend.ts";
import { FINISHED_JOB_SECONDS, MAX_JOBS, tooManyJobs, UNFINISHED_JOB_SECONDS } from "../shared/rules.ts";
import { Runners } from "../shared/runners.ts";
import type { Owner } from "../store.ts";
import { CHUNK_BYTES, RedisChunks } from "./chunks.ts";
import {
  type Argument,
  EVEN_WHEN_FULL,
  keyOf,
  openClient,
  orUnavailable,
  PREFIX,
  type RedisConnection,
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
  local payload, upload, size = ARGV[4], ARGV[5], tonumber(ARGV[6])

  local function forget(name)
    redis.call('ZREM', expiries, name)
    redis.call('HDEL', sizes, name)
    redis.call('SREM', unfinished, name)
  end
  local function fits()
    local total = size - (redis.call('HGET', sizes, id) or 0)
    for _, held in ipairs(redis.call('HVALS', sizes)) do total = total + held end
    return total <= maxBytes
  end
  local function dropChunks(name)
    if name and name ~= '' then redis.call('UNLINK', job .. ':' .. name) end
  end
  local function store(seconds)
    dropChunks(redis.call('HGET', job, 'chunks'))
    redis.call('HSET', job, 'payload', payload, 'chunks', upload, 'size', size)
    redis.call('HSET', sizes, id, size)
    redis.call('ZADD', expiries, now + seconds * 1000, id)
    redis.call('EXPIRE', job, seconds)
    redis.call('EXPIRE', job .. ':' .. upload, seconds)
    for index = 1, 3 do redis.call('EXPIRE', KEYS[index], ${UNFINISHED_JOB_SECONDS}) end
    upload = nil
  end

  local actions = {}
  function actions.remove()
    forget(id)
    dropChunks(redis.call('HGET', job, 'chunks'))
    return redis.call('DEL', job)
  end
  function actions.submit(run, fingerprint)
    if redis.call('EXISTS', job) == 0 then
      if redis.call('ZCARD', expiries) >= ${MAX_JOBS} or not fits() then return -1 end
      redis.call('HSET', job, 'status', 'pending', 'progress', 0, 'run', run, 'fingerprint', fingerprint)
      redis.call('SADD', unfinished, id)
      store(${UNFINISHED_JOB_SECONDS})
    end
    return redis.call('SCARD', unfinished)
  end
  function actions.update(run, status, progress, finished)
    if redis.call('HGET', job, 'run') ~= run or redis.call('SISMEMBER', unfinished, id) == 0 then return 0 end
    if status == 'completed' and not fits() then return -1 end
    if status ~= 'completed' then ${EVEN_WHEN_FULL} end
    redis.call('HSET', job, 'status', status, 'progress', progress)
    if finished == '1' then
      redis.call('SREM', unfinished, id)
      store(${FINISHED_JOB_SECONDS})
    end
    return 1
  end

  for _, name in ipairs(redis.call('ZRANGEBYSCORE', expiries, 0, now)) do forget(name) end
  local reply = actions[action](unpack(ARGV, 7))
  dropChunks(upload)
  return reply
`;

/** A payload on its way: either sealed, or uploaded in chunks under a name. */
type Upload = [sealed: Argument, chunks: string, size: number];
const NO_UPLOAD: Upload = ["", "", 0];

/** A job's state and content lie in a hash of its own. BullMQ carries only its ticket, and sees that it is run. */
export class RedisJobs implements JobStore {
  readonly #script: (keys: string[], ...args: Argument[]) => Promise<number>;
  readonly #chunks: RedisChunks;
  readonly #queue: Queue<Ticket>;
  #worker?: Worker<Ticket>;

  constructor(
    private readonly url: string,
    private readonly connection: RedisConnection,
    private readonly sealer: Sealer,
  ) {
    this.#script = connection.script("jobs", SCRIPT);
    this.#chunks = new RedisChunks(connection, sealer);
    this.#queue = new Queue<Ticket>(QUEUE, {
      connection: connection.client,
      prefix: PREFIX,
      defaultJobOptions: RETRIES,
    });
    this.#queue.on("error", () => {});
  }

  async submit(owner: Owner, id: string, wanted: JobRecord, request: Uint8Array): Promise<JobRecord> {
    const upload = await this.#upload(owner, id, request);
    const backlog = await this.#run("submit", owner, id, ...upload, wanted.run, wanted.fingerprint);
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
    const reply = this.connection.client.hmgetBuffer(keyOf(owner.id, "job", id), "payload", "chunks", "size");
    const [sealed, chunks, size] = await orUnavailable<(Buffer | null)[]>(reply);
    if (!chunks?.length) return sealed ? await this.sealer.open(owner.id, id, sealed) : undefined;
    const name = `${id}:${chunks}`, bytes = new Uint8Array(Number(String(size)));
    // The job may be cancelled or deleted while it is read.
    return await this.#chunks.readInto(owner, keyOf(owner.id, "job", name), name, bytes) ? bytes : undefined;
  }

  async update(owner: Owner, { id, run }: Ticket, state: JobState, payload?: Uint8Array): Promise<boolean> {
    const upload = payload ? await this.#upload(owner, id, payload) : NO_UPLOAD;
    const finished = Number(isFinished(state.status));
    return await this.#run("update", owner, id, ...upload, run, state.status, state.progress, finished) === 1;
  }

  async remove(owner: Owner, id: string): Promise<void> {
    await this.#run("remove", owner, id, ...NO_UPLOAD);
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

  async #upload(owner: Owner, id: string, payload: Uint8Array): Promise<Upload> {
    if (payload.length <= CHUNK_BYTES) return [await this.sealer.seal(owner.id, id, payload), "", payload.length];
    const chunks = randomHex(16), name = `${id}:${chunks}`;
    await this.#chunks.put(owner, keyOf(owner.id, "job", name), name, payload);
    return ["", chunks, payload.length];
  }

  async #run(action: keyof JobStore, owner: Owner, id: string, ...args: Argument[]): Promise<number> {
    const indexes = ["job-expiries", "job-sizes", "unfinished-jobs"].map((name) => keyOf(owner.id, name));
    const reply = await this.#script([...indexes, keyOf(owner.id, "job", id)], action, id, owner.maxBytes, ...args);
    if (reply < 0) throw tooManyJobs(owner);
    return reply;
  }
}
