import type { ServiceDefinition } from "@grpc/proto-loader";
import { Buffer } from "node:buffer";
import { UserError } from "../../model/errors.ts";
import { truncated } from "../../model/wording.ts";
import { unlessAborted } from "../../workers/task.ts";
import { listenForHttp } from "../http/listener.ts";
import { type Fields, type HttpStream, MAX_FIELD_BYTES, OVERSIZED } from "../http/stream.ts";
import { type Allowed, checkOrigin } from "../network/origins.ts";
import { LARGE_JSON_BYTES, parseMessage } from "../network/parser.ts";
import { problemOf, PROBLEMS } from "../network/problems.ts";
import { type Address, type Certificate, type Listener, type NetworkService, requestIdOf } from "../network/service.ts";
import { type Codec, DEFINITIONS, SERVICE_NAME } from "./definitions.ts";
import { HEALTH_METHODS, healthMethods } from "./health.ts";
import { decoded, framed, malformed, messagesOf } from "./messages.ts";
import { type GrpcCall, keyedMethods, type Method } from "./methods.ts";
import { reflect, REFLECTION_METHODS } from "./reflection.ts";
import { carriesJson, readJsonRequest } from "./requests.ts";

const REPLY_FIELDS = { ":status": "200", "content-type": "application/grpc", "grpc-accept-encoding": "gzip" };
/** Not gRPC-Web, nor messages in JSON. */
const CONTENT_TYPE = /^application\/grpc(\+proto)?\s*(;|$)/i;
/** It travels percent-encoded in a field, whose length clients limit. */
const MAX_MESSAGE_CHARACTERS = 800;
const MAX_KEYLESS_BYTES = 1024;
const TIMEOUT_UNITS: Record<string, number> = { H: 3_600_000, M: 60_000, S: 1000, m: 1, u: 1e-3, n: 1e-6 };
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

const OWN_METHODS = DEFINITIONS[SERVICE_NAME] as ServiceDefinition;

export function serveGrpc(service: NetworkService, address: Address, allowed: Allowed, tls?: Certificate): Listener {
  const routes = routesOf([
    ...Object.entries(keyedMethods(service)).map(([name, method]): [Codec, Method] => [OWN_METHODS[name], method]),
    ...REFLECTION_METHODS.map((codec): [Codec, Method] => [codec, reflect]),
  ]);
  const probes = routesOf([
    [OWN_METHODS.HealthCheck, () => service.checkReady().then(() => ({ status: "ready" }))],
    ...Object.entries(healthMethods(service)).map(([name, method]): [Codec, Method] => [HEALTH_METHODS[name], method]),
  ]);

  /** Sets `reply.admission` for a call that needs a key. */
  async function answer(stream: HttpStream, reply: Reply, requestId: string, signal: AbortSignal): Promise<void> {
    const { fields, peer } = stream, probe = probes.get(fields.get(":path"));
    checkFields(fields);
    if (!probe) {
      checkOrigin(allowed, fields.get(":authority"), fields.get("origin"));
      reply.admission = await service.admit(fields.get("authorization"), requestId, peer);
    }
    const [codec, method] = probe ?? routes.get(fields.get(":path")) ?? unknownMethod();
    const send = (message: object): Promise<void> => reply.send(codec, message);
    const call = { ...reply.admission!, signal, send, peer };
    const messages = messagesOf(() => unlessAborted(stream.read(), signal), reply.admission?.charge ?? keylessCharge());
    // A probe is read to its end first, so that nothing unread is held for it.
    for await (const message of probe ? await Array.fromAsync(messages) : messages) {
      await send(await method(await requestOf(codec, message, call) as never, call));
      if (!codec.requestStream) return;
    }
    if (!codec.requestStream) malformed("is missing");
  }

  return listenForHttp(address, tls, async (stream) => {
    const { fields } = stream;
    if (!fields.has(OVERSIZED)) {
      if (!CONTENT_TYPE.test(fields.get("content-type") ?? "")) return stream.end({ ":status": "415" });
      if (fields.get(":method") !== "POST") return stream.end({ ":status": "405", allow: "POST" });
    }
    const requestId = requestIdOf(fields.get("x-request-id")), reply = new Reply(stream);
    const status = await withDeadline(stream, (signal) => answer(stream, reply, requestId, signal))
      .then(() => ({ "grpc-status": "0" }), statusOf);
    await reply.end({ ...status, "x-request-id": requestId });
  });
}

