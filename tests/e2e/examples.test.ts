// The jobs in docs/examples, call by call as an agent makes them.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { readPages } from "../support/readers.ts";
import { runCommand, startServer } from "../support/server.ts";

const EXAMPLES = fileURLToPath(new URL("../../docs/examples/", import.meta.url));
const JOBS = [
  ["invoice.json", 3, ["Przykład Żegluga", "Total due", "Page 3 of 3"]],
  ["report.json", 2, ["Second quarter report", "Mediterranean", "made up"]],
  ["letter-arabic.json", 1, ["تأكيد", "446.40"]],
  ["letter.md", 1, ["Gdańsk", "Дякуємо", "شكرًا", "धन्यवाद", "ขอบคุณ", "当日発送"]],
  ["annual-report.json", 5, ["Annual report 2026", "Table 2.", "Revenue by quarter"]],
  ["manual.md", 2, ["Ordering API", "Fetch from", "compare_digest"], "report"],
  ["paper.md", 2, ["Square-Root Law", "“risk pooling”"], "academic"],
  ["cv.md", 1, ["Logistics engineer"], "letter"],
  ["contract.md", 2, ["Supply agreement", "2 / 2"], "letter"],
  ["slides.md", 7, ["Same-day dispatch", "Valencia"], "slides"],
];

for (const [name, pageCount, phrases, theme] of JOBS) {
  Deno.test(`${name} is built, seen and saved in under ten calls, with no warning`, async () => {
    await using server = await startServer();
    for (const file of Deno.readDirSync(EXAMPLES)) {
      Deno.copyFileSync(EXAMPLES + file.name, `${server.out}/${file.name}`);
    }
    const { operations, ...setUp } = name.endsWith(".json")
      ? JSON.parse(Deno.readTextFileSync(EXAMPLES + name))
      : { theme, operations: [{ op: "add_markdown", source: name }] };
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

Deno.test("render takes a theme, a style sheet and data", async () => {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.mkdirSync(`${folder}/data`);
    const files = {
      "a.md": `Dear "{{ name }}"`,
      "a.css": "p { text-transform: uppercase }",
      "data/a.csv": "name\nAna\nBo",
    };
    for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(`${folder}/${name}`, text);
    const flags = ["--theme", "letter", "--css", `${folder}/a.css`, "--data", `${folder}/data/a.csv`];
    const { bytes, stderr } = await runCommand(["render", `${folder}/a.md`, ...flags]);
    assertEquals(stderr, "");
    assertEquals((await readPages(bytes)).map(({ text }) => text.trim()), ["DEAR “ANA”", "DEAR “BO”"]);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
