// The one thread that may use the network. It speaks the protocols and holds the state; engines do the work.
import "./empty-environment.ts";
import { silenceConsole } from "../../assets/console.ts";
import type { Port } from "../../executor/remote.ts";
import { listTools } from "../../executor/toolset.ts";
import { UserError } from "../../model/errors.ts";
import { redisBackend } from "../../store/redis/backend.ts";
import { Sealer } from "../../store/redis/seal.ts";
import { memoryBackend } from "../../store/shared/memory-backend.ts";
import { serveGrpc } from "../../transports/grpc/server.ts";
import { type Address, formatAddress, type Listener, type NetworkService } from "../../transports/network/service.ts";
import { serveHttp } from "../../transports/rest/server.ts";
import { admitter } from "./admission.ts";
import { startJobs } from "./jobs.ts";
import type { ListenOptions } from "./options.ts";
import { Pool } from "./pool.ts";
import { startPooledEngine } from "./pooled-engine.ts";
import { pooledExecutor } from "./pooled-executor.ts";
import { expose } from "./remote.ts";

export interface Gateway {
  /** Resolves once this thread has its code. */
  load(): Promise<void>;
  /** Returns where it listens. */
  start(options: ListenOptions): Promise<Record<string, string>>;
  drain(): Promise<void>;
}

const closing = new AbortController();
const drains: (() => Promise<void>)[] = [];

async function start(
  { setup, keys, http, grpc, tls, allowed }: ListenOptions,
): Promise<Record<string, string>> {
  const { redis_url, document_ttl } = setup.settings;
  const tools = listTools(setup.settings);
  const backend = redis_url
    ? await redisBackend(redis_url, document_ttl, new Sealer((id) => keys.get(id)!.sha256))
    : memoryBackend(document_ttl);
  const cores = Math.max(2, navigator.hardwareConcurrency);
  const pool = new Pool(cores, () => startPooledEngine(setup, backend));
  await pool.ready;

  const service: NetworkService = {
    version: setup.version,
    tools,
    executor: pooledExecutor(pool, backend.locks),
    jobs: startJobs(backend.jobs, pool, keys),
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
  return listening;
}

async function drain(): Promise<void> {
  closing.abort();
  await Promise.all(drains.map((drain) => drain()));
}

silenceConsole();
// A library's stray error over one connection would otherwise end every other, and every open document.
for (const type of ["unhandledrejection", "error"]) addEventListener(type, (event) => event.preventDefault());
expose({ load: () => Promise.resolve(), start, drain } satisfies Gateway, self as unknown as Port);
