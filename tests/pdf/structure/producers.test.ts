// Documents of known structure, set by our own writer and by Chromium, must read back as they were written.
import { assert, assertEquals } from "@std/assert";
import { spawnSync } from "node:child_process";
import { callTool, dataUri, newDocument } from "../../support/engine.ts";
import { needs } from "../../support/readers.ts";
import { report, TABLE_STYLES } from "../extract/corpus.ts";

const pagesOf = async (pdf, format) => (await callTool("extract_text", { source: dataUri(await pdf), format })).pages;
const markdownOf = async (pdf) => (await pagesOf(pdf, "markdown")).map(({ text }) => text).join("\n\n");

const MARKDOWN = `# Harbour survey

The survey ran for **two** years, and its findings are set out below in the order in which they were made by the staff.

## Ships

- Ferries
  - Day boats
- Tankers

1. Count them
2. Weigh them

| Port | Ships | Note |
| --- | --- | --- |
| Oslo | 12 |  |
| Bergen | 7 | Closed in winter |

### Method

Each ship was counted once.`;

Deno.test("our own files read back as the Markdown that made them, with tags and without", async () => {
  for (const conformance of [undefined, ["pdfua-2"]]) {
    const document = await newDocument({ title: "Survey", language: "en", conformance });
    await document.call("add_markdown", { markdown: MARKDOWN });
    const compact = (text) => text.replaceAll("**", "").replace(/\n+/g, "\n");
    assertEquals(compact(await markdownOf(document.pdf())), compact(MARKDOWN));
  }
});

Deno.test("a table across pages has its headings on each, and every row once", async () => {
  const head = ["Order", "Customer", "Amount"],
    body = Array.from({ length: 120 }, (_, at) => [`A${at}`, `Client ${at % 7}`, `${at}.50`]);
  for (const conformance of [undefined, ["pdfua-2"]]) {
    const document = await newDocument({ title: "Orders", language: "en", conformance });
    await document.call("add_markdown", {
      markdown: [head, head.map(() => "-"), ...body].map((row) => `|${row.join("|")}|`).join("\n"),
    });
    const tables = (await pagesOf(document.pdf(), "blocks")).map(({ blocks }) => blocks[0].rows);
    assert(tables.length > 1);
    assertEquals(tables.map(([first]) => first), tables.map(() => head));
    assertEquals(tables.flatMap((rows) => rows.slice(1)), body);
  }
});

async function withChromium(use) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath: spawnSync("which", ["chromium"]).stdout.toString().trim(),
    chromiumSandbox: Deno.uid() !== 0,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--font-render-hinting=none"],
  });
  try {
    const page = await browser.newPage();
    await use(async (html, tagged = false) => {
      await page.setContent(`<style>@page{size:A4;margin:20mm 18mm}body{margin:0}</style>${html}`);
      return page.pdf({ preferCSSPageSize: true, printBackground: true, tagged });
    });
  } finally {
    await browser.close();
  }
}

/** Each heading, and each row of a table with its spans. */
function skeletonOf(markdown) {
  const cellsOf = (row) =>
    [...row.matchAll(/<t[dh]([^>]*)>(.*?)<\/t[dh]>/g)].map(([, spans, text]) => text + spans).join("|");
  return [...markdown.matchAll(/^#+ .*|<tr>.*?<\/tr>|^\| (?!---)(.*) \|$/gm)]
    .map(([whole, piped]) => piped?.split(" | ").join("|") ?? (whole[0] === "#" ? whole : cellsOf(whole)));
}

const inChromium = (name, test) =>
  Deno.test({ ...needs("chromium", name), sanitizeOps: false, sanitizeResources: false }, () => withChromium(test));

inChromium("reports with tables of every style read back, row for row", async (print) => {
  for (const [seed, style] of Object.keys(TABLE_STYLES).entries()) {
    const { html, markdown } = report(seed + 1, { style, columns: seed % 3 === 2 ? 2 : 1 }),
      expected = skeletonOf(markdown);
    for (const tagged of [false, true]) {
      const found = new Set(skeletonOf(await markdownOf(print(html, tagged))));
      const missed = expected.filter((part) => !found.has(part));
      // The fonts, and so the layout, differ from machine to machine.
      assert(missed.length <= expected.length * 0.1, `${style}, tagged ${tagged}: ${missed.join("\n")}`);
    }
  }
});

inChromium("right-to-left columns and tables start at the right, and a sidebar is read apart", async (print) => {
  const hebrew = (first) => `${first} ${"שלום עולם זהו משפט ארוך מאוד ".repeat(9)}סוף.`;
  const rightToLeft = await markdownOf(print(
    `<div dir=rtl><div style="columns:2"><p style="margin:0;break-after:column">${hebrew("ראשון")}<p>${
      hebrew("שני")
    }</div>` +
      "<table border=1 cellpadding=5 style='border-collapse:collapse'><tr><td>שם<td>מחיר<tr><td>תפוח ירוק<td>12</table></div>",
  ));
  assertEquals(
    rightToLeft,
    `${hebrew("ראשון")}\n\n${hebrew("שני")}\n\n| שם | מחיר |\n| --- | --- |\n| תפוח ירוק | 12 |`,
  );
  const [main, aside] = ["Main", "Aside"].map((name) =>
    `${name} ${"text that runs on and on ".repeat(name === "Main" ? 30 : 6)}ends.`
  );
  const beside = await markdownOf(
    print(
      `<div style="display:flex;gap:30px"><p style="flex:3">${main}<p style="flex:1;background:#eee">${aside}</div>`,
    ),
  );
  assertEquals(beside, `${main}\n\n${aside}`);
});

Deno.test("Chinese lines join with no space, in a paragraph and in a cell", async () => {
  const sentence = "仓库的库存每月清点一次，结果记录在下面的表格中。";
  const markdown = `${sentence.repeat(6)}\n\n| 名称 | 说明 |\n| --- | --- |\n| 库存 | ${
    sentence.repeat(3)
  } |\n| 订单 | 12 |`;
  const document = await newDocument();
  await document.call("add_markdown", { markdown });
  assertEquals(await markdownOf(document.pdf()), markdown);
});

Deno.test("vertical writing is read down each column, from the right", async () => {
  const document = await newDocument();
  await document.call("add_html", {
    html: '<p style="writing-mode:vertical-rl;height:60pt">春夏秋冬東西南北上下左右</p>',
  });
  assertEquals((await markdownOf(document.pdf())).replace(/\s/g, ""), "春夏秋冬東西南北上下左右");
});
