import { assert } from "@std/assert";
import { randomBytes } from "node:crypto";
import { weightOf } from "../../src/model/weight.ts";
import { newDocument } from "../support/engine.ts";

/** A store may take twice its budget, and V8 needs room beside what is alive. */
const MAX_HEAP_PER_WEIGHT = 1.5;
const repeated = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

const CONTENT = {
  "short list items": () => ({ markdown: "- a\n".repeat(3000) }),
  "short paragraphs": () => ({ markdown: "a\n\n".repeat(3000) }),
  "short lines": () => ({ html: "a<br>".repeat(5000) }),
  "link addresses": () => ({
    html: repeated(300, () => `<a href="https://example.com/${randomBytes(4000).toString("hex")}">x</a> `),
  }),
  "styled cells": () => ({ html: `<table>${repeated(800, (row) => `<tr><td>${row}<td>Shelf <u>${row}</u>`)}</table>` }),
};

function liveHeap() {
  gc();
  return Deno.memoryUsage().heapUsed;
}

for (const [kind, content] of Object.entries(CONTENT)) {
  Deno.test(`the weight of ${kind} covers the memory that they keep`, async () => {
    const document = await newDocument();
    const add = (args) => document.call(args.html ? "add_html" : "add_markdown", args);
    await add(content());
    const [heap, weight] = [liveHeap(), weightOf(document.stored())];
    for (let round = 0; round < 2; round++) await add(content());
    const ratio = (liveHeap() - heap) / (weightOf(document.stored()) - weight);
    assert(ratio < MAX_HEAP_PER_WEIGHT, `${ratio} bytes of heap for each that is charged`);
  });
}

Deno.test("a section with a footnote, appended after [TOC], is charged no more layout for all that came before", async () => {
  const document = await newDocument({ markdown: "[TOC]" }), costs = [];
  for (let section = 0; section < 150; section++) {
    const before = weightOf(document.stored());
    await document.call("add_markdown", { markdown: `## Section\n\nText.[^a]\n\n[^a]: A note.` });
    costs.push(weightOf(document.stored()) - before);
  }
  const sumFrom = (start) => costs.slice(start, start + 50).reduce((sum, cost) => sum + cost);
  assert(sumFrom(100) < 1.5 * sumFrom(0), `${sumFrom(0)} bytes for the first 50, and ${sumFrom(100)} for the last`);
});
