// Only a Web Worker can be given fewer permissions than its parent, and only a Node worker a heap limit.
// So this Web Worker starts the Node worker, which shares its permissions, and reports its death.
import { Worker } from "node:worker_threads";
import type { Fault, WorkerStart } from "./protocol.ts";

const parent = self as unknown as Pick<MessagePort, "onmessage" | "postMessage">;
const report = (fault: Fault): void => parent.postMessage(fault);

parent.onmessage = ({ data: start }: MessageEvent<WorkerStart>) => {
  const worker = new Worker(new URL(start.entry), {
    env: {},
    // Deno walks what it gives a Node worker key by key, each byte of an array included, but does not look inside a Map.
    workerData: new Map([["start", start]]),
    transferList: [start.port as never],
    resourceLimits: { maxOldGenerationSizeMb: start.heapMiB },
  });
  worker.on("error", ({ code, message }: Error & { code?: string }) => {
    report(code === "ERR_WORKER_OUT_OF_MEMORY" ? { kind: "out-of-memory" } : { kind: "crashed", cause: message });
  });
  worker.on("exit", () => report({ kind: "crashed", cause: "the thread ended" }));
};
