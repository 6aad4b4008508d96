// Reading and rearranging a large file. Every contender starts from the file on disk, and ours returns its result too.
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { scratchFolder } from "../support/server.ts";
import { asMarkdown, prose, times } from "./content.ts";
import { assertHolds, assertInOrder, faster, race, timed, within } from "./measure.ts";
import { library, program } from "./peers.ts";
import { startOurs } from "./process.ts";

/** Ten times the pages may cost this many times as much. */
const LINEAR = 12;

/** Returns the PDF as base64, and the label that heads each page. */
export async function pagedPdf(server, pageCount) {
  // With the usual margins, the longest random paragraphs now and then spill onto another page.
  const { document_id } = await server.call("create_pdf", { margin: 20 });
  const labels = times(pageCount, (index) => `Sheet ${index + 1}.`), blocks = prose(pageCount * 4);
  const texts = blocks.filter(({ heading }) => !heading);
  for (const [index, text] of labels.entries()) {
    if (index > 0) await server.call("add_page", { document_id });
    const markdown = asMarkdown([{ heading: true, text }, ...texts.slice(index * 4, index * 4 + 4)]);
    await server.call("add_markdown", { document_id, markdown });
  }
  const { base64 } = await server.call("output_pdf", { document_id });
  // Left open, these pile up, and collecting them falls into whichever job is timed next.
  await server.call("discard_pdf", { document_id });
  return { base64, labels };
}

export async function existing({ rounds }) {
  const scratch = scratchFolder();
  await using server = await startOurs({}, scratch).initialize();
  const [pdfjs, pdftotext, qpdf] = [library("pdf.js"), program("pdftotext"), program("qpdf")];
  await using node = pdfjs.start();
  const saved = async (name, pageCount) => {
    const { base64, labels } = await pagedPdf(server, pageCount), path = join(scratch.out, `${name}.pdf`);
    Deno.writeFileSync(path, Uint8Array.fromBase64(base64));
    return { path, labels };
  };
  const open = async ({ path }) => (await server.call("open_pdf", { source: path })).document_id;
  const output = async ({ document_id }) => (await server.call("output_pdf", { document_id })).base64;

  /** Races our way with a large and a small file against the peers' with the large one. */
  const compare = (ours, peers, check) =>
    race({
      large: ({ large }) => timed(() => ours(large)),
      small: ({ small }) => timed(() => ours(small)),
      ...peers,
    }, {
      rounds: Math.ceil(rounds / 2),
      input: async () => ({ large: await saved("large", 1000), small: await saved("small", 100) }),
      check: (value, files, name) => check(value, files[name] ?? files.large),
    });
  const using = (peer, argsFor) => peer.run && (({ large }) => timed(() => peer.run(...argsFor(large))));
  const holdsPages = async (pdf, labels) => assertEquals(await assertHolds(pdf, labels), labels.length);

  const extraction = await compare(
    async (file) => {
      const document_id = await open(file);
      let text = "", pages;
      do {
        const reply = await server.call("extract_text", { document_id, pages });
        text += reply.pages.map((page) => page.text).join("");
        pages = reply.next_pages;
      } while (pages);
      await server.call("discard_pdf", { document_id });
      return text;
    },
    {
      pdfjs: node && (({ large }) => node.request("extract", { path: large.path })),
      pdftotext: using(pdftotext, ({ path }) => [path, "-"]),
    },
    (text, { labels }) => assertInOrder(String(text), labels),
  );

  const oddPages = ({ labels }) => times(labels.length / 2, (index) => index * 2 + 1).join(",");
  const selection = await compare(
    async (file) =>
      output(
        await server.call("select_pages", {
          document_id: await open(file),
          pages: oddPages(file),
          discard_input: true,
        }),
      ),
    { qpdf: using(qpdf, (file) => [file.path, "--pages", ".", oddPages(file), "--", "-"]) },
    (pdf, { labels }) => holdsPages(pdf, labels.filter((_, index) => index % 2 === 0)),
  );

  const other = await saved("other", 10);
  const merging = await compare(
    async ({ path }) => output(await server.call("merge_pdfs", { sources: [path, other.path] })),
    { qpdf: using(qpdf, ({ path }) => [path, "--pages", ".", other.path, "--", "-"]) },
    (pdf, { labels }) => holdsPages(pdf, [...labels, ...other.labels]),
  );

  return [
    faster("Text of 1,000 pages", extraction.large, pdfjs, extraction.pdfjs, 2),
    faster("Text of 1,000 pages", extraction.large, pdftotext, extraction.pdftotext),
    faster("Selecting 500 of 1,000 pages", selection.large, qpdf, selection.qpdf),
    faster("Merging 1,000 pages with 10", merging.large, qpdf, merging.qpdf),
    ...Object.entries({ Extraction: extraction, Selection: selection, Merging: merging })
      .map(([name, { large, small }]) => within(`${name}, 1,000 pages`, large, "100 pages", small, LINEAR)),
  ];
}
