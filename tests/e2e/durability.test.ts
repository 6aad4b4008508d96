import { assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { readdirSync } from "node:fs";
import { needs } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

/** Fails to replace an earlier file, and checks that neither it nor the document is lost. */
async function assertFailsCleanly(server, spoil, reason) {
  const args = { document_id: await server.document(), file_path: join(server.out, "a.pdf") };
  Deno.writeTextFileSync(args.file_path, "earlier");
  const _confirmation_token = await server.challenge("output_pdf", args);
  spoil();
  assertMatch(await server.error("output_pdf", { ...args, _confirmation_token }), reason);
  assertEquals([readdirSync(server.out), Deno.readTextFileSync(args.file_path)], [["a.pdf"], "earlier"]);
  assertEquals((await server.data("output_pdf", { document_id: args.document_id })).page_count, 1);
}

Deno.test(needs("prlimit", "a disk that fills in mid-write leaves no partial file and loses nothing"), async () => {
  // A limit on file size stops a write part of the way through, as a full disk does.
  const wrap = ({ command, args }) => ({
    command: "/bin/sh",
    args: ["-c", `trap '' XFSZ; exec "$0" "$@"`, command, ...args],
  });
  await using server = await startServer({ wrap });
  const fill = () => new Deno.Command("prlimit", { args: [`--pid=${server.child.pid}`, "--fsize=1000"] }).outputSync();
  await assertFailsCleanly(server, fill, /^write_failed: .*File too large/);
});

Deno.test(needs("setpriv", "a read-only folder gets a clear error and loses nothing"), async () => {
  // Root writes anywhere, unless it gives that up.
  const wrap = (line) =>
    Deno.uid() === 0
      ? { command: "setpriv", args: ["--bounding-set=-dac_override", line.command, ...line.args] }
      : line;
  await using server = await startServer({ wrap, env: { PATH: Deno.env.get("PATH") } });
  try {
    await assertFailsCleanly(server, () => Deno.chmodSync(server.out, 0o500), /^write_failed: .*Permission denied/);
  } finally {
    Deno.chmodSync(server.out, 0o700);
  }
});
