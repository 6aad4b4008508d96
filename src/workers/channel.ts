import { UserError } from "../model/errors.ts";

/** A worker, the scope inside one, or one end of a `MessageChannel`. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

type Method = (...args: never[]) => unknown;
export type Methods<T> = { [Name in keyof T]: Method };

/** A request has a `method`, and an `id` if it wants a reply. */
interface Message {
  id?: number;
  method?: string;
  args?: unknown[];
  value?: unknown;
  error?: { code?: string; message: string };
}

let moving: Transferable[] = [];

/** Hands these buffers over with the next message, without a copy. This thread can then no longer read them. */
export function move(buffers: Transferable[]): void {
  moving = buffers;
}

/** Whether moving this array's buffer would move the array and nothing else. */
export function ownsBuffer(value: unknown): value is Uint8Array<ArrayBuffer> {
  return value instanceof Uint8Array && value.buffer instanceof ArrayBuffer &&
    value.byteLength === value.buffer.byteLength;
}

/** Calls between two threads, either way. A `UserError` arrives as one, and any other error as its text. */
export class Channel<Far extends Methods<Far>> {
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  constructor(private readonly port: Port, private readonly near: object = {}) {
    port.onmessage = ({ data }: MessageEvent<Message>) => data.method ? this.#answer(data) : this.#settle(data);
  }

  call<Name extends keyof Far & string>(
    method: Name,
    ...args: Parameters<Far[Name]>
  ): Promise<Awaited<ReturnType<Far[Name]>>> {
    const id = ++this.#lastId, reply = Promise.withResolvers();
    this.#post({ id, method, args });
    this.#waiting.set(id, reply);
    return reply.promise as Promise<Awaited<ReturnType<Far[Name]>>>;
  }

  /** A call that gets no reply. */
  tell<Name extends keyof Far & string>(method: Name, ...args: Parameters<Far[Name]>): void {
    this.#post({ method, args });
  }

  #post(message: Message): void {
    const transfer = moving;
    moving = [];
    this.port.postMessage(message, transfer);
  }

  async #answer({ id, method, args }: Message): Promise<void> {
    try {
      const value = (this.near as Record<string, (...args: unknown[]) => unknown>)[method!](...args!);
      if (id) this.#post({ id, value: await value });
    } catch (error) {
      const { code, message } = error instanceof UserError ? error : { code: undefined, message: String(error) };
      if (id) this.#post({ id, error: { code, message } });
    }
  }

  #settle({ id, value, error }: Message): void {
    const { resolve, reject } = this.#waiting.get(id!)!;
    this.#waiting.delete(id!);
    if (!error) resolve(value);
    else reject(error.code ? new UserError(error.code, error.message) : new Error(error.message));
  }
}
