// Making documents, beside the peers.
import { assert } from "@std/assert";
import { pdfiumText } from "../support/readers.ts";
import { asHtml, asMarkdown, brief, openings, phrase, prose as makeProse, tableHtml, tableRows } from "./content.ts";
import { assertHolds, faster, fasterFromStart, race, raceFromStart, timed } from "./measure.ts";
import { chromium, library, mcpPdf } from "./peers.ts";
import { compose, create, startOurs } from "./process.ts";

const PARAGRAPHS_IN_100_PAGES = 620;
const PARAGRAPHS_IN_20_PAGES = { arabic: 120, hindi: 156, chinese: 178 };

export const ourBrief = (server, blocks) => create(server, { markdown: asMarkdown(blocks) });

/** It writes a file and returns the address, so it is spared sending the bytes. */
export async function theirBrief(server, blocks) {
  const content = blocks.map(({ heading, text }) => ({ type: heading ? "heading" : "text", text }));
  return new URL((await server.call("pdf-document", { content })).result.uri);
}

const bytesOf = (made) => made instanceof URL ? Deno.readFileSync(made) : made;
const holdsProse = (pdf, blocks) => assertHolds(bytesOf(pdf), openings(blocks));

export async function timedTable(server, rows) {
  const html = tableHtml(rows);
  return await timed(() => compose(server, "add_table", { html }));
}

export const holdsTable = (pdf, rows) => assertHolds(pdf, rows.map((cells) => cells[0]));

export async function startup({ rounds }) {
  const peer = mcpPdf();
  const fromSpawn = (start, work) => async (blocks) => {
    const began = performance.now();
    await using server = await start().initialize();
    const made = await work?.(server, blocks);
    return { ms: performance.now() - began, value: bytesOf(made) };
  };
  const contenders = (ours, theirs) => (
    { ours: fromSpawn(startOurs, ours), theirs: !peer.missing && fromSpawn(peer.start, theirs) }
  );
  const ready = await race(contenders(), { rounds: rounds * 2 });
  const first = await race(contenders(ourBrief, theirBrief), { rounds: rounds * 2, input: brief, check: holdsProse });
  return [
    faster("Spawn to `initialize` reply", ready.ours, peer, ready.theirs, 9),
    faster("Spawn to first PDF", first.ours, peer, first.theirs, 6),
  ];
}

const startReady = () => startOurs().initialize();
/** For long jobs. Each round starts the peer anew, so there are fewer. */
const firstThree = (rounds) => ({ rounds: Math.ceil(rounds / 2), first: 3, warm: { rounds, warmUps: 0 } });

export async function briefs({ rounds }) {
  const peer = mcpPdf();
  const times = await raceFromStart({
    ours: { start: startReady, run: (server, blocks) => timed(() => ourBrief(server, blocks)) },
    theirs: { start: () => peer.start()?.initialize(), run: (other, blocks) => timed(() => theirBrief(other, blocks)) },
  }, { rounds, first: 30, warm: { rounds: rounds * 40, warmUps: 70 }, input: brief, check: holdsProse });
  return [fasterFromStart("A one-page brief in two calls, the first 30", times, peer, 2)];
}

/** How each kind of table changes the plain one's third cell, and its target. jsPDF is spared the markup. */
const TABLES = {
  "plain cells": { target: 20, cell: (text) => text },
  "a bold word in each row": { target: 8, cell: (text) => text.replace(/\w+/, "<b>$&</b>") },
  "a wrapping cell in each row": { target: 8, cell: () => phrase(12) },
};

export async function table({ rounds }) {
  const peer = library("jsPDF with autotable"), results = [];
  const withoutMarkup = (rows) => rows.map((cells) => cells.map((cell) => cell.replace(/<\/?b>/g, "")));
  for (const [kind, { target, cell }] of Object.entries(TABLES)) {
    const times = await raceFromStart({
      ours: { start: startReady, run: timedTable },
      theirs: { start: peer.start, run: (other, rows) => other.request("table", { rows: withoutMarkup(rows) }) },
    }, {
      ...firstThree(rounds),
      input: () => tableRows(10_000).map((cells, row) => row > 0 ? cells.with(2, cell(cells[2])) : cells),
      check: holdsTable,
    });
    results.push(fasterFromStart(`10,000 × 5 table from HTML, ${kind}, the first 3`, times, peer, target));
  }
  return results;
}

export async function prose({ rounds }) {
  const peer = library("pdfkit"), pages = {};
  const times = await raceFromStart({
    ours: { start: startReady, run: (server, blocks) => timed(() => ourBrief(server, blocks)) },
    theirs: { start: peer.start, run: (other, blocks) => other.request("prose", { blocks }) },
  }, {
    ...firstThree(rounds),
    input: () => makeProse(PARAGRAPHS_IN_100_PAGES),
    check: async (pdf, blocks, name) => pages[name] = await holdsProse(pdf, blocks),
  });
  return [fasterFromStart(`Prose from Markdown, ${pages.ours} pages, the first 3`, times, peer, 15)];
}

export async function scripts({ rounds }) {
  const peer = chromium(), rows = [];
  await using server = await startOurs().initialize();
  await using other = peer.start();
  for (const [language, count] of Object.entries(PARAGRAPHS_IN_20_PAGES)) {
    const pages = {};
    const { ours, theirs } = await race({
      ours: (html) => timed(() => compose(server, "add_html", { html })),
      theirs: other && ((html) => other.request("print", { path: peer.path, html })),
    }, {
      rounds,
      input: () => `<div dir="${language === "arabic" ? "rtl" : "ltr"}">${asHtml(makeProse(count, language))}</div>`,
      check: async (pdf, html, name) => pages[name] = await holdsLetters(pdf, html),
    });
    rows.push(faster(`${language[0].toUpperCase()}${language.slice(1)}, ${pages.ours} pages`, ours, peer, theirs, 3));
  }
  return rows;
}

/** Readers reorder these scripts, each in its own way, so the letters are counted. Returns the page count. */
async function holdsLetters(pdf, html) {
  const pages = await pdfiumText(Uint8Array.fromBase64(pdf));
  const [found, sent] = [pages.join(""), html].map((text) => text.normalize("NFKC").match(/\p{Lo}/gu)?.length ?? 0);
  assert(found > sent * 0.9, `The PDF holds ${found} of ${sent} letters`);
  return pages.length;
}
