import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { textOf } from "../../../src/markup/html/elements.ts";
import { readHtml } from "../../../src/markup/html/read.ts";
import { markdownToHtml } from "../../../src/markup/markdown/to-html.ts";
import { Notices } from "../../../src/markup/notices.ts";
import { curlQuotes } from "../../../src/style/themes/quotes.ts";
import { textsOf } from "../../layout/texts.ts";
import { newDocument } from "../../support/engine.ts";

function curled(markdown, language) {
  const { body } = readHtml(markdownToHtml(markdown), new Notices());
  curlQuotes(body, language);
  return textOf(body).trim();
}

Deno.test("quotes curl as their language has them", () => {
  const cases = [
    [`"It's 'so'," she said. "'Yes.'"`, "en", "“It’s ‘so’,” she said. “‘Yes.’”"],
    [`the '90s, 'tis the ships' rock 'n' roll`, "en", "the ’90s, ’tis the ships’ rock ’n’ roll"],
    [`"**bold**" and **"bold"** ("a")`, "en", "“bold” and “bold” (“a”)"],
    [`"Wait—" he said, of "1984"`, "en", "“Wait—” he said, of “1984”"],
    [`5'10" and 1990's`, "en", `5'10" and 1990’s`],
    [`"Geht's 'so'?"`, "de", "„Geht’s ‚so‘?“"],
    [`"Grüezi"`, "de-CH", "«Grüezi»"],
    [`"l'eau"`, "fr", "«\u202fl’eau\u202f»"],
    [`他说"你好"了`, "zh", "他说“你好”了"],
    [`צה"ל`, "he", `צה"ל`],
    [`"a" <span lang="de">"b"</span>`, "en", "“a” „b“"],
  ];
  for (const [typed, language, printed] of cases) assertEquals(curled(typed, language), printed);
});

Deno.test("code, formulas and addresses keep their quotes", () => {
  assertEquals(
    curled("\"`a['b']`\" $f'(x)$'s <https://example.com/it's>"),
    "“a['b']” $f'(x)$’s https://example.com/it's",
  );
  assertEquals(curled('```\n"a"\n```'), '"a"');
});

Deno.test("curling changes nothing but quotes, and any front matter can be set", async () => {
  const piece = fc.constantFrom(
    '"',
    "'",
    " ",
    "a",
    "9",
    "\n",
    "\n- ",
    "\n  ",
    ": ",
    "[",
    "]",
    ",",
    "*",
    "<b>",
    "name: ",
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  const bare = (own) => own.replace(/["'“”‘’]/g, "'");
  fc.assert(fc.property(text, (typed) => assertEquals(bare(curled(typed)), bare(curled(typed, "he")))), { seed: 1 });
  const key = fc.constantFrom("title", "author", "to", "keywords", "abstract", "lang", "constructor");
  await fc.assert(
    fc.asyncProperty(key, text, async (name, value) => {
      const document = await newDocument({ theme: "academic", markdown: `---\n${name}: ${value}\n---\n\nEnd` });
      assert((await textsOf(document.stored())).flat().some(({ text }) => text.includes("End")));
    }),
    { seed: 1, numRuns: 80 },
  );
});

const PROSE = "Every distribution network balances two opposing effects. Customers who are served from one warehouse " +
  "share its reserve, so that an unusually large order in one place is usually offset by a quiet week in another. " +
  "Customers who are served from many warehouses are nearer to their goods, and the lorries travel shorter distances.";

async function justified(width, wrap) {
  const html = `<p style="width: ${width}pt; text-align: justify; hyphens: auto; text-wrap: ${wrap}">${PROSE}`;
  const [runs] = await textsOf((await newDocument({ html, margin: 50 })).stored());
  return [...Map.groupBy(runs, ({ y }) => y).values()]
    .map((line) => ({ text: line.map(({ text }) => text).join(""), right: line.at(-1).x + line.at(-1).width }));
}

Deno.test("justified lines that are chosen together are flush, whole, and less often hyphenated", async () => {
  const hyphens = { pretty: 0, wrap: 0 };
  for (let width = 150; width < 450; width += 23) {
    for (const wrap in hyphens) {
      const lines = await justified(width, wrap);
      assertEquals(lines.map(({ text }) => text.replace(/[-\xad]$/, "")).join(""), PROSE);
      for (const { right } of lines.slice(0, -1)) assertAlmostEquals(right, 50 + width, 0.01);
      assert(lines.at(-1).right < 50.01 + width);
      hyphens[wrap] += lines.filter(({ text }) => /[-\xad]$/.test(text)).length;
    }
  }
  assert(hyphens.pretty > 0 && hyphens.pretty < hyphens.wrap, JSON.stringify(hyphens));
});

Deno.test("hyphens in prose become dashes, and those of commands and addresses stay", () => {
  assertEquals(
    curled(`pp. 3--7, Navier--Stokes -- or---"so"---**a**--b --- c`),
    "pp. 3–7, Navier–Stokes – or—“so”—a–b — c",
  );
  const kept = "use --force (--dry-run), i--; a --> b, run -- --x, x.org/a--b, xn--p1ai.com ---- |---|";
  assertEquals(curled(kept + " `a -- b`"), kept + " a -- b");
});

Deno.test("a range, an amount and a flag stay whole, but for in a whole document", async () => {
  const isParted = async (doctype, phrase) => {
    const html = Array.from({ length: 12 }, (_, i) => `<p style="width: ${80 + 5 * i}pt">It rose then by ${phrase}`);
    const texts = (await textsOf((await newDocument({ html: doctype + html.join("") })).stored())).flat();
    return texts.some(({ text }) => /(–|-|\d )$/.test(text) || text.startsWith("million"));
  };
  for (const phrase of ["4–11%", "£48.2 million", "--dry-run"]) {
    assertEquals([await isParted("", phrase), await isParted("<!doctype html>", phrase)], [false, true], phrase);
  }
});
