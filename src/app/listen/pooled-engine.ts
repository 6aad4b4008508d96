import { workerUrl } from "../../assets/workers.ts";
import { remoteExecutor } from "../../executor/remote.ts";
import type { Setup } from "../../executor/settings.ts";
import type { Backend } from "../../store/shared/backend.ts";
import { enginePermissions } from "../engine.ts";
import type { Engine } from "./pool.ts";
import { expose } from "./remote.ts";

/** The first message to an engine. Each port reaches an object in the gateway. */
export interface EngineStart {
  setup: Setup;
  ledger: MessagePort;
  tokens: MessagePort;
  lifecycle: MessagePort;
}

export interface Lifecycle {
  ready(): void;
}

/** A confined thread with no network permission and no state of its own. */
export function startPooledEngine(setup: Setup, backend: Backend): Engine {
  const worker = new Worker(workerUrl("app/listen/pool.worker.ts"), {
    type: "module",
    deno: { permissions: enginePermissions(setup) },
  });
  const { promise: ready, resolve } = Promise.withResolvers<void>();
  const ports = [backend.ledger, backend.tokens, { ready: resolve } satisfies Lifecycle].map((target) => {
    const { port1, port2 } = new MessageChannel();
    expose(target, port1);
    return port2;
  });
  const [ledger, tokens, lifecycle] = ports;
  // An engine has no use for the store's password.
  const settings = { ...setup.settings, redis_url: setup.settings.redis_url && "(set)" };
  worker.postMessage({ setup: { ...setup, settings }, ledger, tokens, lifecycle } satisfies EngineStart, ports);
  return {
    executor: remoteExecutor(worker),
    ready,
    onDeath(listener): void {
      worker.onerror = (event): void => {
        event.preventDefault();
        worker.terminate();
        listener();
      };
    },
  };
}
