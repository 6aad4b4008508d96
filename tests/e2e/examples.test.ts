// The jobs in docs/examples, call by call as an agent makes them.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { readPages } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

const EXAMPLES = fileURLToPath(new URL("../../docs/examples/", import.meta.url));
const JOBS = [
  ["invoice.json", 3, ["Przykład Żegluga", "Total due", "Page 3 of 3"]],
  ["report.json", 2, ["Second quarter report", "Mediterranean", "made up"]],
  ["letter-arabic.json", 1, ["تأكيد", "446.40"]],
  ["letter.md", 1, ["Gdańsk", "Дякуємо", "شكرًا", "धन्यवाद", "ขอบคุณ", "当日発送"]],
];

for (const [name, pageCount, phrases] of JOBS) {
  Deno.test(`${name} is built, seen and saved in under ten calls, with no warning`, async () => {
    await using server = await startServer();
    for (const file of Deno.readDirSync(EXAMPLES)) {
      Deno.copyFileSync(EXAMPLES + file.name, `${server.out}/${file.name}`);
    }
    const { operations, ...setUp } = name.endsWith(".json")
      ? JSON.parse(Deno.readTextFileSync(EXAMPLES + name))
      : { operations: [{ op: "add_markdown", source: name }] };
    assert(operations.length + 3 < 10);

    const { document_id } = await server.data("create_pdf", setUp);
    for (const { op, ...args } of operations) await server.data(op, { document_id, ...args });
    const { content } = await server.call("render_page", { document_id, page_number: pageCount });
    assertEquals(content.find((part) => part.type === "image").mimeType, "image/png");
    const saved = await server.approved("output_pdf", { document_id, file_path: "done.pdf" });
    assertEquals([saved.page_count, saved.warnings], [pageCount, undefined]);

    const text = (await readPages(Deno.readFileSync(saved.file_path))).map((page) => page.text).join("\n");
    for (const phrase of phrases) assertStringIncludes(text, phrase);
  });
}
