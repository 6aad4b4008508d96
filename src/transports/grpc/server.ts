import type { ServiceDefinition } from "@grpc/proto-loader";
import { UserError } from "../../model/errors.ts";
import { type Allowed, checkOrigin } from "../network/origins.ts";
import { problemOf, PROBLEMS } from "../network/problems.ts";
import { type Address, type Certificate, type Listener, type NetworkService, requestIdOf } from "../network/service.ts";
import { type Codec, DEFINITIONS, SERVICE_NAME } from "./definitions.ts";
import { serveHttp2 } from "./http2/listener.ts";
import type { Stream } from "./http2/stream.ts";
import { decoded, framed, malformed, messagesOf } from "./messages.ts";
import { keyedMethods, type Method } from "./methods.ts";
import { reflect, REFLECTION_METHODS } from "./reflection.ts";

const REPLY_FIELDS = { ":status": "200", "content-type": "application/grpc", "grpc-accept-encoding": "gzip" };
/** It travels percent-encoded in a field, whose length clients limit. */
const MAX_MESSAGE_CHARACTERS = 800;

const OWN_METHODS = DEFINITIONS[SERVICE_NAME] as ServiceDefinition;

export function serveGrpc(service: NetworkService, address: Address, allowed: Allowed, tls?: Certificate): Listener {
  const routes = new Map<string | undefined, [Codec, Method]>([
    ...Object.entries(keyedMethods(service)).map(([name, method]): [Codec, Method] => [OWN_METHODS[name], method]),
    ...REFLECTION_METHODS.map((codec): [Codec, Method] => [codec, reflect]),
  ].map((route) => [route[0].path, route]));

  async function answer(stream: Stream, reply: Reply, requestId: string): Promise<void> {
    const { fields, signal } = stream;
    if (fields.get(":path") === OWN_METHODS.HealthCheck.path) {
      await service.checkReady();
      return await reply.send(OWN_METHODS.HealthCheck, { status: "ready" });
    }
    checkOrigin(allowed, fields.get(":authority"), fields.get("origin"));
    const { origin, charge, release } = await service.admit(fields.get("authorization"), requestId);
    try {
      const [codec, method] = routes.get(fields.get(":path")) ?? unknownMethod();
      const send = (message: object): Promise<void> => reply.send(codec, message);
      for await (const message of messagesOf(stream, charge)) {
        await send(await method(decoded(codec, message), { origin, signal, send }));
        if (!codec.requestStream) return;
      }
      if (!codec.requestStream) malformed("is missing");
    } finally {
      release();
    }
  }

  return serveHttp2(address, tls, async (stream) => {
    if (!stream.fields.get("content-type")?.startsWith("application/grpc")) return stream.end({ ":status": "415" });
    const requestId = requestIdOf(stream.fields.get("x-request-id")), reply = new Reply(stream);
    const status = await answer(stream, reply, requestId).then(() => ({ "grpc-status": "0" }), statusOf);
    await reply.end({ ...status, "x-request-id": requestId });
  });
}

/** Sends messages in the order given, however fast they come, and then the status. */
class Reply {
  #sent?: Promise<void>;

  constructor(private readonly stream: Stream) {}

  /** Never rejects: a client that has gone is noticed through the stream's signal. */
  send(codec: Codec, message: object): Promise<void> {
    if (!this.#sent) this.stream.sendFields(REPLY_FIELDS);
    const bytes = framed(codec.responseSerialize(message));
    return this.#sent = Promise.resolve(this.#sent).then(() => this.stream.write(bytes)).catch(() => {});
  }

  async end(status: Record<string, string>): Promise<void> {
    await this.#sent;
    this.stream.end(this.#sent ? status : { ...REPLY_FIELDS, ...status });
  }
}

function unknownMethod(): never {
  throw new UserError("method_not_allowed", `There is no such method. The service is ${SERVICE_NAME}.`);
}

function statusOf(error: unknown): Record<string, string> {
  const { kind, code, message, retryAfter } = problemOf(error);
  const text = `${code}: ${message}`.slice(0, MAX_MESSAGE_CHARACTERS).toWellFormed();
  return {
    "grpc-status": String(PROBLEMS[kind].grpc),
    "grpc-message": encodeURIComponent(text),
    "error-code": code,
    ...retryAfter !== undefined && { "retry-after": String(retryAfter) },
  };
}
