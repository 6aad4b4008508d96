import { assert, assertStringIncludes } from "@std/assert";
import { REFERENCE_FILE, toolReference } from "../../config/tool-reference.ts";
import { SETTINGS } from "../../src/app/settings-schema.ts";

Deno.test("the tool reference matches the catalog", () => {
  const written = Deno.readTextFileSync(REFERENCE_FILE).replaceAll("\r\n", "\n");
  assert(written === toolReference(), "docs/tools.md is stale: run `deno task docs`");
});

Deno.test("every setting is in the manual and in the shipped file", () => {
  for (const path of ["docs/configuration.md", "config/nextpdf-mcp.yaml"]) {
    const text = Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
    for (const key in SETTINGS) assertStringIncludes(text, key, `${path} lacks ${key}`);
  }
});
