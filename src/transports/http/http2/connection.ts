// The server's side of HTTP/2. Deno 2.9's `node:http2` frees a session that is still in use when a client says goodbye,
// which ends the whole process. Once it survives tests/e2e/network under load, it can take this one's place.
import { Buffer } from "node:buffer";
import { LIMITS } from "../limits.ts";
import type { Peer } from "../peer.ts";
import type { Handler, Socket } from "../stream.ts";
import { fieldDecoder, requestFields } from "./fields.ts";
import * as h2 from "./frames.ts";
import { ConnectionError, type Http2Frame } from "./frames.ts";
import { Http2Output } from "./output.ts";
import { encodeSettings, initialWindowIn } from "./settings.ts";
import { RECEIVE_WINDOW, Stream } from "./stream.ts";

const MAX_STREAMS = 128;
/** Fields past the limit fail their own call, but must still be decoded. Past these, they end the connection. */
const MAX_BLOCK_BYTES = { keyless: 2 ** 17, keyed: 2 ** 20 + 2 ** 16 };
/** A client that asks for more than it reads is not read until it catches up. */
const MAX_QUEUED_BYTES = 2 ** 20;
const CONNECTION_WINDOW = 16 * RECEIVE_WINDOW;
const FAREWELL_MILLISECONDS = 2000;
const NEED_AN_OPENED_STREAM = [h2.DATA, h2.RST_STREAM, h2.WINDOW_UPDATE];

export class Http2Connection {
  /** Never rejects. */
  readonly ended: Promise<void>;
  readonly #output: Http2Output;
  /** The one that has sent least lately is woken first. */
  readonly #streams = new Map<number, Stream>();
  readonly #decodeFields = fieldDecoder();
  /** A HEADERS frame whose fields are still being continued. */
  #opening?: { stream: number; flags: number; pieces: Buffer[]; length: number };
  /** The last that the client opened, and the last of them that was not too late to be served. */
  #lastOpened = 0;
  #lastStream = 0;
  #initialWindow = h2.DEFAULT_WINDOW;
  #received = 0;
  #leaving = false;
  #hangUp?: ReturnType<typeof setTimeout>;

  constructor(private readonly socket: Socket, private readonly peer: Peer, private readonly serve: Handler) {
    this.#output = new Http2Output(socket, peer);
    this.#output.send(h2.SETTINGS, 0, 0, encodeSettings(MAX_STREAMS, RECEIVE_WINDOW));
    this.#output.send(h2.WINDOW_UPDATE, 0, 0, h2.words(CONNECTION_WINDOW - h2.DEFAULT_WINDOW));
    peer.leave = () => this.leave();
    this.ended = this.#run();
  }

  /** Takes no new streams, and ends after the open ones. */
  leave(code = h2.NO_ERROR): void {
    this.#leaving = true;
    this.#output.send(h2.GOAWAY, 0, 0, h2.words(this.#lastStream, code));
    this.#hangUpIfDone();
  }

