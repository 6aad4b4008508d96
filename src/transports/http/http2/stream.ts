import { Buffer } from "node:buffer";
import { LIMITS } from "../limits.ts";
import type { Patience, Peer } from "../peer.ts";
import type { Fields, HttpStream } from "../stream.ts";
import { encodeFields } from "./fields.ts";
import {
  CANCEL,
  ConnectionError,
  DATA,
  END_HEADERS,
  END_STREAM,
  FLOW_CONTROL_ERROR,
  HEADERS,
  MAX_PAYLOAD_BYTES,
  NO_ERROR,
  RST_STREAM,
  WINDOW_UPDATE,
  words,
} from "./frames.ts";
import type { Output } from "./output.ts";

/** The most of a request that is held before its handler reads it. */
export const RECEIVE_WINDOW = 2 ** 20;
const MAX_QUEUED_BYTES = 256 * 2 ** 10;

/** Some clients answer each DATA frame with a ping and a window update. */
const DATA_CREDIT = LIMITS.costs.answered + 2 * LIMITS.costs.other;

export class Stream implements HttpStream {
  readonly #patience: Patience;
  #answered = false;
  readonly #cancellation = new AbortController();
  readonly #unread: Buffer[] = [];
  #receiveWindow = RECEIVE_WINDOW;
  #requestEnded = false;
  #change = Promise.withResolvers<void>();

  constructor(
    readonly id: number,
    readonly fields: ReadonlyMap<string, string>,
    /** How many more bytes of data the client takes on this stream. */
    public window: number,
    private readonly output: Output,
    readonly peer: Peer,
    private readonly onEnd: () => void,
  ) {
    this.#patience = peer.beginRequest(() => {
      output.send(RST_STREAM, 0, id, words(CANCEL));
      this.cancel();
    });
  }

  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  async read(): Promise<Buffer | undefined> {
    while (this.#unread.length === 0) {
      if (this.#requestEnded) return undefined;
      // Only a reader that has caught up lets the client send more.
      if (this.#receiveWindow < RECEIVE_WINDOW / 2) {
        this.output.send(WINDOW_UPDATE, 0, this.id, words(RECEIVE_WINDOW - this.#receiveWindow));
        this.#receiveWindow = RECEIVE_WINDOW;
      }
      await this.#nextChange();
    }
    return Buffer.concat(this.#unread.splice(0));
  }

  sendFields(fields: Fields): void {
    this.#answered = true;
    if (!this.signal.aborted) this.output.send(HEADERS, END_HEADERS, this.id, encodeFields(fields));
  }

  async write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length;) {
      this.signal.throwIfAborted();
      const length = Math.min(bytes.length - at, MAX_PAYLOAD_BYTES, this.window, this.output.window);
      if (length <= 0) await this.#nextChange();
      else if (this.output.queuedBytes > MAX_QUEUED_BYTES) {
        await this.#patience.wait(Promise.race([this.output.flushed, this.#change.promise]));
      } else {
        this.output.send(DATA, 0, this.id, bytes.subarray(at, at += length));
        this.#moved(length);
        this.window -= length;
        this.output.window -= length;
      }
    }
  }

  /** Sends the last fields, and tells a client that is still sending to stop. */
  end(fields?: Fields): void {
    if (this.signal.aborted) return;
    if (this.#answered && !fields) this.output.send(DATA, END_STREAM, this.id);
    else this.output.send(HEADERS, END_HEADERS | END_STREAM, this.id, encodeFields(fields!));
    if (!this.#requestEnded) this.output.send(RST_STREAM, 0, this.id, words(NO_ERROR));
    this.peer.endRequest(this.#patience);
    this.onEnd();
  }

  /** From here on, for the connection to call. `length` includes padding. */
  receive(content: Uint8Array, length: number, isLast: boolean): void {
    if ((this.#receiveWindow -= length) < 0) throw new ConnectionError(FLOW_CONTROL_ERROR);
    if (content.length > 0 && !this.#requestEnded) {
      this.#unread.push(Buffer.from(content));
      this.#moved(content.length);
    }
    this.#requestEnded ||= isLast;
    this.wake();
  }

  cancel(): void {
    this.#cancellation.abort();
    this.wake();
    this.peer.endRequest(this.#patience);
    this.onEnd();
  }

  wake(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }

  #nextChange(): Promise<void> {
    this.signal.throwIfAborted();
    return this.#patience.wait(this.#change.promise);
  }

  /** Less is earned by a small frame, so that a client cannot pay for a flood by trickling. */
  #moved(bytes: number): void {
    this.#patience.moved(bytes);
    if (this.peer.key) this.peer.spend(-Math.min(DATA_CREDIT, bytes / 2));
  }
}
