// The state of a network server. It lies outside the threads that run tools, so that any of them can serve any call.
import type { JobStatus } from "../../model/job.ts";
import type { Locks, Owner, TokenStore, Usage } from "../store.ts";

/** One step in a document's history. */
export interface HistoryPart {
  /** Random, so that a reader can name the last part that it has seen, even after the store has lost writes. */
  stamp: string;
  bytes: Uint8Array;
  /** What the whole document now counts toward its owner's byte budget. */
  size: number;
}

/** A large file in shared memory, which every thread reads without a copy. */
export type SharedBytes = Uint8Array<SharedArrayBuffer>;

/** The first part. A document's one large file travels beside its encoding, as `blob`. */
export interface Snapshot extends HistoryPart {
  blob?: SharedBytes;
}

export interface History {
  /** True when `parts` start with a whole document, false when they follow the stamp that was asked for. */
  whole: boolean;
  parts: Uint8Array[];
  blob?: SharedBytes;
  /** Those of the last part. */
  stamp: string;
  size: number;
}

/** Documents as a snapshot followed by changes. Refusals are those of a `Repository`. */
export interface Ledger {
  create(owner: Owner, id: string, snapshot: Snapshot): Promise<void>;
  read(owner: Owner, id: string, options: { since?: string; orRetired?: boolean }): Promise<History>;
  /** Fails unless `after` is the last stamp. With `whole`, the part replaces all before it. */
  append(owner: Owner, id: string, part: HistoryPart, options: { after: string; whole: boolean }): Promise<void>;
  remove(owner: Owner, id: string): Promise<void>;
  retire(owner: Owner, id: string): Promise<void>;
  usage(owner: Owner): Promise<Usage>;
  room(owner: Owner): Promise<number>;
}

/** Names one job. `run` tells it from an earlier one that had the same idempotency key, and so the same id. */
export interface Ticket {
  owner: string;
  id: string;
  run: string;
}

export interface JobState {
  status: JobStatus;
  progress: number;
}

export interface JobRecord extends JobState {
  run: string;
  /** A digest of the request. */
  fingerprint: string;
}

export interface JobStore {
  /** Records and queues a job, unless its id is taken. Returns the record that then stands. */
  submit(owner: Owner, id: string, record: JobRecord, request: Uint8Array): Promise<JobRecord>;
  get(owner: Owner, id: string): Promise<JobRecord | undefined>;
  /** The request, until `update` replaces it. */
  payload(owner: Owner, id: string): Promise<Uint8Array | undefined>;
  /** False, with nothing changed, when the job has finished or is gone. Throws when the payload does not fit. */
  update(owner: Owner, ticket: Ticket, state: JobState, payload?: Uint8Array): Promise<boolean>;
  remove(owner: Owner, id: string): Promise<void>;
  /** Starts on the queue. `interruptions` counts the servers that died while they ran this job. */
  work(run: (ticket: Ticket, interruptions: number) => Promise<void>, concurrency: number): void;
}

/** Carries a short message to whichever replica waits for it. */
export interface Relay {
  send(topic: string, message: unknown): Promise<void>;
  /** Returns the function that stops listening. */
  listen(topic: string, receive: (message: unknown) => void): () => void;
}

export interface Backend {
  ledger: Ledger;
  tokens: TokenStore;
  locks: Locks;
  jobs: JobStore;
  relay: Relay;
  /** Counts a request in the owner's current minute. */
  countRequest(owner: Owner): Promise<{ count: number; secondsLeft: number }>;
  /** Throws while the store cannot be reached. */
  check(): Promise<void>;
  /** Waits for the work that can outlive this process to be handed over. */
  drain(): Promise<void>;
}
