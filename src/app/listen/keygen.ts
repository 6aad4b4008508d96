import { jsonLine } from "../../assets/json-line.ts";
import { UserError } from "../../model/errors.ts";
import { print } from "../../sandbox/streams.ts";
import { randomHex } from "../../store/rules.ts";
import { newKey } from "../../transports/network/keys.ts";
import { type CommandLine, takeFlag } from "../command-line.ts";
import { loadSetup } from "../setup.ts";
import { readKeyFile } from "./key-file.ts";

/** The key goes to stderr, so that redirecting stdout to the key file can never store it. */
export async function keygen(line: CommandLine): Promise<void> {
  const [name, rotated] = [takeFlag(line, "name"), takeFlag(line, "rotate")];
  if (line.words.length > 1 || (rotated === undefined && line.flags.size > 0)) {
    throw new UserError("usage", "Usage: nextpdf-mcp keygen [--name TEXT] [--rotate ID] >> KEY_FILE");
  }
  const kept = rotated === undefined ? { store_key: randomHex(64) } : await fieldsToKeep(line, rotated);
  const { key, id, sha256 } = newKey(rotated);
  print(Deno.stderr, `Your API key, shown only now:\n${key}\n`);
  print(Deno.stdout, jsonLine({ ...{ id, sha256 }, ...kept, sha256, ...name !== undefined && { name } }));
}

/** All that the key is granted, and what its stored documents are sealed with. */
async function fieldsToKeep(line: CommandLine, id: string): Promise<object> {
  const setup = await loadSetup(line), record = readKeyFile(setup).get(id);
  if (!record) throw new UserError("usage", `${setup.settings.api_keys_file} has no key with the id ${id}.`);
  return { ...record.written, store_key: record.storeSecret, replaces: record.sha256 };
}
