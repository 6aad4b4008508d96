import { assert, assertEquals } from "@std/assert";
import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SOURCE = new URL("../../src/", import.meta.url);

Deno.test("starting, composing and writing load none of the code for existing PDFs", () => {
  const entries = ["tools/catalog.ts", "{app,executor,layout,markup,images,text,pdf/write,tools/composing}/**/*.ts"];
  const loaded = new Set(
    globSync(entries, { cwd: fileURLToPath(SOURCE) }).map((path) => new URL(path.replaceAll("\\", "/"), SOURCE).href),
  );
  for (const file of loaded) {
    const imports = Deno.readTextFileSync(new URL(file)).matchAll(
      /^(?:import|export) (?!type )[^;"]*"(\.[^"]+\.ts)";/gm,
    );
    for (const [, specifier] of imports) loaded.add(new URL(specifier, file).href);
  }
  assert(loaded.has(new URL("tools/existing/open-pdf.ts", SOURCE).href));
  assertEquals([...loaded].filter((file) => /\/src\/pdf\/(?!write)\w+\//.test(file)), []);
});

Deno.test("neither start-up nor a first document loads crypto", () => {
  const builtIns = (entries) => {
    const loaded = new Set(entries.map((path) => new URL(path, SOURCE).href)), found = new Set();
    for (const file of loaded) {
      for (
        const [, name] of Deno.readTextFileSync(new URL(file)).matchAll(
          /^(?:import|export) (?!type )[^;"]*"([^"]+)";/gm,
        )
      ) {
        if (name.startsWith(".")) loaded.add(new URL(name, file).href);
        else if (name.startsWith("node:")) found.add(name);
      }
    }
    return [...found];
  };
  const found = builtIns([
    "app/serve.ts",
    "app/stdio.worker.ts",
    "app/local-executor.ts",
    "tools/composing/splice.ts",
    "boxes/markup-content.ts",
    "tools/composing/finish.ts",
  ]);
  assert(found.includes("node:zlib") && !found.includes("node:crypto"), found.join());
});
