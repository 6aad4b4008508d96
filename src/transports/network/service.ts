import type { Caller, Executor, Origin, Rendered, ToolListing } from "../../executor/call.ts";
import type { JobStatus } from "../../model/job.ts";

export const MAX_BODY_BYTES = 32 * 2 ** 20;

/** What every network transport serves. Its methods throw `UserError`s. */
export interface NetworkService {
  version: string;
  tools: readonly ToolListing[];
  executor: Executor;
  jobs: Jobs;
  /** Checks a key and its limits. It is called before any of the request's body is read. */
  admit(
    authorization: string | undefined,
    requestId: string,
    connection: { identify(key: string): void },
  ): Promise<Admission>;
  /** Throws while calls cannot be served. */
  checkReady(): Promise<void>;
  /** Aborts when the server starts to drain. */
  closing: AbortSignal;
  /** Reaches the replica that holds an MCP request's stream. */
  relay: {
    send(topic: string, message: unknown): Promise<void>;
    listen(topic: string, receive: (message: unknown) => void): () => void;
  };
}

/** One request's share of its key's limits. */
export interface Admission {
  origin: Origin;
  /** Throws when the key's open requests would hold too much. */
  charge(bytes: number): void;
  /** Counts a reply that must be sent whatever it weighs, since its call may have changed something. */
  owe(bytes: number): void;
  /** Counts a PDF while it is sent, once however many requests send it. Throws like `charge`. */
  hold(pdf: Uint8Array): void;
  /** Once the reply has been sent or given up. */
  release(): void;
}

export interface Job {
  job_id: string;
  status: JobStatus;
  /** From 0 to 1. */
  progress: number;
  error?: { code: string; message: string };
}

export interface Jobs {
  submit(origin: Origin, request: unknown, idempotencyKey?: string): Promise<Job>;
  status(caller: Caller, id: string): Promise<Job>;
  result(caller: Caller, id: string): Promise<Rendered>;
  /** Cancels a job, or forgets one that has finished. */
  cancel(caller: Caller, id: string): Promise<Job>;
}

/** A transport that is accepting connections. */
export interface Listener {
  address: Address;
  /** Accepts no more, and resolves when every reply has been sent. */
  drain(): Promise<void>;
}

export interface Address {
  hostname: string;
  port: number;
}

/** PEM texts. */
export interface Certificate {
  cert: string;
  key: string;
}

export function formatAddress({ hostname, port }: Address): string {
  return `${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
}

/** The client's own id is kept when it is safe to log and to echo. */
export function requestIdOf(offered: string | undefined): string {
  return offered && /^[\w.=-]{1,100}$/.test(offered) ? offered : crypto.randomUUID();
}
