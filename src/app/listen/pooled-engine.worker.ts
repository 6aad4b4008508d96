import { failureOf } from "../../executor/failure.ts";
import { withinLimits } from "../../executor/limits.ts";
import { unpacked } from "../../executor/packed.ts";
import { memoryLocks } from "../../store/memory.ts";
import type { Ledger } from "../../store/shared/backend.ts";
import { Copies } from "../../store/shared/copies.ts";
import { ledgerDocuments } from "../../store/shared/ledger-repository.ts";
import type { TokenStore } from "../../store/store.ts";
import { HeapMeter } from "../../workers/heap-meter.ts";
import { WorkerPool } from "../../workers/pool.ts";
import { parentService, serveJobs, workerSetup } from "../../workers/serve.ts";
import { outliveStrayErrors } from "../confined-thread.ts";
import { localExecutor, warmUp } from "../local-executor.ts";
import type { EngineJobs, EngineSetup } from "./engines.ts";

const SWEEP_MILLISECONDS = 10_000;

outliveStrayErrors();
// Here such a worker, of over 150 MiB, counts toward the memory that one key may take.
WorkerPool.heavyIdleSeconds = 2;
const { setup, maxCopiedBytes } = workerSetup<EngineSetup>(), copies = new Copies(maxCopiedBytes);
setInterval(() => copies.dropIdle(setup.settings.document_ttl), SWEEP_MILLISECONDS);
const documents = ledgerDocuments(parentService<Ledger>("ledger"), copies);
const stores = { documents, tokens: parentService<TokenStore>("tokens"), locks: memoryLocks() };
const executor = withinLimits(localExecutor(setup, { stores, inJobs: true }));
const jobs: EngineJobs = {
  execute: (call) => executor.execute(unpacked(call)),
  render: (call) => Promise.try(() => executor.render(unpacked(call))).catch(failureOf),
};
// Watching a call would cost as much as a small one does. Our own code reaches checkpoints, or is left to finish alone.
warmUp(setup).then(() => serveJobs({ ...jobs }, { interruptible: false, Meter: HeapMeter }));
