import { assert, assertEquals } from "@std/assert";
import { startServer } from "../support/server.ts";

Deno.test("a call of many quick steps does not send progress for each over stdio", async () => {
  await using server = await startServer();
  const document_ids = Array(300).fill(await server.document());
  const params = { name: "merge_pdfs", arguments: { document_ids }, _meta: { progressToken: "merge" } };
  assertEquals((await server.request("tools/call", params)).result.structuredContent.page_count, 300);
  const reports = server.messages.filter(({ method }) => method === "notifications/progress");
  assert(reports.length < 100, `${reports.length} reports`);
});
