import { jsonLine } from "../../assets/json-line.ts";
import { workerUrl } from "../../assets/workers.ts";
import { UserError } from "../../model/errors.ts";
import { revokePermissions } from "../../sandbox/permissions.ts";
import { print } from "../../sandbox/streams.ts";
import type { CommandLine } from "../command-line.ts";
import { enginePermissions } from "../engine.ts";
import type { Gateway } from "./gateway.worker.ts";
import { loadOptions, networkGrants } from "./options.ts";
import { remote } from "./remote.ts";

/** Orchestrators commonly kill a process 30 seconds after they ask it to stop. */
const DRAIN_SECONDS = 25;

/** Starts the gateway's thread with the few permissions it needs. This thread gives up all, and waits for a signal. */
export async function listen(line: CommandLine): Promise<void> {
  const options = await loadOptions(line);
  const worker = new Worker(workerUrl("app/listen/gateway.worker.ts"), {
    type: "module",
    deno: { permissions: { ...enginePermissions(options.setup), net: networkGrants(options) } },
  });
  const gateway = remote<Gateway>(worker);
  const stopping = nextSignal();
  await gateway.load();
  revokePermissions();

  log({ event: "listening", ...await gateway.start(options) });
  log({ event: "draining", signal: await stopping });
  const timeout = new Promise((resolve) => setTimeout(resolve, DRAIN_SECONDS * 1000));
  const drained = await Promise.race([gateway.drain().then(() => true), timeout, nextSignal().then(() => false)]);
  if (!drained) throw new UserError("not_drained", "Stopped while calls were still running.");
}

function nextSignal(): Promise<Deno.Signal> {
  const signals: Deno.Signal[] = ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"];
  return new Promise((resolve) => signals.forEach((signal) => Deno.addSignalListener(signal, () => resolve(signal))));
}

/** One JSON line among the audit log's. */
function log(event: object): void {
  print(Deno.stderr, jsonLine({ time: new Date().toISOString(), ...event }));
}
