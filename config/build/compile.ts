// Builds the executable: `deno task compile [TARGET] [--output PATH]`.
import { join, resolve } from "@std/path";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { ASSETS_FOLDER, embeddedName } from "../../src/assets/read.ts";
import { bundleProgram } from "./bundle.ts";
import { deno, ROOT, STAGE } from "./deno.ts";

const PROGRAM_FOLDER = join(STAGE, "program");

/** The most that any command needs. Each gives up what it can before it reads any input. */
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-net", "--allow-sys=uid,homedir"];

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { target: { type: "string" }, output: { type: "string" } },
  allowPositionals: true,
});
const target = values.target ?? positionals[0];
const output = values.output
  ? resolve(Deno.env.get("INIT_CWD") ?? ".", values.output)
  : join(ROOT, "dist", "nextpdf-mcp");

// Builds take turns, since they share the stage.
Deno.mkdirSync(STAGE, { recursive: true });
using lock = Deno.openSync(`${STAGE}.lock`, { create: true, write: true });
lock.lockSync(true);

rmSync(STAGE, { recursive: true, force: true });
const assets = join(PROGRAM_FOLDER, ".assets");
cpSync(fileURLToPath(ASSETS_FOLDER), assets, { recursive: true });
for (const name of readdirSync(assets)) Deno.renameSync(join(assets, name), join(assets, embeddedName(name)));
// Two levels down, like `src/assets`, so that the assets lie at the same relative path.
const { main, workers } = bundleProgram(join(PROGRAM_FOLDER, "code", "bundle"));
deno([
  "compile",
  // The bundle holds all the code. With the project's configuration, every npm package would be embedded as well.
  ...["--no-config", "--no-lock", "--no-npm", "--no-check"],
  ...["--no-prompt", "--unstable-worker-options", ...PERMISSIONS],
  ...[assets, ...workers].flatMap((path) => ["--include", path]),
  ...target ? ["--target", target] : [],
  ...["--output", output, main],
]);
