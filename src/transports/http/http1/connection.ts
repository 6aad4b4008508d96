import { Buffer } from "node:buffer";
import { setImmediate as turn } from "node:timers/promises";
import { LIMITS } from "../limits.ts";
import type { Peer } from "../peer.ts";
import { type Handler, MAX_FIELD_BYTES, type Socket, writeAll } from "../stream.ts";
import { encodeHead, Malformed, parseHead } from "./head.ts";
import { ConnectionInput } from "./input.ts";
import { Http1Stream } from "./stream.ts";

const MAX_DISCARDED_BYTES = 64 * 2 ** 20;
const FIELDS_TOO_LARGE = 431;
const FAREWELL_MILLISECONDS = 500;

/** The server's side of HTTP/1.1: one request after another. */
export class Http1Connection {
  /** Never rejects. */
  readonly ended: Promise<void>;
  readonly #input: ConnectionInput;
  #stream?: Http1Stream;

  constructor(private readonly socket: Socket, private readonly peer: Peer, private readonly handle: Handler) {
    this.#input = new ConnectionInput(socket, peer, () => this.#stream?.cancel());
    peer.leave = () => this.#stream ? this.#stream.persists = false : socket.close();
    this.ended = this.#run().catch((error) => error instanceof Malformed ? this.#refuse(error) : undefined)
      .catch(() => {}).then(() => this.#input.end());
  }

  async #run(): Promise<void> {
    for (let persists = true; persists && !this.#input.ended;) {
      const head = parseHead(await this.#readHead());
      const stream = this.#stream = new Http1Stream(head, this.#input, this.socket, this.peer);
      this.peer.spend(LIMITS.costs.request);
      try {
        await this.handle(stream);
        if (stream.malformed) throw stream.malformed;
        await stream.finish(MAX_DISCARDED_BYTES);
      } finally {
        this.#stream = undefined;
        this.peer.endRequest(stream.patience);
      }
      persists = stream.persists;
      // A pipelined request needs no read, and its reply no wait, so a run of them would hold the thread.
      if (persists && this.#input.available > 0) await turn();
    }
    if (this.#input.available > 0) await this.#linger();
  }

  async #readHead(): Promise<string> {
    let text;
    while ((text = this.#input.takeUntil("\r\n\r\n", MAX_FIELD_BYTES, FIELDS_TOO_LARGE)) === undefined) {
      if (this.#input.available > 0) this.peer.beginHead();
      await this.#input.more();
    }
    this.peer.endHead();
    return text;
  }

  async #refuse({ status }: Malformed): Promise<void> {
    const head = encodeHead({ ":status": String(status), "content-length": "0", connection: "close" });
    await writeAll(this.socket, Buffer.from(head));
    await this.#linger();
  }

  /** Closing with input unread could destroy the last reply, so the client is given a moment to hang up first. */
  async #linger(): Promise<void> {
    const timer = setTimeout(() => this.socket.close(), FAREWELL_MILLISECONDS);
    try {
      for (; !this.#input.ended; await this.#input.more()) this.#input.take(Infinity);
    } finally {
      clearTimeout(timer);
    }
  }
}
