import { assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { newDocument } from "../support/engine.ts";

Deno.test("text past a limit is refused with its cause, and the document stays as it was", async () => {
  const document = await newDocument();
  await document.call("add_text", { text: "Kept" });
  const before = await document.call("preview_layout");
  const cases = [
    ["add_text", { text: "x".repeat(5_000_001) }, "5,000,000 characters"],
    ["add_text", { text: "\n\t".repeat(150_001) }, "300,000 lines or tabs"],
    ["add_text", { text: "x".repeat(300_001), width: 1 }, "300,000 lines or tabs"],
    ["add_text", { text: "x\n".repeat(20_001), font_size: 500 }, "20000 pages"],
    ["add_html", { html: `<pre>${"a\t".repeat(250_000)}</pre>`.repeat(5) }, "changes of style"],
    ["add_html", { html: "<p>a".repeat(300_001) }, "300,000 paragraphs"],
    ["add_markdown", { markdown: "\n".repeat(1_000_001) }, "1,000,000 lines"],
  ];
  for (const [tool, args, cause] of cases) await assertRejects(() => document.call(tool, args), UserError, cause);
  assertEquals(await document.call("preview_layout"), before);
});
