// Every tool over each transport, at a small size, a usual one and ten times that.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { identity } from "../pdf/sign/keys.ts";
import { grpcClient, restClient } from "../support/clients.ts";
import { apiKey, startListener } from "../support/listen.ts";
import { scratchFolder } from "../support/server.ts";
import { figure, markdownTable, race, timed } from "./measure.ts";
import { SETTINGS, startOurs } from "./process.ts";
import { CASES, deskFor } from "./tool-cases.ts";

export async function tools({ rounds }) {
  using keys = scratchFolder();
  const file = join(keys.root, "identity.pem");
  Deno.writeTextFileSync(file, identity("Benchmark", "ec").pem, { mode: 0o600 });
  const settings = { ...SETTINGS, signing_identities: { bench: { file } } };
  await using stdio = await startOurs(settings).initialize();
  await using listener = await startListener({
    settings,
    keys: [apiKey({ signing_identities: ["bench"], requests_per_minute: 1e7 })],
  });
  using grpc = grpcClient(listener);
  const clients = { stdio, REST: restClient(listener), gRPC: grpc };
  const listed = (await stdio.request("tools/list")).tools.map(({ name }) => name);
  assertEquals(Object.keys(CASES).sort(), listed.sort(), "Every tool needs a case");

  const rows = [];
  for (const [name, { unit, sizes, make }] of Object.entries(CASES)) {
    const bySize = [];
    for (const size of sizes) {
      const contenders = Object.entries(clients).map((
        [key, client],
      ) => [key, () => timeCall(client, name, size, make)]);
      bySize.push(await race(Object.fromEntries(contenders), { rounds: Math.ceil(rounds / 2) }));
    }
    const cells = Object.keys(clients).map((key) => bySize.map((medians) => figure(medians[key])).join(" / "));
    rows.push([`\`${name}\``, `${sizes.join(" / ")} ${unit}`, ...cells]);
  }
  return markdownTable(["Tool", "Sizes", ...Object.keys(clients).map((key) => `${key}, ms`)], rows);
}

async function timeCall(client, name, size, make) {
  const desk = deskFor(client), args = await make(size, desk);
  if (name === "sign_pdf" || name === "export_files") {
    [args._confirmation_token] = JSON.stringify(await client.call(name, args)).match(/confirm_\w{32}/);
  }
  const result = await timed(() => client.call(name, args));
  const made = name === "discard_pdf" ? [] : [result.value.document_id ?? []].flat();
  for (const document_id of new Set([...desk.ids, ...made])) await client.call("discard_pdf", { document_id });
  return result;
}
