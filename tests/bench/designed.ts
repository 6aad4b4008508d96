// Designed HTML pages, templates and contents.
import { assert } from "@std/assert";
import { existsSync } from "node:fs";
import { pdfiumText } from "../support/readers.ts";
import { holdsTable } from "./composing.ts";
import { paragraphs, phrase, tableHtml, tableRows, times } from "./content.ts";
import { assertHolds, faster, figure, median, milliseconds, race, timed, within } from "./measure.ts";
import { chromium, library } from "./peers.ts";
import { compose, create, startOurs } from "./process.ts";

const PAGES = new URL("../../../shared/pages/", import.meta.url);
const WARM_UP = '<!doctype html><div style="display:flex;gap:8px"><h1>Warm</h1><p>up</p></div>';

/** Nothing that a contender would look for on the network. */
const offline = (html) =>
  html.replace(/<script\b.*?<\/script>|<link\b[^>]*>|<img\b[^>]*>|@import[^;]*;|@font-face\s*{[^}]*}/gis, "");

const NO_PAGES = [{ job: "Designed pages", ours: "skipped: ../shared/pages is absent" }];
const readPages = () =>
  [...Deno.readDirSync(PAGES)].map(({ name }) => name).filter((name) => name.endsWith(".html")).sort()
    .map((name) => offline(Deno.readTextFileSync(new URL(name, PAGES))));

/** Each page is a round, and a page that the peer refuses is left out. */
export async function designedFromSpawn() {
  if (!existsSync(PAGES)) return NO_PAGES;
  const peer = library("takumi-pdf"), times = [];
  for (const html of readPages()) {
    const ours = await timed(async () => {
      const server = await startOurs().initialize();
      await create(server, { html });
      return server;
    });
    await ours.value[Symbol.asyncDispose]();
    const began = performance.now();
    await using other = peer.start();
    const theirs = await other?.request("takumi", { html }).then(() => performance.now() - began, () => undefined);
    if (peer.missing || theirs) times.push({ ours: ours.ms, theirs });
  }
  const [ours, theirs] = ["ours", "theirs"].map((name) => median(times.map((each) => each[name])));
  return [faster(`Spawn to a designed page's PDF (${times.length} pages)`, ours, peer, theirs, 2)];
}

export async function designedPages() {
  if (!existsSync(PAGES)) return NO_PAGES;
  const pages = readPages();
  const peers = [[chromium(), "print", 5], [library("takumi-pdf"), "takumi", 2]];
  await using server = await startOurs().initialize();
  await using browser = peers[0][0].start();
  await using takumi = peers[1][0].start();
  const ours = (html) => create(server, { html });
  // A peer that refuses a page is not compared on it.
  const theirs = (index, html) =>
    [browser, takumi][index]?.request(peers[index][1], { path: peers[index][0].path, html }).catch(() => {});
  await Promise.all([ours(WARM_UP), theirs(0, WARM_UP), theirs(1, WARM_UP)]);

  const results = [];
  for (const html of pages) {
    const { ms, value } = await timed(() => ours(html));
    results.push({ ms, others: [(await theirs(0, html))?.ms, (await theirs(1, html))?.ms] });
    assert((await pdfiumText(Uint8Array.fromBase64(value))).join("").length > 100);
  }
  return peers.map(([peer, , target], index) => {
    const both = results.filter(({ others }) => others[index] !== undefined);
    const ratios = both.map(({ ms, others }) => others[index] / ms),
      reached = ratios.filter((ratio) => ratio >= target);
    const [own, other] = [
      (both.length > 0 ? both : results).map(({ ms }) => ms),
      both.map(({ others }) => others[index]),
    ].map(median);
    const row = faster(`A designed page, met for the first time (${both.length} pages)`, own, peer, other, target);
    if (both.length === 0) return row;
    const ratio = `${row.ratio}; ${reached.length} pages reach the target, the worst ${figure(Math.min(...ratios))}×`;
    return { ...row, ratio, met: reached.length === both.length };
  });
}

export async function bootstrapTable({ rounds }) {
  const link = '<link rel="stylesheet" href="https://cdn.jsdelivr.net/npm/bootstrap@5.3.3/dist/css/bootstrap.min.css">';
  const page = (rows) =>
    `<!doctype html>${link}${tableHtml(rows).replace("<table", '<table class="table table-striped"')}`;
  await using server = await startOurs().initialize();
  const { ours } = await race(
    { ours: (rows) => timed(() => compose(server, "add_html", { html: page(rows) })) },
    { rounds: Math.ceil(rounds / 2), input: () => tableRows(10_000), check: holdsTable },
  );
  return [{ job: "10,000 × 5 table styled by Bootstrap", ours: milliseconds(ours) }];
}

export async function letters({ rounds }) {
  const markdown = `# Notice\n\nDear {{ name }},\n\n${
    paragraphs(3).join("\n\n")
  }\n\nYour reference is **{{ reference }}**.`;
  const rowsOf = (count) => times(count, () => ({ name: phrase(2), reference: crypto.randomUUID() }));
  await using server = await startOurs().initialize();
  const run = (name) => (rows) =>
    timed(() => compose(server, "add_markdown", { markdown, data: JSON.stringify(rows[name]) }));
  const { many, few } = await race({ many: run("many"), few: run("few") }, {
    rounds,
    input: () => ({ many: rowsOf(1000), few: rowsOf(100) }),
    check: (pdf, rows, name) => assertHolds(pdf, rows[name].map(({ reference }) => reference)),
  });
  return [within("1,000 letters from one template", many, "100 letters", few, 12)];
}

export async function afterContents() {
  await using server = await startOurs().initialize();
  const { document_id } = await server.call("create_pdf", { markdown: "# Report\n\n[TOC]" }), batches = [];
  for (let batch = 0; batch < 5; batch++) {
    const sections = times(200, () => `## ${phrase(4)}\n\n${paragraphs(1)[0]}[^a]\n\n[^a]: ${phrase(6)}`);
    const { ms } = await timed(async () => {
      for (const markdown of sections) await server.call("add_markdown", { document_id, markdown });
    });
    batches.push(ms);
  }
  return [within("Sections 801 to 1,000 after `[TOC]`", batches[4], "sections 201 to 400", batches[1], 1.5)];
}
