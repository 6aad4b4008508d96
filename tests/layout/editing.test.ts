import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { UserError } from "../../src/model/errors.ts";
import { layoutOf } from "../../src/tools/composing/session.ts";
import { newDocument } from "../support/engine.ts";
import { needs, readPages, runOn } from "../support/readers.ts";

const prose = (count, seed) => Array.from({ length: count }, (_, i) => `word${(i * 7 + seed) % 53}`).join(" ");
const size = fc.integer({ min: 1, max: 160 });
const addition = fc.oneof(
  size.map((n) => ["add_text", { text: prose(n, n) }]),
  size.map((n) => ["add_text", { text: `Title ${n}`, style: "B" }]),
  size.map((n) => ["add_text", { text: `Pinned ${n}`, x: 40, y: n }]),
  size.map((n) => ["add_markdown", { markdown: `${"#".repeat(1 + n % 3)} Heading ${n}` }]),
  size.map((
    n,
  ) => ["add_markdown", {
    markdown: `## Part ${n}\n\n${prose(n, 1)}[^a]\n\n- one\n- two\n\n[^a]: Note ${prose(n % 30, 2)}`,
  }]),
  size.map((n) => ["add_table", { rows: Array.from({ length: 2 + n % 30 }, (_, i) => [`row ${i}`, `${i * n}`]) }]),
  fc.constant(["add_markdown", { markdown: "[TOC]" }]),
  fc.constantFrom("portrait", "landscape").map((orientation) => ["add_page", { orientation }]),
);
const edit = fc.record({
  how: fc.constantFrom("append", "append", "replace", "before", "remove"),
  at: fc.nat(),
  addition,
});

async function smallDocument() {
  const document = await newDocument({ page_size: "A6", margin: 24 });
  await document.call("set_header_footer", { header: { left: "{title}" }, footer: { right: "{page} of {pages}" } });
  return document;
}

Deno.test("any sequence of edits gives the same pages as building the final content directly", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 16, size: "max" }), async (edits) => {
      const edited = await smallDocument(), content = [];
      for (const { how, at, addition: [tool, args] } of edits) {
        const index = at % content.length, target = content[index]?.id;
        if (how === "remove" && target) {
          await edited.call("remove_block", { block_id: content.splice(index, 1)[0].id });
          continue;
        }
        const where = target && (how === "replace" || how === "before") ? { [how]: target } : undefined;
        const { block_id: id } = await edited.call(tool, { ...args, ...where });
        content.splice(where ? index : content.length, where?.replace ? 1 : 0, { id, tool, args });
      }
      const direct = await smallDocument();
      for (const { tool, args } of content) await direct.call(tool, args);
      assertEquals(await readPages(await edited.pdf()), await readPages(await direct.pdf()));
    }),
    { seed: 4, numRuns: 25 },
  );
});

Deno.test("one paragraph of a Markdown call is replaced alone, and the call's id removes the rest", async () => {
  const document = await newDocument();
  const { block_id } = await document.call("add_markdown", { markdown: "# Plan\n\nFrist draft\n\nLast words" });
  const { blocks } = await document.call("preview_layout");
  assertEquals(blocks.map(({ kind, text }) => [kind, text]), [["heading", "Plan"], ["paragraph", "Frist draft"], [
    "paragraph",
    "Last words",
  ]]);

  await document.call("add_markdown", { markdown: "First draft", replace: blocks[1].id });
  await document.call("add_text", { text: "Inserted", before: blocks[2].id });
  assertEquals((await readPages(await document.pdf()))[0].items.map((item) => item.text), [
    "Plan",
    "First draft",
    "Inserted",
    "Last words",
  ]);

  await document.call("remove_block", { block_id });
  assertEquals((await readPages(await document.pdf()))[0].text.trim(), "Inserted");
});

Deno.test("a replacement takes the font that was in force at its place", async () => {
  const document = await newDocument();
  await document.call("set_font", { size: 20 });
  const { block_id } = await document.call("add_text", { text: "Old" });
  await document.call("set_font", { size: 8 });
  await document.call("add_text", { text: "New", replace: block_id });
  await document.call("add_text", { text: "After" });
  const [{ items }] = await readPages(await document.pdf());
  assertEquals(items.map(({ text, size }) => [text, size]), [["New", 20], ["After", 8]]);
});

Deno.test("what comes before an edit is not laid out again", async () => {
  const document = await newDocument();
  const ids = [];
  for (let i = 0; i < 10; i++) ids.push((await document.call("add_text", { text: prose(200, i) })).block_id);
  const before = (await layoutOf(document.stored())).flow.steps[6];
  await document.call("add_text", { text: "Shorter", replace: ids[7] });
  assert((await layoutOf(document.stored())).flow.steps[6] === before);
});

Deno.test("a change that fails leaves the document as it was", async () => {
  const document = await newDocument({ margin: 150 });
  await document.call("add_text", { text: "Kept" });
  const before = await document.call("preview_layout");
  await assertRejects(() => document.call("add_page", { page_size: "A6" }), UserError, "margins");
  await assertRejects(() => document.call("add_text", { text: "x", replace: "b99" }), UserError, "preview_layout");
  await assertRejects(() => document.call("add_text", { text: "x", y: 5, page_number: 2 }), UserError, "no page 2");
  assertEquals(await document.call("preview_layout"), before);
});

Deno.test(needs("qpdf", "removed content leaves no trace in the file"), async () => {
  const traced = await newDocument(), clean = await newDocument();
  const { block_id } = await traced.call("add_markdown", {
    markdown: "# Жук secret\n\n[link](https://secret.example)",
  });
  await traced.pdf();
  for (const document of [traced, clean]) await document.call("add_text", { text: "Public" });
  await traced.call("remove_block", { block_id });
  const [file, reference] = [await traced.pdf(), await clean.pdf()];
  const expanded = async (bytes) => (await runOn(bytes, "qpdf", "--qdf", "--object-streams=disable", "{}", "-")).stdout;
  assert(!/secret|0416/i.test((await expanded(file)).replace(/\/ID \[.*\]|D:\d+/g, "")));
  assertEquals(await readPages(file), await readPages(reference));
  assertEquals((await expanded(file)).match(/ obj\n/g).length, (await expanded(reference)).match(/ obj\n/g).length);
});
