import type { Caller } from "../executor/call.ts";
import type { Setup } from "../executor/settings.ts";
import { UserError } from "../model/errors.ts";
import type { Folder } from "../sandbox/paths.ts";
import type { SigningIdentity } from "../tools/tool.ts";
import type { CommandLine } from "./command-line.ts";
import { homeFolder, loadSettings } from "./settings.ts";
import { VERSION } from "./version.ts";

/** `\\server\share` or `\\?\UNC\server\share`, but not `\\?\C:\`. */
const WINDOWS_NETWORK_PATH = /^[\\/]{2}(?![?.][\\/][a-z]:)/i;
const NETWORK_FOLDER = "it lies in a Windows network folder, which Deno's sandbox refuses. " +
  "Use a folder on a local disk, and copy files to and from the network";

/** Reads all that the program will need from the machine, while it still may. Every flag left must be a setting. */
export async function loadSetup(line: CommandLine, env = Deno.env.toObject()): Promise<Setup> {
  const { settings, configFile } = await loadSettings(line, env);
  const identities = Object.entries(settings.signing_identities);
  const privatePaths = [configFile, settings.api_keys_file, ...identities.map(([, { file }]) => file)];
  const realFolder = (key: `${"fonts" | "ocr" | "trust"}_dir`): string | undefined =>
    settings[key] && reading(key, settings[key], folderAt).real;
  return {
    settings,
    version: VERSION,
    configFile,
    home: homeFolder(env),
    tempFolder: reading("temp_dir", settings.temp_dir, ownFolder),
    readFolders: settings.read_dirs.map((path) => reading("read_dirs", path, folderAt)),
    assetFolders: { fonts: realFolder("fonts_dir"), ocr: realFolder("ocr_dir"), trust: realFolder("trust_dir") },
    privateFiles: privatePaths.flatMap((path) => path ? [privateFile(path)] : []),
    identities: identities.map(([name, { file, password_env }]): SigningIdentity => {
      const key = `signing_identities.${name}`;
      const password = password_env && env[password_env];
      if (password_env && password === undefined) {
        throw new UserError("invalid_setting", `${key}: the variable ${password_env} is not set.`);
      }
      return { name, bytes: reading(key, file, Deno.readFileSync), password };
    }),
  };
}

/** The person at this machine, who is granted all that the settings allow. */
export function localCaller({ settings }: Setup): Caller {
  return {
    id: "local",
    maxDocuments: settings.max_documents,
    maxBytes: settings.max_store_bytes,
    readDirs: settings.read_dirs,
    identities: Object.keys(settings.signing_identities),
  };
}

export function folderAt(path: string): Folder {
  if (!Deno.statSync(path).isDirectory) throw new Error("it is not a folder");
  const real = Deno.realPathSync(path);
  // A mapped drive leads there too.
  if (Deno.build.os === "windows" && WINDOWS_NETWORK_PATH.test(real)) throw new Error(NETWORK_FOLDER);
  return { path, real };
}

/** Turns the system's refusal into a message that names the setting. */
export function reading<T>(key: string, path: string, read: (path: string) => T): T {
  try {
    return read(path);
  } catch (error) {
    const refused = error instanceof Deno.errors.NotCapable && WINDOWS_NETWORK_PATH.test(path);
    const reason = refused ? NETWORK_FOLDER : (error as Error).message.replace(/ \(os error.*/s, "");
    throw new UserError("invalid_setting", `${key}: cannot use ${path}: ${reason}.`);
  }
}

/** In a shared temp folder another user could have made the folder, or a link of its name, to collect the output. */
function ownFolder(path: string): Folder {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  const user = Deno.uid();
  if (user !== null && (Deno.statSync(path).uid !== user || ![user, 0].includes(Deno.lstatSync(path).uid!))) {
    throw new Error("another user owns it. Choose a folder of your own");
  }
  return folderAt(path);
}

export function privateFile(path: string): Setup["privateFiles"][number] {
  try {
    const { dev, ino } = Deno.statSync(path);
    return { path: Deno.realPathSync(path), dev, ino };
  } catch {
    // The key file need not exist before the first key is made.
    return { path, dev: 0, ino: null };
  }
}
