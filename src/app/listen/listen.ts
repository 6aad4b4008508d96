import { UserError } from "../../model/errors.ts";
import type { CommandLine } from "../command-line.ts";
import { engineGrants, handOverTo } from "../engine.ts";
import type { Gateway } from "./gateway.worker.ts";
import { logEvent } from "./log.ts";
import { loadOptions, networkGrants } from "./options.ts";

/** Orchestrators commonly kill a process 30 seconds after they ask it to stop. */
const DRAIN_SECONDS = 25;

/** Starts the gateway's thread with the few permissions it needs. This thread gives up all, and waits for a signal. */
export async function listen(line: CommandLine): Promise<void> {
  const options = await loadOptions(line);
  const { read = [], write } = engineGrants(options.setup);
  const grants = { read: [...read, options.setup.settings.api_keys_file!], write, net: networkGrants(options) };
  const stopping = nextSignal();
  const gateway = await handOverTo<Gateway>("app/listen/gateway.worker.ts", grants);

  logEvent({ event: "listening", ...await gateway.call("start", options) });
  logEvent({ event: "draining", signal: await stopping });
  const timeout = new Promise((resolve) => setTimeout(resolve, DRAIN_SECONDS * 1000));
  const drained = await Promise.race([gateway.call("drain").then(() => true), timeout, nextSignal().then(() => false)]);
  if (!drained) throw new UserError("not_drained", "Stopped while calls were still running.");
}

function nextSignal(): Promise<Deno.Signal> {
  const signals: Deno.Signal[] = ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"];
  return new Promise((resolve) => signals.forEach((signal) => Deno.addSignalListener(signal, () => resolve(signal))));
}
