// Shrinking a report with photographs to 150 dpi, beside Ghostscript's /ebook. Both start from the file on disk.
import { join } from "@std/path";
import { albumOf, photograph } from "../edit/photographs.ts";
import { scratchFolder } from "../support/server.ts";
import { isInstalled, runOn } from "../support/readers.ts";
import { times } from "./content.ts";
import { assertHolds, faster, figure, race, timed, within } from "./measure.ts";
import { startOurs } from "./process.ts";

const PLATES = 12;
const GHOSTSCRIPT = { name: "Ghostscript /ebook", missing: "gs is not on PATH" };

export async function optimizing({ rounds }) {
  const scratch = scratchFolder(), source = join(scratch.out, "album.pdf"), sizes = {};
  await using server = await startOurs({}, scratch).initialize();
  const album = await albumOf(times(PLATES, (seed) => photograph(1800, 1200, seed + 1)));
  Deno.writeFileSync(source, album);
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
    async check(bytes, _, name) {
      await assertHolds(bytes, times(PLATES, (index) => `Plate ${index + 1}`));
      sizes[name] = bytes.length;
    },
  });
  const job = `Shrink ${PLATES} photographs, ${figure(album.length / 1e6)} MB`,
    kilobytes = (size) => `${figure(size / 1000)} KB`;
  return [
    faster(job, medians.ours, GHOSTSCRIPT, medians.peer, 2),
    ...sizes.peer ? [within("The size of that result", sizes.ours, GHOSTSCRIPT.name, sizes.peer, 1, kilobytes)] : [],
  ];
}
