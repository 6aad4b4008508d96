// Narrows itself as the server does, then tries each thing in both threads with no policy check in the way.
import { join } from "@std/path";
import { engineGrants } from "../../src/app/engine.ts";
import { revokePermissions } from "../../src/sandbox/permissions.ts";
import { print } from "../../src/sandbox/streams.ts";
import { writeAtomically } from "../../src/sandbox/write.ts";
import { permissionsFor } from "../../src/workers/spawn.ts";

async function attempts([root, out]) {
  const actions = {
    writeInside: () => writeAtomically([{ path: join(out, "a.pdf"), bytes: Uint8Array.of(1) }], () => {}),
    writeOutside: () => writeAtomically([{ path: join(root, "a.pdf"), bytes: Uint8Array.of(1) }], () => {}),
    readOutside: () => Deno.readFileSync(join(root, "secret")),
    env: () => Deno.env.get("HOME"),
    net: () => Deno.listen({ hostname: "127.0.0.1", port: 0 }).close(),
    run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
  };
  const results = {};
  for (const [name, action] of Object.entries(actions)) {
    results[name] = await Promise.try(action).then(() => "allowed", (error) => error.name);
  }
  return results;
}

if (self.name === "engine") self.onmessage = async ({ data }) => self.postMessage(await attempts(data));
else {
  const [tempFolder, ownFolder] = [Deno.args[1], import.meta.dirname].map((path) => ({ path, real: path }));
  const permissions = permissionsFor(engineGrants({ tempFolder, readFolders: [ownFolder], assetFolders: {} }));
  const worker = new Worker(import.meta.url, { type: "module", name: "engine", deno: { permissions } });
  worker.postMessage(Deno.args);
  const { data: engine } = await new Promise((resolve) => worker.onmessage = resolve);
  revokePermissions();
  print(Deno.stdout, JSON.stringify({ engine, main: await attempts(Deno.args) }));
  worker.terminate();
}
