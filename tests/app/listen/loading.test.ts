import { assert, assertEquals } from "@std/assert";

const PROJECT = new URL("../../../", import.meta.url);

Deno.test("serving over stdio imports none of the network's code", () => {
  const reached = new Set(["main.ts", "src/app/stdio.worker.ts"].map((path) => new URL(path, PROJECT).href));
  for (const url of reached) {
    // Lazy imports count too, but for those of the two commands that are the network's own.
    for (
      const [, path] of Deno.readTextFileSync(new URL(url)).matchAll(/(?:\bfrom |\bimport[ (]\s*)"(\.[^"]+\.ts)"/g)
    ) {
      if (!/^\.\/listen\/(listen|keygen)\.ts$/.test(path)) reached.add(new URL(path, url).href);
    }
  }
  assert(reached.has(new URL("src/transports/mcp/stdio.ts", PROJECT).href));
  const network = /app\/listen|store\/(shared|redis)|transports\/(network|http|rest|grpc|mcp\/http)/;
  assertEquals([...reached].filter((url) => network.test(url)), []);
});
