import { assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { PDFContext } from "pdf-lib";
import { decodeRows } from "../../../src/pdf/core/unpack.ts";
import { line } from "../../support/foreign.ts";
import { pageOf, textOf } from "./pages.ts";

const tiff = (parameters) => ({ Filter: "FlateDecode", DecodeParms: { Predictor: 2, ...parameters } });

Deno.test("content that is stored with the TIFF predictor is read", async () => {
  const differences = Buffer.from(line("word")).map((byte, at, all) => at % 5 ? byte - all[at - 1] : byte);
  const page = await pageOf("", ({ pages, set, stream }) => {
    set(pages[0], { Contents: stream(deflateSync(differences), tiff({ Columns: 5 })) });
  });
  assertEquals([textOf(page.glyphs), page.incomplete], ["word", false]);
});

Deno.test("the TIFF predictor works on samples of each size, colour by colour and row by row", () => {
  const cases = [
    [{ BitsPerComponent: 1, Columns: 6 }, "9340", "e37c"],
    [{ BitsPerComponent: 4, Columns: 4 }, "1f23", "1025"],
    [{ Colors: 2, Columns: 2 }, "0102ff030506", "010200050506"],
    [{ BitsPerComponent: 16, Columns: 3 }, "00ff0001ff0107", "00ff0100000107"],
    [{ BitsPerComponent: 3 }, "00", undefined],
    [{ Columns: 0 }, "00", undefined],
  ];
  for (const [parameters, stored, plain] of cases) {
    const stream = PDFContext.create().stream(deflateSync(Buffer.from(stored, "hex")), tiff(parameters));
    assertEquals(decodeRows(stream)?.toString("hex"), plain);
  }
});
