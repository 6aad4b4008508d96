import { Buffer } from "node:buffer";
import { setTimeout } from "node:timers";
import { LIMITS } from "../limits.ts";
import type { Patience, Peer } from "../peer.ts";
import type { Fields, HttpStream } from "../stream.ts";
import { encodeFields } from "./fields.ts";
import * as h2 from "./frames.ts";
import type { Http2Output } from "./output.ts";

/** The most of a request that is held before its handler reads it. */
export const RECEIVE_WINDOW = 2 ** 20;
const MAX_QUEUED_BYTES = 256 * 2 ** 10;
/** A reset that comes with the reply makes curl drop both. */
const STOP_SENDING_MILLISECONDS = 500;

/** Some clients answer each DATA frame with a ping and a window update. */
const DATA_CREDIT = LIMITS.costs.answered + 2 * LIMITS.costs.other;

export class Stream implements HttpStream {
  readonly #patience: Patience;
  #answered = false;
  #awaitsLeave: boolean;
  readonly #cancellation = new AbortController();
  readonly #unread: Buffer[] = [];
  #receiveWindow = RECEIVE_WINDOW;
  #receivedBytes = 0;
  #requestEnded = false;
  #change = Promise.withResolvers<void>();

  constructor(
    readonly id: number,
    readonly fields: ReadonlyMap<string, string>,
    /** How many more bytes of data the client takes on this stream. */
    private window: number,
    private readonly output: Http2Output,
    readonly peer: Peer,
    private readonly onEnd: () => void,
    private readonly onSent: () => void,
  ) {
    this.#awaitsLeave = fields.get("expect")?.toLowerCase() === "100-continue";
    this.#patience = peer.beginRequest(() => this.reset(h2.CANCEL));
  }

  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  async read(): Promise<Buffer | undefined> {
    this.signal.throwIfAborted();
    if (this.#awaitsLeave && !this.#answered) this.#sendBlock({ ":status": "100" }, 0);
    this.#awaitsLeave = false;
    while (this.#unread.length === 0) {
      if (this.#requestEnded) return undefined;
      // Only a reader that has caught up lets the client send more.
      if (this.#receiveWindow < RECEIVE_WINDOW / 2) {
        this.output.send(h2.WINDOW_UPDATE, 0, this.id, h2.words(RECEIVE_WINDOW - this.#receiveWindow));
        this.#receiveWindow = RECEIVE_WINDOW;
      }
      await this.#nextChange();
    }
    return this.#unread.length === 1 ? this.#unread.pop() : Buffer.concat(this.#unread.splice(0));
  }

  sendFields(fields: Fields): void {
    this.#answered = true;
    if (!this.signal.aborted) this.#sendBlock(fields, 0);
  }

  async write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length;) {
      this.signal.throwIfAborted();
      const length = Math.min(bytes.length - at, h2.MAX_PAYLOAD_BYTES, this.window, this.output.window);
      if (length <= 0) await this.#nextChange();
      else if (this.output.queuedBytes > MAX_QUEUED_BYTES) {
        await this.#patience.wait(Promise.race([this.output.flushed, this.#change.promise]));
      } else {
        this.output.send(h2.DATA, 0, this.id, bytes.subarray(at, at += length));
        this.#moved(length);
        this.window -= length;
        this.output.window -= length;
        // Replies take turns, or one download would starve the others until they were ended as stalled.
        this.onSent();
        if (at < bytes.length) await Promise.resolve();
      }
    }
  }

  /** Sends the last fields, and tells a client that is still sending to stop. */
  end(fields?: Fields): void {
    if (this.signal.aborted) return;
    if (this.#answered && !fields) this.output.send(h2.DATA, h2.END_STREAM, this.id);
    else this.#sendBlock(fields!, h2.END_STREAM);
    if (!this.#requestEnded) {
      const stop = (): void => this.output.send(h2.RST_STREAM, 0, this.id, h2.words(h2.NO_ERROR));
      setTimeout(stop, STOP_SENDING_MILLISECONDS).unref();
    }
    this.peer.endRequest(this.#patience);
    this.onEnd();
  }

  /** From here on, for the connection to call. `length` includes padding. */
  receive(content: Uint8Array, length: number, isLast: boolean): void {
    if ((this.#receiveWindow -= length) < 0) throw new h2.ConnectionError(h2.FLOW_CONTROL_ERROR);
    if (this.#requestEnded) return this.reset(h2.STREAM_CLOSED);
    const received = this.#receivedBytes += content.length, declared = Number(this.fields.get("content-length"));
    if (received > declared || (isLast && received < declared)) return this.reset(h2.PROTOCOL_ERROR);
    if (content.length > 0) {
      this.#unread.push(Buffer.from(content));
      this.#moved(content.length);
    }
    this.#requestEnded = isLast;
    this.wake();
  }

  widen(bytes: number): void {
    this.window = h2.checkedWindow(this.window + bytes);
    this.wake();
  }

  reset(code: number): void {
    this.output.send(h2.RST_STREAM, 0, this.id, h2.words(code));
    this.cancel();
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

  #sendBlock(fields: Fields, flags: number): void {
    const block = encodeFields(fields);
    for (let at = 0, type = h2.HEADERS; at < block.length; [type, flags] = [h2.CONTINUATION, 0]) {
      const piece = block.subarray(at, at += h2.MAX_PAYLOAD_BYTES);
      this.output.send(type, at < block.length ? flags : flags | h2.END_HEADERS, this.id, piece);
    }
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
