// Random pages in which every word is unique, so that one that a page break loses or repeats shows.
import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { decode, encode } from "../../src/store/shared/encoding.ts";
import { newDocument } from "../support/engine.ts";
import { assertInsideMargins, assertNoOverlap, textsOf } from "./texts.ts";

const MARGIN = 30;
const RUNS = {
  seed: Number(Deno.env.get("SEED") ?? 20),
  numRuns: Number(Deno.env.get("RUNS") ?? 60),
  endOnFailure: !Deno.env.get("SHRINK"),
};

const few = (item, maxLength) =>
  fc.array(item, { minLength: 1, maxLength, size: "max" }).map((items) => items.join(""));
const maybe = (...declarations) => fc.constantFrom("", "", ...declarations.map((each) => `${each};`));
const words = fc.oneof({ weight: 5, arbitrary: fc.integer({ min: 1, max: 12 }) }, fc.integer({ min: 30, max: 250 }))
  .map((count) => `[${count}]`);
const look = fc.tuple(
  maybe("margin:6pt 0", "margin:30pt 0 14pt"),
  maybe("padding:3pt", "padding:24pt 2pt"),
  maybe("border:1px solid", "background:#eee"),
  maybe("", "", "min-height:80pt", "min-height:700pt"),
  maybe("", "break-inside:avoid", "break-after:avoid", "overflow:hidden"),
  maybe("", "", "", "", "", "break-before:page", "break-after:page"),
).map((parts) => parts.join(""));
const element = (tag, css, inner) =>
  fc.tuple(look, css, inner).map(([a, b, html]) => `<${tag} style="${a}${b}">${html}</${tag}>`);
const none = fc.constant("");
const paragraph = fc.oneof(
  { weight: 4, arbitrary: element("p", maybe("font-size:7pt", "line-height:2"), words) },
  element("h4", none, words),
);

function blockOf(depth) {
  if (depth === 0) return paragraph;
  const blocks = few(blockOf(depth - 1), 3),
    item = element("div", fc.constantFrom("flex:1", "flex:1;align-self:center"), blocks);
  const row = few(fc.oneof(words, blocks).map((html) => `<td>${html}</td>`), 2).map((cells) => `<tr>${cells}</tr>`);
  const float = element("div", fc.constantFrom("float:left;width:40%", "float:right;width:40%"), blocks);
  return fc.oneof(
    paragraph,
    element("div", none, blocks),
    element("div", fc.constantFrom("display:flex;gap:4pt", "display:flex;flex-direction:column;gap:9pt"), few(item, 2)),
    element("div", fc.constant("display:grid;grid-template-columns:1fr 1fr;gap:8pt"), few(item, 5)),
    element("div", fc.constant("columns:2;gap:8pt"), blocks),
    element("div", fc.constant("display:flow-root"), fc.tuple(float, few(paragraph, 3)).map((parts) => parts.join(""))),
    element("ul", fc.constant("padding-left:20pt"), few(element("li", none, blocks), 3)),
    few(row, 8).map((rows) => `<table style="width:100%;table-layout:fixed">${rows}</table>`),
  );
}

/** Replaces each count with that many new words. */
function withWords(shape) {
  const all = [];
  const html = shape.replace(
    /\[(\d+)\]/g,
    (_, count) =>
      Array.from({ length: Number(count) }, () => all[all.push(`w${all.length.toString(36)}`) - 1] + " ").join(""),
  );
  return { html, words: all };
}

const page = fc.tuple(
  fc.constantFrom("", "<!doctype html><style>body{margin:0;font:10pt Arial}</style>"),
  few(blockOf(2), 4),
)
  .map((parts) => parts.join(""));
const paper = fc.constantFrom("A4", "595x300");

Deno.test("in a random page every word appears once, inside the margins, and covers nothing", async () => {
  await fc.assert(
    fc.asyncProperty(page, paper, async (shape, page_size) => {
      const { html, words } = withWords(shape), document = await newDocument({ page_size, margin: MARGIN });
      const { warnings = [] } = await document.call("add_html", { html });
      assertEquals(warnings, []);
      const pages = await textsOf(document.stored());
      const shown = pages.flat().filter((text) => !text.repeated).flatMap(({ text }) => text.match(/w\w+/g) ?? []);
      assertEquals(shown.sort(), words.toSorted());
      assertInsideMargins(pages, MARGIN);
      assertNoOverlap(pages);
    }),
    RUNS,
  );
});

Deno.test("laying out call by call equals laying out the stored document from scratch", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(page, { minLength: 1, maxLength: 3 }), paper, async (shapes, page_size) => {
      const document = await newDocument({ page_size, margin: MARGIN });
      for (const shape of shapes) await document.call("add_html", { html: withWords(shape).html });
      assertEquals(await textsOf(document.stored()), await textsOf(decode(encode(document.stored()))));
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 4 },
  );
});
