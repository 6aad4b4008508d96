import { dirname, join } from "@std/path";
import { type Arguments, checkArguments, isRecord } from "../executor/arguments.ts";
import type { Settings } from "../executor/settings.ts";
import { UserError } from "../model/errors.ts";
import { absolutePath, entryAt } from "../sandbox/paths.ts";
import { type CommandLine, takeFlag } from "./command-line.ts";
import { MAP_VALUES, SETTINGS } from "./settings-schema.ts";

const FILE_NAME = "nextpdf-mcp.yaml";
const PREFIX = "NEXTPDF_MCP_";
const WINDOWS = Deno.build.os === "windows";

type Environment = Record<string, string | undefined>;

export const homeFolder = (env: Environment): string | undefined => (WINDOWS ? env.USERPROFILE : env.HOME) || undefined;

/** Defaults, overridden by the file, then by the environment, then by flags. */
export async function loadSettings(
  line: CommandLine,
  env: Environment,
): Promise<{ settings: Settings; configFile?: string }> {
  const home = homeFolder(env);
  const named = takeFlag(line, "config") || env[`${PREFIX}CONFIG`];
  const configFile = named
    ? absolute(named, Deno.cwd(), home, "--config")
    : usualFiles(env).find((path) => entryAt(path));

  const content = configFile && (await import("./settings-file.ts")).readSettingsFile(configFile);
  const fromFile = configFile ? layer(content, configFile, home, () => dirname(configFile)) : {};
  const fromFlags = layer(flagValues(line), "The command line", home, Deno.cwd);
  const fromEnvironment = layer(environmentValues(env, [fromFile, fromFlags]), "The environment", home, Deno.cwd);
  const systemTemp = (WINDOWS ? env.TEMP || env.TMP : env.TMPDIR) || "/tmp";
  const settings = {
    temp_dir: absolute(join(systemTemp, "nextpdf-mcp"), "/", home, "temp_dir"),
    read_dirs: [],
    risk_overrides: {},
    signing_identities: {},
    ...checkArguments({ properties: SETTINGS }, {}),
    ...fromFile,
    ...fromEnvironment,
    ...fromFlags,
  };
  return { settings: settings as Settings, configFile };
}

/** Never the working directory, which a stranger's repository may control. */
function usualFiles(env: Environment): string[] {
  const home = homeFolder(env);
  const systemDefault = home && join(home, Deno.build.os === "darwin" ? "Library/Application Support" : ".config");
  const userFolder = WINDOWS ? env.APPDATA : env.XDG_CONFIG_HOME?.startsWith("/") ? env.XDG_CONFIG_HOME : systemDefault;
  return [
    ...Deno.build.standalone ? [join(dirname(Deno.execPath()), FILE_NAME)] : [],
    ...userFolder ? [join(userFolder, "nextpdf-mcp", FILE_NAME)] : [],
  ];
}

function flagValues(line: CommandLine): Arguments {
  return Object.fromEntries([...line.flags].map(([flag, values]) => {
    const key = flag.replaceAll("-", "_");
    const takesOne = SETTINGS[key] && SETTINGS[key].type !== "array";
    return [key, takesOne ? takeFlag(line, flag) : values.flatMap((value) => listOf(key, value))];
  }));
}

/** A variable that holds a signing password may share the prefix. */
function environmentValues(env: Environment, others: Partial<Settings>[]): Arguments {
  const named = JSON.stringify(others.map((settings) => settings.signing_identities)) +
    env[`${PREFIX}SIGNING_IDENTITIES`];
  const values: Arguments = {};
  for (const [name, value] of Object.entries(env)) {
    const key = name.slice(PREFIX.length).toLowerCase();
    if (!name.startsWith(PREFIX) || key === "config" || !value || named.includes(`"${name}"`)) continue;
    values[key] = SETTINGS[key]?.type === "array" && !value.startsWith("[") ? listOf(key, value) : value;
  }
  return values;
}

/** Folders are separated as in PATH, and tools by commas. */
function listOf(key: string, text: string): string[] {
  return text.split(key !== "read_dirs" ? "," : WINDOWS ? ";" : ":").map((item) => item.trim()).filter(Boolean);
}

/** The settings that one place gives, checked, with their paths made absolute. */
function layer(given: unknown, place: string, home: string | undefined, base: () => string): Partial<Settings> {
  try {
    const checked = checkArguments({ properties: SETTINGS }, withLists(given), "setting");
    for (const key in checked) {
      if (((given as Arguments)[key] ?? "") === "") delete checked[key];
      else if (key in MAP_VALUES) checked[key] = checkMap(key, checked[key] as Arguments);
    }
    const settings: Partial<Settings> = checked;
    for (const key of ["temp_dir", "fonts_dir", "ocr_dir", "trust_dir", "api_keys_file"] as const) {
      if (settings[key]) settings[key] = absolute(settings[key], base(), home, key);
    }
    if (settings.read_dirs) {
      settings.read_dirs = settings.read_dirs.map((path) => absolute(path, base(), home, "read_dirs"));
    }
    for (const identity of Object.values(settings.signing_identities ?? {})) {
      identity.file = absolute(identity.file, base(), home, "signing_identities");
    }
    return settings;
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.code, `${place}: ${error.message}`) : error;
  }
}

/** People write a list of one folder without brackets. */
function withLists(given: unknown): unknown {
  const isLone = isRecord(given) && typeof given.read_dirs === "string" && /^[^[]/.test(given.read_dirs);
  return isLone ? { ...given, read_dirs: [given.read_dirs] } : given;
}

function checkMap(key: string, map: Arguments): unknown {
  const names = Object.keys(map);
  const properties = Object.fromEntries(names.map((name) => [name, MAP_VALUES[key]]));
  const schema = { type: "object", properties, required: names } as const;
  return checkArguments({ properties: { [key]: schema } }, { [key]: map }, "setting")[key];
}

function absolute(path: string, base: string, home: string | undefined, key: string): string {
  const resolved = absolutePath(path, base, home);
  if (resolved) return resolved;
  throw new UserError("invalid_setting", `${key}: ${JSON.stringify(path)} is not a path on this system.`);
}
