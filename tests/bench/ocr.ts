// Words read from scans of known text, beside the Tesseract program given the same pixels.
import { pgmOf, scannedPdf, scanOf, shareRead } from "../pdf/ocr/scans.ts";
import { isInstalled, readPages, runOn } from "../support/readers.ts";
import { scratchFolder } from "../support/server.ts";
import { figure, markdownTable, timed } from "./measure.ts";
import { startOurs } from "./process.ts";

const SCANS = {
  "300 dpi, clean": { dpi: 300 },
  "200 dpi, 1.5° askew": { dpi: 200, turn: 1.5, noise: 6 },
  "150 dpi, blurred and grainy": { dpi: 150, turn: -0.7, blur: 1, noise: 14 },
  "100 dpi": { dpi: 100, noise: 4 },
  "200 dpi, black and white, specked": { dpi: 200, turn: 0.4, blur: 1, noise: 18, bilevel: 165, specks: 0.0005 },
  "200 dpi, sideways, in shadow": { dpi: 200, turn: 92, shadow: 0.5, noise: 6 },
};
const FAMILIES = ["times", "helvetica", "courier"];
/** Points of words read by which we may fall short. */
const MARGIN = 2;

/** Real sentences, since both engines lean on a dictionary, and a table of names and figures. */
function pageText(number) {
  const licence = Deno.readTextFileSync(new URL("../../LICENSE", import.meta.url)).split(/\n\n/).slice(2);
  const rows = ["Oakwood", "Nguyen", "Kowalski", "Abernathy", "Okafor"].map((name, row) =>
    `| ${name} | ${(row + 3) * (number + 7) % 40} | ${((row + 1) * 7919 * (number + 1) / 100).toFixed(2)} |`
  );
  return [`# Schedule ${number + 1}`, ...licence, ["| Holder | Shares | Value |", "|-|-:|-:|", ...rows].join("\n")]
    .join("\n\n");
}

export async function ocr() {
  await using server = await startOurs({}, scratchFolder()).initialize();
  const originals = [];
  for (const [number, family] of FAMILIES.entries()) {
    const { document_id } = await server.call("create_pdf", {});
    await server.call("set_font", { document_id, family, size: 10 });
    await server.call("add_markdown", { document_id, markdown: pageText(number) });
    originals.push(Uint8Array.fromBase64((await server.call("output_pdf", { document_id })).base64));
  }
  const truth = (await Promise.all(originals.map((pdf) => readPages(pdf)))).map(([{ text }]) => text);
  const percent = (texts) => 100 * texts.reduce((sum, text, at) => sum + shareRead(truth[at], text), 0) / truth.length;
  const rows = [];
  for (const [name, roughness] of Object.entries(SCANS)) {
    const scans = await Promise.all(originals.map((pdf) => scanOf(pdf, roughness)));
    const opened = await server.call("open_pdf", { source: (await scannedPdf(scans)).toBase64() });
    const { ms, value: { document_id } } = await timed(() =>
      server.call("ocr_pdf", { document_id: opened.document_id })
    );
    const { pages } = await server.call("extract_text", { document_id, ocr: "off" });
    const ours = percent(pages.map(({ text }) => text)), peer = await tesseract(scans, roughness);
    const theirs = peer && percent(peer.value), perPage = (time) => figure(time / scans.length / 1000);
    const against = peer ? [figure(theirs), ours >= theirs - MARGIN ? "yes" : "**no**", perPage(peer.ms)] : ["skipped"];
    rows.push([name, figure(ours), against[0], against[1], perPage(ms), against[2]]);
  }
  const header = ["Scan", "Words read, %", "Tesseract", `Within ${MARGIN}`, "Seconds a page", "Tesseract"];
  return markdownTable(header, rows);
}

/** All pages at once, on a thread each, which is its quickest. It finds a page's orientation only when asked to. */
function tesseract(scans, { turn = 0 }) {
  if (!isInstalled("tesseract")) return undefined;
  const read = (scan) =>
    runOn(pgmOf(scan), "env", "OMP_THREAD_LIMIT=1", "tesseract", "{}", "-", "--psm", Math.abs(turn) > 45 ? "1" : "3");
  return timed(async () => (await Promise.all(scans.map(read))).map(({ stdout }) => stdout));
}
