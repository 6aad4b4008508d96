// The standard health service, which load balancers and orchestrators call with no key.
import type { ServiceDefinition } from "@grpc/proto-loader";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../model/errors.ts";
import { RateExceeded } from "../network/problems.ts";
import type { NetworkService } from "../network/service.ts";
import { definitionsOf, SERVICE_NAME } from "./definitions.ts";

export const HEALTH_SERVICE = "grpc.health.v1.Health";

export const HEALTH_DEFINITIONS = definitionsOf(`
  syntax = "proto3";
  package grpc.health.v1;
  message HealthCheckRequest { string service = 1; }
  message HealthCheckResponse {
    enum ServingStatus { UNKNOWN = 0; SERVING = 1; NOT_SERVING = 2; SERVICE_UNKNOWN = 3; }
    ServingStatus status = 1;
  }
  service Health {
    rpc Check(HealthCheckRequest) returns (HealthCheckResponse);
    rpc Watch(HealthCheckRequest) returns (stream HealthCheckResponse);
  }
`);

export const HEALTH_METHODS = HEALTH_DEFINITIONS[HEALTH_SERVICE] as ServiceDefinition;

const WATCH_MILLISECONDS = 1000;
/** A watch needs no key and lasts for ever. A client has one for each service. */
const MAX_WATCHES_PER_CONNECTION = 4;

interface Watcher {
  signal: AbortSignal;
  peer: object;
  send(message: object): Promise<void>;
}

type Method = (request: { service: string }, call: Watcher) => Promise<object>;

export function healthMethods(service: NetworkService): Record<"Check" | "Watch", Method> {
  const watches = new WeakMap<object, number>();
  const check = (): Promise<string> => service.checkReady().then(() => "SERVING", () => "NOT_SERVING");
  let shared: Promise<string> | undefined;
  /** However many watch, the store is asked once in a while. */
  const checkLately = (): Promise<string> =>
    shared ??= check().finally(() => setTimeout(() => shared = undefined, WATCH_MILLISECONDS / 2));
  const statusOf = (name: string, read = check): string | Promise<string> =>
    ["", SERVICE_NAME].includes(name) ? read() : "SERVICE_UNKNOWN";
  return {
    async Check(request): Promise<object> {
      const status = await statusOf(request.service);
      if (status !== "SERVICE_UNKNOWN") return { status };
      throw new UserError("unknown_route", `There is no such service. Ask for ${SERVICE_NAME}, or for "".`);
    },
    async Watch(request, { signal, send, peer }): Promise<object> {
      const open = watches.get(peer) ?? 0;
      if (open >= MAX_WATCHES_PER_CONNECTION) throw new RateExceeded(`This connection has ${open} watches open.`, 1);
      watches.set(peer, open + 1);
      try {
        for (let last; !service.closing.aborted; await sleep(WATCH_MILLISECONDS, undefined, { signal })) {
          const status = await statusOf(request.service, checkLately);
          if (status !== last) await send({ status: last = status });
        }
      } finally {
        watches.set(peer, watches.get(peer)! - 1);
      }
      return { status: "NOT_SERVING" };
    },
  };
}
