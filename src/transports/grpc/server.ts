import { promisify } from "node:util";
import * as grpc from "npm:@grpc/grpc-js@1.14.7";
import { type Allowed, checkOrigin } from "../network/origins.ts";
import { problemOf, PROBLEMS } from "../network/problems.ts";
import {
  type Address,
  type Admission,
  type Certificate,
  formatAddress,
  type Listener,
  MAX_BODY_BYTES,
  type NetworkService,
  requestIdOf,
} from "../network/service.ts";
import { DEFINITIONS, SERVICE_NAME } from "./definitions.ts";
import { keyedMethods, type Method } from "./methods.ts";
import { addReflection } from "./reflection.ts";
import { terminateTls } from "./tls.ts";

const MAX_DETAILS_CHARACTERS = 800;
const MAX_STREAMS = 256;

/** From the interceptor that admits a call to the handler that serves it. */
const admissions = new WeakMap<grpc.Metadata, Admission>();

export async function serveGrpc(
  service: NetworkService,
  address: Address,
  allowed: Allowed,
  tls?: Certificate & { inner: Address },
): Promise<Listener> {
  const server = new grpc.Server({
    "grpc.max_receive_message_length": MAX_BODY_BYTES,
    "grpc.max_concurrent_streams": MAX_STREAMS,
    "grpc.enable_channelz": 0,
    interceptors: [admitting(service, allowed)],
  });
  const methods = {
    ...keyedMethods(service),
    HealthCheck: () => service.checkReady().then(() => ({ status: "ready" })),
  };
  const handlers = Object.entries(methods).map(([name, method]) => [name, handlerOf(method)]);
  server.addService(DEFINITIONS[SERVICE_NAME] as grpc.ServiceDefinition, Object.fromEntries(handlers));
  addReflection(server);

  const bind = promisify(server.bindAsync).bind(server);
  const port = await bind(formatAddress(tls?.inner ?? address), grpc.ServerCredentials.createInsecure());
  const front = tls && terminateTls(address, { cert: tls.cert, key: tls.key }, tls.inner);
  return {
    address: { ...address, port: front?.addr.port ?? port },
    drain(): Promise<void> {
      front?.close();
      return new Promise((resolve) => server.tryShutdown(() => resolve()));
    },
  };
}

/** Holds a call back until its key is checked, so that no message is read for a stranger. */
function admitting(service: NetworkService, allowed: Allowed): grpc.ServerInterceptor {
  return ({ path }, inner) => {
    let requestId = "", ended = false, admission: Admission | undefined;
    const refuse = (error: unknown): void => call.sendStatus(statusOf(error));
    const listener: grpc.ServerListener = {
      async onReceiveMetadata(metadata, next): Promise<void> {
        const value = (name: string): string | undefined => metadata.get(name)[0]?.toString();
        requestId = requestIdOf(value("x-request-id"));
        if (path === `/${SERVICE_NAME}/HealthCheck`) return next(metadata);
        try {
          checkOrigin(allowed, inner.getHost(), value("origin"));
          admission = await service.admit(value("authorization"), requestId);
        } catch (error) {
          return refuse(error);
        }
        if (ended) return admission.release();
        admissions.set(metadata, admission);
        next(metadata);
      },
      onReceiveMessage(message, next): void {
        try {
          admission?.charge(textLength(message));
        } catch (error) {
          return refuse(error);
        }
        next(message);
      },
      // Despite its name, this ends every call.
      onCancel(): void {
        ended = true;
        admission?.release();
      },
    };
    const call = new grpc.ServerInterceptingCall(inner, {
      start: (next) => next(listener),
      sendStatus(status, next): void {
        const metadata = status.metadata ?? new grpc.Metadata();
        metadata.set("x-request-id", requestId);
        next({ ...status, metadata });
      },
    });
    return call;
  };
}

function textLength(message: unknown): number {
  if (typeof message === "string") return message.length;
  return Object.values(message ?? {}).reduce((sum: number, field) => sum + textLength(field), 0);
}

/** Serves a unary call, which has a callback, or a streaming one. */
function handlerOf(method: Method): unknown {
  return async (
    call: grpc.ServerWritableStream<never, object>,
    callback?: grpc.sendUnaryData<object>,
  ): Promise<void> => {
    const controller = new AbortController();
    call.once("cancelled", () => controller.abort());
    const origin = admissions.get(call.metadata)?.origin!;
    try {
      const last = await method(call.request, {
        origin,
        signal: controller.signal,
        send: (message) => call.write(message),
      });
      if (callback) return callback(null, last);
      call.write(last);
      call.end();
    } catch (error) {
      if (callback) callback(statusOf(error));
      else call.emit("error", statusOf(error));
    }
  };
}

function statusOf(error: unknown): grpc.StatusObject {
  const { kind, code, message, retryAfter } = problemOf(error);
  const metadata = new grpc.Metadata();
  metadata.set("error-code", code);
  if (retryAfter !== undefined) metadata.set("retry-after", String(retryAfter));
  // It travels percent-encoded in a header, which clients limit and which cannot hold half a character.
  const details = `${code}: ${message}`.slice(0, MAX_DETAILS_CHARACTERS).toWellFormed();
  return { code: grpc.status[PROBLEMS[kind].grpc], details, metadata };
}
