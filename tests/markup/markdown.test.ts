import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import spec from "commonmark-spec";
import { markdownToHtml } from "../../src/markup/markdown/to-html.ts";
import { styled } from "../style/support.ts";
import { casePath, markdown, markdownTreeOf as tree, printed } from "./support.ts";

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

const caseText = (name) => Deno.readTextFileSync(casePath(name));

Deno.test("headings have a falling type scale", async () => {
  const { item } = await markdown("# a\n## b\n### c\ntext");
  const sizes = ["a", "b", "c", "text"].map((text) => item(text).size);
  assert(sizes.every((size, index) => !index || size < sizes[index - 1]));
});

Deno.test("a single line end is kept where it is plainly meant, and is a space in prose", () => {
  const long = "Ships come in on the tide and go out on the next one. ".repeat(3);
  const kept = [
    "**Bill to**\nAcme plc",
    "Yours sincerely,\nAda King",
    "Owner: The Leeds and Liverpool Steam Navigation Company\nPort: Hull",
    "Dear Ada,\nThe ship is in.",
    "The buyer shall:\n(a) pay; and\n(b) collect.",
    "Acme Inc.\n12 Quay St.\nLeeds",
    "**Data engineer**\nLeeds · ada@example.com",
    "Ada King\nada@example.com\n+44 113 496 0000",
    "[1] A. King. Notes.\n[2] C. Babbage. Passages.",
    `**MSc Computing**, University of Edinburgh, with a year in Lyon, 2016\nDistinction\n\n${long}`,
  ];
  for (const text of kept) {
    assertEquals(markdownToHtml(text).split("<br>").length, text.split("\n\n")[0].split("\n").length, text);
  }
  const joined = [
    "The ships that came in on the morning tide had all sailed from\nLisbon a week before.",
    "Ships come in\non the tide.",
    "We sailed to\nLisbon.",
    "For the tides, see\n[Harbour notes](https://example.com).",
    `THE SHIP IS SOLD AS SHE LIES, WITH NO PROMISE OF ANY KIND, SPOKEN\nOR WRITTEN.\n\n${long}`,
    "Set the depth using\n`Chart.depth`",
    "This way of reckoning the height of the tide was dropped in version\n2.4. Use the other.",
    `**Tides:** All the ships that came in this morning sailed past\nLisbon.\n\nThey come\nand go.\n\n${long}`,
    `Ships come in.\nThen they go out.\n\n${long}`,
  ];
  for (const text of joined) assertEquals(markdownToHtml(text).includes("<br>"), false, text);
});

Deno.test("a header that is left blank is not printed", () => {
  assertEquals(tree("| | |\n|-|-|\n| a | b |").includes("th"), false);
  assertEquals(tree("| | h |\n|-|-|\n| a | b |").includes("th(h)"), true);
});

Deno.test("tables keep their alignment, and cells beyond the header's", () => {
  const source = "| a | b |\n|---|--:|\n| 1 \\| 2 | `x|y` | z |";
  assertStringIncludes(tree(source), "tr(td(1 | 2)td(code(x|y) | z))");
  assertStringIncludes(markdownToHtml(source), '<col><col align="right">');
});

Deno.test("tasks get check boxes", () => {
  assertEquals(markdownToHtml("- [x] a\n- [ ] b\n- c").match(/<input.*?>/g), [
    '<input type="checkbox" checked>',
    '<input type="checkbox">',
  ]);
});

Deno.test("URLs, www names and addresses are linked, but file names are not", () => {
  const links = markdownToHtml("https://example.com/a, www.example.com/b. a@example.com readme.md").match(
    /(?<=href=")[^"]*/g,
  );
  assertEquals(links, ["https://example.com/a", "http://www.example.com/b", "mailto:a@example.com"]);
});

Deno.test("an alert is a tinted box under its label", async () => {
  const { styles, messages } = await styled(markdownToHtml("> [!TIP]\n> Save *often*."));
  const styleOf = (tag) => [...styles].find(([element]) => element.tag === tag)[1];
  assertEquals([styleOf("blockquote").border.left.color, styleOf("b").color, messages], [0x1a7238, 0x1a7238, ""]);
  assertEquals(styleOf("blockquote").backgroundColor, 0xeff5f1);
});

Deno.test("marks carry their footnote, and a note that loops or has no mark is kept", async () => {
  const text = (await markdown("[^b]: unused\n\nx[^a] y[^a]\n\n[^a]: note[^a]")).lines.join(" ");
  assertEquals([text.match(/note/g).length, text.match(/unused/g).length], [1, 1]);
});

