// PDF to Markdown. Ours goes through stdio, with every reply; LiteParse's native build is timed inside its own process.
import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { report, TABLE_STYLES } from "../pdf/extract/corpus.ts";
import { foreignPdf, line } from "../support/foreign.ts";
import { scratchFolder } from "../support/server.ts";
import { times } from "./content.ts";
import { faster, race, timed, within } from "./measure.ts";
import { chromium, library } from "./peers.ts";
import { startOurs } from "./process.ts";

const PAGES = 200;
/** Ten times the content may cost this many times as much. */
const LINEAR = 15;
const PUBLISHED = fileURLToPath(new URL("../../../shared/reading/pdf", import.meta.url));

/** One page: a ruled grid with so many cells. */
function gridPdf(cells) {
  const side = Math.round(Math.sqrt(cells)), [width, height] = [side * 40 + 40, side * 14 + 40];
  const content = times(side * side, (at) => {
    const [x, y] = [20 + at % side * 40, 20 + Math.floor(at / side) * 14];
    return `${x} ${y} 40 14 re S ${line(String(at), x + 3, y + 4, 8)}`;
  });
  return foreignPdf(content.join(""), ({ pages, set }) => set(pages[0], { MediaBox: [0, 0, width, height] }));
}

export async function reading({ rounds }) {
  const scratch = scratchFolder(), liteParse = library("LiteParse"), printer = chromium();
  await using server = await startOurs({}, scratch).initialize();
  await using peer = liteParse.start();
  await using browser = printer.start();
  let files = 0;
  // The comment makes each file new, so that nothing is kept from one round to the next.
  const saved = (bytes) => {
    const path = join(scratch.out, `${files}.pdf`);
    Deno.writeFileSync(path, bytes);
    Deno.writeTextFileSync(path, `\n%${files++}\n`, { append: true });
    return path;
  };
  const whole = async (source, args) => {
    const items = [];
    for (let next = {}; next;) {
      const reply = await server.call("extract_text", { source, ocr: "off", ...args, ...next });
      items.push(...reply.pages ?? reply.matches);
      next = reply.next_pages && { pages: reply.next_pages, offset: reply.next_offset };
    }
    return items;
  };
  const markdown = async (path) => (await whole(path, { format: "markdown" })).map(({ text }) => text).join("\n");
  const inTurn = (read) => async (paths) => {
    const results = [];
    for (const path of paths) results.push(await read(path));
    return {
      ms: results.reduce((sum, { ms }) => sum + ms, 0) / paths.length,
      value: results.map(({ value }) => value).join(""),
    };
  };
  const contest = (pdfs, more) =>
    race({
      ours: inTurn((path) => timed(() => markdown(path))),
      theirs: peer && inTurn((path) => peer.request("markdown", { path })),
      ...more,
    }, { rounds, input: () => pdfs.map(saved), check: (text) => assert(text.length > 20 * pdfs.length) });

  const rows = [];
  if (existsSync(PUBLISHED)) {
    const pdfs = [...Deno.readDirSync(PUBLISHED)].map(({ name }) => Deno.readFileSync(join(PUBLISHED, name)));
    const { ours, theirs } = await contest(pdfs);
    rows.push(faster(`A page to Markdown, mean of ${pdfs.length} from DP-Bench`, ours, liteParse, theirs, 1));
  }
  if (browser) {
    const styles = Object.keys(TABLE_STYLES).filter((style) => style !== "leaders");
    const html = times(PAGES * 0.8, (at) => report(at, { style: styles[at % styles.length] }).html).join("");
    const printed = saved(Uint8Array.fromBase64((await browser.request("print", { path: printer.path, html })).value));
    const { document_id } = await server.call("open_pdf", { source: printed });
    const select = async (pages) => {
      const selected = await server.call("select_pages", { document_id, pages });
      return Uint8Array.fromBase64((await server.call("output_pdf", { document_id: selected.document_id })).base64);
    };
    const singles = [];
    for (let page = 1; page <= 20; page++) singles.push(await select(`${page}`));
    const single = await contest(singles);
    const search = inTurn((path) =>
      timed(async () => JSON.stringify(await whole(path, { query: "District of Columbia" })))
    );
    const shifted = await select(`2-${PAGES + 1}`);
    const compare = inTurn((path) => {
      const sources = [path, saved(shifted)];
      return timed(async () => {
        const document_ids = [];
        for (const source of sources) document_ids.push((await server.call("open_pdf", { source })).document_id);
        const result = await server.call("compare_pdfs", { document_ids });
        for (const document_id of [...document_ids, result.document_id]) {
          await server.call("discard_pdf", { document_id });
        }
        return JSON.stringify(result.changes);
      });
    });
    const long = await contest([await select(`1-${PAGES}`)], { search, compare });
    rows.push(
      faster("A page of a report to Markdown", single.ours, liteParse, single.theirs, 1),
      faster(`A report of ${PAGES} pages to Markdown`, long.ours, liteParse, long.theirs, 2),
      within(`Searching ${PAGES} pages`, long.search, "Extracting them", long.ours, 1),
      within(`Comparing two reports of ${PAGES} pages`, long.compare, "Reading one", long.ours, 3),
    );
  } else {rows.push({
      job: "A report to Markdown",
      against: `${printer.name}, which prints it: skipped, ${printer.missing}`,
    });}

  const grids = { small: await gridPdf(2500), large: await gridPdf(25_000) };
  const { small, large } = await race(
    Object.fromEntries(
      Object.keys(grids).map((
        name,
      ) => [name, () => inTurn((path) => timed(() => markdown(path)))([saved(grids[name])])]),
    ),
    { rounds, check: (text) => assertEquals(text.match(/\| --- /)?.length, 1) },
  );
  return [...rows, within("A page with 25,000 ruled cells", large, "2,500 cells", small, LINEAR)];
}
