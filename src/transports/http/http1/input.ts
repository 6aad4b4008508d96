import { Buffer } from "node:buffer";
import { setImmediate as turn } from "node:timers/promises";
import type { Peer } from "../peer.ts";
import type { Socket } from "../stream.ts";
import { Malformed } from "./head.ts";

const SMALL_READ_BYTES = 8 * 2 ** 10, LARGE_READ_BYTES = 128 * 2 ** 10;
const BARE_LINE_FEED = /[^\r]\n/;

/** A connection's incoming bytes. It reads ahead of whoever takes them, and so learns at once that the client has gone. */
export class ConnectionInput {
  ended = false;
  #unread: Buffer = Buffer.alloc(0);
  #change = Promise.withResolvers<void>();

  constructor(socket: Socket, peer: Peer, onEnd: () => void) {
    this.#fill(socket, peer).catch(() => {}).then(() => {
      this.end();
      onEnd();
    });
  }

  get available(): number {
    return this.#unread.length;
  }

  /** Resolves when more has come. Throws when no more will. */
  more(): Promise<void> {
    if (this.ended) throw new DOMException("The client has gone.", "AbortError");
    return this.#change.promise;
  }

  take(most: number): Buffer {
    const taken = this.#unread.subarray(0, most), wasFull = this.#isFull();
    this.#unread = this.#unread.subarray(taken.length);
    if (wasFull) this.#wake();
    return taken;
  }

  /** The text before `ending`, once that has come. */
  takeUntil(ending: string, limit: number, status?: number): string | undefined {
    const end = this.#unread.subarray(0, limit).indexOf(ending, 0, "latin1");
    if (end >= 0) return this.take(end + ending.length).toString("latin1", 0, end);
    if (this.available >= limit) throw new Malformed(status);
    if (BARE_LINE_FEED.test(this.#unread.toString("latin1", Math.max(0, this.available - 2)))) throw new Malformed();
    return undefined;
  }

  end(): void {
    this.ended = true;
    this.#wake();
  }

  async #fill(socket: Socket, peer: Peer): Promise<void> {
    let buffer = Buffer.allocUnsafeSlow(SMALL_READ_BYTES);
    for (let count; !this.ended && (count = await socket.read(buffer)) !== null;) {
      this.#unread = Buffer.concat([this.#unread, buffer.subarray(0, count)]);
      const isFirstLarge = count === SMALL_READ_BYTES && buffer.length === SMALL_READ_BYTES;
      if (isFirstLarge) buffer = Buffer.allocUnsafeSlow(LARGE_READ_BYTES);
      this.#wake();
      // At first a client has not shown its key yet, and must not queue behind those that have none.
      if (count >= SMALL_READ_BYTES) await (isFirstLarge ? turn() : peer.turn());
      while (this.#isFull() && !this.ended) await this.#change.promise;
    }
  }

  #isFull(): boolean {
    return this.available >= LARGE_READ_BYTES;
  }

  #wake(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}
