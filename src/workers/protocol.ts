// What a thread and the worker inside it say to each other.
import type { Port } from "./channel.ts";

export interface WorkerStart {
  entry: string;
  heapMiB: number;
  setup: unknown;
  /** The cells of a `JobFlags`. */
  flags: Int32Array;
  port: Port;
}

export interface JobRequest {
  name: string;
  input: object;
  seconds: number;
  wantsProgress: boolean;
  /** `input.bytes` was left out, because it equals that of the last job which had any. */
  sameBytes: boolean;
}

/** Why a job ended with neither a result nor an error of its own. The worker is then replaced. */
export type Fault =
  | { kind: "timed-out" }
  | { kind: "out-of-memory" }
  | { kind: "crashed"; cause: string };

export type JobReply =
  | { kind: "done"; output: unknown }
  | { kind: "refused"; code: string; message: string }
  | { kind: "unloaded"; cause: string }
  | Fault;

export interface WorkerSide {
  run(request: JobRequest): void;
  cancel(): void;
}

export interface ParentSide {
  ready(): void;
  progress(done: number, total: number): void;
  extend(seconds: number): void;
  /** What the running job has added to the worker's memory. */
  grown(bytes: number): void;
  finish(reply: JobReply): void;
  serve(service: string, method: string, args: unknown[]): unknown;
}
