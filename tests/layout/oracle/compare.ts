// Compares random pages with Chromium, and prints each that differs in its simplest form.
//
//     deno run -A tests/layout/oracle/compare.ts KIND[,KIND] FIRST_SEED COUNT [MOST_SHOWN]
//     deno run -A tests/layout/oracle/compare.ts record     (refreshes Chromium's answers in cases.jsonl and prints.jsonl)
// deno-lint-ignore-file no-console
import { newDocument } from "../../support/engine.ts";
import { openChromium } from "./chromium.ts";
import { firstDifference, geometryOf } from "./geometry.ts";
import { printable, printedWords } from "./prints.ts";
import { BREAK_KINDS, pagedHtmlOf, randomBreaks, wordPlaces } from "./random-breaks.ts";
import { bodyOf, htmlOf, KINDS, randomPage, simpler } from "./random-pages.ts";

const [kinds = KINDS.join(), first = "1", count = "200", mostShown = "5"] = Deno.args;
const browser = await openChromium();

async function differenceIn(nodes, paged) {
  const html = paged ? pagedHtmlOf(nodes) : htmlOf(nodes);
  if (paged && !html.includes(">w0")) return undefined;
  const expected = paged ? await wordPlaces(await browser.print(html)) : await browser.geometryOf(html);
  const actual = paged ? await wordPlaces(await print(html)) : await geometryOf(html);
  return firstDifference(actual, expected, paged ? 1.1 : 0.5) < 0 ? undefined : { nodes, paged, actual, expected };
}

async function print(html) {
  const document = await newDocument();
  await document.call("add_html", { html });
  return await document.pdf({ destroy: true });
}

async function simplest(difference) {
  for (let skipped = 0, changed = false;;) {
    const candidate = simpler(difference.nodes).drop(skipped).next().value;
    if (!candidate && !changed) return difference;
    const smaller = candidate && await differenceIn(candidate, difference.paged);
    if (smaller) [difference, changed] = [smaller, true];
    else if (candidate) skipped++;
    else [skipped, changed] = [0, false];
  }
}

async function compare(kind) {
  const paged = BREAK_KINDS.includes(kind);
  let failures = 0;
  for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
    const difference = await differenceIn((paged ? randomBreaks : randomPage)(seed, kind), paged);
    if (!difference || ++failures > Number(mostShown)) continue;
    const { nodes, actual, expected } = await simplest(difference);
    const show = (boxes) => boxes.map((box) => box.map((value) => value.toFixed(1).replace(".0", ""))).join(" | ");
    console.log(
      `${kind} ${seed}: ${bodyOf(nodes)}\n  ours ${show(actual)}\n  want ${show(expected)}`,
    );
  }
  console.log(`${kind}: ${Number(count) - failures} of ${count} match`);
}

async function record(file, answerTo) {
  const path = new URL(file, import.meta.url), lines = [];
  for (const { name, html } of Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line))) {
    lines.push(JSON.stringify({ name, html, ...await answerTo(html) }) + "\n");
  }
  Deno.writeTextFileSync(path, lines.join(""));
}

try {
  if (kinds === "record") {
    await record("cases.jsonl", async (html) => ({ boxes: await browser.geometryOf(htmlOf([html])) }));
    await record("prints.jsonl", async (html) => ({ words: await printedWords(await browser.print(printable(html))) }));
  } else for (const kind of kinds.split(",")) await compare(kind);
} finally {
  await browser.close();
}