function requestOf(codec: Codec, message: Buffer, { origin, signal }: GrpcCall): unknown {
  const method = codec.path.slice(codec.path.lastIndexOf("/") + 1), isLarge = message.length >= LARGE_JSON_BYTES;
  if (!carriesJson(method)) return isLarge ? malformed("is too long for this method") : decoded(codec, message);
  return isLarge ? parseMessage(method, message, origin.caller, signal) : readJsonRequest(method, message);
}

function routesOf(routes: [Codec, Method][]): Map<string | undefined, [Codec, Method]> {
  return new Map(routes.map((route) => [route[0].path, route]));
}

/** Sends messages in the order given, however fast they come, and then the status. */
class Reply {
  admission?: Awaited<ReturnType<NetworkService["admit"]>>;
  #sent?: Promise<void>;

  constructor(private readonly stream: HttpStream) {}

  /** Never rejects: a client that has gone is noticed through the stream's signal. */
  send(codec: Codec, message: object): Promise<void> {
    if (!this.#sent) this.stream.sendFields(REPLY_FIELDS);
    const pieces = framed(codec, message);
    if (!codec.responseStream) this.admission?.owe(pieces[0].length);
    return this.#sent = Promise.resolve(this.#sent).then(async () => {
      for (const piece of pieces) await this.stream.write(piece);
    }).catch(() => {});
  }

  async end(status: Fields): Promise<void> {
    await this.#sent;
    this.stream.end(this.#sent ? status : { ...REPLY_FIELDS, ...status });
    this.admission?.release();
  }
}

function checkFields(fields: HttpStream["fields"]): void {
  if (fields.has(OVERSIZED)) {
    throw new UserError("payload_too_large", `The call's metadata is longer than ${MAX_FIELD_BYTES} bytes. Send less.`);
  }
  if (!["identity", "gzip"].includes(fields.get("grpc-encoding") ?? "identity")) {
    throw new UserError("unsupported_compression", "Compress with gzip, or not at all.");
  }
}

function keylessCharge(): (bytes: number) => void {
  let left = MAX_KEYLESS_BYTES;
  return (bytes) => void ((left -= Math.max(bytes, MAX_KEYLESS_BYTES / 4)) < 0 && malformed("is too long for a probe"));
}

/** Stops the work at `grpc-timeout`, whether or not the client remembers to cancel it. */
async function withDeadline(stream: HttpStream, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const [, digits, unit] = /^(\d{1,8})([HMSmun])$/.exec(stream.fields.get("grpc-timeout") ?? "") ?? [];
  if (!unit) return await work(stream.signal);
  const stop = new AbortController(), abort = (): void => stop.abort();
  const timer = setTimeout(abort, Math.min(Number(digits) * TIMEOUT_UNITS[unit], MAX_TIMER_MILLISECONDS));
  stream.signal.addEventListener("abort", abort);
  try {
    await work(stop.signal);
  } catch (error) {
    throw stop.signal.aborted
      ? new UserError("deadline_exceeded", "The call's deadline passed, so it was stopped.")
      : error;
  } finally {
    clearTimeout(timer);
  }
}

function unknownMethod(): never {
  throw new UserError("method_not_allowed", `There is no such method. The service is ${SERVICE_NAME}.`);
}

function statusOf(error: unknown): Fields {
  const { kind, code, message, retryAfter } = problemOf(error);
  // Of the UTF-8 bytes, only those that are not printable ASCII, and the percent sign, are escaped.
  const text = Buffer.from(truncated(`${code}: ${message}`, MAX_MESSAGE_CHARACTERS).trim()).toString("latin1");
  const escape = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return {
    "grpc-status": String(PROBLEMS[kind].grpc),
    "grpc-message": text.replace(/[^ -$&-~]/g, escape),
    "error-code": code,
    ...retryAfter !== undefined && { "retry-after": String(retryAfter) },
  };
}
