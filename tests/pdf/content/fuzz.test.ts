// Whatever the bytes, a parser ends, and throws nothing but the RangeError that its callers take for damage.
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { PDFContext } from "pdf-lib";
import { pageCanvas } from "../../../src/pdf/content/canvas.ts";
import { CffProgram } from "../../../src/pdf/content/fonts/cff.ts";
import { CMap } from "../../../src/pdf/content/fonts/cmap.ts";
import { fontOf } from "../../../src/pdf/content/fonts/font-of.ts";
import { TrueTypeProgram } from "../../../src/pdf/content/fonts/truetype.ts";
import { Lexer, STRING } from "../../../src/pdf/content/lexer.ts";
import { prunedCff } from "../../../src/pdf/content/pruning/cff.ts";
import { pruneProgram, pruneTables } from "../../../src/pdf/content/pruning/fonts.ts";
import { prunedTrueType } from "../../../src/pdf/content/pruning/truetype.ts";
import { readPage } from "../../../src/pdf/content/read-page.ts";
import { Rewriter } from "../../../src/pdf/content/rewrite/rewriter.ts";
import { settingsOfJpeg } from "../../../src/pdf/core/codecs/jpeg-encoder.ts";
import { CFF, TRUETYPE, type1 } from "./font-programs.ts";

const RUNS = Number(Deno.env.get("FUZZ_RUNS") ?? 1);
const check = (numRuns, ...property) =>
  fc.assert(fc.property(...property), { seed: 1, numRuns: numRuns * RUNS, endOnFailure: true });
const soup = (words) =>
  fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...words) }, fc.string({ unit: "binary-ascii", maxLength: 3 })),
    { maxLength: 60, size: "max" },
  )
    .map((tokens) => Buffer.from(tokens.join(" "), "latin1"));

const OPERATIONS = [
  "BT",
  "ET",
  "q",
  "Q",
  "/F 9 Tf",
  "(ab c) Tj",
  "[(a) 50 (bc) -300] TJ",
  "(de) '",
  '1 2 (f g) "',
  "[70] TJ",
  "5 -7 Td",
  "3 -9 TD",
  "T*",
  "2 Tc",
  "80 Tz",
  "4 Ts",
  "1 0 0.5 2 30 40 Tm",
  "0 1 -1 0 300 9 cm",
  "/X Do",
];
const SCRAPS =
  "( ) < > << >> [ ] \\ % / 1 -. 1e9 BI ID EI /W re m l c v y h f S W n BDC EMC BMC gs cs scn sh Do Tf TJ Tj Tr 0"
    .split(" ");

function pageWith(content) {
  const context = PDFContext.create(), F = { Subtype: "Type1", BaseFont: "Helvetica" };
  const X = context.register(context.stream("BT /F 7 Tf (xy) Tj ET", { Subtype: "Form", BBox: [0, 0, 99, 99] }));
  return context.obj({
    Contents: context.register(context.stream(content)),
    Resources: { Font: { F }, XObject: { X } },
  });
}

Deno.test("the interpreter and the rewriter take any content, and count the same glyphs", () => {
  check(600, soup([...OPERATIONS, ...SCRAPS]), (content) => {
    const page = pageWith(content),
      { glyphs } = readPage(page),
      rewriter = new Rewriter(pageCanvas(page), new Set([0, 3]));
    rewriter.rewrite();
    assertEquals(rewriter.glyphCount, glyphs.length);
  });
});

Deno.test("taking any glyphs out leaves the others where they were", () => {
  const textObject = fc.array(fc.constantFrom(...OPERATIONS.slice(4, -2)), { maxLength: 12 }).map((list) =>
    `BT ${list.join(" ")} ET`
  );
  const contents = fc.array(fc.oneof(textObject, fc.constantFrom("q", "Q", ...OPERATIONS.slice(-2))), { maxLength: 8 });
  check(400, contents, fc.uniqueArray(fc.nat(30)), (parts, doomed) => {
    const page = pageWith(`/F 9 Tf ${parts.join(" ")}`), { context } = page;
    const kept = readPage(page).glyphs.filter((_, at) => !doomed.includes(at));
    page.set(
      context.obj("Contents"),
      context.register(context.stream(new Rewriter(pageCanvas(page), new Set(doomed)).rewrite())),
    );
    const { glyphs } = readPage(page);
    assertEquals(glyphs.length, kept.length);
    assert(
      glyphs.every(({ text, x, y }, at) => text === kept[at].text && Math.hypot(x - kept[at].x, y - kept[at].y) < 1e-4),
    );
  });
});

