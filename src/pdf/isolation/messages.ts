/** The first message to the supervisor. */
export interface Setup {
  entry: string;
  heapMiB: number;
  fontsFolder?: string;
  /** One shared flag, raised when nobody waits for the running job any longer. */
  abandoned: Int32Array;
}

export interface JobRequest {
  name: string;
  input: object;
  milliseconds: number;
  /** `input.bytes` was left out, because it equals that of the last job which had any. */
  sameBytes: boolean;
}

export type JobReply =
  | { kind: "done"; output: unknown }
  | { kind: "refused"; code: string; message: string }
  | { kind: "timed-out" }
  | { kind: "out-of-memory" }
  | { kind: "crashed"; cause: string };

/** The buffers of an output's byte arrays, which move between threads without a copy. */
export function buffersOf(reply: JobReply): ArrayBuffer[] {
  const values = reply.kind === "done" ? Object.values(reply.output ?? {}) : [];
  const owned = values.filter((value) => value instanceof Uint8Array && value.byteLength === value.buffer.byteLength);
  return [...new Set(owned.map((bytes) => bytes.buffer))];
}
