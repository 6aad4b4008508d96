import { Buffer } from "node:buffer";
import { setImmediate as turn } from "node:timers/promises";
import type { Peer } from "../peer.ts";
import { writeAll } from "../stream.ts";
import { DEFAULT_WINDOW, frameHead } from "./frames.ts";

const LARGE_WRITE_BYTES = 64 * 2 ** 10;

/**
 * One connection's outgoing frames. Those of one turn leave in one write: Deno cannot turn off Nagle's algorithm under
 * TLS, so a second small write would wait 40 ms for the client's acknowledgement.
 */
export class Http2Output {
  /** How many more bytes of data the client takes on this connection. */
  window = DEFAULT_WINDOW;
  queuedBytes = 0;
  /** Resolves once all that is queued has been written, or can no longer be. */
  flushed = Promise.resolve();
  readonly #queue: Uint8Array[] = [];

  constructor(private readonly socket: Pick<Deno.Conn, "write">, private readonly peer?: Peer) {}

  send(type: number, flags: number, stream: number, payload: Uint8Array = new Uint8Array()): void {
    const head = frameHead(type, flags, stream, payload.length);
    if (this.#queue.length === 0) this.flushed = this.flushed.then(() => turn()).then(() => this.#flush());
    this.#queue.push(head, payload);
    this.queuedBytes += head.length + payload.length;
  }

  async #flush(): Promise<void> {
    if (this.queuedBytes > LARGE_WRITE_BYTES) await this.peer?.turn();
    const bytes = Buffer.concat(this.#queue.splice(0));
    try {
      await writeAll(this.socket, bytes);
    } catch {
      // The reading side learns of a broken connection too, and ends it.
    }
    this.queuedBytes -= bytes.length;
  }
}
