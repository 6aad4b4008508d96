import { pathsOf } from "../assets/folders.ts";
import { UserError } from "../model/errors.ts";
import { heldPermissions, spellings } from "../sandbox/permissions.ts";
import type { DocumentStore } from "../store/store.ts";
import type { SigningIdentity, ToolContext } from "../tools/tool.ts";
import type { Task } from "../workers/task.ts";
import type { Caller } from "./call.ts";
import { CallerFiles } from "./files.ts";
import { GuardedRepository } from "./guarded-repository.ts";
import type { Setup } from "./settings.ts";
import { readSource } from "./source.ts";

/** What every call of one executor shares. */
export interface ExecutorSurroundings {
  setup: Setup;
  documents: DocumentStore;
  fonts(): { families: string[]; problems: string[] };
}

/** All that a tool may reach, narrowed to one caller. */
export function toolContext(
  surroundings: ExecutorSurroundings,
  caller: Caller,
  task: Task,
): ToolContext & { documents: GuardedRepository } {
  const { setup, documents } = surroundings;
  return {
    documents: new GuardedRepository(documents.repository(caller), task),
    readSource: (source, beside) => Promise.try(readSource, source, new CallerFiles(setup, caller), beside),
    signingIdentity: (name) => signingIdentity(setup, caller, name),
    folders: setup.assetFolders,
    maxInlineBytes: setup.settings.max_inline_bytes,
    status: () => status(surroundings, caller),
    signal: task.signal,
    progress: (done, total) => task.progress(done, total),
  };
}

function signingIdentity(setup: Setup, caller: Caller, name: string): SigningIdentity {
  const usable = setup.identities.filter((identity) => caller.identities.includes(identity.name));
  const identity = usable.find((identity) => identity.name === name);
  if (identity) return identity;
  const advice = usable.length > 0
    ? `Use one of: ${usable.map((identity) => identity.name).join(", ")}.`
    : "The operator must first add one under signing_identities.";
  throw new UserError("unknown_identity", `There is no signing identity ${JSON.stringify(name)}. ${advice}`);
}

/** The doctor's report. It shows a caller its own folders and quota, and no secret. */
async function status(
  { setup, documents, fonts }: ExecutorSurroundings,
  caller: Caller,
): Promise<Record<string, unknown>> {
  const files = new CallerFiles(setup, caller);
  const { redis_url, api_keys_file: _, ...settings } = setup.settings;
  return {
    status: "ok",
    versions: { "nextpdf-mcp": setup.version, deno: Deno.version.deno, platform: Deno.build.target },
    config_file: caller.folder ? undefined : setup.configFile ?? null,
    settings: {
      ...settings,
      temp_dir: files.own.path,
      read_dirs: caller.readDirs,
      max_documents: caller.maxDocuments,
      max_store_bytes: caller.maxBytes,
      max_disk_bytes: caller.maxDiskBytes,
      enabled_tools: settings.enabled_tools ?? "all",
      signing_identities: caller.identities,
      redis_url: redis_url && "(set)",
    },
    permissions: heldPermissions([...spellings([files.own, ...files.granted()]), ...pathsOf(setup.assetFolders)]),
    fonts: fonts(),
    store: await documents.usage(caller),
  };
}
