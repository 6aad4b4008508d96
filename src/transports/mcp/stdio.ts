import type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/sdk/types";
import { setImmediate } from "node:timers";
import { ErrorCode, JSONRPCMessageSchema } from "./sdk.ts";
import { MAX_MESSAGE_BYTES, type StdioInput, type StdioLink } from "./stdio-link.ts";

/** Parsing a message of nothing but empty arrays would take seconds, and most of a gigabyte. */
const MAX_BRACKETS = 2_000_000;
const MAX_BATCH = 1000;

/** Where clients put a request's id: before `params`, or last. */
const ID_AT_START = /^\s*\{[^{]*?"id"\s*:\s*(\d{1,15}|"[\w.:-]*")/;
const ID_AT_END = /"id"\s*:\s*(\d{1,15}|"[\w.:-]*")[^{}]*\}\s*$/;

/**
 * One JSON-RPC message a line. The SDK's own transport ignores a malformed line, ends on a long one, reads in quadratic
 * time and does not notice the end of its input.
 */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  /** Requests that await a reply, each with the batch that it came in. */
  readonly #owed = new Map<RequestId, Batch | undefined>();
  readonly #input = new AbortController();
  readonly #finished = Promise.withResolvers<void>();

  constructor(private readonly link: StdioLink) {}

  get inputClosed(): AbortSignal {
    return this.#input.signal;
  }

  /** Resolves when the input has ended and every reply has been sent, or when nobody reads the output any more. */
  get finished(): Promise<void> {
    return this.#finished.promise;
  }

  /** True as soon as the reading thread has the cancellation, while this one may be too busy to be told. */
  readonly isCancelled = (id: RequestId): boolean => !this.#owed.has(id) || this.link.isCancelAnnounced(id);

  start(): Promise<void> {
    return Promise.resolve();
  }

  receive(input: StdioInput): void {
    switch (input.kind) {
      case "line":
        this.link.take(input);
        return this.#receiveLine(input.text);
      case "oversized":
        return this.#refuseUnparsed(input.start, input.end, `is longer than ${MAX_MESSAGE_BYTES} bytes`);
      case "mark":
        return void setImmediate(() => this.link.acknowledgeMark());
      case "end":
        this.#input.abort();
        return this.#finishIfDone();
    }
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message) this.#write(message);
    else this.#settle(message.id!, this.isCancelled(message.id!) ? undefined : message);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    this.#finished.resolve();
    return Promise.resolve();
  }

  /** Under the request's id where that can be found, so that the client does not wait for good. */
  #refuseUnparsed(start: string, end: string, fault: string): void {
    const id = (ID_AT_START.exec(start.slice(0, 200)) ?? ID_AT_END.exec(end.slice(-200)))?.[1];
    const advice = "Send the content in several calls, or put it in a file and give the path as source.";
    const message = `The message ${fault}. ${advice}`;
    this.#write(refusal(id?.startsWith('"') ? id.slice(1, -1) : Number(id), ErrorCode.InvalidRequest, message));
  }

  #receiveLine(line: string): void {
    if (!/\S/.test(line)) return;
    if (line.length > MAX_BRACKETS && count("[", line) + count("{", line) > MAX_BRACKETS) {
      return this.#refuseUnparsed(line, line, `holds more than ${MAX_BRACKETS} opening brackets`);
    }
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return this.#write(refusal(null, ErrorCode.ParseError, "Parse error: each line must be one JSON message."));
    }
    if (!Array.isArray(value) || value.length === 0 || value.length > MAX_BATCH) return this.#receive(value);
    const batch: Batch = { replies: [], open: 1 };
    for (const item of value) this.#receive(item, batch);
    this.#leave(batch);
  }

  #receive(value: unknown, batch?: Batch): void {
    const id = (value as { id?: RequestId } | null)?.id;
    if (!JSONRPCMessageSchema.safeParse(value).success) {
      // Answering a faulty response under its id would look like the reply to the client's own request of that id.
      const isResponse = value instanceof Object && ("result" in value || "error" in value);
      return this.#reply(
        refusal(isResponse ? null : id, ErrorCode.InvalidRequest, "Invalid JSON-RPC 2.0 message."),
        batch,
      );
    }
    const message = value as JSONRPCMessage;
    if ("method" in message && id !== undefined) {
      if (this.#owed.has(id)) return this.#reply(refusal(null, ErrorCode.InvalidRequest, "That id is in use."), batch);
      this.#owed.set(id, batch);
      if (batch) batch.open++;
    }
    this.onmessage?.(message);
    if ("method" in message && message.method === "notifications/cancelled") {
      this.#settle(message.params?.requestId as RequestId);
    }
  }

  /** A cancelled request is settled with no reply. */
  #settle(id: RequestId, reply?: object): void {
    const batch = this.#owed.get(id);
    if (!this.#owed.delete(id)) return;
    if (reply) this.#reply(reply, batch);
    if (batch) this.#leave(batch);
    this.#finishIfDone();
  }

  #reply(reply: object, batch?: Batch): void {
    if (batch) batch.replies.push(reply);
    else this.#write(reply);
  }

  #leave(batch: Batch): void {
    if (--batch.open === 0 && batch.replies.length > 0) this.#write(batch.replies);
  }

  #write(message: object): void {
    this.link.write(message);
    if (this.link.closed) this.close();
  }

  #finishIfDone(): void {
    if (this.#input.signal.aborted && (this.#owed.size === 0 || this.link.closed)) this.close();
  }
}

/** Revision 2025-03-26 lets a line hold an array of messages, whose replies go back as one array. */
interface Batch {
  replies: object[];
  open: number;
}

function count(character: string, text: string): number {
  let found = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++;
  return found;
}

function refusal(id: unknown, code: ErrorCode, message: string): object {
  return { jsonrpc: "2.0", id: typeof id === "string" || Number.isFinite(id) ? id : null, error: { code, message } };
}
