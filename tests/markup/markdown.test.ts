import { assert, assertEquals } from "@std/assert";
import spec from "commonmark-spec";
import { markdownToHtml } from "../../src/markup/markdown/to-html.ts";
import { gridOf, linesOf, markdown, spansOf } from "./support.ts";

Deno.test("every CommonMark example gives the specification's HTML, bar GitHub's additions", () => {
  const comparable = (html) =>
    html.replace(/(<h\d) id="[^"]*"/g, "$1").replace(/ \/>/g, ">").replace(/(href|src)="[^"]*"/g, "$1").replace(
      /\n/g,
      "",
    );
  const differing = spec.tests.filter((example) =>
    comparable(markdownToHtml(example.markdown.replaceAll("→", "\t"))) !==
      comparable(example.html.replaceAll("→", "\t"))
  );
  assertEquals([spec.tests.length, differing.map(({ section }) => section)], [652, Array(4).fill("Autolinks")]);
});

Deno.test("each top-level element is a block, with a falling type scale", async () => {
  const { blocks } = await markdown(
    "# a\n## b\n### c\ntext\nmore\n\n- x\n\n> q\n\n```\ncode\n```\n\n---\n\n![alt](ok)",
  );
  assertEquals(blocks.map(({ kind }) => kind), [
    ...Array(4).fill("paragraph"),
    "list",
    "box",
    "box",
    "rule",
    "picture",
  ]);
  const sizes = blocks.slice(0, 4).map(({ spans }) => spans[0].style.size);
  assert(sizes.every((size, index) => !index || size < sizes[index - 1]));
  assertEquals([blocks[1].level, blocks[3].spans[0].text, blocks[5].role], [2, "text more", "quote"]);
});

Deno.test("tables keep their alignment, and cells beyond the header's", async () => {
  const { block } = await markdown("| a | b |\n|---|--:|\n| 1 \\| 2 | `x|y` | z |");
  assertEquals([gridOf(block), block.columns[1].align], [[["a", "b"], ["1 | 2", "x|y | z"]], "right"]);
});

Deno.test("tasks get check boxes", async () => {
  const { block, lines } = await markdown("- [x] a\n- [ ] b\n\n- c");
  assertEquals([block.items.map(({ checked }) => checked), lines], [[true, false, undefined], ["a", "b", "c"]]);
});

Deno.test("URLs, www names and addresses are linked, but file names are not", async () => {
  const { blocks } = await markdown("https://example.com/a, www.example.com/b. a@example.com readme.md");
  assertEquals(spansOf(blocks).flatMap(({ style }) => style.link ?? []), [
    "https://example.com/a",
    "http://www.example.com/b",
    "mailto:a@example.com",
  ]);
});

Deno.test("an alert is a tinted box under its label", async () => {
  const { block, lines, warnings } = await markdown("> [!TIP]\n> Save *often*.");
  assertEquals([lines, warnings], [["Tip", "Save often."], []]);
  assert(block.background !== undefined && block.border.left);
});

Deno.test("marks carry their footnote, and a note that loops or has no mark is kept", async () => {
  const { blocks } = await markdown("[^b]: unused\n\nx[^a] y[^a]\n\n[^a]: note[^a]");
  const [first, second] = blocks[0].spans.filter(({ note }) => note);
  assert(first.note === second.note);
  assertEquals([linesOf(first.note), linesOf(blocks.slice(1))], [["note[a]"], ["unused"]]);
});

Deno.test("headings get GitHub's anchors, and [TOC] is the contents", async () => {
  const { blocks } = await markdown("[TOC]\n\n# Café & `Co`!\n# Café & Co");
  assertEquals([blocks[0].kind, blocks[1].anchors, blocks[2].anchors], ["contents", ["café--co"], ["café--co-1"]]);
});

Deno.test("front matter is a table, and text between two rules is not front matter", async () => {
  const { block } = await markdown('---\r\ntitle: "A <b>"\r\ntags:\r\n  - x\r\n---\r\ntext');
  assertEquals(gridOf(block), [["title", "A <b>"], ["tags", "- x"]]);
  assertEquals((await markdown("---\n\nPlain text.\n\n---")).blocks.map(({ kind }) => kind), [
    "rule",
    "paragraph",
    "rule",
  ]);
});

Deno.test("HTML may wrap Markdown, and a named tag in prose stays text", async () => {
  const { block, lines } = await markdown(
    "<div align=center>\n\n~~a~~ <u>b</u>\n\n</div>\n\nUse Vec<T> and <script> here.\n\nEnd",
  );
  assertEquals([block.align, block.spans[0].style.strike], ["center", true]);
  assertEquals(lines, ["a b", "Use Vec<T> and <script> here.", "End"]);
});

Deno.test("table rows take markup and escaped bars, and end at the next block", async () => {
  const { lines } = await markdown("> a|b\n> -|-\n> 1 > 0|*x* `\\|`\n> &amp;|\\*\n> # Next\n\n|c|\n|-|\n|d|\n- e");
  assertEquals(lines, ["a", "b", "1 > 0", "x |", "&", "*", "Next", "c", "d", "e"]);
});

Deno.test("a line that starts with a bold label stays a line", async () => {
  const { lines } = await markdown("**Date:** today\n**Time**: noon\nand\n**later** on");
  assertEquals(lines, ["Date: today\nTime: noon and later on"]);
});

Deno.test("bold works beside East Asian punctuation", async () => {
  const { lines, span } = await markdown("**注意：**これは**「重要」**です");
  assertEquals([lines, span("注意").style.bold, span("重要").style.bold], [["注意：これは「重要」です"], true, true]);
});

Deno.test("TeX is printed as typed with a warning, and prices are not TeX", async () => {
  const formula = String.raw`$$\{a\}*b*c \\ d$$ and $x_{1}*y*z$`;
  const { lines, warnings } = await markdown(formula);
  assertEquals([lines, warnings.map(({ code }) => code)], [[formula], ["unsupported_markup"]]);
  const prices = await markdown("From $5 to **$10**, or 20$");
  assertEquals([prices.lines, prices.warnings], [["From $5 to $10, or 20$"], []]);
});
