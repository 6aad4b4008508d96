import { assert, assertEquals } from "@std/assert";
import { startServer } from "../support/server.ts";

/** The server reports no more often than this. */
const INTERVAL = 100;

Deno.test("a long call reports rising progress over stdio, but not each of its steps", async () => {
  await using server = await startServer({ settings: { max_inline_bytes: 1 << 26 } });
  // However fast the machine is, some document is long enough.
  for (let pages = 1000;; pages *= 2) {
    const { document_id } = await server.data("create_pdf", {
      html: '<p style="break-after:page">Page</p>'.repeat(pages),
    });
    await server.pdf(await server.document());
    const params = { name: "output_pdf", arguments: { document_id }, _meta: { progressToken: pages } };
    const began = performance.now(), { result } = await server.request("tools/call", params);
    const elapsed = performance.now() - began;
    assertEquals(result.structuredContent.page_count, pages);
    const reports = server.messages.filter(({ params }) => params?.progressToken === pages).map(({ params }) => params);
    assert(reports.length <= elapsed / INTERVAL, `${reports.length} reports in ${elapsed} ms`);
    if (reports.length < 2 && pages < 16_000) continue;

    assert(reports.length > 0, "No progress was reported");
    for (const [i, { progress, total }] of reports.entries()) {
      assert(
        total === pages && progress <= total && progress > (reports[i - 1]?.progress ?? 0),
        `${progress}/${total}`,
      );
    }
    return;
  }
});
