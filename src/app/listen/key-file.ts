import { dirname } from "@std/path";
import { checkArguments } from "../../executor/arguments.ts";
import type { Caller } from "../../executor/call.ts";
import type { Setup } from "../../executor/settings.ts";
import { decodeText } from "../../markup/decode.ts";
import { UserError } from "../../model/errors.ts";
import { absolutePath, confine } from "../../sandbox/paths.ts";
import type { ArgumentsOf } from "../../tools/tool.ts";
import { reading } from "../setup.ts";

/** An API key's hash, and all that the key is granted. */
export interface KeyRecord {
  sha256: string;
  /** Its content in Redis is sealed with this, which outlasts a change of secret. */
  storeSecret: string;
  caller: Caller;
  requestsPerMinute: number;
  /** Its line in the file. */
  written: { replaces?: string };
}

export const MAKE_A_KEY = "Make a key with: nextpdf-mcp keygen >> FILE";

const TEXT = { type: "string" } as const;
const TEXTS = { type: "array", items: TEXT } as const;
const COUNT = { type: "integer", minimum: 1 } as const;

const FIELDS = {
  id: TEXT,
  sha256: TEXT,
  store_key: TEXT,
  replaces: TEXT,
  name: TEXT,
  read_dirs: TEXTS,
  signing_identities: TEXTS,
  max_documents: COUNT,
  max_store_bytes: COUNT,
  max_disk_bytes: COUNT,
  requests_per_minute: { ...COUNT, default: 6000 },
} as const;

/** Reads `api_keys_file`: one JSON object a line, with `#` before a comment. Returns the records by id. */
export function readKeyFile(setup: Setup): Map<string, KeyRecord> {
  const file = setup.settings.api_keys_file;
  if (!file) throw new UserError("invalid_setting", `listen needs api_keys_file. ${MAKE_A_KEY}`);
  const lines = reading("api_keys_file", file, (path) => decodeText(Deno.readFileSync(path))).split(/\r\n?|\n/);
  const records = new Map<string, KeyRecord>();
  for (const [index, line] of lines.entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    try {
      const record = recordOf(line, dirname(file), setup);
      const earlier = records.get(record.caller.id);
      if (earlier && earlier.sha256 !== record.written.replaces) {
        throw new Error(`The id ${record.caller.id} is used twice.`);
      }
      records.set(record.caller.id, record);
    } catch (error) {
      throw new UserError("invalid_setting", `${file}, line ${index + 1}: ${(error as Error).message}`);
    }
  }
  return records;
}

function recordOf(line: string, folder: string, { settings, readFolders, home }: Setup): KeyRecord {
  const shape = { properties: FIELDS, required: ["id", "sha256"] };
  const written = parseLine(line) as KeyRecord["written"];
  const fields = checkArguments(shape, written, "field") as ArgumentsOf<typeof FIELDS, "id" | "sha256">;
  const { id, sha256, read_dirs = [], signing_identities: identities = [] } = fields;
  if (!/^[a-z0-9]{8}$/.test(id)) throw new Error("id must be 8 lower-case letters or digits.");
  if (!/^[0-9a-f]{64}$/i.test(sha256)) throw new Error("sha256 must be 64 hex digits.");
  if (fields.store_key && !/^[0-9a-f]{64}$/i.test(fields.store_key)) {
    throw new Error("store_key must be 64 hex digits.");
  }
  const unknown = identities.find((name) => !Object.hasOwn(settings.signing_identities, name));
  if (unknown !== undefined) throw new Error(`${unknown} is not among the configuration's signing_identities.`);
  const readDirs = read_dirs.map((given) => {
    const path = absolutePath(given, folder, home);
    if (!path || !confine(path, readFolders)) throw new Error(`${given} is not inside the configuration's read_dirs.`);
    return path;
  });
  const { max_documents: maxDocuments, max_store_bytes: maxBytes, max_disk_bytes: maxDiskBytes } = {
    ...settings,
    ...fields,
  };
  return {
    sha256: sha256.toLowerCase(),
    storeSecret: (fields.store_key ?? sha256).toLowerCase(),
    written,
    caller: { id, folder: id, readDirs, identities, maxDocuments, maxBytes, maxDiskBytes },
    requestsPerMinute: fields.requests_per_minute,
  };
}

/** The parser's own message would quote the line, which may be a key that was pasted by mistake. */
function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error("This is not the JSON that keygen prints on stdout. The key itself does not belong in this file.");
  }
}
