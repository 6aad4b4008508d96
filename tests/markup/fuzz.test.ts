import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { html, markdown } from "./support.ts";

const RUNS = { seed: 1, numRuns: 1500 };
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
  " src=ok",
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

async function assertEachWordOnce(parse, template) {
  let count = 0;
  const { blocks, lines } = await parse(`start\n\n${template}`.replaceAll("WORD", () => `w${count++}w`));
  const found = lines.join(" ").match(/w\d+w/g) ?? [];
  assertEquals(found.map((word) => Number(word.slice(1, -1))).sort((a, b) => a - b), [...Array(count).keys()]);
  JSON.stringify(blocks, (key, value) => {
    assert(
      typeof value !== "number" || (isFinite(value) && (value >= 0 || /rise|letterSpacing/.test(key))),
      `${key} is ${value}`,
    );
    return value;
  });
}

Deno.test("tag soup under any CSS loses and repeats no word, and gives only sound numbers", async () => {
  await fc.assert(
    fc.asyncProperty(
      stylesheet,
      joined(piece, "", 40),
      (css, body) => assertEachWordOnce(html, `<style>${css}</style>${body}`),
    ),
    RUNS,
  );
});

Deno.test("any Markdown loses and repeats no word", async () => {
  const text = joined(fc.oneof(fc.constant(WORD), pick(MARKDOWN), pick(MARKDOWN)), "", 40);
  await fc.assert(fc.asyncProperty(text, (source) => assertEachWordOnce(markdown, source)), RUNS);
});

Deno.test("any characters in a stylesheet leave the text in place", async () => {
  const css = joined(
    pick([..."{}();:,\"'\\@&*/[]>+.# \n", "p", "@media", "var(", "color", "!important", "/*"]),
    "",
    40,
  );
  await fc.assert(fc.asyncProperty(css, (text) => assertEachWordOnce(html, `<style>${text}</style><p>${WORD}`)), RUNS);
});

Deno.test("a negative flex basis or grid track gives no negative width", async () => {
  await assertEachWordOnce(html, `<div style="display:flex"><p style="flex:-5px">${WORD}<p>${WORD}</div>`);
  await assertEachWordOnce(html, `<div style="display:grid;grid-template-columns:-5px 1fr"><p>${WORD}<p>${WORD}</div>`);
});

Deno.test("a footnote that was printed in place is not repeated by a later mark", async () => {
  await assertEachWordOnce(markdown, `<div>\n\n[^n]: x ${WORD}</div>[^n]`);
});
