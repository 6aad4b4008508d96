// Formulas, code, diagrams, themes, charts, forms and templates together, and what they cost a document with none.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { EVERY_KIND } from "../diagrams/support.ts";
import { PAPER } from "../maths/samples.ts";
import { DESIGNED } from "../paint/support.ts";
import { dataUri } from "../support/engine.ts";
import { needs } from "../support/readers.ts";
import { startServer } from "../support/server.ts";
import { invoice } from "../pdf/write/documents.ts";
import { verapdf } from "../pdf/write/verapdf.ts";

const BINARY = Deno.env.get("NEXTPDF_TEST_BINARY");
const OPENING = `---\ntitle: Everything\nauthor: Zoë\nlang: en\ntoc: true\n---
# Status\n\n"Quoted" 🟢 🔴\n\nTable: Sums\n\n| Item | Sum |\n|-|-|\n| First | 1,234.50 |`;
const FONTS = ["Inter", "Source Serif", "JetBrains Mono", "Calibri", "Georgia"];
const series = [{ name: "North", values: [3, 5], color: "teal" }], labels = ["Q1", "Q2"];
const CALLS = [
  ["add_markdown", { markdown: PAPER }],
  ["add_markdown", { markdown: EVERY_KIND }],
  ["add_html", { html: FONTS.map((font) => `<p style="font-family: '${font}'">${font}</p>`).join("") }],
  ["add_chart", { type: "area", labels, series, x_label: "Quarter", y_label: "Sales" }],
  ["add_chart", { type: "donut", labels, series }],
  ["add_chart", { type: "scatter", series: [{ ...series[0], x: [1, 2] }] }],
  ["add_chart", { type: "bar", labels, series: [...series, { name: "Plan", values: [4, 4], type: "line" }] }],
  ["add_html", { html: DESIGNED.form }],
  ["add_markdown", { markdown: "Dear {{ name }}", data: '[{"name": "Ann"}, {"name": "Bob"}]' }],
];

Deno.test(needs("verapdf", "veraPDF passes each level on a document with every feature, in each theme"), async () => {
  await using server = await startServer();
  const attachments = [{ source: dataUri(invoice()), name: "factur-x.xml" }], files = {}, claimed = {};
  for (
    const settings of [
      { theme: "report", conformance: ["pdfa-2b", "pdfua-1"] },
      { theme: "academic", conformance: ["pdfa-3b", "pdfua-1"], attachments },
      { theme: "letter", conformance: ["pdfa-4f", "pdfua-2"], attachments },
      { theme: "slides", conformance: ["pdfa-4", "pdfua-2"] },
    ]
  ) {
    const { document_id } = await server.data("create_pdf", { ...settings, markdown: OPENING });
    for (const [tool, args] of CALLS) await server.data(tool, { document_id, ...args });
    files[settings.theme] = await server.pdf(document_id);
    claimed[settings.theme] = settings.conformance.map((level) => level.replace("pdf", "PDF/").toUpperCase());
  }
  for (const [theme, { standards, broken }] of Object.entries(await verapdf(files))) {
    assertEquals([standards.map((level) => level.toUpperCase()), broken], [claimed[theme], []], theme);
  }
});

Deno.test("a document loads the code and the assets of each feature only when it uses that", async () => {
  const uses = [
    [["temml", "src/maths/", "assets/maths/"], "add_markdown", { markdown: "$x$" }],
    [["highlight"], "add_markdown", { markdown: "~~~js\nlet a\n~~~" }],
    [["src/graphics/charts/"], "add_chart", { type: "bar", labels, series }],
    [["src/diagrams/", "dagre"], "add_markdown", { markdown: "~~~mermaid\ngraph\nA-->B\n~~~" }],
    [["liquid"], "add_markdown", { markdown: "{{ a }}", data: '{"a": 1}' }],
    [["twemoji"], "add_text", { text: "🟢" }],
    [["src/style/themes/", "assets/hyphenation/", "source-serif"], "create_pdf", {
      theme: "academic",
      markdown: "longer",
    }],
  ];
  const steps = [["add_markdown", { markdown: "# A\n\n$5 or $6, and `code`" }], ...uses.map((use) => use.slice(1))];
  const script = `import { newDocument } from ${JSON.stringify(import.meta.resolve("../support/engine.ts"))};
    import { Session } from "node:inspector";
    const session = new Session(), loaded = [], { readFileSync } = Deno;
    Deno.readFileSync = (path) => (loaded.push(String(path)), readFileSync(path));
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => params.url.includes("$deno$eval") || loaded.push(params.url));
    session.post("Debugger.enable");
    const document = await newDocument();
    for (const [tool, args] of ${JSON.stringify(steps)}) {
      await document.call(tool, args);
      await document.pdf();
      console.log(loaded.join(" "));
    }`;
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", "--quiet", script] }).output();
  const after = new TextDecoder().decode(stdout).trim().split("\n");
  for (const [step, [parts]] of uses.entries()) {
    for (const part of parts) assertEquals(after.findIndex((loaded) => loaded.includes(part)), step + 1, part);
  }
});

Deno.test("an unknown argument gets a suggestion only when one is near", async () => {
  await using server = await startServer();
  const refusal = async (extra) =>
    server.error("add_chart", { document_id: await server.document(), type: "bar", labels, series, ...extra });
  assertStringIncludes(await refusal({ xlabel: "x" }), "Did you mean x_label?");
  const far = await refusal({ colors: ["red"] });
  assert(far.includes("colors") && !far.includes("Did you mean"), far);
});

Deno.test({ name: "the executable is under 160 MB (needs NEXTPDF_TEST_BINARY)", ignore: !BINARY }, () => {
  assert(Deno.statSync(BINARY).size < 160e6);
});
