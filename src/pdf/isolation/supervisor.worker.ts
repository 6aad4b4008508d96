// Only a Web Worker can be given fewer permissions than its parent, and only a Node worker a heap limit.
// So this Web Worker starts the Node worker, which shares its permissions, and passes messages on.
import { Worker } from "node:worker_threads";
import { buffersOf, type JobReply, type Setup } from "./messages.ts";

const parent = self as unknown as Pick<MessagePort, "onmessage" | "postMessage">;

function reply(message: JobReply): void {
  parent.postMessage(message, buffersOf(message));
}

parent.onmessage = ({ data: setup }: MessageEvent<Setup>) => {
  const resourceLimits = { maxOldGenerationSizeMb: setup.heapMiB };
  const worker = new Worker(new URL(setup.entry), { env: {}, workerData: setup, resourceLimits });
  worker.on("message", reply);
  worker.on("error", (error: Error & { code?: string }) => {
    const exhausted = error.code === "ERR_WORKER_OUT_OF_MEMORY";
    reply(exhausted ? { kind: "out-of-memory" } : { kind: "crashed", cause: error.message });
  });
  // Deno walks a message to a Node worker key by key, each byte of an array included, but does not look inside a Map.
  parent.onmessage = ({ data }) => worker.postMessage(new Map([["request", data]]));
};
