// The server's part in showing a viewer's first page: from the host's request for the view to the picture.
import { UI, VIEWER_URI } from "../e2e/viewer/browser.ts";
import { startServer } from "../support/server.ts";
import { phrase, times } from "./content.ts";
import { median, milliseconds, timed } from "./measure.ts";

const SECTIONS = 1000, TARGET_MILLISECONDS = 300;

/** Each round is a new process, whose first document this is. */
export async function run({ rounds }) {
  const results = [];
  let pages;
  while (results.length < rounds) {
    await using server = await startServer({ capabilities: UI });
    const markdown = times(SECTIONS, () => `## ${phrase(3)}\n\n${phrase(230)}`).join("\n\n");
    const { document_id } = await server.data("create_pdf", { markdown });
    await server.call("output_pdf", { document_id, file_path: "long.pdf" });
    const { ms, value } = await timed(async () => {
      await server.request("resources/read", { uri: VIEWER_URI });
      return await server.call("viewer_page", { document_id, as_written: true });
    });
    pages = value._meta["nextpdf/viewer"].page_count;
    results.push(ms);
  }
  const ms = median(results), job = `The viewer's first page, of ${pages}`;
  return [{ job, ours: milliseconds(ms), target: `${TARGET_MILLISECONDS} ms`, met: ms < TARGET_MILLISECONDS }];
}
