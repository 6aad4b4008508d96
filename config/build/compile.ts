// Builds the executable: `deno task compile [TARGET] [--output PATH]`.
import { join, resolve } from "@std/path";
import { parseArgs } from "node:util";
import { bundleProgram } from "./bundle.ts";
import { BUILD_FOLDER, deno, ROOT } from "./deno.ts";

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

Deno.mkdirSync(BUILD_FOLDER, { recursive: true });
using lock = Deno.openSync(join(BUILD_FOLDER, "lock"), { create: true, write: true });
lock.lockSync(true);

const { main, workers } = bundleProgram();
deno([
  "compile",
  // The bundle holds all the code. With the project's configuration, every npm package would be embedded as well.
  ...["--no-config", "--no-lock", "--no-npm", "--no-check"],
  ...["--no-prompt", "--unstable-worker-options", ...PERMISSIONS],
  ...[join(ROOT, ".assets"), ...workers].flatMap((path) => ["--include", path]),
  ...target ? ["--target", target] : [],
  ...["--output", output, main],
]);
