// Shrinking an album and a report to 150 dpi, beside Ghostscript's /ebook. Both start from the file on disk.
import { join } from "@std/path";
import { albumOf, photograph } from "../edit/photographs.ts";
import { scratchFolder } from "../support/server.ts";
import { isInstalled, runOn } from "../support/readers.ts";
import { times } from "./content.ts";
import { assertHolds, faster, figure, race, timed, within } from "./measure.ts";
import { startOurs } from "./process.ts";
import { pagedPdf } from "./existing.ts";

const [PLATES, PAGES] = [12, 200];
const GHOSTSCRIPT = { name: "Ghostscript /ebook", missing: "gs is not on PATH" };

export async function optimizing({ rounds }) {
  const scratch = scratchFolder();
  await using server = await startOurs({}, scratch).initialize();
  const album = await albumOf(times(PLATES, (seed) => photograph(1800, 1200, seed + 1)));
  const { base64, labels } = await pagedPdf(server, PAGES);
  const contest = (name, file, pieces) => shrinking(server, join(scratch.out, "large.pdf"), name, file, pieces, rounds);
  return [
    ...await contest(`${PLATES} photographs`, album, times(PLATES, (index) => `Plate ${index + 1}`)),
    ...await contest(`${PAGES} pages of text`, Uint8Array.fromBase64(base64), labels),
  ];
}

async function shrinking(server, source, name, file, pieces, rounds) {
  const sizes = {};
  Deno.writeFileSync(source, file);
  const ours = async () => {
    const opened = await server.call("open_pdf", { source });
    const { document_id } = await server.call("optimize_pdf", {
      document_id: opened.document_id,
      image_dpi: 150,
      discard_input: true,
    });
    return Uint8Array.fromBase64((await server.call("output_pdf", { document_id })).base64);
  };
  const peer = async () =>
    (await runOn(new Uint8Array(), "gs", "-q", "-sDEVICE=pdfwrite", "-dPDFSETTINGS=/ebook", "-o", "-", source)).bytes;
  const medians = await race({ ours: () => timed(ours), peer: isInstalled("gs") && (() => timed(peer)) }, {
    rounds: Math.ceil(rounds / 2),
    async check(bytes, _, contender) {
      await assertHolds(bytes, pieces);
      sizes[contender] = bytes.length;
    },
  });
  const job = `Shrink ${name}, ${figure(file.length / 1e6)} MB`,
    kilobytes = (size) => `${figure(size / 1000)} KB`;
  return [
    faster(job, medians.ours, GHOSTSCRIPT, medians.peer, 2),
    ...sizes.peer ? [within("The size of that result", sizes.ours, GHOSTSCRIPT.name, sizes.peer, 1, kilobytes)] : [],
  ];
}
