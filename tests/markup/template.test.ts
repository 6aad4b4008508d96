import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { UserError } from "../../src/model/errors.ts";
import { textsOf } from "../layout/texts.ts";
import { callTool, dataUri, newDocument } from "../support/engine.ts";
import { withPdfjs } from "../support/readers.ts";

async function filled(markup, data) {
  const document = await newDocument({ ...markup, data: typeof data === "string" ? data : JSON.stringify(data) });
  return (await textsOf(document.stored())).map((texts) =>
    texts.map(({ text }) => text).join("|").replaceAll(" |", "|")
  );
}

Deno.test("a list fills the template once for each row, each from a new page", async () => {
  const markdown = "Dear {{ name }},\n\n{% for item in items %}- {{ item | upcase }}\n{% endfor %}";
  assertEquals(await filled({ markdown }, [{ name: "Ana", items: ["a"] }, { name: "Bo", items: [] }]), [
    "Dear Ana,|•|A",
    "Dear Bo,",
  ]);
});

Deno.test("a CSV file gives rows, under its own names and as identifiers", async () => {
  const csv = dataUri("First name;Amount\nAna;1.10\nBo;007\n", "text/csv");
  assertEquals(await filled({ html: `{{ first_name }} {{ Amount }} {{ ["First name"] }}` }, csv), [
    "Ana 1.10 Ana",
    "Bo 007 Bo",
  ]);
});

Deno.test("JSON's numbers print as typed, and still add up", async () => {
  assertEquals(
    await filled({ markdown: "{{ a }} {{ b }} {{ a | plus: 1 }}" }, '{"a": 1.10, "b": 12345678901234567890}'),
    ["1.10 12345678901234567890 2.1"],
  );
});

Deno.test("text that holds a number is compared, added and sorted as that number", async () => {
  const markdown = "{{ a | plus: b }} {% if a > b %}more{% endif %} {% if b == 80 %}equal{% endif %} " +
    '{{ list | sum: "n" }} {{ list | sort: "n" | map: "n" | first }}';
  for (
    const a of ["1200.50", "1,200.50", "$1,200.50", "1.200,50 €", "1 200,5", "1200,50", "1'200.50", "１２００．５"]
  ) {
    const data = { a, b: "80.00", list: [{ n: a }, { n: "80" }] };
    assertEquals(await filled({ markdown }, data), ["1280.5 more equal 1280.5 80"], a);
  }
  const others = '{% if a == "7" %}no{% endif %}{% if d < "2026-10-01" %}early{% endif %} {{ e | plus: 1 }}';
  assertEquals(await filled({ markdown: others }, { a: "007", d: "2026-09-30", e: "" }), ["early 1"]);
});

Deno.test("a value that is no number, or could be read in two ways, is an error that quotes it", async () => {
  for (
    const [markdown, a, cause] of [
      ["{{ a | times: 2 }}", "1,200", "thousands comma"],
      ["{% if a > 1 %}x{% endif %}", "n/a", "no number"],
      ['{{ a | date: "%B" }}', "01/02/2026", "month first"],
    ]
  ) {
    const { message } = await assertRejects(() => filled({ markdown }, [{ a: "2" }, { a }]), UserError, cause);
    assertStringIncludes(message, `row 2: "${a}"`);
  }
});

Deno.test("a value stays text in Markdown and in HTML, however it is output", async () => {
  const value = fc.array(fc.constantFrom(..."*_`<>&|#[]()\\$\"'!{}%", "<b>", "&amp;", "</td>", "a", "\ufdd00\ufdd1"), {
    minLength: 1,
    maxLength: 8,
  });
  const templates = [
    { markdown: "{{ v }}" },
    { markdown: "**{{ v | raw }}**" },
    { markdown: "`{% echo v %}`" },
    { markdown: "| {% cycle v %} |\n|-|" },
    { html: "<p title={{v}}>{% capture c %}{{ v }}{% endcapture %}{{ c | strip | escape }}" },
    { html: `<style>p{--x:{{v}}}</style><p style="--y:{{ v }}">{{ v }}` },
  ];
  await fc.assert(
    fc.asyncProperty(value, fc.constantFrom(...templates), async (parts, template) => {
      const v = parts.join(""), shown = (text) => text.replace(/[\ufdd0\ufdd1|]/g, "");
      assertEquals(shown((await filled(template, { v }))[0]), shown(v));
    }),
    { seed: 7, numRuns: 120 },
  );
});

Deno.test("a value serves as an address, a colour and several lines, and cannot add a declaration", async () => {
  const html = `<a href="{{ url }}" style="color:{{ color }}">{{ address }}</a><p style="color:{{ sly }}">Seen`;
  const data = {
    url: "https://example.com/a b?x=1&y=2",
    color: "rgb(255, 0, 0)",
    address: "One\nTwo",
    sly: "red;display:none",
  };
  assertEquals(await filled({ html }, data), ["One|Two|Seen"]);
  const document = await newDocument({ html, data: JSON.stringify(data) });
  const [link] = await withPdfjs(await document.pdf(), async (pdf) => (await pdf.getPage(1)).getAnnotations());
  assertEquals(link.url, "https://example.com/a%20b?x=1&y=2");
});

Deno.test("a missing name is an error that gives the row, and an optional one is not", async () => {
  const { message } = await assertRejects(
    () => filled({ markdown: "Hi\n{{ name }}" }, [{ name: "A" }, { nam: "B" }]),
    UserError,
  );
  for (const part of ["row 2", "name", "line:2", "The data has: nam."]) assertStringIncludes(message, part);
  assertEquals(await filled({ markdown: `{% if a %}x{% endif %}{{ b | default: "none" }}` }, {}), ["none"]);
});

Deno.test("a template reads no file, reaches no prototype and cannot run long", async () => {
  const refused = (markdown, cause) => assertRejects(() => filled({ markdown }, { a: "x" }), UserError, cause);
  for (const tag of ["include", "render", "layout"]) await refused(`{% ${tag} "deno.json" %}`, "cannot include a file");
  await refused("{{ a.constructor.name }}", "undefined variable");
  await refused("{% for i in (1..1000000000) %}{% endfor %}", "too long");
  await refused("{% for i in (1..99) %}{% assign a = a | append: a %}{% endfor %}", "too long");
});

Deno.test("create_pdf takes the first content, and reports the page that it set", async () => {
  await assertRejects(() => callTool("create_pdf", { markdown: "a", html: "b" }), UserError, "exactly one");
  const { block_id, block_count, page_count, page_size } = await callTool("create_pdf", {
    html: "<style>@page{size:A5}</style><p>a<p>b",
  });
  assertEquals([block_id, block_count, page_count, page_size], ["b1", 2, 1, "A5"]);
});

Deno.test("a row with more values than names is refused", async () => {
  const data = dataUri("name,town\nKing, Ada,Leeds\n", "text/csv");
  await assertRejects(() => filled({ markdown: "{{ name }}" }, data), UserError, "Row 1 of data has 3 values");
});
