// Builds the executable: `deno task compile [TARGET] [--output PATH]`.
import { join, resolve } from "@std/path";
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { compileWithAssets } from "./assets.ts";
import { bundleProgram } from "./bundle.ts";
import { codeAssets, writeLaunchers } from "./chunks.ts";
import { deno, denoIsAtLeast, ROOT, STAGE, V8_FLAGS } from "./deno.ts";

/** The most that any command needs. Each gives up what it can before it reads any input. */
const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-net", "--allow-sys=uid,homedir"];

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { target: { type: "string" }, output: { type: "string" } },
  allowPositionals: true,
});
const target = values.target ?? positionals[0];
if (target === "aarch64-pc-windows-msvc" && !denoIsAtLeast("2.9.3")) {
  throw new Error(`The target ${target} needs Deno 2.9.3 or later. Run: npx -y deno@2.9.6 task compile ${target}`);
}
const named = values.output ? resolve(Deno.env.get("INIT_CWD") ?? ".", values.output) : join(ROOT, "dist/nextpdf-mcp");
const output = (target ?? Deno.build.target).includes("windows") ? named.replace(/(\.exe)?$/, ".exe") : named;

// Builds take turns, since they share the stage.
Deno.mkdirSync(STAGE, { recursive: true });
using lock = Deno.openSync(`${STAGE}.lock`, { create: true, write: true });
lock.lockSync(true);
rmSync(STAGE, { recursive: true });
Deno.mkdirSync(STAGE);

const entries = bundleProgram(join(STAGE, "bundle"));
// Nothing says that one platform's bytecode runs on another.
const code = await codeAssets(entries, { bytecode: (target ?? Deno.build.target) === Deno.build.target });
// The entries lie two levels down, like `src/assets`, so that the assets are at the same relative path.
const [main, ...workers] = writeLaunchers(join(STAGE, "program/code/entries"), entries);
const assets = join(STAGE, "program/.assets");
compileWithAssets(assets, code, () => {
  deno([
    "compile",
    // The assets hold all the code. With the project's configuration, every npm package would be embedded as well.
    ...["--no-config", "--no-lock", "--no-npm", "--no-check"],
    // The runtime keeps its own code cache under a fixed name in the shared temp folder, where another user could plant one.
    "--no-code-cache",
    V8_FLAGS,
    ...["--no-prompt", "--unstable-worker-options", ...PERMISSIONS],
    ...[assets, ...workers].flatMap((path) => ["--include", path]),
    ...target ? ["--target", target] : [],
    ...["--output", output, main],
  ]);
  return output;
});
