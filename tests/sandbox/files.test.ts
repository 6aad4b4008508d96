import { assert, assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { readdirSync } from "node:fs";
import { win32 } from "node:path";
import { namesBelow } from "../../src/sandbox/paths.ts";
import { writeAtomically } from "../../src/sandbox/write.ts";
import { scratchFolder } from "../support/server.ts";

Deno.test("by Windows's rules, letter case and the kind of slash do not matter, and the drive does", () => {
  assertEquals(namesBelow("E:\\Pdf", "e:/pdf/a.pdf", win32), ["a.pdf"]);
  assertEquals(namesBelow("E:\\Pdf", "D:\\Pdf\\a.pdf", win32), undefined);
  assertEquals(namesBelow("E:\\Pdf", "E:\\Pdf2\\a.pdf", win32), undefined);
});

Deno.test("a check that fails just before the rename leaves nothing behind", async () => {
  using scratch = scratchFolder();
  const refuseOnceWritten = () => assertEquals(readdirSync(scratch.out), []);
  await assertRejects(() =>
    writeAtomically([{ path: join(scratch.out, "a.pdf"), bytes: Uint8Array.of(1) }], refuseOnceWritten)
  );
  assertEquals(readdirSync(scratch.out), []);
});

Deno.test("a kill in mid-write keeps the earlier file, and a later write clears the remains", async () => {
  using scratch = scratchFolder();
  const path = join(scratch.out, "a.pdf");
  Deno.writeTextFileSync(path, "earlier", { mode: 0o600 });
  const script = `
    import { writeAtomically } from ${JSON.stringify(import.meta.resolve("../../src/sandbox/write.ts"))};
    const write = Deno.FsFile.prototype.write;
    Deno.FsFile.prototype.write = async function (bytes) {
      await write.call(this, bytes.subarray(0, 500));
      Deno.kill(Deno.pid, "SIGKILL");
    };
    await writeAtomically([{ path: Deno.args[0], bytes: new Uint8Array(1000) }], () => {});`;
  assert(!new Deno.Command(Deno.execPath(), { args: ["eval", script, path] }).outputSync().success);
  assertEquals(Deno.readTextFileSync(path), "earlier");
  const remains = join(scratch.out, readdirSync(scratch.out).find((name) => name.endsWith(".part")));
  assertEquals(Deno.statSync(remains).size, 500);

  const { mode } = Deno.statSync(path);
  Deno.utimeSync(remains, 0, 0);
  await writeAtomically([{ path, bytes: Uint8Array.of(1) }], () => {});
  assertEquals([readdirSync(scratch.out), Deno.statSync(path).mode], [["a.pdf"], mode]);
});

Deno.test("a rename that fails midway leaves no new file or folder, and the overwritten files come back", async () => {
  using scratch = scratchFolder();
  const at = (name) => join(scratch.out, name),
    filesOf = (names) => names.map((name) => ({ path: at(name), bytes: Uint8Array.of(49) }));
  for (const name of ["old.pdf", "later.pdf"]) Deno.writeTextFileSync(at(name), name, { mode: 0o600 });
  Deno.utimeSync(at("old.pdf"), 1000, 1000);
  const stateOf = (
    name,
  ) => [Deno.readTextFileSync(at(name)), Deno.statSync(at(name)).mtime, Deno.statSync(at(name)).mode];
  const before = ["old.pdf", "later.pdf"].map(stateOf);
  // No file can take a folder's name.
  const block = (staged) => staged && Deno.mkdirSync(at("blocked.pdf"));
  await assertRejects(
    () => writeAtomically(filesOf(["new.pdf", "old.pdf", "a/b/new.pdf", "blocked.pdf"]), block),
    Error,
    "blocked.pdf",
  );
  assertEquals(readdirSync(scratch.out).sort(), ["blocked.pdf", "later.pdf", "old.pdf"]);
  assertEquals(["old.pdf", "later.pdf"].map(stateOf), before);

  await writeAtomically(filesOf(["old.pdf", "later.pdf"]), () => {});
  assertEquals([readdirSync(scratch.out).length, stateOf("old.pdf")[0]], [3, "1"]);
});
