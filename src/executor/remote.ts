// An executor in another thread: both ends of the line.
import { MAX_VALUES } from "./arguments.ts";
import type { Call, Control, Executor, Failure, RenderCall } from "./call.ts";
import { failureOf } from "./failure.ts";

/** A worker, the scope inside one, or one end of a `MessageChannel`. */
export interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

export interface RemoteExecutor extends Executor {
  /** Resolves when the calls made so far have ended, cancelled ones included. */
  settled(): Promise<unknown>;
}

type Request =
  | { id: number; method: keyof Executor; call: Call & RenderCall; wantsProgress: boolean }
  | { id: number; method: "cancel" };

interface Waiting {
  outcome: Promise<unknown>;
  finish(outcome: unknown): void;
  progress: Control["progress"];
}

type Reply = { id: number; outcome: unknown } | { id: number; done: number; total: number };

const PROGRESS_MILLISECONDS = 100;
const MAX_DEPTH = 32;

const TOO_COMPLEX: Failure = {
  kind: "failed",
  code: "limit_exceeded",
  message:
    `The arguments hold more than ${MAX_VALUES} values, or nest more than ${MAX_DEPTH} deep. Send less in each call.`,
};

/** Answers the calls that `remoteExecutor` sends to the other end of `port`. */
export function serveExecutor(executor: Executor, port: Port): void {
  const running = new Map<number, AbortController>();
  port.onmessage = async ({ data: request }: MessageEvent<Request>) => {
    const { id } = request;
    if (request.method === "cancel") return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    let reported = performance.now();
    const progress = (done: number, total: number): void => {
      if (!request.wantsProgress || performance.now() - reported < PROGRESS_MILLISECONDS) return;
      reported = performance.now();
      port.postMessage({ id, done, total });
    };
    const outcome = await executor[request.method](request.call, { signal: controller.signal, progress });
    running.delete(id);
    try {
      port.postMessage({ id, outcome });
    } catch (error) {
      port.postMessage({ id, outcome: failureOf(error) });
    }
  };
}

/** Progress arrives ten times a second at most, and not at all from a short call. */
export function remoteExecutor(port: Port): RemoteExecutor {
  const waiting = new Map<number, Waiting>();
  let lastId = 0;
  port.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
    if ("outcome" in reply) waiting.get(reply.id)?.finish(reply.outcome);
    else waiting.get(reply.id)?.progress?.(reply.done, reply.total);
  };

  function send<T>(method: keyof Executor, call: Call | RenderCall, { signal, progress }: Control = {}): Promise<T> {
    const id = ++lastId;
    if (!isWithinLimits(call)) return Promise.resolve(TOO_COMPLEX as T);
    port.postMessage({ id, method, call, wantsProgress: progress !== undefined });
    const cancel = (): void => port.postMessage({ id, method: "cancel" });
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    const { promise: outcome, resolve } = Promise.withResolvers<T>();
    const finish = (result: unknown): void => {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
      resolve(result as T);
    };
    waiting.set(id, { outcome, finish, progress });
    return outcome;
  }

  return {
    execute: (call, control) => send("execute", call, control),
    render: (call, control) => send("render", call, control),
    settled: () => Promise.all([...waiting.values()].map((call) => call.outcome)),
  };
}

/** Copying far deeper data to another thread would overflow the stack, and far more would take gigabytes. */
function isWithinLimits(call: object): boolean {
  let values = 0;
  function fits(value: unknown, depth: number): boolean {
    if (typeof value !== "object" || value === null) return true;
    const items = Array.isArray(value) ? value : Object.values(value);
    values += items.length;
    return depth < MAX_DEPTH && values <= MAX_VALUES && items.every((item) => fits(item, depth + 1));
  }
  return fits(call, 0);
}
