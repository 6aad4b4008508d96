import { assert, assertEquals } from "@std/assert";
import { withPdfjs } from "../support/readers.ts";
import { pdfFrom } from "../pdf/write/documents.ts";
import { oddMarkup } from "./odd-markup.ts";

const SEED = Number(Deno.env.get("SEED") ?? 1), RUNS = Number(Deno.env.get("RUNS") ?? 25);

/** The first page's structure with its text, as pdf.js reads it: `P(a Link(b))`. */
async function structureOf(html) {
  const bytes = await pdfFrom([["add_html", { html }]], { title: "T", conformance: ["pdfua-2"] });
  return withPdfjs(bytes, async (pdf) => {
    const page = await pdf.getPage(1), texts = new Map();
    let id;
    for (const item of (await page.getTextContent({ includeMarkedContent: true })).items) {
      if (item.type) id = item.id;
      else texts.set(id, `${texts.get(id) ?? ""}${item.str}${item.hasEOL ? " " : ""}`);
    }
    const show = ({ role, children, id }) =>
      role ? `${role}(${children.map(show).filter(Boolean).join(" ")})` : texts.get(id)?.trim();
    return (await page.getStructTree()).children[0].children.map(show).join(" ");
  });
}

Deno.test("tags keep the document's order, whatever is painted first", async () => {
  const html = `<!doctype html><h1 style="position:relative;z-index:2">one</h1>
    <p>two <span style="opacity:.5;background:gold">three</span> four</p>
    <div style="display:flex"><div style="order:2">five</div><div style="position:relative;z-index:-1">six</div></div>
    <div><div style="position:absolute;top:0">seven</div><div style="float:right">eight</div></div>`;
  assertEquals(await structureOf(html), "H1(one) P(two three four) P(five) P(six) P(seven) P(eight)");
});

Deno.test("odd nesting still gives proper elements", async () => {
  const cases = {
    "<li>a</li>": "P(a)",
    "<h2><div>a</div><p>b</p></h2>": "H2(a b)",
    "<ul><div>a</div></ul>": "L(LI(LBody(P(a))))",
    '<a href="https://example.com"><h3>a</h3><p>b</p></a>': "H3(Link(a)) P(Link(b))",
    '<p lang="en">a <i lang="fr">b</i></p>': "P(a Span(b))",
    '<p>a <svg width="9" height="9"><circle r="4"/></svg></p>': "P(a)",
  };
  for (const [html, expected] of Object.entries(cases)) {
    assertEquals(await structureOf(`<!doctype html><style>li{list-style:none}</style>${html}`), expected, html);
  }
});

Deno.test("the words of random markup are read once each, in order", async () => {
  for (let seed = SEED; seed < SEED + RUNS; seed++) {
    // The parser moves what strays in a table, and a caption is read first.
    const { html, words } = oddMarkup(seed, 30, /^(table|caption|figcaption)$/);
    const read = [...(await structureOf(html)).matchAll(/w(\d+)/g)].map(([, number]) => Number(number));
    assert(read.length > words / 2, `seed ${seed}`);
    assertEquals(read, [...new Set(read)].sort((a, b) => a - b), `seed ${seed}`);
  }
});
