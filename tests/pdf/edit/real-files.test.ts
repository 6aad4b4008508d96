// Every editing tool on other people's files, judged by qpdf and by Poppler's pixels. NEXTPDF_TEST_ALL_FILES=1 takes
// all of them, and not one in twenty.
import { existsSync, globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assert, assertEquals } from "@std/assert";
import { basename, join } from "@std/path";
import { exportParts } from "../../../src/pdf/edit/export/parts.ts";
import { documentHandle } from "../../support/engine.ts";
import { needs, runOn } from "../../support/readers.ts";
import { opened } from "./results.ts";

const SHARED = fileURLToPath(new URL("../../../../shared/", import.meta.url));
const NAME = "on files from real producers, each edit changes only what was asked";
const DPI = 48;
/** Poppler shades the edges of other letters anew when the order of drawing, or the blending, changes. */
const SHADING = 110;
const BOX = { page_number: 1, x: 20, y: 20, width: 90, height: 15 };

Deno.test({
  ...existsSync(SHARED) ? needs(["qpdf", "pdftoppm"], NAME) : { name: `${NAME} (skipped: no ../shared)`, ignore: true },
  async fn(test) {
    const files = globSync(["samples/*.pdf", "reading/pdf/*.pdf"], { cwd: SHARED }).sort().reverse();
    for (const file of files.filter((_, at) => at % 20 === 0 || Deno.env.has("NEXTPDF_TEST_ALL_FILES"))) {
      await test.step(
        basename(file),
        () => exercise(Deno.readFileSync(join(SHARED, file)), /password/.test(file) ? "openpassword" : ""),
      );
    }
  },
});

async function exercise(original, password) {
  const source = await opened(original, password || undefined);
  const pixelsOf = async (bytes) => {
    const { bytes: ppm } = await runOn(
      bytes,
      "pdftoppm",
      "-upw",
      password,
      "-cropbox",
      "-r",
      `${DPI}`,
      "-l",
      "1",
      "{}",
    );
    const [header, width] = /^P6\s(\d+) \d+\s255\s/.exec(new TextDecoder("latin1").decode(ppm.subarray(0, 30)));
    return { width: Number(width), data: ppm.subarray(header.length) };
  };
  const verdictOf = async (bytes) => (await runOn(bytes, "qpdf", `--password=${password}`, "--check", "{}")).code;
  const before = await pixelsOf(original), flaws = await verdictOf(original);
  /** How far down the page it differs, in points, and by how much on average. */
  const changesOf = async (name, bytes, tolerance = 0) => {
    assert([0, flaws].includes(await verdictOf(bytes)), name);
    const { data } = await pixelsOf(bytes), places = [];
    let sum = 0;
    data.forEach((level, at) => {
      sum += Math.abs(level - before.data[at]);
      if (Math.abs(level - before.data[at]) > tolerance) {
        places.push(Math.floor(at / 3 / before.width) * 72 / DPI);
      }
    });
    return { places, mean: sum / data.length };
  };
  const edit = async (name, args, tolerance) => {
    const result = await source.call(name, args), handle = documentHandle(result.document_id);
    return { ...await changesOf(name, await handle.pdf(), tolerance), result, handle };
  };
  const inRowOf = ({ y, height }) => (down) => down > y - 6 && down < y + height + 6;

  assertEquals(
    (await edit("set_metadata", { title: "New", outline: [{ title: "Start", page_number: 1 }] })).places,
    [],
  );
  assertEquals((await edit("optimize_pdf")).places, []);
  assertEquals((await edit("ocr_pdf")).places, []);
  // A form may leave its fields for us to draw.
  if (source.form_fields.length === 0) {
    assertEquals((await edit("merge_pdfs", { document_ids: [source.id, source.id] }, SHADING)).places, []);
  }
  const { mean } = await edit("optimize_pdf", { image_dpi: 120 });
  assert(mean < 4, `optimize_pdf: ${mean}`);
  if (source.form_fields.length === 0) {
    const { places, handle } = await edit("add_form_fields", { fields: [{ name: "new", ...BOX }] });
    assertEquals(places, []);
    const filling = { document_id: handle.id, fields: [{ name: "new", value: "Ann" }], flatten: true };
    const filled = await edit("fill_form", filling, SHADING);
    assert(filled.mean > 0 && filled.places.every(inRowOf(BOX)), "fill_form");
  }
  const stamped = await edit(
    "stamp_pdf",
    { stamps: [{ text: "A-{page:06}", x: BOX.x, y: BOX.y, color: "red" }] },
    SHADING,
  );
  assert(stamped.mean > 0 && stamped.places.every(inRowOf(BOX)), "stamp_pdf");
  assertEquals((await edit("select_pages", { pages: "1-last,1" })).places, []);
  const same = await edit("compare_pdfs", { document_ids: [source.id, source.id] });
  assertEquals([same.places, same.result.changes], [[], []]);
  const request = { bytes: original, password, namesOnly: false, pages: "1" };
  // Links to other pages go, with their borders.
  const [part] = (await exportParts({ ...request, content: "pages" })).contents;
  if (source.outline.length === 0) assertEquals((await changesOf("pages", part)).places, []);
  for (const content of ["images", "attachments"]) {
    assert((await exportParts({ ...request, content })).contents.every(({ length }) => length > 0));
  }

  const { text } = (await source.call("extract_text", { pages: "1", ocr: "off" })).pages[0];
  const word = text.match(/(?<= )[a-z]{6,}(?= )/g)?.find((each) =>
    text.toLowerCase().replaceAll("-\n", "").split(each).length === 2
  );
  const place = word ? { query: word, page_number: 1 } : BOX;
  const marked = await edit("annotate_pdf", { annotations: [{ type: "highlight", ...place }] }, SHADING);
  const { box, marked_text } = (await marked.handle.call("extract_text", { list: "annotations", pages: "1" }))
    .annotations.at(-1);
  assert(marked.mean > 0 && marked.places.every(inRowOf(box)), "annotate_pdf"); // One file maps a Latin letter to a whole Arabic word.
  if (marked_text !== word || !word) return;

  const shorter = [...word].reverse().slice(2).join("");
  const { places, handle } = await edit("replace_text", {
    replacements: [{ find: word, replace: shorter, pages: "1" }],
  }, SHADING);
  assert(places.length > 0 && places.every(inRowOf(box)), "replace_text");
  const { stdout } = await runOn(await handle.pdf(), "pdftotext", "-upw", password, "-l", "1", "{}", "-");
  assert(new RegExp(`\\s${shorter}\\s`).test(stdout) && !stdout.includes(word), `${word} to ${shorter}`);
}
