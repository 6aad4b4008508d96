// Packs a compiled executable as an archive and an MCP bundle, each with its checksum. Needs `tar` and `mcpb` on PATH.
// `deno run -A config/release/package.ts [TARGET] [--binary PATH] [--output FOLDER] [--tag vX.Y.Z]`
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { parseArgs } from "node:util";
import { join, resolve } from "@std/path";
import { VERSION } from "../../src/app/version.ts";
import { ROOT } from "../build/deno.ts";
import { bundleManifest, executableName } from "./manifest.ts";
import { thirdPartyNotices } from "./notices.ts";

const { values, positionals: [target = Deno.build.target] } = parseArgs({
  options: { binary: { type: "string" }, output: { type: "string" }, tag: { type: "string" } },
  allowPositionals: true,
});
if (values.tag && values.tag !== `v${VERSION}`) {
  throw new Error(`The tag is ${values.tag}, but the version is ${VERSION}`);
}

const executable = executableName(target), name = `nextpdf-mcp-${VERSION}-${target}`;
const output = resolve(values.output ?? join(ROOT, "dist", "release")), folder = join(output, name);
const files = [`${name}.tar.gz`, `${name}.mcpb`];

function run(program: string, ...args: string[]): void {
  // On Windows, npm installs its commands as scripts that only a shell starts.
  const { status, error } = spawnSync(program, args, {
    cwd: output,
    stdio: "inherit",
    shell: Deno.build.os === "windows",
  });
  if (status !== 0) throw new Error(`${program} failed`, { cause: error });
}

Deno.mkdirSync(folder, { recursive: true });
try {
  Deno.copyFileSync(values.binary ?? join(ROOT, "dist", executable), join(folder, executable));
  Deno.copyFileSync(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  Deno.writeTextFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), await thirdPartyNotices());
  run("tar", "-czf", files[0], name);
  Deno.writeTextFileSync(join(folder, "manifest.json"), JSON.stringify(bundleManifest(target), null, 2));
  run("mcpb", "pack", name, files[1]);
} finally {
  Deno.removeSync(folder, { recursive: true });
}
for (const file of files) {
  const digest = createHash("sha256").update(Deno.readFileSync(join(output, file))).digest("hex");
  Deno.writeTextFileSync(join(output, `${file}.sha256`), `${digest}  ${file}\n`);
}