  async #run(): Promise<void> {
    try {
      for await (const frames of h2.readFrames(this.socket)) {
        for (const frame of frames) this.#receive(frame);
        if (this.#output.queuedBytes > MAX_QUEUED_BYTES) await this.#output.flushed;
      }
    } catch (error) {
      if (error instanceof ConnectionError) this.leave(error.code);
    }
    for (const stream of this.#streams.values()) stream.cancel();
    this.#leaving = false;
    this.#hangUpIn(FAREWELL_MILLISECONDS);
    await this.#output.flushed;
    clearTimeout(this.#hangUp);
  }

  #receive(frame: Http2Frame): void {
    const { type, flags, payload } = frame, stream = this.#streams.get(frame.stream);
    const continues = type === h2.CONTINUATION && frame.stream === this.#opening?.stream;
    if ((this.#opening || type === h2.CONTINUATION) && !continues) throw new ConnectionError(h2.PROTOCOL_ERROR);
    if (frame.stream > this.#lastOpened && NEED_AN_OPENED_STREAM.includes(type)) {
      throw new ConnectionError(h2.PROTOCOL_ERROR);
    }
    this.#charge(frame, stream);
    switch (type) {
      case h2.HEADERS:
      case h2.CONTINUATION:
        return this.#receiveFields(frame);
      case h2.DATA:
        // Each stream's own window bounds what is held, so the connection's is given back at once.
        if ((this.#received += payload.length) > CONNECTION_WINDOW / 2) {
          this.#output.send(h2.WINDOW_UPDATE, 0, 0, h2.words(this.#received));
          this.#received = 0;
        }
        return stream?.receive(h2.contentOf(frame), payload.length, (flags & h2.END_STREAM) !== 0);
      case h2.RST_STREAM:
        return stream?.cancel();
      case h2.SETTINGS:
        return this.#receiveSettings(frame);
      case h2.PING:
        return flags & h2.ACK ? undefined : this.#output.send(h2.PING, h2.ACK, 0, Buffer.from(payload));
      case h2.WINDOW_UPDATE: {
        const increment = payload.readUInt32BE(0) & h2.MAX_WINDOW;
        if (increment === 0) throw new ConnectionError(h2.PROTOCOL_ERROR);
        if (frame.stream !== 0) return stream?.widen(increment);
        this.#output.window = h2.checkedWindow(this.#output.window + increment);
        return this.#streams.forEach((each) => each.wake());
      }
      case h2.PUSH_PROMISE:
        throw new ConnectionError(h2.PROTOCOL_ERROR);
    }
  }

  /** Cuts off a flood. A client that only makes calls with no key, as a prober does, is first asked to reconnect. */
  #charge({ type, payload }: Http2Frame, stream?: Stream): void {
    const left = this.peer.spend(costOf(type, stream !== undefined) + (type === h2.DATA ? 0 : payload.length >> 10));
    if (left < -LIMITS.credit / 2 || (left < 0 && type !== h2.HEADERS && type !== h2.DATA && !this.#leaving)) {
      throw new ConnectionError(h2.ENHANCE_YOUR_CALM);
    }
    if (left < 0) this.peer.askToLeave();
  }

  #receiveFields(frame: Http2Frame): void {
    const piece = Buffer.from(this.#opening ? frame.payload : h2.contentOf(frame));
    const first = this.#opening ??= { stream: frame.stream, flags: frame.flags, pieces: [], length: 0 };
    const id = first.stream, isComplete = (frame.flags & h2.END_HEADERS) !== 0;
    if (id % 2 === 0) throw new ConnectionError(h2.PROTOCOL_ERROR);
    first.pieces.push(piece);
    first.length += piece.length;
    // Honest clients fill a frame before they continue it.
    if (
      first.length > MAX_BLOCK_BYTES[this.peer.key ? "keyed" : "keyless"] ||
      (!isComplete && frame.payload.length < 1024)
    ) {
      throw new ConnectionError(h2.ENHANCE_YOUR_CALM);
    }
    if (!isComplete) return this.peer.beginHead();
    this.peer.endHead();
    this.#opening = undefined;

    // Even fields that are not wanted must be decoded, since later ones refer to them.
    const lines = this.#decodeFields(Buffer.concat(first.pieces)), isLast = (first.flags & h2.END_STREAM) !== 0;
    if (id > this.#lastOpened) return this.#open(id, requestFields(lines), isLast);
    // Trailers, which must end the request. Those for a stream that this side has ended may still have been under way.
    const stream = this.#streams.get(id);
    if (isLast) stream?.receive(new Uint8Array(), 0, true);
    else stream?.reset(h2.PROTOCOL_ERROR);
  }

  #open(id: number, fields: Map<string, string> | undefined, isLast: boolean): void {
    this.#lastOpened = id;
    if (!this.#leaving) this.#lastStream = id;
    if (!fields || this.#leaving || this.#streams.size >= MAX_STREAMS) {
      return this.#output.send(h2.RST_STREAM, 0, id, h2.words(fields ? h2.REFUSED_STREAM : h2.PROTOCOL_ERROR));
    }
    const onEnd = (): void => void (this.#streams.delete(id) && this.#hangUpIfDone());
    const goLast = (): void => void (this.#streams.delete(id) && this.#streams.set(id, stream));
    const stream: Stream = new Stream(id, fields, this.#initialWindow, this.#output, this.peer, onEnd, goLast);
    this.#streams.set(id, stream);
    stream.receive(new Uint8Array(), 0, isLast);
    if (!stream.signal.aborted) this.serve(stream);
  }

  #receiveSettings(frame: Http2Frame): void {
    const before = this.#initialWindow;
    this.#initialWindow = initialWindowIn(frame) ?? before;
    if (frame.flags & h2.ACK) return;
    this.#output.send(h2.SETTINGS, h2.ACK, 0);
    for (const stream of this.#streams.values()) stream.widen(this.#initialWindow - before);
  }

  /** The client is given time to hang up first: closing with its frames unread could destroy the last reply. */
  #hangUpIfDone(): void {
    if (!this.#leaving || this.#streams.size > 0) return;
    this.#output.flushed.then(() => this.#leaving && this.#hangUpIn(FAREWELL_MILLISECONDS));
  }

  #hangUpIn(milliseconds: number): void {
    clearTimeout(this.#hangUp);
    this.#hangUp = setTimeout(() => this.peer.close(), milliseconds);
  }
}

/** Besides one for each KiB that must be parsed. */
function costOf(type: number, isForOpenStream: boolean): number {
  const { request, reset, answered, other } = LIMITS.costs;
  if (type === h2.HEADERS) return request;
  if (type === h2.RST_STREAM && isForOpenStream) return reset;
  return type === h2.PING || type === h2.SETTINGS ? answered : other;
}
