import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { textOf } from "../../src/markup/html/elements.ts";
import { markdownToHtml } from "../../src/markup/markdown/to-html.ts";
import { styled } from "../style/support.ts";
import { html, markdown } from "./support.ts";

const RUNS = { seed: 1, numRuns: 1000 };
const WORD = " WORD ";

const TAGS =
  "p div span b a h1 ul ol li dl dt dd table thead tbody tfoot tr td th caption colgroup col pre blockquote br hr img figure details center font sup q label button body html x-y"
    .split(" ");
const PROPERTIES =
  "color background font font-size line-height width max-width min-width height margin margin-left padding border border-radius gap flex grid-template-columns grid-column letter-spacing opacity list-style text-indent box-shadow counter-reset counter-increment --a"
    .split(" ");
const VALUES =
  "0 -5px 1e9px 50% 2em auto inherit red rgba(0,0,0,.5) var(--a) calc(1px/0) repeat(3,1fr) span 2 solid / , () 1fr constructor NaN 99999999999em"
    .split(" ");
const LAYOUTS =
  "display:flex display:grid;grid-template-columns:1fr_auto display:inline-block;width:9em display:inline display:inline;padding:2pt;background:red height:100vh;display:flex;align-items:center display:block display:table-cell display:flex;flex-direction:column;align-items:center float:left float:right clear:both white-space:pre white-space:pre-line break-after:page"
    .split(" ").map((text) => text.replace("_", " "));
const SELECTORS = [
  "*",
  "td",
  "li",
  "div > *",
  "p + p",
  ":nth-child(2n)",
  ".k",
  "tr:last-child td",
  ":not(b)",
  "a::before",
  ">",
  "[",
  ":is(",
];
const ATTRIBUTES = [
  "",
  "",
  "",
  " class=k",
  " colspan=2",
  " rowspan=3",
  " id=i",
  " href=#i",
  " valign=top",
  " align=center",
  " width=x",
  " dir=rtl",
];
const MARKDOWN = [
  "\n",
  "\n\n",
  "\n# ",
  "\n- ",
  "\n  - ",
  "\n1. ",
  "\n• ",
  "\na. ",
  "\nb. ",
  "\n        3. ",
  "$",
  "\n$$\n",
  "\n> ",
  "\n> [!NOTE]\n> ",
  "\n- [x] ",
  "\n```\n",
  "\n    ",
  "*",
  "**",
  "`",
  "x~~",
  "|",
  "\n|-|-|\n",
  "\n|a|b|\n|-|-|\n|",
  "\n---\n",
  "[^n]",
  "\n\n[^n]: x ",
  "\n\n[^m]: x ",
  "[^m]",
  "<b>",
  "<T>",
  "\n<div>\n",
  "</div>",
  "<style>",
  "<title>",
  "\\",
  "&",
];

const pick = (choices) => fc.constantFrom(...choices);
const joined = (parts, separator, maxLength) =>
  fc.array(parts, { maxLength, size: "max" }).map((list) => list.join(separator));
const declarations = joined(
  fc.oneof(pick(LAYOUTS), fc.tuple(pick(PROPERTIES), joined(pick(VALUES), " ", 3)).map((pair) => pair.join(":"))),
  ";",
  3,
);
const stylesheet = joined(
  fc.tuple(pick(SELECTORS), declarations).map(([selector, body]) => `${selector}{${body}}`),
  "",
  4,
);
const piece = fc.oneof(
  fc.constant(WORD),
  fc.tuple(pick(TAGS), pick(ATTRIBUTES)).map(([tag, attribute]) => `<${tag}${attribute}>`),
  fc.tuple(pick(TAGS), declarations).map(([tag, style]) => `<${tag} style="${style}">`),
  pick(TAGS).map((tag) => `</${tag}>`),
);

/** `read` gives the text that came of some markup. */
async function assertEachWordOnce(read, template) {
  let count = 0;
  const found = (await read(`start\n\n${template}`.replaceAll("WORD", () => `w${count++}w`))).match(/w\d+w/g) ?? [];
  assertEquals(found.map((word) => Number(word.slice(1, -1))).sort((a, b) => a - b), [...Array(count).keys()]);
}

const inTree = async (text) => textOf((await styled(text)).document.body);
const onPaper = (add) => async (text) => (await add(text)).lines.join("");
const page = fc.tuple(stylesheet, joined(piece, "", 40)).map(([css, body]) => `<style>${css}</style>${body}`);
const prose = joined(fc.oneof(fc.constant(WORD), pick(MARKDOWN), pick(MARKDOWN)), "", 40);

Deno.test("tag soup under any CSS loses and repeats no word", async () => {
  await fc.assert(fc.asyncProperty(page, (text) => assertEachWordOnce(inTree, text)), RUNS);
});

Deno.test("any Markdown loses and repeats no word, in the tree or on paper", async () => {
  await fc.assert(
    fc.asyncProperty(prose, (text) => assertEachWordOnce((source) => inTree(markdownToHtml(source)), text)),
    RUNS,
  );
  await fc.assert(fc.asyncProperty(prose, (text) => assertEachWordOnce(onPaper(markdown), text)), {
    ...RUNS,
    numRuns: 60,
  });
});

Deno.test("a negative flex basis or grid track loses no word", async () => {
  await assertEachWordOnce(onPaper(html), `<div style="display:flex"><p style="flex:-5px">${WORD}<p>${WORD}</div>`);
  await assertEachWordOnce(
    onPaper(html),
    `<div style="display:grid;grid-template-columns:-5px 1fr"><p>${WORD}<p>${WORD}</div>`,
  );
});

Deno.test("a footnote that was printed in place is not repeated by a later mark", async () => {
  await assertEachWordOnce(onPaper(markdown), `<div>\n\n[^n]: x ${WORD}</div>[^n]`);
});
