import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join, resolve } from "@std/path";
import { existsSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { scratchFolder, startServer } from "../support/server.ts";

const REFUSAL = "Output path rejected by security policy";
const CSV = "item,count\nbolts,7\n";

Deno.test("a file is written only inside temp_dir", async (t) => {
  await using server = await startServer({ cwd: resolve("/") });
  const { root, out } = server, other = join(root, "other");
  Deno.mkdirSync(other);
  const document_id = await server.document();
  const save = async (file_path) =>
    (await server.approved("output_pdf", { document_id, file_path, destroy: false })).file_path;
  async function assertRefused(file_path) {
    const text = await server.error("output_pdf", { document_id, file_path });
    assertStringIncludes(text, REFUSAL);
    assertStringIncludes(text, `inside ${out}`);
  }

  await t.step("relative and home paths land there, whatever the working directory", async () => {
    const saved = [await save("a.pdf"), await save("~/out/b.pdf"), await save(join(out, "~old", "b.pdf"))];
    assertEquals(saved, [join(out, "a.pdf"), join(out, "b.pdf"), join(out, "~old", "b.pdf")]);
    assert(saved.every(existsSync));
  });

  await t.step("a lookalike folder and a way up are refused, and a name with two dots is not", async () => {
    await assertRefused(`${out}2/a.pdf`);
    await assertRefused(`${out}/../other/a.pdf`);
    await assertRefused("a\0.pdf");
    assertEquals(await save(`${out}/..a.pdf`), join(out, "..a.pdf"));
  });

  await t.step("links that lead outside, dangle outside or loop are refused", async () => {
    Deno.symlinkSync(join(other, "a.pdf"), join(out, "dangling.pdf"), { type: "file" });
    Deno.symlinkSync(other, join(out, "d"), { type: "dir" });
    Deno.symlinkSync("loop", join(out, "loop"), { type: "file" });
    for (const path of ["dangling.pdf", "d/a.pdf", "d/new/a.pdf", "loop"]) await assertRefused(path);
  });

  await t.step("a link that stays inside is followed", async () => {
    Deno.symlinkSync("~old", join(out, "inner"), { type: "dir" });
    assertEquals(await save("inner/c.pdf"), join(out, "~old", "c.pdf"));
  });

  await t.step("a folder that becomes a link after the challenge is refused", async () => {
    const args = { document_id, file_path: "late/a.pdf" };
    const _confirmation_token = await server.challenge("output_pdf", args);
    Deno.symlinkSync(other, join(out, "late"), { type: "dir" });
    assertStringIncludes(await server.error("output_pdf", { ...args, _confirmation_token }), REFUSAL);
  });

  await t.step("an empty path and a folder are errors, not base64", async () => {
    for (const file_path of ["", " ", "~old", "new/", "."]) {
      assertStringIncludes(await server.error("output_pdf", { document_id, file_path }), "invalid_argument");
    }
  });

  await t.step({
    name: "another letter case and a drive letter are outside (Linux only)",
    ignore: Deno.build.os !== "linux",
    async fn() {
      await assertRefused(join(root, "OUT", "a.pdf"));
      await assertRefused("C:\\Temp\\nextpdf-mcp\\a.pdf");
    },
  });
  assertEquals(readdirSync(other), []);
});

Deno.test("both spellings of a linked temp_dir work", async () => {
  using scratch = scratchFolder();
  const link = join(scratch.root, "link");
  Deno.symlinkSync(scratch.out, link, { type: "dir" });
  await using server = await startServer({ scratch, settings: { temp_dir: link } });
  for (const file_path of [join(link, "a.pdf"), join(scratch.out, "b.pdf")]) {
    await server.approved("output_pdf", { document_id: await server.document(), file_path });
  }
  assertEquals(readdirSync(scratch.out).sort(), ["a.pdf", "b.pdf"]);
});

Deno.test("a source is read only from temp_dir and read_dirs, and is never the server's own file", async () => {
  using scratch = scratchFolder();
  const { root, out } = scratch, inbox = join(root, "inbox"), key = join(out, "key.pem");
  Deno.mkdirSync(inbox);
  for (const folder of [root, out, inbox]) Deno.writeTextFileSync(join(folder, "a.csv"), CSV);
  Deno.writeTextFileSync(key, CSV);
  Deno.linkSync(key, join(out, "same-key.csv"));
  Deno.symlinkSync(join(root, "a.csv"), join(out, "leak.csv"), { type: "file" });
  const settings = { read_dirs: ["inbox"], signing_identities: { company: { file: key } } };
  await using server = await startServer({ scratch, settings });
  const document_id = await server.document();

  const inline = [`data:text/csv;base64,${btoa(CSV)}`, `data:text/csv,${encodeURIComponent(CSV)}`];
  for (const source of ["a.csv", "~/inbox/a.csv", pathToFileURL(join(inbox, "a.csv")).href, ...inline]) {
    await server.data("add_table", { document_id, source });
  }
  const refusals = {
    "../a.csv": "path_rejected",
    "../missing.csv": "path_rejected",
    "leak.csv": "path_rejected",
    "key.pem": "path_rejected",
    "same-key.csv": "path_rejected",
    "missing.csv": "source_not_found",
    "https://example.invalid/a.csv": "url_refused",
    "data:text/csv;base64,???": "invalid_source",
  };
  for (const [source, code] of Object.entries(refusals)) {
    assertEquals((await server.error("add_table", { document_id, source })).split(":")[0], code, source);
  }
  for (const file_path of [key, join(inbox, "a.pdf")]) {
    assertStringIncludes(await server.error("output_pdf", { document_id, file_path }), REFUSAL);
  }
});

Deno.test("the engine holds Deno's permission for those folders and for nothing else", async () => {
  await using server = await startServer();
  const none = Object.fromEntries(["net", "env", "sys", "run", "ffi", "import"].map((name) => [name, "none"]));
  assertEquals((await server.data("diagnostic_doctor")).permissions, {
    read: [server.out],
    write: [server.out],
    ...none,
  });
});
