import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startServer } from "../support/server.ts";

Deno.test("every call at caution or above leaves one line, with no content and no secret in it", async () => {
  await using server = await startServer();
  const document_id = await server.document("Confidential words");
  await server.data("preview_layout", { document_id });
  await server.data("add_table", { document_id, source: "data:text/csv,Confidential,cells" });
  await server.error("output_pdf", { document_id, file_path: "../a.pdf", password: "Confidential password" });
  await server.error("output_pdf", { document_id, pasword: "Confidential password" });
  await server.call("fill_form", { document_id, fields: [{ name: "salary", value: "Confidential value" }] });
  await server.call("redact_pdf", { document_id, terms: ["Confidential"] });
  await server.approved("output_pdf", { document_id, file_path: "a.pdf" });
  await server.close();

  const lines = server.audit();
  assertEquals(lines.length, 9);
  assert(!server.stderr.includes("Confidential"), server.stderr);
  const summary = ({ tool, risk, outcome, code, approved_by }) =>
    [tool, risk, outcome, code ?? approved_by].join(" ").trim();
  assertEquals([1, 3, 4, 7, 8].map((index) => summary(lines[index])), [
    "add_text caution done",
    "output_pdf approval_required failed path_rejected",
    "output_pdf review failed invalid_argument",
    "output_pdf approval_required needs-approval",
    "output_pdf approval_required done token",
  ]);
  assertEquals([lines[1].caller, lines[1].arguments], ["local", { document_id, text: { length: 18 } }]);
  assertMatch(lines[1].time, /^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
  assert(lines[1].duration_ms >= 0);
});

Deno.test("no reply or audit line holds a character at which other readers break a line", async () => {
  await using server = await startServer();
  const source = "a\u2028b\u2029.pdf";
  assertStringIncludes(await server.error("open_pdf", { source }), source);
  await server.close();
  assertStringIncludes(server.stderr, "a\\u2028b\\u2029.pdf");
});
