// Costs that must not grow with the document or the session.
import { assert } from "@std/assert";
import { holdsTable, ourBrief, theirBrief, timedTable } from "./composing.ts";
import { asMarkdown, between, brief, openings, paragraphs, phrase, prose, tableRows, times } from "./content.ts";
import { assertHolds, figure, median, milliseconds, race, timed, within } from "./measure.ts";
import { mcpPdf } from "./peers.ts";
import { startOurs } from "./process.ts";

/** Two costs that should be equal may differ by this much, for noise. */
const SAME = 1.25;
const PARAGRAPHS_IN_200_PAGES = 1240;
const mebibytes = (value) => `${figure(value)} MiB`;

export async function appending() {
  await using server = await startOurs().initialize();
  const [long, short] = await Promise.all(times(2, async () => (await server.call("create_pdf")).document_id));
  const lines = times(4900, () => phrase(8));
  for (const text of lines) await server.call("add_text", { document_id: long, text });
  const append = (document_id) => (text) => timed(() => server.call("add_text", { document_id, text }));
  const input = () => lines[lines.push(phrase(8)) - 1];
  const { late, early } = await race({ late: append(long), early: append(short) }, { rounds: 200, input });
  await assertHolds((await server.call("output_pdf", { document_id: long })).base64, lines);
  return [within("The 5,000th `add_text`", late, "the first", early, SAME)];
}

export async function editing({ rounds }) {
  await using server = await startOurs().initialize();
  const { document_id } = await server.call("create_pdf"), blocks = prose(PARAGRAPHS_IN_200_PAGES);
  const { position } = await server.call("add_markdown", { document_id, markdown: asMarkdown(blocks) });
  const pageCount = position.page + 1;
  let last = await server.call("add_text", { document_id, text: "End" });
  const add = (text, replace) =>
    timed(async () => last = await server.call("add_text", { document_id, text, replace }));
  const { append, replace } = await race(
    { append: (text) => add(text), replace: (text) => add(text, last.block_id) },
    { rounds: rounds * 10, warmUps: 10, input: () => paragraphs(1)[0].slice(0, 200) },
  );
  const { render } = await race(
    { render: (page_number) => timed(() => server.call("render_page", { document_id, page_number })) },
    {
      rounds: rounds * 5,
      warmUps: 3,
      input: () => between(1, pageCount),
      check: ({ content }) => assert(content.some(({ type, data }) => type === "image" && data.length > 5000)),
    },
  );
  await assertHolds((await server.call("output_pdf", { document_id })).base64, openings(blocks));
  return [
    within(`Replacing the last block of ${pageCount} pages`, replace, "appending", append, SAME),
    {
      job: `Warm \`render_page\`, any of ${pageCount}`,
      ours: milliseconds(render),
      target: "50 ms",
      met: render <= 50,
    },
  ];
}

export async function largeTable({ rounds }) {
  await using server = await startOurs().initialize();
  const { large, usual } = await race({
    large: ({ large }) => timedTable(server, large),
    usual: ({ usual }) => timedTable(server, usual),
  }, {
    rounds: Math.ceil(rounds / 2),
    input: () => ({ large: tableRows(100_000), usual: tableRows(10_000) }),
    check: (pdf, tables, name) => holdsTable(pdf, tables[name]),
  });
  return [within("100,000 rows", large, "10,000 rows", usual, 12)];
}

export async function memory() {
  if (Deno.build.os !== "linux") return [{ job: "Memory", ours: "skipped: it is read from Linux's /proc" }];
  const peer = mcpPdf(), rows = tableRows(10_000);
  const peak = async (start, work) => {
    await using server = await start()?.initialize();
    return server && (await work(server), server.memory("VmHWM"));
  };
  const row = (job, ours, theirs, most, note = "") => ({
    job,
    ours: mebibytes(ours),
    against: `${peer.name}${note}: ${theirs ? mebibytes(theirs) : `skipped, ${peer.missing}`}`,
    ratio: theirs && `${figure(ours / theirs)}×`,
    target: `under ${most} MiB`,
    met: ours < most,
  });
  const lines = rows.slice(0, 2000).map((cells) => ({ text: cells.join("  ") }));
  return [
    row(
      "Peak memory after the brief",
      await peak(startOurs, (server) => ourBrief(server, brief())),
      await peak(peer.start, (server) => theirBrief(server, brief())),
      90,
    ),
    row(
      "Peak memory after the table",
      await peak(startOurs, (server) => timedTable(server, rows)),
      await peak(peer.start, (server) => theirBrief(server, lines)),
      150,
      ", a fifth of the rows as lines",
    ),
  ];
}

export async function endurance() {
  if (Deno.build.os !== "linux") return [{ job: "Endurance", ours: "skipped: memory is read from Linux's /proc" }];
  await using server = await startOurs().initialize();
  const samples = [];
  for (let count = 1; count <= 10_000; count++) {
    const blocks = brief(), pdf = await ourBrief(server, blocks);
    if (count % 100 === 0) samples.push(server.memory("VmRSS"));
    if (count % 1000 === 0) await assertHolds(pdf, openings(blocks));
  }
  const [early, late] = [samples.slice(5, 15), samples.slice(-10)].map(median);
  return [within("Memory after 10,000 documents", late, "after 1,000", early, SAME, mebibytes)];
}
