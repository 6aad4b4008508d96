import { Buffer } from "node:buffer";
import { clearTimeout, setTimeout } from "node:timers";
import { PROGRAM_FOLDERS, workerUrl } from "../../assets/workers.ts";
import { UserError } from "../../model/errors.ts";
import type { JobReply, JobRequest, Setup } from "./messages.ts";

export interface IsolationOptions {
  /** The module that calls `serveJobs`. */
  entry: URL;
  seconds: number;
  heapMiB: number;
  fontsFolder?: string;
}

/** How long after its deadline a silent worker is given up. */
const GRACE_MS = 3000;
const IDLE_MS = 5 * 60_000;

/** Runs one job at a time on a thread that starts on first use, and is replaced after any fault. */
export class IsolatedWorker {
  busy = false;
  #thread?: { supervisor: Worker; abandoned: Int32Array };
  #lastBytes?: Uint8Array;
  #idleTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: IsolationOptions) {}

  /** Whether the thread already has this file. */
  holds(bytes: unknown): boolean {
    const last = this.#lastBytes;
    return !!last && bytes instanceof Uint8Array && (bytes === last || Buffer.compare(bytes, last) === 0);
  }

  async run(name: string, input: { bytes?: Uint8Array }, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    this.busy = true;
    clearTimeout(this.#idleTimer);
    let reply: JobReply | undefined;
    try {
      reply = await this.#send(name, input, signal);
    } finally {
      this.busy = false;
      const sound = reply?.kind === "done" || (reply?.kind === "refused" && reply.code !== "limit_exceeded");
      if (sound) this.#idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
      else this.close();
    }
    if (reply.kind === "done") return reply.output;
    throw this.#errorFor(reply);
  }

  close(): void {
    clearTimeout(this.#idleTimer);
    if (this.#thread) Atomics.store(this.#thread.abandoned, 0, 1);
    this.#thread?.supervisor.terminate();
    this.#thread = this.#lastBytes = undefined;
  }

  #send(name: string, input: { bytes?: Uint8Array }, signal?: AbortSignal): Promise<JobReply> {
    const { supervisor } = this.#thread ??= this.#start();
    const milliseconds = this.options.seconds * 1000;
    const sameBytes = this.holds(input.bytes);
    if ("bytes" in input) this.#lastBytes = input.bytes;
    const request: JobRequest = { name, input: sameBytes ? { ...input, bytes: null } : input, milliseconds, sameBytes };
    supervisor.postMessage(request);

    const { promise, resolve, reject } = Promise.withResolvers<JobReply>();
    const timer = setTimeout(() => resolve({ kind: "timed-out" }), milliseconds + GRACE_MS);
    const cancel = (): void => reject(signal!.reason);
    signal?.addEventListener("abort", cancel);
    supervisor.onmessage = ({ data }) => resolve(data);
    supervisor.onerror = (event) => {
      event.preventDefault();
      resolve({ kind: "crashed", cause: event.message });
    };
    return promise.finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  }

  #start(): { supervisor: Worker; abandoned: Int32Array } {
    const { entry, heapMiB, fontsFolder } = this.options;
    // A permission that is not named here is not granted.
    const read = [...PROGRAM_FOLDERS, entry, ...(fontsFolder ? [fontsFolder] : [])];
    const options = { type: "module", deno: { permissions: { read } } } as const;
    const supervisor = new Worker(workerUrl("pdf/isolation/supervisor.worker.ts"), options);
    unref(supervisor);
    const abandoned = new Int32Array(new SharedArrayBuffer(4));
    supervisor.postMessage({ entry: entry.href, heapMiB, fontsFolder, abandoned } satisfies Setup);
    return { supervisor, abandoned };
  }

  #errorFor(reply: Exclude<JobReply, { kind: "done" }>): UserError {
    if (reply.kind === "refused") return new UserError(reply.code, reply.message);
    if (reply.kind === "crashed") {
      const cause = reply.cause.slice(0, 200);
      return new UserError("damaged_pdf", `The PDF could not be processed (${cause}). Get an intact copy of the file.`);
    }
    const { seconds, heapMiB } = this.options;
    const limit = reply.kind === "timed-out" ? `${seconds} seconds` : `${heapMiB} MiB of memory`;
    return new UserError("limit_exceeded", `The PDF needs more than ${limit}. Use fewer pages or a simpler file.`);
  }
}

/** Lets the program end while the worker idles. Deno keeps a Web Worker's `ref` method under a nameless symbol. */
function unref(worker: Worker): void {
  const ref = Object.getOwnPropertySymbols(Worker.prototype).find((symbol) => symbol.description === undefined);
  if (ref) Reflect.get(worker, ref).call(worker, false);
}
