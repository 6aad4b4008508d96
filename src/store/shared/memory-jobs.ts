// deno-lint-ignore-file require-await
import { isFinished } from "../../model/job.ts";
import { withReserve } from "../rules.ts";
import type { Owner } from "../store.ts";
import type { JobRecord, JobState, JobStore, Ticket } from "./backend.ts";
import { FINISHED_JOB_SECONDS, MAX_JOBS, tooManyJobs, UNFINISHED_JOB_SECONDS } from "./rules.ts";
import { Runners } from "./runners.ts";

interface Job {
  record: JobRecord;
  payload: Uint8Array;
  expires: number;
}

export class MemoryJobs implements JobStore {
  readonly #jobsByOwner = new Map<string, Map<string, Job>>();
  /** Owners take turns: the first one here is next. */
  readonly #queues = new Map<string, Ticket[]>();
  #run?: (ticket: Ticket, interruptions: number) => Promise<void>;
  #runners = new Runners(0);

  /** `roomOf` gives what documents and jobs have left of an owner's budget. */
  constructor(private readonly roomOf: (owner: Owner) => number) {}

  async submit(owner: Owner, id: string, record: JobRecord, payload: Uint8Array): Promise<JobRecord> {
    const jobs = this.#jobs(owner.id);
    if (jobs.has(id)) return jobs.get(id)!.record;
    if (jobs.size >= MAX_JOBS) throw tooManyJobs(owner);
    this.#checkRoom(owner, payload.length);
    jobs.set(id, { record, payload, expires: Date.now() + UNFINISHED_JOB_SECONDS * 1000 });
    const stillWanted = (this.#queues.get(owner.id) ?? []).filter((ticket) => jobs.has(ticket.id));
    this.#queues.set(owner.id, [...stillWanted, { owner: owner.id, id, run: record.run }]);
    this.#startNext();
    return record;
  }

  async get(owner: Owner, id: string): Promise<JobRecord | undefined> {
    return this.#jobs(owner.id).get(id)?.record;
  }

  async payload(owner: Owner, id: string): Promise<Uint8Array | undefined> {
    return this.#jobs(owner.id).get(id)?.payload;
  }

  async update(owner: Owner, { id, run }: Ticket, state: JobState, payload?: Uint8Array): Promise<boolean> {
    const job = this.#jobs(owner.id).get(id);
    if (job?.record.run !== run || isFinished(job.record.status)) return false;
    if (payload && state.status === "completed") this.#checkRoom(owner, payload.length - job.payload.length);
    job.record = { ...job.record, ...state };
    job.payload = payload ?? job.payload;
    if (isFinished(state.status)) job.expires = Date.now() + FINISHED_JOB_SECONDS * 1000;
    return true;
  }

  async remove(owner: Owner, id: string): Promise<void> {
    this.#jobs(owner.id).delete(id);
  }

  work(run: (ticket: Ticket, interruptions: number) => Promise<void>, concurrency: number): void {
    this.#run = run;
    this.#runners = new Runners(concurrency);
  }

  /** Of an owner's requests and results. */
  bytesOf(owner: Owner): number {
    return this.#jobs(owner.id).values().reduce((sum, job) => sum + job.payload.length, 0);
  }

  /** Frees what has expired. */
  sweep(): void {
    for (const owner of this.#jobsByOwner.keys()) this.#jobs(owner);
  }

  #startNext(): void {
    const next = this.#queues.entries().find(([owner]) => this.#runners.mayStart(owner));
    if (!next) return;
    const [owner, [ticket, ...rest]] = next;
    this.#queues.delete(owner);
    if (rest.length > 0) this.#queues.set(owner, rest);
    this.#runners.run(owner, () => this.#run!(ticket, 0)).finally(() => this.#startNext());
    this.#startNext();
  }

  #jobs(owner: string): Map<string, Job> {
    const jobs = this.#jobsByOwner.get(owner) ?? new Map<string, Job>(), now = Date.now();
    for (const [id, job] of jobs) if (job.expires <= now) jobs.delete(id);
    this.#jobsByOwner.set(owner, jobs);
    return jobs;
  }

  #checkRoom(owner: Owner, growth: number): void {
    const held = this.bytesOf(owner);
    if (growth > 0 && held + growth > withReserve(owner, held + this.roomOf(owner))) throw tooManyJobs(owner);
  }
}
