import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { silenceConsole } from "../../../src/assets/console.ts";
import { UserError } from "../../../src/model/errors.ts";
import { EDIT_JOBS } from "../../../src/pdf/edit/jobs.ts";
import { callTool } from "../../support/engine.ts";
import { needs, pdfiumText, renderPixels } from "../../support/readers.ts";
import { document, stream, widget } from "./files.ts";
import { assertSamePixels, edited, opened, valuesOf, withFile } from "./results.ts";
import { READ_JOBS } from "../../../src/pdf/jobs.ts";

silenceConsole();

const SAMPLES = new URL("../../../../shared/samples/", import.meta.url);
const samples = await Array.fromAsync(Deno.readDir(SAMPLES), ({ name }) => name).catch(() => []);
const withSamples = (name) =>
  samples.length > 0 ? needs("qpdf", name) : { name: `${name} (skipped: no ../shared/samples)`, ignore: true };
const sample = (name) => Deno.readFile(new URL(name, SAMPLES));

Deno.test(withSamples("files from real producers merge into one that qpdf accepts, each page as it was"), async () => {
  const password = "openpassword";
  const document_ids = [], expected = [];
  for (const name of samples.toSorted()) {
    const own = name.includes("password") ? password : undefined;
    document_ids.push((await opened(await sample(name), own)).id);
    expected.push(...await pdfiumText(await sample(name), own));
  }
  const result = await withFile(await callTool("merge_pdfs", { document_ids }), password);
  assertEquals(await pdfiumText(result.bytes, password), expected);

  const reversed = await withFile(
    await callTool("select_pages", { document_id: result.document_id, pages: "last-2" }),
    password,
  );
  for (let page = 1; page < expected.length; page++) {
    const options = { scale: 0.5, password };
    const [before, after] = [[result, page], [reversed, expected.length - 1 - page]]
      .map(([{ bytes }, page]) => renderPixels(bytes, { ...options, page }));
    assertSamePixels(await after, await before);
  }
});

Deno.test(withSamples("LibreOffice's form is filled"), async () => {
  const fields = [{ name: "Last Name", value: "Шевченко" }, { name: "gdpr", value: "true" }];
  const { bytes, codes } = await edited(await sample("libreoffice-form.pdf"), "fill_form", { fields });
  const values = await valuesOf(bytes);
  assertEquals(codes, []);
  assertEquals([values["First Name"], values["Last Name"], values.gdpr], ["Alice", "Шевченко", "Yes"]);
});

const RICH = document([{ text: "one", entries: "/Annots[@link @text @kid]/Rotate 90/CropBox[9 9 300 200]" }, {
  content: "q /Form Do",
}], {
  catalog: "/AcroForm<</Fields[@text @radio]/DA(/F1 0 Tf 0 g)/DR @resources/NeedAppearances true>>/Outlines @outlines" +
    "/Names<</Dests<</Names[(end)[@p2/Fit]]>>>>/PageLabels<</Nums[0<</S/r/St 3>>]>>/OCProperties<</OCGs[@layer]/D<<>>>>",
  objects: {
    resources: "<</Font<</F1 @font>>/XObject<</Form @form>>>>",
    form: stream("0 0 9 9 re f", "/Subtype/Form/BBox[0 0 9 9]/Resources @resources/OC @layer"),
    layer: "<</Type/OCG/Name(x)>>",
    link: "<</Subtype/Link/Rect[0 0 9 9]/A<</S/GoTo/D(end)>>>>",
    text: widget("/FT/Tx/T(a)/MaxLen 9/Ff 16777216/MK<</R 90/BC[0]>>/BS<</W 2/S/D/D[2 1]>>"),
    radio: "<</FT/Btn/Ff 32768/T(b)/Opt[(x)]/Kids[@kid]>>",
    kid: widget("/Parent @radio/AP<</N<</0 @form>>>>"),
    outlines: "<</First @mark/Last @mark>>",
    mark: "<</Title(End)/Parent @outlines/Dest(end)>>",
  },
});

const BOX = { x: 9, y: 9, width: 50, height: 20 };

/** The jobs run in this thread, so that a fault in them is not mistaken for a damaged file. */
async function assertResultOrClearError(bytes) {
  const jobs = [
    () => EDIT_JOBS.merge({ pdfs: [{ bytes }, { bytes }] }),
    () => EDIT_JOBS.select({ bytes, pages: "1,1" }),
    () =>
      EDIT_JOBS.fill({ bytes, fields: [{ name: "a", values: ["12"] }, { name: "b", values: ["x"] }], flatten: true }),
    () => EDIT_JOBS.stamp({ bytes, stamps: [{ text: "{page}" }] }),
    () =>
      EDIT_JOBS.annotate({ bytes, annotations: [{ type: "text", text: "a", pageNumber: 1, box: BOX }], remove: [] }),
    () => EDIT_JOBS.addFields({ bytes, fields: [{ name: "new", type: "checkbox", pageNumber: 1, box: BOX }] }),
    () => EDIT_JOBS.setMetadata({ bytes, title: "New", outline: [{ title: "A", level: 1, page_number: 1 }] }),
    () => EDIT_JOBS.replace({ bytes, replacements: [{ find: "e", replace: "ő" }] }),
    () => EDIT_JOBS.optimize({ bytes, imageDpi: 72 }).then((made) => made.bytes && made),
    () => EDIT_JOBS.exportParts({ bytes, content: "chapters" }).then(() => {}),
    () => READ_JOBS.inspect({ bytes }).then(() => {}),
    () => EDIT_JOBS.prepareSignature({ bytes, signerName: "Test", room: 10 }),
  ];
  for (const job of jobs) {
    const made = await job().catch((error) => assert(error instanceof UserError, error.stack));
    // Signing leaves a wrong page count as it is.
    if (made && !made.gap) assertEquals((await pdfiumText(made.bytes)).length, made.pageCount);
  }
}

Deno.test("damaged files get a result or a clear error", async () => {
  const position = fc.nat(RICH.length - 1);
  const changes = fc.array(fc.tuple(position, fc.constantFrom(..."0123456789 /[]<>()-.aR\xff")), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(changes, fc.option(position, { freq: 2 }), (list, length) => {
    const bytes = RICH.slice(0, length === null || length % 4 ? undefined : length);
    for (const [at, char] of list) bytes[at] = char.charCodeAt(0);
    return assertResultOrClearError(bytes);
  });
  await fc.assert(property, { seed: 1, numRuns: 70, unbiased: true, endOnFailure: true });
});

Deno.test("references that point at the wrong object, or in a circle, get a result or a clear error", async () => {
  const text = String.fromCharCode(...RICH);
  const references = [...text.matchAll(/ \d+ 0 R/g)];
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(...references), fc.integer({ min: 1, max: 17 })), { maxLength: 3 }),
    (list) => {
      const bytes = RICH.slice();
      for (const [match, number] of list) {
        new TextEncoder().encodeInto(
          `${number} 0 R`.padStart(match[0].length),
          bytes.subarray(match.index),
        );
      }
      return assertResultOrClearError(bytes);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 70, unbiased: true, endOnFailure: true });
});