Deno.test("headings get GitHub's anchors, and [TOC] is the contents", () => {
  const source = "[TOC]\n\n# Café & `Co`!\n# Café & Co";
  assertEquals(markdownToHtml(source).match(/(?<=id=")[^"]*/g), ["café--co", "café--co-1"]);
  assert(tree(source).startsWith("pdf-contents()"));
});

Deno.test("front matter is a table, and text between two rules is not front matter", () => {
  assertEquals(
    tree('---\r\ntitle: "A <b>"\r\ntags:\r\n  - x\r\n---\r\ntext'),
    "table(tbody(tr(th(title)td(A <b>))tr(th(tags)td(- x))))p(text)",
  );
  assertEquals(tree("---\n\nPlain text.\n\n---"), "hr()p(Plain text.)hr()");
});

Deno.test("HTML may wrap Markdown, and a named tag in prose stays text", () => {
  assertEquals(
    tree("<div align=center>\n\n~~a~~ <u>b</u>\n\n</div>\n\nUse Vec<T> and <script> here.\n\nEnd"),
    "div(p(s(a) u(b)))p(Use Vec<T> and <script> here.)p(End)",
  );
});

Deno.test("table rows take markup and escaped bars, and end at the next block", () => {
  assertStringIncludes(
    tree("> a|b\n> -|-\n> 1 > 0|*x* `\\|`\n> &amp;|\\*\n> # Next\n\n|c|\n|-|\n|d|\n- e"),
    "tr(td(1 > 0)td(em(x) code(|)))tr(td(&)td(*))))h1(Next))",
  );
});

Deno.test("a line that starts with a bold label or a clause's number stays a line", () => {
  assertEquals(
    tree("**Date:** today\n**Time**: noon\n**later** on"),
    "p(strong(Date:) todaybr()strong(Time): noonstrong(later) on)",
  );
  assertEquals(tree("Either\n(a) this\n2.1 That costs\n2.5 euros"), "p(Eitherbr()(a) thisbr()2.1 That costs2.5 euros)");
});

Deno.test("emphasis works beside East Asian punctuation", () => {
  assertEquals(tree("**注意：**これは**「重要」**です"), "p(strong(注意：)これはstrong(「重要」)です)");
  assertEquals(tree(caseText("cjk-italic.md")), "p(em(请注意（重要）。)下一句。)");
});

Deno.test("lists nest as they look, whatever the indent and the style of marker", () => {
  const cases = {
    [caseText("list-indent.md")]:
      "ol(li(Packul(li(boxes)))li(Ship))p(Then)ol(li(Labelul(li(front)))li(Sendul(li(courier))))",
    [caseText("unicode-bullets.md")]: "p(Bring these:)ul(li(Passport)li(Two photos)li(Proof of address))",
    "- a\n        - b\n        - c\n- d": "ul(li(aul(li(b)li(c)))li(d))",
    "1. a\n  - b\n    - c\n\n    more\n2. d": "ol(li(aul(li(p(b)ul(li(c))p(more))))li(d))",
    "• a\n  ◦ b\n• c": "ul(li(aul(li(b)))li(c))",
    "1. x\n   a. one\n   b. two\n2. y": "ol(li(xol(li(one)li(two)))li(y))",
    "Steps:\n    - a\n    - b": "p(Steps:)ul(li(a)li(b))",
    "A. Smith wrote\nthis": "p(A. Smith wrotethis)",
    "```\n1. a\n  - b\n• c\n```\n\n    • d": "pre(code(1. a  - b• c))pre(code(• d))",
  };
  for (const [source, expected] of Object.entries(cases)) assertEquals(tree(source), expected, source);
  assertEquals(markdownToHtml("i. a\nii. b\n\nNext:\n4. c").match(/<ol.*?>/g), ['<ol type="i">', '<ol start="4">']);
});

Deno.test("a table is one even when its delimiter row has too few or too many cells", () => {
  assertStringIncludes(tree(caseText("table-delimiter.md")), "tr(th(Item)th(Qty)th(Price))");
  assertStringIncludes(tree("| a |\n|---|---|\n| 1 | 2 |"), "tr(td(1)td(2))");
});

Deno.test("an image's path may hold spaces", () => {
  assertStringIncludes(markdownToHtml(caseText("image-space.md")), '<img src="sales chart.svg" alt="Sales">');
});

Deno.test("escaped line ends in place of real ones raise a warning", async () => {
  assertStringIncludes((await markdown(caseText("literal-newlines.md"))).messages, "real line ends");
  assertEquals((await markdown(String.raw`Lines end in \n, and C:\new is a path.`)).warnings, []);
});

