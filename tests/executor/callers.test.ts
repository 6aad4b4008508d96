import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { parseCommandLine } from "../../src/app/command-line.ts";
import { localExecutor } from "../../src/app/local-executor.ts";
import { loadSetup, localCaller } from "../../src/app/setup.ts";
import { memoryStores } from "../../src/store/memory.ts";
import { Task } from "../../src/workers/task.ts";
import { withPdfjs } from "../support/readers.ts";
import { scratchFolder } from "../support/server.ts";

async function executorIn({ root, out }, ...flags) {
  const setup = await loadSetup(parseCommandLine(["--temp-dir", out, "--read-dirs", root, ...flags]), {});
  const executor = localExecutor(setup, { audit: () => {} });
  const as = (caller) => async (tool, args) => {
    const outcome = await executor.execute({ caller: { ...localCaller(setup), ...caller }, tool, args });
    return outcome.result?.data ?? outcome;
  };
  return { executor, as, caller: localCaller(setup) };
}

Deno.test("a caller reaches its own folder and its grants, and nothing of another's", async () => {
  using scratch = scratchFolder();
  const { as } = await executorIn(scratch);
  const first = as({ id: "first", folder: "first", readDirs: [] }), second = as({ id: "second", folder: "second" });
  const args = { document_id: (await first("create_pdf")).document_id, file_path: "a.pdf" };
  const approved = { ...args, _confirmation_token: (await first("output_pdf", args)).token };
  assertEquals((await second("output_pdf", approved)).code, "unknown_document");
  assertEquals((await first("output_pdf", { ...args, file_path: "../second/a.pdf" })).code, "path_rejected");
  const { file_path } = await first("output_pdf", approved);
  assertEquals(file_path, join(scratch.out, "first", "a.pdf"));

  const shared = join(scratch.root, "shared.csv");
  Deno.writeTextFileSync(shared, "a,b\n1,2");
  const read = async (call, source) =>
    (await call("add_table", { document_id: (await call("create_pdf")).document_id, source })).code;
  assertEquals([await read(first, shared), await read(second, shared), await read(second, file_path)], [
    "path_rejected",
    undefined,
    "path_rejected",
  ]);
});

Deno.test("a render cannot get round a gate that the operator has set", async () => {
  using scratch = scratchFolder();
  for (const [tool, code] of [["add_text", "invalid_argument"], ["output_pdf", "render_unavailable"]]) {
    const { executor, caller } = await executorIn(scratch, "--risk-overrides", `{"${tool}":"approval_required"}`);
    assertEquals(
      (await executor.render({ caller, request: { operations: [{ op: "add_text", text: "Hi" }] } })).code,
      code,
    );
  }
});

Deno.test("nor can its first content, and a tool that is disabled stays so", async () => {
  using scratch = scratchFolder();
  const gated = ["--risk-overrides", '{"add_html":"approval_required"}'];
  for (const flags of [gated, ["--enabled-tools", "create_pdf,add_markdown,output_pdf"]]) {
    const { executor, caller } = await executorIn(scratch, ...flags);
    const outcomeOf = (request) => executor.render({ caller, request }).then(({ code, kind }) => code ?? kind);
    assertEquals(await outcomeOf({ html: "Hi", operations: [] }), "render_unavailable");
    assertEquals(await outcomeOf({ source: "data:text/html,Hi" }), "render_unavailable");
    assertEquals(await outcomeOf({ markdown: "Hi" }), "rendered");
  }
});

Deno.test("a render keeps the work of operations that make a new document, and its earlier warnings", async () => {
  using scratch = scratchFolder();
  const { executor, caller } = await executorIn(scratch, "--max-documents", "1");
  const field = { name: "initials", page_number: 1, x: 300, y: 300, width: 60, height: 20 };
  const operations = [
    { op: "set_metadata", title: "Kept" },
    { op: "add_form_fields", fields: [field], discard_input: true },
  ];
  const render = (operations) => executor.render({ caller, request: { markdown: "![Gone](gone.png)", operations } });
  const { bytes, warnings } = await render(operations);
  const read = async (
    pdf,
  ) => [
    (await pdf.getMetadata()).info.Title,
    (await (await pdf.getPage(1)).getAnnotations()).map(({ fieldName }) => fieldName),
  ];
  assertEquals(await withPdfjs(bytes, read), ["Kept", ["initials"]]);
  assertEquals(warnings.map(({ code }) => code), ["missing_image"]);
  assertEquals((await render([...operations, { op: "add_text", text: "Late" }])).code, "not_composed");
});

Deno.test("a render can be cancelled between its operations", async () => {
  using scratch = scratchFolder();
  const { executor, caller } = await executorIn(scratch);
  const operations = Array(100_000).fill({ op: "add_text", text: "Hi" }), cancel = new AbortController();
  let reached = 0;
  const progress = (done) => (reached = done) === 10 && setTimeout(() => cancel.abort());
  const { code } = await executor.render({ caller, request: { operations } }, { signal: cancel.signal, progress });
  assertEquals([code, reached < 50_000], ["cancelled", true]);
});

Deno.test("a call has its own budget, whatever task an earlier one left in hand", async () => {
  using scratch = scratchFolder();
  const call = (await executorIn(scratch)).as({});
  assert((await new Task({ seconds: 0 }).run(() => call("create_pdf"))).document_id);
});

Deno.test("memory is flat over 10,000 documents", async () => {
  using scratch = scratchFolder();
  const call = (await executorIn(scratch)).as({});
  setFlagsFromString("--expose-gc");
  const collectGarbage = globalThis.gc ?? runInNewContext("gc");
  async function heapAfter(documents) {
    for (let count = 0; count < documents; count++) {
      const { document_id } = await call("create_pdf");
      // Other letters each time, so that each document has a font subset of its own.
      await call("add_text", { document_id, text: `Invoice ${crypto.getRandomValues(new Uint8Array(12)).toBase64()}` });
      assertEquals((await call("output_pdf", { document_id })).page_count, 1);
    }
    // Buffers are freed a turn after the objects that held them.
    for (let pass = 0; pass < 3; pass++) {
      collectGarbage();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const { heapUsed, external } = Deno.memoryUsage();
    return heapUsed + external;
  }
  const early = await heapAfter(3000), growth = await heapAfter(7000) - early;
  assert(growth < 2 ** 20, `grew by ${growth} bytes`);
});

Deno.test("an edit that slips past a lost lock is not written under an earlier approval", async () => {
  using scratch = scratchFolder();
  const stores = { ...memoryStores(60), locks: { hold: (_, action) => action() } }, { take } = stores.tokens;
  const setup = await loadSetup(parseCommandLine(["--temp-dir", scratch.out]), {});
  const executor = localExecutor(setup, { stores, audit: () => {} });
  const call = (tool, args) => executor.execute({ caller: localCaller(setup), tool, args });
  const { document_id } = (await call("create_pdf")).result.data, args = { document_id, file_path: "a.pdf" };
  const { token } = await call("output_pdf", args);
  stores.tokens.take = (...given) => call("add_text", { document_id, text: "Unseen" }).then(() => take(...given));
  assertEquals((await call("output_pdf", { ...args, _confirmation_token: token })).code, "document_changed");
  assertEquals([...Deno.readDirSync(scratch.out)], []);
});
