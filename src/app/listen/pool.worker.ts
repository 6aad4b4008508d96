import { serveExecutor } from "../../executor/remote.ts";
import { memoryLocks } from "../../store/memory.ts";
import type { Ledger } from "../../store/shared/backend.ts";
import { Copies } from "../../store/shared/copies.ts";
import { ledgerDocuments } from "../../store/shared/ledger-shelf.ts";
import type { TokenStore } from "../../store/store.ts";
import { awaitOrders } from "../confined-thread.ts";
import { localExecutor, warmUp } from "../local-executor.ts";
import type { EngineStart, Lifecycle } from "./pooled-engine.ts";
import { remote } from "./remote.ts";

awaitOrders<EngineStart>(async ({ setup, ledger, tokens, lifecycle }, port) => {
  const copies = new Copies(setup.settings.max_store_bytes);
  setInterval(() => copies.dropIdle(setup.settings.document_ttl), 60_000);
  const documents = ledgerDocuments(remote<Ledger>(ledger), copies);
  const stores = { documents, tokens: remote<TokenStore>(tokens), locks: memoryLocks() };
  serveExecutor(localExecutor(setup, { stores }), port);
  await warmUp(setup);
  remote<Lifecycle>(lifecycle).ready();
});