Deno.test("a mostly Hebrew line or list runs from the right, though it starts with a Latin word", async () => {
  const { item } = await printed("add_markdown", { source: casePath("rtl-latin-first.md") });
  assert(item("Python").x > 450 && item("API").x > 450);
});

Deno.test("TeX reaches the page unaltered", () => {
  const formulas = String
    .raw`$f*g = g*f$ ; $x^*_i + y^*_j$ ; $2*a*b$ ; $\{a\}_1 <b>$ ; $$\{a\}*b*c \\ d$$ ; \(a_1*b*c\) ; $[a](b)$`;
  for (const formula of formulas.split(" ; ")) assertEquals(tree(`a ${formula} b`), `p(a pdf-formula(${formula}) b)`);
  assertEquals(tree("$$\na\n=\n- b\n\n+ c\n$$"), "p(pdf-formula($$a=- b+ c$$))");
  assertStringIncludes(tree("|a|b|\n|-|-|\n|$|x|$|2|"), "tr(td(pdf-formula($|x|$))td(2))");
});

Deno.test("prices, shell variables and escaped brackets are not TeX", () => {
  for (
    const text of ["From $5 to **$10**, or 20$", "**US$** 5 or **CA$** 6", "$HOME and `$PATH`", "$5-$10", "\\[1\\]"]
  ) {
    assert(!tree(text).includes("pdf-formula"), text);
  }
});

Deno.test("a line and the `: ` lines under it are a term and its definitions", () => {
  assertEquals(tree("*A*\n: one\n: two\n\nB\n: three"), "dl(dt(em(A))dd(one)dd(two)dt(B)dd(three))");
  assertEquals(tree("two\nlines\n: stay"), "p(twolines: stay)");
  assertEquals(tree("- A\n  : one\n- b"), "ul(li(dl(dt(A)dd(one)))li(b))");
});

Deno.test("a fence's title stands over its code", () => {
  assertEquals(tree('```yaml title="a <b>.yaml"\nx\n```'), "p(a <b>.yaml)pre(code(x))");
});

Deno.test("no two headings get one anchor", () => {
  assertEquals(markdownToHtml("# A\n# A\n# A 1").match(/(?<=id=")[^"]+/g), ["a", "a-1", "a-1-1"]);
});

Deno.test("a www name keeps the brackets that it opens, and no others", () => {
  const links = markdownToHtml("www.a.test/b_(c). (www.a.test/d) (www.a.test/e_(f))").match(/(?<=a\.test)[^"<]+(?=")/g);
  assertEquals(links, ["/b_(c)", "/d", "/e_(f)"]);
});

Deno.test("a mark finds its footnote in any case, and its own case first", () => {
  const marks = (source) => markdownToHtml(source).match(/(?<=<pdf-footnote-mark>)[^<]*/g);
  assertEquals(marks("x[^note] y[^NOTE]\n\n[^Note]: n"), ["Note", "Note"]);
  assertEquals(marks("x[^a] y[^A]\n\n[^a]: n\n[^A]: m"), ["a", "A"]);
});

Deno.test("LaTeX's page breaks, spaces and fills work in text, and other commands are reported", async () => {
  const { item, lines, messages } = await markdown("one \\hfill two\n\n\\vspace{2in}\n\nthree `\\cite{a}`");
  assertEquals([messages, lines.join().includes("hfill")], ["", false]);
  assert(item("two").x > 400 && Math.abs(item("three").y - item("one").y) > 144);
  assertStringIncludes(markdownToHtml("a\n\n\\newpage\n\nb"), "break-after: page");
  assertStringIncludes((await markdown("As \\cite{king} has it")).messages, "\\cite{king} is printed as typed");
});

Deno.test("a no-break space after a marker is a space, but not in code", () => {
  assertEquals(tree("##\u00a0A\n-\u00a0b\n\n```\n#\u00a0c\n```"), "h2(A)ul(li(b))pre(code(#\u00a0c))");
});

Deno.test("a LaTeX command that is escaped is printed, and one that is misplaced is reported", async () => {
  assertStringIncludes(markdownToHtml("a \\\\hfill b"), "a \\hfill b");
  assertStringIncludes((await markdown("a\n\\newpage\nb")).messages, "\\newpage is printed as typed");
});

Deno.test("a line that ends with a br is broken once", () => {
  for (const text of ["Ada King<br>\nLeeds", "**To:** Ada<br>\n**From:** Charles", "Ada King\n<br>Leeds"]) {
    assertEquals(markdownToHtml(text).split("<br>").length, 2, text);
  }
});
