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

Deno.test("start-up loads neither zlib nor crypto, and a first document no crypto", () => {
  const builtIns = (entries) => {
    const loaded = new Set(entries.map((path) => new URL(path, SOURCE).href)), found = new Set();
    for (const file of loaded) {
      for (
        const [, name] of Deno.readTextFileSync(new URL(file)).matchAll(
          /^(?:import|export) (?!type )[^;"]*"([^"]+)";/gm,
        )
      ) {
        if (name.startsWith(".")) loaded.add(new URL(name, file).href);
        else if (/^node:(zlib|crypto)$/.test(name)) found.add(name);
      }
    }
    return [...found];
  };
  assertEquals(builtIns(["app/serve.ts", "app/stdio.worker.ts"]), []);
  assertEquals(builtIns(["tools/composing/splice.ts", "boxes/markup-content.ts", "tools/composing/finish.ts"]), [
    "node:zlib",
  ]);
});
