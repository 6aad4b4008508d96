import { parentPort, workerData } from "node:worker_threads";
import { silenceConsole } from "../../assets/console.ts";
import { UserError } from "../../model/errors.ts";
import { buffersOf, type JobReply, type JobRequest, type Setup } from "./messages.ts";
import { startWatch, watched } from "./watchdog.ts";

export type Jobs = Record<string, (input: never) => unknown>;

export const setup = workerData as Setup;

/** Runs the jobs that the supervisor passes on, one at a time. */
export function serveJobs(jobs: Jobs): void {
  silenceConsole();
  let lastBytes: unknown;
  parentPort!.on("message", async (parcel: Map<string, JobRequest>) => {
    const { name, input, milliseconds, sameBytes } = parcel.get("request")!;
    if (sameBytes) Object.assign(input, { bytes: lastBytes });
    else if ("bytes" in input) lastBytes = input.bytes;
    const deadline = performance.now() + milliseconds;
    startWatch({ deadline, abandoned: setup.abandoned, onTimeout: () => reply({ kind: "timed-out" }) });
    try {
      await watched();
      reply({ kind: "done", output: await jobs[name](input as never) }, lastBytes);
    } catch (error) {
      if (error instanceof UserError) reply({ kind: "refused", code: error.code, message: error.message });
      else reply({ kind: "crashed", cause: String(error) });
    }
  });
}

function reply(message: JobReply, kept?: unknown): void {
  const movable = buffersOf(message).filter((buffer) => !(kept instanceof Uint8Array && kept.buffer === buffer));
  parentPort!.postMessage(message, movable);
}
