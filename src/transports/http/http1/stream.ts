import { Buffer } from "node:buffer";
import { LIMITS } from "../limits.ts";
import type { Patience, Peer } from "../peer.ts";
import { type Fields, type HttpStream, type Socket, writeAll } from "../stream.ts";
import { chunkLength, encodeHead, Malformed, parseField, type RequestHead } from "./head.ts";
import type { ConnectionInput } from "./input.ts";

const MAX_LINE_BYTES = 1024, MAX_TRAILERS = 32;
/** Any number of one-byte chunks, or of long extensions, would cost far more than their bytes are charged. */
const FREE_CHUNKS = 10_000, MIN_MEAN_CHUNK_BYTES = 16;
const WRITE_BYTES = 64 * 2 ** 10;
const CRLF = "\r\n";

export class Http1Stream implements HttpStream {
  readonly fields: Map<string, string>;
  /** Whether the connection can take another request after this one. */
  persists: boolean;
  readonly patience: Patience;
  /** Set when the body turns out not to be HTTP. */
  malformed?: Malformed;
  readonly #cancellation = new AbortController();
  /** Of the body, or of its present chunk. */
  #left: number;
  #chunks?: { count: number; bytes: number };
  #awaitsLeave: boolean;
  /** Small pieces of a reply wait for each other, since under TLS a second small write is delayed by 40 ms. */
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;
  #replyBytes = 0;
  #isMeasured = false;
  #answered = false;
  #sendsChunks = false;

  constructor(
    private readonly head: RequestHead,
    private readonly input: ConnectionInput,
    private readonly socket: Socket,
    readonly peer: Peer,
  ) {
    this.fields = head.fields;
    this.persists = head.persists;
    this.#left = head.length === "chunked" ? 0 : head.length;
    if (head.length === "chunked") this.#chunks = { count: 0, bytes: 0 };
    this.#awaitsLeave = !head.isOld && head.length !== 0 && head.fields.get("expect")?.toLowerCase() === "100-continue";
    this.patience = peer.beginRequest(() => {
      this.cancel();
      peer.close();
    });
  }

  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  async read(): Promise<Buffer | undefined> {
    const bytes = await this.#take();
    this.patience.moved(bytes?.length ?? 0);
    return bytes;
  }

  async #take(): Promise<Buffer | undefined> {
    if (this.#awaitsLeave) await this.#send(Buffer.from(encodeHead({ ":status": "100" })));
    this.#awaitsLeave = false;
    try {
      if (this.#left === 0 && this.#chunks) await this.#nextChunk(this.#chunks);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      this.malformed = error;
      this.cancel();
      this.signal.throwIfAborted();
    }
    if (this.#left === 0) return undefined;
    while (this.input.available === 0) await this.patience.wait(this.input.more());
    const bytes = this.input.take(this.#left);
    this.#left -= bytes.length;
    return bytes;
  }

  sendFields(fields: Fields): void {
    const hasBody = this.fields.get(":method") !== "HEAD" && fields[":status"] !== "204";
    const unmeasured = hasBody && fields["content-length"] === undefined;
    this.#sendsChunks = unmeasured && !this.head.isOld;
    // A client that waits for leave to send its body may or may not send it now.
    if (this.#awaitsLeave || (unmeasured && this.head.isOld) || this.peer.spend(0) < LIMITS.costs.request) {
      this.persists = false;
    }
    const connection: Fields = !this.persists
      ? { connection: "close" }
      : this.head.isOld
      ? { connection: "keep-alive" }
      : {};
    this.#isMeasured = !unmeasured;
    this.#queue(encodeHead({
      ...fields,
      ...connection,
      ...this.#sendsChunks && { "transfer-encoding": "chunked" },
    }));
    this.#answered = true;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (this.fields.get(":method") === "HEAD") return;
    for (let at = 0; at < bytes.length; at += WRITE_BYTES) {
      if (this.#replyBytes >= WRITE_BYTES) await this.peer.turn();
      const piece = bytes.subarray(at, at + WRITE_BYTES);
      this.#replyBytes += piece.length;
      if (this.#sendsChunks) this.#queue(piece.length.toString(16) + CRLF, piece, CRLF);
      else this.#queue(piece);
      if (!this.#isMeasured || this.#pendingBytes >= WRITE_BYTES) await this.#flush();
    }
  }

  end(fields?: Fields): void {
    if (!this.#answered) this.sendFields({ ...fields, "content-length": "0" });
    else if (this.#sendsChunks) this.#queue(`0${CRLF}${CRLF}`);
  }

  /** From here on, for the connection to call. Drops what the handler left of the body, up to `limit`. */
  async finish(limit: number): Promise<void> {
    if (this.#pendingBytes > 0) await this.#flush();
    if (this.#awaitsLeave) return;
    // A client that is cut off in mid-send never sees its reply. These bytes earn it no more time, though.
    for (let bytes; (bytes = await this.#take());) if ((limit -= bytes.length) < 0) return void (this.persists = false);
  }

  cancel(): void {
    this.persists = false;
    this.#cancellation.abort();
  }

  async #nextChunk(chunks: { count: number; bytes: number }): Promise<void> {
    if (chunks.count++ > 0 && await this.#line() !== "") throw new Malformed();
    const sizeLine = await this.#line();
    chunks.bytes += this.#left = chunkLength(sizeLine);
    chunks.count += Math.floor(sizeLine.length / MIN_MEAN_CHUNK_BYTES);
    if (chunks.count > FREE_CHUNKS + chunks.bytes / MIN_MEAN_CHUNK_BYTES) throw new Malformed();
    if (this.#left > 0) return;
    for (let trailers = 0, line; (line = await this.#line()); parseField(line)) {
      if (++trailers > MAX_TRAILERS) throw new Malformed();
    }
    this.#chunks = undefined;
  }

  async #line(): Promise<string> {
    let line;
    while ((line = this.input.takeUntil(CRLF, MAX_LINE_BYTES)) === undefined) {
      await this.patience.wait(this.input.more());
    }
    if (/[\r\n]/.test(line)) throw new Malformed();
    return line;
  }

  #queue(...pieces: (string | Uint8Array)[]): void {
    for (const piece of pieces) {
      this.#pending.push(typeof piece === "string" ? Buffer.from(piece, "latin1") : piece);
      this.#pendingBytes += piece.length;
    }
  }

  #flush(): Promise<void> {
    const pieces = this.#pending.splice(0);
    this.#pendingBytes = 0;
    return this.#send(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
  }

  async #send(bytes: Uint8Array): Promise<void> {
    this.signal.throwIfAborted();
    await this.patience.wait(writeAll(this.socket, bytes)).catch(() => this.cancel());
    this.patience.moved(bytes.length);
  }
}
