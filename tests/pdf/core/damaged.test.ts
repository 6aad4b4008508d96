import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { UserError } from "../../../src/model/errors.ts";
import { newDocument } from "../../support/engine.ts";
import { bombPdf, failureOf, foreignPdf, handleOf, line, opened } from "../../support/foreign.ts";
import { readPages } from "../../support/readers.ts";

const edited = (bytes, edit) => Buffer.from(edit(Buffer.from(bytes).toString("latin1")), "latin1");

Deno.test("a stream's filters may have the short names of an inline image's", async () => {
  const packed = deflateSync(line("Short names"));
  for (const [data, Filter] of [[packed, "Fl"], [`${packed.toString("hex")}>`, ["AHx", "Fl"]]]) {
    const file = await foreignPdf(
      "",
      ({ pages, set, stream }) => set(pages[0], { Contents: stream(data, { Filter }) }),
    );
    assertEquals(await (await opened(file)).pageTexts(), ["Short names"]);
  }
});

Deno.test("a mildly damaged file is read whole, and can be changed", async () => {
  const bytes = await foreignPdf([line("First page"), line("Second page")]);
  const faults = {
    "a mail header in front": (file) => `Content-Type: application/pdf\r\n\r\n${file}`,
    "padding at the end": (file) => file + "\0".repeat(3000),
    "shifted offsets": (file) => file.replace("1 0 obj", "% note\n1 0 obj"),
    "wrong stream lengths": (file) => file.replaceAll(/\/Length \d\d/g, "/Length 11"),
    "Windows line ends": (file) => file.replaceAll("\n", "\r\n"),
    "no table and no trailer": (file) => file.slice(0, file.indexOf("\nxref")),
  };
  for (const [fault, edit] of Object.entries(faults)) {
    const document = await opened(edited(bytes, edit));
    assertEquals(await document.pageTexts(), ["First page", "Second page"], fault);
    const changed = handleOf(await document.call("redact_pdf", { terms: ["First"] }));
    assertEquals((await readPages(await changed.pdf())).map(({ text }) => text.trim()), ["page", "Second page"], fault);
  }
  assertEquals((await opened(edited(bytes, faults["no table and no trailer"]))).codes, ["repaired_pdf"]);
});

Deno.test("truncations and byte flips each get a result or a clear error, and the next call works", async () => {
  const composed = await newDocument({ title: "Fuzz" });
  await composed.call("add_markdown", {
    markdown: "# Title\n\nSome *words* and a [link](#title).\n\n|a|b|\n|-|-|\n|1|2|",
  });
  const plain = await foreignPdf([
    line("Some words"),
    "10 10 m 50 90 80 20 99 99 c S BI /W 2 /H 1 /CS /G /BPC 8 ID ab EI",
  ]);
  const regions = [{ page_number: 1, x: 40, y: 60, width: 200, height: 60 }];
  let results = 0;
  for (const bytes of [await composed.pdf(), plain]) {
    const place = fc.nat(bytes.length - 1);
    const flips = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 })
      .map((changes) => changes.reduce((file, [at, byte]) => file.with(at, byte), bytes));
    for (
      const damaged of await fc.sample(fc.oneof(place.map((end) => bytes.slice(0, end)), flips, flips), {
        seed: 5,
        numRuns: 50,
      })
    ) {
      try {
        const document = await opened(damaged);
        await document.call("extract_text");
        await document.call("render_page", { dpi: 20 });
        await document.call("redact_pdf", { terms: ["words"], regions, accept_unverified: true });
        results++;
      } catch (error) {
        assert(error instanceof UserError && !error.message.includes("Error"), error.stack);
      }
    }
  }
  assert(results > 30);
  assertEquals(await (await opened(plain)).pageTexts(), ["Some words", ""]);
});

Deno.test("content that unpacks to gigabytes, from one stream or many, is refused, and other documents survive", async () => {
  const bystander = await opened(foreignPdf(line("Still here")));
  for (const [streams, tool, args] of [[1, "extract_text"], [40, "redact_pdf", { terms: ["x"] }]]) {
    const { code, message } = await failureOf((await opened(bombPdf({ streams }))).call(tool, args));
    assertEquals(code, "limit_exceeded");
    assertStringIncludes(message, "unpacks to more than");
  }
  assertEquals(await bystander.pageTexts(), ["Still here"]);
});

Deno.test("a page that does not state its type is still drawn", async () => {
  const document = await opened(
    foreignPdf(line("Text"), ({ pages, set }) => set(pages[0], { Rotate: 90 })).then((bytes) =>
      edited(bytes, (file) => file.replace("/Type /Page\n", "/Tipe /Page\n"))
    ),
  );
  assertStringIncludes((await document.call("render_page")).text, "800 × 600 pt");
});

Deno.test("redaction refuses content that it cannot read, and a list of pages with a hole in it", async () => {
  const garbled = await foreignPdf(`/P <</MCID )>> BDC ${line("Text")}`);
  const holed = edited(
    await foreignPdf([line("Text"), line("Text")]),
    (file) => file.replace(/Kids \[ \d/, "Kids [ 0"),
  );
  for (const [bytes, code] of [[garbled, "redaction_failed"], [holed, "damaged_pdf"]]) {
    assertEquals((await failureOf((await opened(bytes)).call("redact_pdf", { terms: ["Text"] }))).code, code);
  }
});

Deno.test("content that is stored as differences is read and redacted, to the end of a short last row", async () => {
  const content = Buffer.from(line("Public") + line("Secret", 50, 680)), Columns = 50;
  const SUB = 1, rows = [content.subarray(0, Columns), content.subarray(Columns)];
  const packed = deflateSync(
    Uint8Array.from(rows.flatMap((row) => [SUB, ...row.map((byte, at) => byte - (row[at - 1] ?? 0))])),
  );
  const entries = { Filter: "FlateDecode", DecodeParms: { Predictor: 11, Columns } };
  for (const inForm of [false, true]) {
    const document = await opened(foreignPdf("/Text Do", ({ pages, set, stream, form, resource }) => {
      if (inForm) resource("XObject", "Text", form(packed, entries));
      else set(pages[0], { Contents: stream(packed, entries) });
    }));
    assertEquals((await document.pageTexts())[0].split(/\s+/), ["Public", "Secret"]);
    assertEquals(await handleOf(await document.call("redact_pdf", { terms: ["Secret"] })).pageTexts(), ["Public"]);
  }
});

Deno.test("an inline image that lacks its end mark does not swallow the text up to the next one", async () => {
  const image = (digits) => `q BI /W 4 /H 1 /CS /G /BPC 8 /F /A85 ID ${digits}\nEI Q\n`;
  const document = await opened(foreignPdf(image("87cUR") + line("Secret") + image("87cEI\n87cUR~>")));
  const { pages, warnings } = await document.call("extract_text", { ocr: "off" });
  assertEquals([pages[0].text, warnings], ["Secret", undefined]);
});