Deno.test("the lexer reads back any string, however it is written", () => {
  check(200, fc.uint8Array(), (bytes) => {
    const octal = [...bytes].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
    const literal = Buffer.from(bytes).toString("latin1").replace(/[()\\]/g, "\\$&");
    const lexer = new Lexer(Buffer.from(`(${octal})<${Buffer.from(bytes).toString("hex")}>(${literal})Tj`, "latin1"));
    lexer.next();
    assertEquals([0, 1, 2].map((at) => [lexer.kinds[at], lexer.string(at)]), Array(3).fill([STRING, bytes]));
  });
});

Deno.test("a CMap of any content still splits and maps codes", () => {
  const kinds = ["codespacerange", "cidchar", "cidrange", "bfchar", "bfrange"];
  const words = [
    ...kinds.map((kind) => `end${kind}`),
    "<00>",
    "<ffff>",
    "<ffffffffff>",
    "<>",
    "[",
    "]",
    "7",
    "-1",
    "/a",
    "/H usecmap",
    "/WMode 1 def",
    "<<",
  ];
  check(400, soup(words), (source) => {
    const map = new CMap(source), length = map.codeLength(Uint8Array.of(0, 255, 7), 0);
    assert(length >= 1 && length <= 4 && map.codes().size <= 0x10100);
    for (const code of [0, 7, 0xffff]) {
      assert(typeof (map.textOf(code) ?? "") === "string" && !Number.isNaN(map.cidOf(code)));
    }
  });
});

const FEW = new Set([1, 36, 68, 69, 100]);
const PROGRAMS = {
  "Type 1": Buffer.concat(type1(["a", "b", "eacute"])),
  CFF: prunedCff(new CffProgram(Buffer.from(CFF)), FEW),
  TrueType: prunedTrueType(new TrueTypeProgram(Buffer.from(TRUETYPE)), FEW),
};

for (const [kind, program] of Object.entries(PROGRAMS)) {
  Deno.test(`a damaged ${kind} program is read and pruned as far as it can be`, () => {
    const place = fc.oneof(fc.nat(300), fc.nat(Math.min(program.length, 3000)), fc.nat(program.length));
    const changes = fc.array(fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 255))), { maxLength: 12 });
    check(150, changes, fc.option(place, { freq: 2 }), fc.boolean(), (list, length, isComposite) => {
      const bytes = Buffer.from(program), context = PDFContext.create();
      for (const [at, byte] of list) bytes[at] = byte;
      const stream = context.stream(bytes.subarray(0, length ?? undefined)),
        FontDescriptor = { Flags: 4, FontFile2: context.register(stream) };
      const font = fontOf(
        context.obj(isComposite ? { Subtype: "Type0", DescendantFonts: [{ FontDescriptor }] } : { FontDescriptor }),
      );
      const use = { font, shown: [1, 65, 68, 97].map((code) => font.glyph(code, isComposite ? 2 : 1)) };
      assert(use.shown.every(({ text, advance }) => typeof text === "string" && Number.isFinite(advance)));
      pruneProgram(stream, [use]);
      pruneTables(use);
    });
  });
}

Deno.test("the tables of any JPEG header are whole, or there are none", () => {
  const segment = fc.tuple(
    fc.constantFrom(0xdb, 0xc0, 0xe0),
    fc.nat(140),
    fc.uint8Array({ max: 5, maxLength: 140, size: "max" }),
  );
  check(200, fc.array(segment), (segments) => {
    const bytes = Uint8Array.from([
      0xff,
      0xd8,
      ...segments.flatMap(([marker, length, body]) => [0xff, marker, 0, length, ...body]),
    ]);
    assert(settingsOfJpeg(bytes)?.tables.every((table) => table.length === 64 && !table.includes(0)) ?? true);
  });
});
