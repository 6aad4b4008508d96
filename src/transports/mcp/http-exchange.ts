import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from "@modelcontextprotocol/sdk/types.js";
import { jsonLine } from "../../assets/json-line.ts";
import type { Caller, Executor, Origin } from "../../executor/call.ts";
import type { NetworkService } from "../network/service.ts";
import { canShowViews, UI_EXTENSION } from "./apps.ts";
import { canShowForms, isApproval } from "./question.ts";
import { createMcpServer } from "./server.ts";

const ASKS = ".asks", SHOWS = ".shows";
const KEEP_ALIVE_MILLISECONDS = 15_000;
const HANDSHAKE_ID = "handshake";
const encoder = new TextEncoder();

/** The id holds the only thing that must be remembered of a client, so the server keeps no sessions. */
export function newSession({ params }: JSONRPCRequest): string {
  return crypto.randomUUID() + (canShowViews(params?.capabilities) ? SHOWS : "") +
    (canShowForms(params?.capabilities) ? ASKS : "");
}

const answerTopic = (caller: Caller, id: unknown): string => JSON.stringify([caller.id, id]);
const cancelTopic = (caller: Caller, session: string, id: unknown): string => JSON.stringify([caller.id, session, id]);

/** Passes an answer or a cancellation to the exchange that it belongs to, on whichever replica that runs. */
export async function relayToExchange(
  { relay }: NetworkService,
  caller: Caller,
  session: string | undefined,
  message: JSONRPCMessage,
): Promise<void> {
  if (!("method" in message)) {
    await relay.send(answerTopic(caller, message.id), "result" in message && isApproval(message.result));
  } else if (message.method === "notifications/cancelled" && session) {
    await relay.send(cancelTopic(caller, session, message.params?.requestId), null);
  }
}

/** One POST's requests, served by an MCP server that lives as long as they do. */
export class Exchange implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  readonly #owed = new Set<RequestId>();
  /** What has not been sent, until a message that cannot wait opens the stream. */
  readonly #replies: JSONRPCMessage[] = [];
  /** Every server counts its requests from 0, so each goes out under an id that nobody can confuse or guess. */
  readonly #publicIds = new Map<unknown, string>();
  readonly #cleanups: (() => void)[] = [];
  readonly #body = Promise.withResolvers<JSONRPCMessage[] | ReadableStream<Uint8Array>>();
  #handshake?: () => void;
  #stream?: ReadableStreamDefaultController<Uint8Array>;
  #closed = false;

  constructor(
    private readonly service: NetworkService,
    private readonly origin: Origin,
    private readonly session?: string,
  ) {}

  /** The replies; or events, once there is progress to report or a question to ask. */
  async run(requests: JSONRPCRequest[]): Promise<JSONRPCMessage[] | ReadableStream<Uint8Array>> {
    const { service, origin: { caller, requestId }, session } = this;
    const { tools, version, closing } = service;
    const executor: Executor = {
      ...service.executor,
      execute: (call, control) => service.executor.execute({ ...call, requestId }, control),
    };
    await createMcpServer({ executor, tools, version, caller, inputClosed: closing }).connect(this);
    if (session?.includes(".")) await this.#replayHandshake(session);
    if (this.#closed) return this.#body.promise;
    const keepAlive = setInterval(() => this.#write(": waiting"), KEEP_ALIVE_MILLISECONDS);
    this.#cleanups.push(() => clearInterval(keepAlive));
    for (const { id } of requests) {
      this.#owed.add(id);
      if (session) this.#cleanups.push(service.relay.listen(cancelTopic(caller, session, id), () => this.#cancel(id)));
    }
    for (const request of requests) this.onmessage?.(request);
    return this.#body.promise;
  }

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (this.#handshake) this.#handshake();
    else if ("method" in message) this.#emit(this.#withPublicId(message));
    else if (this.#owed.has(message.id!)) {
      if (this.#stream) this.#emit(message);
      else this.#replies.push(message);
      this.#settle(message.id!);
    }
    return Promise.resolve();
  }

  /** Also cancels whatever still runs. */
  close(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    if (this.#replies.length === 0 && !this.#stream) this.#write(": cancelled");
    this.#closed = true;
    for (const cleanup of this.#cleanups) cleanup();
    this.#stream?.close();
    this.#body.resolve(this.#replies);
    this.#handshake?.();
    this.onclose?.();
    return Promise.resolve();
  }

  /** Tells the new server what the client said of itself when its session began. */
  async #replayHandshake(session: string): Promise<void> {
    const capabilities = {
      ...session.includes(ASKS) && { elicitation: {} },
      ...session.includes(SHOWS) && { extensions: { [UI_EXTENSION]: {} } },
    };
    const params = { protocolVersion: "", capabilities, clientInfo: { name: "", version: "" } };
    if (this.#closed) return;
    await new Promise<void>((resolve) => {
      this.#handshake = resolve;
      this.onmessage?.({ jsonrpc: "2.0", id: HANDSHAKE_ID, method: "initialize", params });
    });
    this.#handshake = undefined;
  }

  #withPublicId(message: Extract<JSONRPCMessage, { method: string }>): object {
    if (message.method === "notifications/cancelled") {
      return { ...message, params: { ...message.params, requestId: this.#publicIds.get(message.params?.requestId) } };
    }
    if (!("id" in message) || this.#closed) return message;
    const id = crypto.randomUUID();
    this.#publicIds.set(message.id, id);
    this.#cleanups.push(this.service.relay.listen(answerTopic(this.origin.caller, id), (approve) => {
      this.onmessage?.({ jsonrpc: "2.0", id: message.id, result: { action: "accept", content: { approve } } });
    }));
    return { ...message, id };
  }

  #cancel(requestId: RequestId): void {
    this.onmessage?.({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
    this.#settle(requestId);
  }

  #settle(id: RequestId): void {
    if (this.#owed.delete(id) && this.#owed.size === 0) this.close();
  }

  #emit(message: object): void {
    this.#write(`event: message\ndata: ${jsonLine(message).trimEnd()}`);
  }

  #write(event: string): void {
    if (this.#closed) return;
    if (!this.#stream) {
      const start = (stream: ReadableStreamDefaultController<Uint8Array>): void => void (this.#stream = stream);
      const cancel = (): Promise<void> => {
        this.#stream = undefined;
        return this.close();
      };
      this.#body.resolve(new ReadableStream({ start, cancel }));
      for (const reply of this.#replies.splice(0)) this.#emit(reply);
    }
    this.#stream!.enqueue(encoder.encode(`${event}\n\n`));
  }
}
