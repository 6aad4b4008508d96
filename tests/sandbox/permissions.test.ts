import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../support/server.ts";

Deno.test("with the policy check out of the way, Deno itself refuses all that lies outside temp_dir", () => {
  using scratch = scratchFolder();
  Deno.writeTextFileSync(join(scratch.root, "secret"), "");
  const probe = fileURLToPath(new URL("probe.ts", import.meta.url));
  const args = ["run", "--quiet", "--no-prompt", "-A", probe, scratch.root, scratch.out];
  const { stdout } = new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).outputSync();

  const refused = {
    writeOutside: "NotCapable",
    readOutside: "NotCapable",
    env: "NotCapable",
    net: "NotCapable",
    run: "NotCapable",
  };
  assertEquals(JSON.parse(new TextDecoder().decode(stdout)), {
    engine: { writeInside: "allowed", ...refused },
    main: { writeInside: "NotCapable", ...refused },
  });
  assertEquals(readdirSync(scratch.root).sort(), ["out", "secret"]);
});
