// An object with asynchronous methods, called from another thread: both ends of the line.
import { failureOf } from "../../executor/failure.ts";
import type { Failure } from "../../executor/call.ts";
import type { Port } from "../../executor/remote.ts";
import { UserError } from "../../model/errors.ts";

type Request = { id: number; method: string; args: unknown[] };
type Reply = { id: number; value?: unknown; failure?: Failure };

export function expose(target: object, port: Port): void {
  port.onmessage = async ({ data: { id, method, args } }: MessageEvent<Request>) => {
    try {
      const methods = target as Record<string, (...args: unknown[]) => unknown>;
      port.postMessage({ id, value: await methods[method](...args) });
    } catch (error) {
      port.postMessage({ id, failure: failureOf(error) });
    }
  };
}

/** What the other end throws comes back as a `UserError`. */
export function remote<T extends object>(port: Port): T {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let lastId = 0;
  port.onmessage = ({ data: { id, value, failure } }: MessageEvent<Reply>) => {
    const { resolve, reject } = waiting.get(id)!;
    waiting.delete(id);
    if (failure) reject(new UserError(failure.code, failure.message));
    else resolve(value);
  };
  return new Proxy({} as T, {
    get: (_, method) => (...args: unknown[]): Promise<unknown> => {
      const id = ++lastId, reply = Promise.withResolvers();
      waiting.set(id, reply);
      port.postMessage({ id, method, args });
      return reply.promise;
    },
  });
}
