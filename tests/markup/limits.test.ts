import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { tableFromData } from "../../src/markup/data.ts";
import { parseHtml } from "../../src/markup/html.ts";
import { UserError } from "../../src/model/errors.ts";
import { context, html, markdown } from "./support.ts";

const data = (text) => tableFromData(new TextEncoder().encode(text), undefined, context.font);
const nestedList = (depth) =>
  Array.from({ length: depth }, (_, level) => `${"  ".repeat(level)}- w${level}`).join("\n");

Deno.test("a list 60 deep is complete; far deeper nesting is refused, not cut", async () => {
  assertEquals((await markdown(nestedList(60))).lines.length, 60);
  await assertRejects(() => markdown(nestedList(200)), UserError, "levels of nesting");
  await assertRejects(() => markdown(`${">".repeat(5000)} x`), UserError, "levels of nesting");
  await assertRejects(() => html("<div>".repeat(100_000)), UserError, "levels of nesting");
  assertThrows(() => data("[".repeat(100_000)), UserError, "levels of nesting");
});

Deno.test("a table of 100,000 by 10 is read", async () => {
  const [{ block }] = await parseHtml(`<table>${`<tr>${"<td>1".repeat(10)}`.repeat(100_000)}`, context);
  assertEquals([block.body.length, block.body.at(-1).cells.length], [100_000, 10]);
});

Deno.test("a small input cannot ask for an enormous grid", async () => {
  await assertRejects(() => html(`<table><tr>${"<td colspan=999>a".repeat(5)}`), UserError, "columns");
  await assertRejects(() => html(`<table>${"<tr><td rowspan=0>a".repeat(5000)}`), UserError, "cells");
  await assertRejects(
    () => markdown(`${"a|".repeat(900)}\n${"-|".repeat(900)}\n${"b\n".repeat(5000)}`),
    UserError,
    "cells",
  );
  assertThrows(() => data(`${"a,".repeat(900)}\n${"b\n".repeat(5000)}`), UserError, "cells");
  assertThrows(() => data(JSON.stringify(Array.from({ length: 5000 }, (_, i) => ({ [i]: 1 })))), UserError, "cells");
});

Deno.test("too many rules for too many elements are refused", async () => {
  const css = Array.from({ length: 5000 }, (_, index) => `.c${index} p{color:red}`).join("");
  await assertRejects(() => html(`<style>${css}</style>${"<p>a".repeat(20_000)}`), UserError, "Applying the CSS");
});

Deno.test("variables that refer to each other end in a warning", async () => {
  const { lines, warnings } = await html('<p style="--a:var(--b) var(--b);--b:var(--a) var(--a);color:var(--a)">x');
  assertEquals([lines, warnings.length], [["x"], 1]);
});
