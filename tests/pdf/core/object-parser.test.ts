import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { PDFContext, PDFObjectParser } from "pdf-lib";
import { ObjectParser } from "../../../src/pdf/core/object-parser.ts";

/** The first two names share a hash. */
const PIECES = [
  "/Aa",
  "/BB",
  "/",
  "/A#20B",
  "(",
  ")",
  "\\",
  "(\xe9)",
  "<4a>",
  "[",
  "]",
  " 7",
  " 4096 ",
  " -.5 ",
  " 3 0 R",
  "%x\n",
  "\r",
  " true ",
];

Deno.test("objects are parsed as pdf-lib parses them, or refused where it refuses them", () => {
  const outcomeOf = (parser) => {
    try {
      return String(parser.parseObject());
    } catch {
      return undefined;
    }
  };
  const agrees = (pieces) => {
    const bytes = Buffer.from(`[${pieces.join("")}]`, "latin1"), context = PDFContext.create();
    assertEquals(outcomeOf(new ObjectParser(bytes, context)), outcomeOf(PDFObjectParser.forBytes(bytes, context)));
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...PIECES)), agrees), { seed: 1, numRuns: 2000 });
});
