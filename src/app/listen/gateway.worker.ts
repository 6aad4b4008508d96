// The one thread that may use the network. It speaks the protocols and holds the state; engines do the work.
import "./empty-environment.ts";
import { listTools } from "../../executor/toolset.ts";
import { UserError } from "../../model/errors.ts";
import { redisBackend } from "../../store/redis/backend.ts";
import { Sealer } from "../../store/redis/seal.ts";
import { memoryBackend } from "../../store/shared/memory-backend.ts";
import { serveGrpc } from "../../transports/grpc/server.ts";
import { type Address, formatAddress, type Listener, type NetworkService } from "../../transports/network/service.ts";
import { serveHttp } from "../../transports/rest/server.ts";
import { serveMainThread } from "../confined-thread.ts";
import { admitter } from "./admission.ts";
import { startEngines } from "./engines.ts";
import { startJobs } from "./jobs.ts";
import { KeyRing } from "./key-ring.ts";
import type { ListenOptions } from "./options.ts";

export interface Gateway {
  /** Returns where it listens. */
  start(options: ListenOptions): Promise<Record<string, string>>;
  drain(): Promise<void>;
}

const closing = new AbortController();
const drains: (() => Promise<void>)[] = [];

async function start(
  { setup, keys: firstKeys, http, grpc, tls, allowed }: ListenOptions,
): Promise<Record<string, string>> {
  const { redis_url, document_ttl } = setup.settings;
  const tools = listTools(setup.settings);
  const ring = new KeyRing(setup, firstKeys), keys = ring.records;
  const backend = redis_url
    ? await redisBackend(redis_url, document_ttl, new Sealer((id) => ring.storeSecretsOf(id)))
    : memoryBackend(document_ttl);
  const executor = await startEngines(setup, backend);

  const service: NetworkService = {
    version: setup.version,
    tools,
    executor,
    jobs: startJobs(backend.jobs, executor, keys, setup.settings.call_timeout),
    admit: admitter(keys, backend),
    relay: backend.relay,
    closing: closing.signal,
    async checkReady(): Promise<void> {
      if (closing.signal.aborted) throw new UserError("shutting_down", "This server is stopping. Try another.");
      await backend.check();
    },
  };
  const listening: Record<string, string> = {};
  function open(flag: string, address: Address, serve: () => Listener): void {
    try {
      const listener = serve();
      drains.push(listener.drain);
      listening[flag] = formatAddress(listener.address);
    } catch (error) {
      throw new UserError(
        "invalid_setting",
        `--${flag}: cannot listen on ${formatAddress(address)}: ${(error as Error).message}`,
      );
    }
  }
  if (http) open("http", http, () => serveHttp(service, http, allowed, tls));
  if (grpc) open("grpc", grpc, () => serveGrpc(service, grpc, allowed, tls));
  drains.push(backend.drain);
  ring.follow();
  return listening;
}

async function drain(): Promise<void> {
  closing.abort();
  await Promise.all(drains.map((drain) => drain()));
}

serveMainThread({ start, drain } satisfies Gateway);
