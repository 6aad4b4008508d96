import { globSync } from "node:fs";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { join } from "@std/path";
import { ASSET_PACKAGES } from "../../config/assets.ts";
import { patch, ROOT } from "../../config/build/deno.ts";
import { bundleManifest } from "../../config/release/manifest.ts";
import { thirdPartyNotices } from "../../config/release/notices.ts";
import { png } from "../images/files.ts";
import { needs } from "../support/readers.ts";
import { scratchFolder, startServer } from "../support/server.ts";

function assertAccepts(program, ...args) {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd: ROOT }).outputSync();
  assert(success, new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
}

Deno.test(needs("actionlint", "the workflows pass actionlint"), () => {
  const workflows = globSync(".github/workflows/*.yml", { cwd: ROOT });
  assertEquals(workflows.length, 2);
  assertAccepts("actionlint", ...workflows);
});

Deno.test(needs("mcpb", "the bundle's manifest passes its makers' validator on each platform"), () => {
  using scratch = scratchFolder();
  const path = join(scratch.root, "manifest.json");
  for (const target of ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]) {
    Deno.writeTextFileSync(path, JSON.stringify(bundleManifest(target)));
    assertAccepts("mcpb", "validate", path);
  }
});

Deno.test("started as the bundle says, the server saves and reads in the folders that the user chose", async () => {
  using saved = scratchFolder(), readable = scratchFolder();
  const source = join(readable.out, "logo.png");
  Deno.writeFileSync(source, png({ width: 1, height: 1, samples: () => [0, 0, 0] }));
  for (const read_folders of [[], [readable.out]]) {
    const chosen = { output_folder: saved.out, read_folders };
    const all = bundleManifest(Deno.build.target).server.mcp_config.args;
    const args = all.slice(all.indexOf("--temp-dir"))
      .flatMap((arg) => chosen[arg.match(/user_config\.(\w+)/)?.[1]] ?? arg);
    await using server = await startServer({ args });
    const document_id = await server.document();
    assertEquals(!(await server.call("add_image", { document_id, source })).isError, read_folders.length > 0);
    const { file_path } = await server.approved("output_pdf", { document_id, file_path: "a.pdf" });
    assertEquals(file_path, join(saved.out, "a.pdf"));
  }
});

Deno.test({
  name: "the bundle starts an executable that has lost its run bit (not on Windows)",
  ignore: Deno.build.os === "windows",
}, () => {
  using scratch = scratchFolder();
  const folder = join(scratch.root, "Claude Extensions"), awkward = `it's "$HOME"; done`;
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(folder, "nextpdf-mcp"), '#!/bin/sh\nprintf %s "$2"', { mode: 0o600 });
  const { command, args } = bundleManifest("aarch64-apple-darwin").server.mcp_config;
  const filled = args.map((arg) => arg.includes("user_config") ? awkward : arg.replace("${__dirname}", folder));
  assertEquals(new TextDecoder().decode(new Deno.Command(command, { args: filled }).outputSync().stdout), awkward);
});

Deno.test("a patch that matches nothing fails the build", () => {
  using scratch = scratchFolder();
  Deno.writeTextFileSync(join(scratch.out, "a.js"), "old");
  patch(scratch.out, /old/, "new");
  assertThrows(() => patch(scratch.out, /old/, "new"), Error, "no longer matches");
});

Deno.test("no source spreads a list into the first place of join, which the real @std/path refuses", () => {
  const files = globSync(["src/**/*.ts", "config/**/*.ts"], { cwd: ROOT });
  assertEquals(files.filter((file) => /(?<!\.)\bjoin\(\s*\.\.\./.test(Deno.readTextFileSync(join(ROOT, file)))), []);
});

Deno.test("the notices cover bundled code, fonts and WebAssembly, and nothing that only tests use", async () => {
  const notices = await thirdPartyNotices();
  const assets = ASSET_PACKAGES.map((source) => source.replace(/@(?=\d)/, " "));
  for (const part of [...assets, "\npdf-lib 1.", "\nzod 4.", "SIL OPEN FONT LICENSE", "PDFium Authors", "MPL-2.0"]) {
    assertStringIncludes(notices, part);
  }
  assert(!/^(fast-check|playwright-core) /m.test(notices));
});
