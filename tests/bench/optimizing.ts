// Shrinking an album and a report to 150 dpi, beside Ghostscript's /ebook. Both start from the file on disk.
import { dirname, join } from "@std/path";
import { albumOf, photograph } from "../pdf/edit/photographs.ts";
import { scratchFolder } from "../support/server.ts";
import { isInstalled, runOn } from "../support/readers.ts";
import { times } from "./content.ts";
import { assertHolds, faster, figure, raceFromStart, timed, within } from "./measure.ts";
import { startOurs } from "./process.ts";
import { pagedPdf } from "./existing.ts";

const [PLATES, PAGES] = [12, 200];
const GHOSTSCRIPT = { name: "Ghostscript /ebook", missing: "gs is not on PATH" };

export async function optimizing({ rounds }) {
  using scratch = scratchFolder();
  await using server = await startOurs().initialize();
  const album = await albumOf(times(PLATES, (seed) => photograph(1800, 1200, seed + 1)));
  const { base64, labels } = await pagedPdf(server, PAGES);
  const contest = (name, file, pieces) => shrinking(join(scratch.out, "large.pdf"), name, file, pieces, rounds);
  return [
    ...await contest(`${PLATES} photographs`, album, times(PLATES, (index) => `Plate ${index + 1}`)),
    ...await contest(`${PAGES} pages of text`, Uint8Array.fromBase64(base64), labels),
  ];
}

async function shrinking(source, name, file, pieces, rounds) {
  const sizes = {};
  Deno.writeFileSync(source, file);
  const ours = async (server) => {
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
  const { first, warm } = await raceFromStart({
    ours: {
      start: () => startOurs({ read_dirs: [dirname(source)] }).initialize(),
      run: (server) => timed(() => ours(server)),
    },
    // Each of its calls is a process of its own.
    theirs: { start: () => isInstalled("gs") ? new DisposableStack() : undefined, run: () => timed(peer) },
  }, {
    rounds: Math.ceil(rounds / 2),
    first: 1,
    warm: { rounds, warmUps: 2 },
    async check(bytes, _, contender) {
      await assertHolds(bytes, pieces);
      sizes[contender] = bytes.length;
    },
  });
  const job = `Shrink ${name}, ${figure(file.length / 1e6)} MB`,
    kilobytes = (size) => `${figure(size / 1000)} KB`;
  return [
    faster(`${job}, the first call`, first.ours, GHOSTSCRIPT, first.theirs, 2),
    faster(`${job}, warm`, warm.ours, GHOSTSCRIPT, warm.theirs, 2),
    ...sizes.theirs
      ? [within("The size of that result", sizes.ours, GHOSTSCRIPT.name, sizes.theirs, 1, kilobytes)]
      : [],
  ];
}
