// Builds the executable: `deno task compile [TARGET] [--output PATH]`.
import { join, resolve } from "@std/path";
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { compileWithAssets } from "./assets.ts";
import { bundleProgram } from "./bundle.ts";
import { deno, denoIsAtLeast, ROOT, STAGE } from "./deno.ts";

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

// The bundle lies two levels down, like `src/assets`, so that the assets are at the same relative path.
const { main, workers } = bundleProgram(join(STAGE, "program/code/bundle"));
const assets = join(STAGE, "program/.assets");
compileWithAssets(assets, () => {
  deno([
    "compile",
    // The bundle holds all the code. With the project's configuration, every npm package would be embedded as well.
    ...["--no-config", "--no-lock", "--no-npm", "--no-check"],
    // The runtime keeps its code cache under a fixed name in the shared temp folder, where another user could plant one.
    "--no-code-cache",
    // Half of V8's default for new objects saves some 40 MiB a thread in a long session, and costs no measurable time.
    // `gc` lets a thread give back a large document at once; see src/store/garbage.ts.
    "--v8-flags=--max-semi-space-size=16,--expose-gc",
    ...["--no-prompt", "--unstable-worker-options", ...PERMISSIONS],
    ...[assets, ...workers].flatMap((path) => ["--include", path]),
    ...target ? ["--target", target] : [],
    ...["--output", output, main],
  ]);
  return output;
});
