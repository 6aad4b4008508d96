// The standard health service, which load balancers and orchestrators call with no key.
import type { ServiceDefinition } from "@grpc/proto-loader";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../model/errors.ts";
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

interface Watcher {
  signal: AbortSignal;
  send(message: object): Promise<void>;
}

type Method = (request: { service: string }, call: Watcher) => Promise<object>;

export function healthMethods(service: NetworkService): Record<"Check" | "Watch", Method> {
  const statusOf = (name: string): string | Promise<string> =>
    ["", SERVICE_NAME].includes(name)
      ? service.checkReady().then(() => "SERVING", () => "NOT_SERVING")
      : "SERVICE_UNKNOWN";
  return {
    async Check(request): Promise<object> {
      const status = await statusOf(request.service);
      if (status !== "SERVICE_UNKNOWN") return { status };
      throw new UserError("unknown_route", `There is no such service. Ask for ${SERVICE_NAME}, or for "".`);
    },
    async Watch(request, { signal, send }): Promise<object> {
      for (let last; !service.closing.aborted; await sleep(WATCH_MILLISECONDS, undefined, { signal })) {
        const status = await statusOf(request.service);
        if (status !== last) await send({ status: last = status });
      }
      return { status: "NOT_SERVING" };
    },
  };
}
