import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { readTableData as data } from "../../src/markup/data.ts";
import { readHtml } from "../../src/markup/html/read.ts";
import { Notices } from "../../src/markup/notices.ts";
import { UserError } from "../../src/model/errors.ts";
import { html, markdown, markdownTreeOf } from "./support.ts";

const nestedList = (depth) =>
  Array.from({ length: depth }, (_, level) => `${"  ".repeat(level)}- w${level}`).join("\n");

Deno.test("a list 60 deep is complete; far deeper nesting is refused, not cut", async () => {
  assertEquals(markdownTreeOf(nestedList(60)).match(/ul\(li\(w/g).length, 60);
  await assertRejects(() => markdown(nestedList(200)), UserError, "levels of nesting");
  await assertRejects(() => markdown(`${">".repeat(5000)} x`), UserError, "levels of nesting");
  await assertRejects(() => html("<div>".repeat(100_000)), UserError, "levels of nesting");
  await assertRejects(() => html(`<svg>${"<g>".repeat(100_000)}</svg>`), UserError, "levels of nesting");
  assertThrows(() => data("[".repeat(100_000)), UserError, "levels of nesting");
});

Deno.test("a table of 100,000 by 10 is read", () => {
  const [table] = readHtml(`<table>${`<tr>${"<td>1".repeat(10)}`.repeat(100_000)}`, new Notices()).body.children;
  const rows = table.children[0].children;
  assertEquals([rows.length, rows.at(-1).children.length], [100_000, 10]);
});

Deno.test("a small input cannot ask for an enormous grid", async () => {
  assertEquals((await html(`<table><tr>${"<td colspan=999>a".repeat(5)}`)).lines, ["a a a a a"]);
  await assertRejects(() => html(`<table>${"<tr><td rowspan=0>a".repeat(5000)}`), UserError, "cells");
  await assertRejects(
    () => markdown(`${"a|".repeat(900)}\n${"-|".repeat(900)}\n${"b\n".repeat(5000)}`),
    UserError,
    "cells",
  );
  assertThrows(() => data(`${"a,".repeat(900)}\n${"b\n".repeat(5000)}`), UserError, "cells");
  assertThrows(() => data(JSON.stringify(Array.from({ length: 5000 }, (_, i) => ({ [i]: 1 })))), UserError, "cells");
});
