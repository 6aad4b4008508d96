import { jsonLine } from "../../assets/json-line.ts";
import { printIfOpen } from "../../sandbox/streams.ts";

/** One JSON line among the audit log's. */
export function logEvent(event: object): void {
  printIfOpen(Deno.stderr, jsonLine({ time: new Date().toISOString(), ...event }));
}
