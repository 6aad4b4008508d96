import { jsonLine } from "../../assets/json-line.ts";
import { UserError } from "../../model/errors.ts";
import { print } from "../../sandbox/streams.ts";
import { newKey } from "../../transports/network/keys.ts";
import { type CommandLine, takeFlag } from "../command-line.ts";

/** The key goes to stderr, so that redirecting stdout to the key file can never store it. */
export function keygen(line: CommandLine): Promise<void> {
  const name = takeFlag(line, "name");
  if (line.words.length > 1 || line.flags.size > 0) {
    throw new UserError("usage", "Usage: nextpdf-mcp keygen [--name TEXT] >> KEY_FILE");
  }
  const { key, id, sha256 } = newKey();
  print(Deno.stderr, `Your API key, shown only now:\n${key}\n`);
  print(Deno.stdout, jsonLine({ id, sha256, name }));
  return Promise.resolve();
}
