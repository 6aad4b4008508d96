// An executor in another thread: both ends of the line.
import type { Call, Control, Executor, RenderCall } from "./call.ts";
import { failureOf } from "./failure.ts";
import { withinLimits } from "./limits.ts";
import { throttled } from "./progress.ts";

/** A worker, the scope inside one, or one end of a `MessageChannel`. */
export interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

type Request =
  | { id: number; method: keyof Executor; call: Call & RenderCall; wantsProgress: boolean }
  | { id: number; method: "cancel" };

interface Waiting {
  finish(outcome: unknown): void;
  progress: Control["progress"];
}

type Reply = { id: number; outcome: unknown } | { id: number; done: number; total: number };

/** Answers the calls that `remoteExecutor` sends to the other end of `port`. */
export function serveExecutor(executor: Executor, port: Port): void {
  const running = new Map<number, AbortController>();
  port.onmessage = async ({ data: request }: MessageEvent<Request>) => {
    const { id } = request;
    if (request.method === "cancel") return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    const report = (done: number, total: number): void => port.postMessage({ id, done, total });
    const progress = request.wantsProgress ? throttled(report) : undefined;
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
export function remoteExecutor(port: Port): Executor {
  const waiting = new Map<number, Waiting>();
  let lastId = 0;
  port.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
    if ("outcome" in reply) waiting.get(reply.id)?.finish(reply.outcome);
    else waiting.get(reply.id)?.progress?.(reply.done, reply.total);
  };

  function send<T>(method: keyof Executor, call: Call | RenderCall, { signal, progress }: Control = {}): Promise<T> {
    const id = ++lastId;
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
    waiting.set(id, { finish, progress });
    return outcome;
  }

  return withinLimits({
    execute: (call, control) => send("execute", call, control),
    render: (call, control) => send("render", call, control),
  });
}
