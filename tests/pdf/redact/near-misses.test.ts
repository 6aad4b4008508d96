// Words in a picture that OCR reads as nearly a term.
import { assert, assertEquals } from "@std/assert";
import { recognizePage } from "../../../src/pdf/ocr/page.ts";
import { redactPdf } from "../../../src/pdf/redact/redact.ts";
import { lookCloser } from "../../../src/pdf/redact/sight/closer-look.ts";
import { scannedPdf, scanOf, slip } from "../ocr/scans.ts";
import { line } from "../../support/foreign.ts";
import { hostilePdf } from "./hostile-pages.ts";
import { redacted } from "./redacted.ts";

const scanned = async (...lines) =>
  scannedPdf([await scanOf(await slip(lines.map((text, at) => line(text, 15, 160 - 20 * at)).join("")))]);

Deno.test("a phrase goes though its words are also misread, read in part or read together", async () => {
  const pages = [
    { first: "Wolfgang", last: "Voigt", ways: ["dark pixels on dark", "pixels"], size: 13, seed: 613505048 },
    { first: "Ivy", last: "Quill", ways: ["pixels", "one path"], size: 10, wrapped: true, seed: 1240711534 },
    {
      first: "Ivy",
      last: "Quill",
      ways: ["outlines", "dark pixels on dark"],
      size: 10,
      wrapped: true,
      turn: 180,
      seed: 1617058213,
    },
    { first: "Ivy", last: "Quill", ways: ["pale pixels", "pixels"], size: 16, wrapped: true, seed: 1 },
    { first: "Ivy", last: "Quill", ways: ["pixels of another hue", "pale pixels"], size: 10, wrapped: true, seed: 1 },
  ];
  for (const page of pages) {
    const before = await hostilePdf({ mixed: true, turn: 90, ...page });
    const { result, codes } = await redacted(before, { terms: [`${page.first} ${page.last}`] });
    assertEquals([result.counts, codes], [[1], []]);
  }
});

Deno.test("a word that OCR is certain of, and has wrong by one letter, is read again and goes", async () => {
  const terms = ["Voigt", "Mark Lee", "Ivy", "walnut", "40417"];
  const slips = { Voigt: "Vogt", Mark: "Mask", Ivy: "lvy", walnut: "walnot", 40417: "40477" };
  const bytes = await scanned("Ask Voigt and Mark Lee, or Ivy at home,", "for the walnut desk in lot 40417 today.");
  const request = { bytes, terms, patterns: [], regions: new Map(), reviewed: [], pageCount: 1 };
  const { album, minLength } = await redactPdf(request), page = { bytes: album, index: 0 };
  const words = (await recognizePage(page)).words.map((word) => ({
    ...word,
    text: slips[word.text] ?? word.text,
    confidence: 0.99,
  }));
  assertEquals(words.filter(({ text }) => terms.includes(text) || text === "Mark"), []);
  const seen = [await lookCloser({ ...page, words, unread: [], minLength, terms })];
  assertEquals((await redactPdf({ ...request, seen })).counts, [1, 1, 1, 1, 1]);
});

Deno.test("in a clean scan a name one letter from a term goes, other words stay, and nothing is refused", async () => {
  const before = await scanned("Mr White and Mr Smyth will write to you", "while they park in lot 40418 for more.");
  const terms = ["White", "Smith", "Mark", "40417", "Moore"];
  const { result, pageTexts } = await redacted(before, { terms, accept_unverified: true }), [text] = await pageTexts();
  assertEquals(result.counts, [1, 1, 0, 0, 0]);
  assert(/will write to you\s+while they park in lot 40418 for more/.test(text) && !/White|Smyth/.test(text), text);
});
