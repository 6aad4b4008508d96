import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { callTool } from "../../support/engine.ts";
import { handleOf, opened } from "../../support/foreign.ts";
import { needs, readPages, runOn } from "../../support/readers.ts";

const FOLDER = new URL("../../../../shared/samples/", import.meta.url);
const PASSWORD = "openpassword";
const NAME = "files from real producers open, extract, render, merge and redact";

Deno.test({
  ...existsSync(FOLDER)
    ? needs(["qpdf", "pdftotext"], NAME)
    : { name: `${NAME} (skipped: no ../shared/samples)`, ignore: true },
  async fn(test) {
    for (const { name } of Deno.readDirSync(FOLDER)) {
      await test.step(name, () => exercise(Deno.readFileSync(new URL(name, FOLDER))));
    }
  },
});

async function exercise(bytes) {
  const document = await opened(bytes, PASSWORD);
  const expected = await readPages(bytes, PASSWORD);
  const texts = await document.pageTexts();
  const words = expected.flatMap(({ text }) => text.match(/[a-z]{5,}/g));
  assertEquals([document.result.page_count, words.filter((word) => !texts.join().includes(word))], [
    expected.length,
    [],
  ]);
  assert((await document.call("render_page")).png.length > 3000);
  assertEquals(await document.pdf(), bytes);

  const merged = handleOf(await callTool("merge_pdfs", { document_ids: [document.id, document.id] }));
  assertEquals(await merged.pageTexts(), [...texts, ...texts]);
  const redacted = handleOf(await document.call("redact_pdf", { terms: [words[0]], accept_unverified: true }));
  for (const result of [merged, redacted]) {
    assertEquals((await runOn(await result.pdf({ remove_password: true }), "qpdf", "--check", "{}")).code, 0);
  }
  const { stdout } = await runOn(await redacted.pdf({ remove_password: true }), "pdftotext", "{}", "-");
  assert(stdout.trim() !== "" && !stdout.toLowerCase().includes(words[0]));
}
