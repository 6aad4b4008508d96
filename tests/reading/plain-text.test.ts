import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { PDFContext } from "pdf-lib";
import { pagesOf } from "../../src/pdf/core/pages.ts";
import { plainTextOf } from "../../src/pdf/read/content/plain-text.ts";
import { Lexer, STRING } from "../../src/pdf/content/lexer.ts";
import { parsePdf } from "../../src/pdf/core/parse.ts";
import { newDocument } from "../support/engine.ts";
import { foreignPdf, line } from "../support/foreign.ts";
import { pdfiumText } from "../support/readers.ts";

const plainTexts = (bytes) => pagesOf(parsePdf(bytes)).map(({ dict }) => plainTextOf(dict));
const linesOf = (text) => text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));

Deno.test("the quick reader gives the lines that PDFium gives, however the words are placed", async () => {
  const word = fc.stringMatching(/^[a-zA-Z]{3,8}$/);
  const row = fc.tuple(fc.array(word, { minLength: 2, maxLength: 5 }), fc.nat(3), fc.nat(2));
  const shows = [
    (words) => `(${words.join(" ")}) Tj`,
    (words) => `[${words.map((word) => `(${word[0]}) 30 (${word.slice(1)})`).join(" -330 ")}] TJ`,
    (words) => words.map((word) => `<${Buffer.from(word + " ").toString("hex")}> Tj`).join(" "),
    (words) => `0.4 Tc 3 Tw 90 Tz (${words.join(" ")}) Tj 0 Tc 0 Tw 100 Tz`,
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 2, maxLength: 6 }), async (rows) => {
      const content = rows.map(([words, show, move], at) =>
        `${["T*", "0 -20 Td", `1 0 0 1 20 ${680 - 20 * at} Tm`][move]} ${shows[show](words)}`
      );
      const bytes = await foreignPdf(`0.9 0 0 0.9 5 5 cm BT /F1 12 Tf 20 TL 20 700 Td ${content.join("\n")} ET`);
      const expected = rows.map(([words]) => words.join(" "));
      assertEquals([linesOf(plainTexts(bytes)[0]), linesOf((await pdfiumText(bytes))[0])], [expected, expected]);
    }),
    { seed: 5, numRuns: 60 },
  );
});

Deno.test("it reads a composed page, forms and replacement text", async () => {
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "# Office fjord\n\nКиїв **and** 倉庫\n\n|a|b|\n|-|-|\n|1|2|" });
  assertEquals(linesOf(plainTexts(await document.pdf())[0]), ["Office fjord", "Київ and 倉庫", "a b", "1 2"]);
  const content = `/Span <</ActualText (fi)>> BDC ${line("X")} EMC /Inner Do`;
  const bytes = await foreignPdf(
    content,
    ({ form, resource }) =>
      resource("XObject", "Inner", form(line("\\(caf\\351\\)"), { Matrix: [1, 0, 0, 1, 0, -50] })),
  );
  assertEquals(plainTexts(bytes), ["fi\n(café)"]);
});

Deno.test("it leaves right-to-left, turned and overprinted text to PDFium", async () => {
  const document = await newDocument();
  await document.call("add_text", { text: "שלום עולם" });
  const foreign = await foreignPdf([`0 1 -1 0 700 0 cm ${line("turned")}`, line("bold") + line("bold", 50.3)]);
  assertEquals([...plainTexts(await document.pdf()), ...plainTexts(foreign)], [undefined, undefined, undefined]);
});

Deno.test("the content reader always moves on, and returns any string as it was written", async () => {
  const context = PDFContext.create();
  const noise = fc.array(fc.constantFrom(..."()[]>\\%/ \r\n-.19Tj", "<4"), { maxLength: 30 }).map((parts) =>
    parts.join("")
  );
  await fc.assert(
    fc.property(fc.uint8Array(), noise, (bytes, rest) => {
      const escaped = [...bytes].map((byte) => "\\" + byte.toString(8)).join("\\\r\n");
      const reader = new Lexer(Buffer.from(`(${escaped}) Tj ${rest}`), context);
      reader.next();
      assertEquals([reader.kinds[0], reader.strings.slice(0, reader.stringEnds[0])], [STRING, bytes]);
      for (let end = reader.end; reader.next(); end = reader.end) assert(reader.end > end);
    }),
    { seed: 5, numRuns: 300 },
  );
});
