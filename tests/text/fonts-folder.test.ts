// Adobe's Source Sans, under the OFL, comes in every format that an operator might bring.
import { Buffer } from "node:buffer";
import { assert, assertAlmostEquals, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { withPackages } from "../../config/assets.ts";
import { UserError } from "../../src/model/errors.ts";
import { fontFamilies, fontProblems, resolveFamily, useFontsFolder } from "../../src/text/families.ts";
import { folderFace } from "../../src/text/face.ts";
import { familyBytes } from "../../src/text/font-bytes.ts";
import { scanFontFolder } from "../../src/text/font-folder.ts";
import { renderPixels } from "../support/readers.ts";
import { copiedLines, fontNames, inked, setHtml, setText } from "./support.ts";

const SOURCE = "source-sans@3.52.0";
const folder = Deno.makeTempDirSync();
addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
const put = (name, bytes) => Deno.writeFileSync(join(folder, name), bytes);

/** A copy under another family name of the same length. */
function renamed(bytes, from, to) {
  const wide = (name) => Buffer.from(name, "utf16le").swap16().toString("latin1");
  const text = Buffer.from(bytes).toString("latin1");
  return Buffer.from(text.replaceAll(wide(from), wide(to)).replaceAll(from, to), "latin1");
}

function collection(fonts) {
  const header = Buffer.alloc(12 + fonts.length * 4);
  header.write("ttcf\0\x01\0\0");
  header.writeUInt32BE(fonts.length, 8);
  let start = header.length;
  fonts.forEach((font, i) => {
    header.writeUInt32BE(start, 12 + i * 4);
    for (let at = 20; at < 12 + font.readUInt16BE(4) * 16; at += 16) {
      font.writeUInt32BE(font.readUInt32BE(at) + start, at);
    }
    start += font.length;
  });
  return Buffer.concat([header, ...fonts]);
}

function tableOffset(bytes, tag) {
  return Buffer.from(bytes).readUInt32BE(Buffer.from(bytes).indexOf(tag) + 8);
}

const regular = await withPackages([SOURCE], (folderOf) => {
  const read = (path) => Deno.readFileSync(join(folderOf(SOURCE), path));
  const regular = read("OTF/SourceSans3-Regular.otf");
  Deno.mkdirSync(join(folder, "static"));
  for (const style of ["Regular", "Light", "Bold", "It"]) {
    put(`static/${style}.OTF`, read(`OTF/SourceSans3-${style}.otf`));
  }
  put("variable.ttf", read("VF/SourceSans3VF-Upright.ttf"));
  put("variable.otf", renamed(read("VF/SourceSans3VF-Upright.otf"), "SourceSans3VF", "CompactVaried"));
  put("plain.ttf", renamed(read("TTF/SourceSans3-Regular.ttf"), "Source Sans 3", "Plain Outline"));
  put("web.woff2", read("WOFF2/OTF/SourceSans3-Black.otf.woff2"));
  return regular;
});
put(
  "georgia.ttc",
  collection([true, false].map((bold) => renamed(familyBytes("courier", bold), "Cousine", "Georgia"))),
);
put("cut.otf", regular.subarray(0, 100_000));
put("empty.ttf", new Uint8Array());
put("notes.txt", new Uint8Array(9));
const restricted = regular.slice(), hollow = renamed(regular, "Source Sans 3", "Hollow Inside");
restricted[tableOffset(regular, "OS/2") + 9] = 2;
put("restricted.otf", restricted);
put("hollow.otf", hollow.fill(0xff, tableOffset(regular, "CFF "), tableOffset(regular, "CFF ") + 500));
useFontsFolder(folder);

const TEXT = "Office fjord Łódź Ж";
const draw = async (family, style = "") =>
  inked(await renderPixels((await setText(TEXT, { font: { family, style, size: 30 } })).bytes));

Deno.test("files are grouped into families by the names inside them, in any letter case", () => {
  const own = ["compactvaried", "georgia", "hollow inside", "plain outline", "source sans 3", "source sans 3 black"];
  const builtIn = ["helvetica", "times", "courier", "inter", "source serif", "jetbrains mono", "carlito", "gelasio"];
  assertEquals(fontFamilies(), [...builtIn, ...own, "source sans 3 light", "sourcesans3vf"]);
  const asked = [" Source SANS 3", "Arial", "monospace", "Georgia", "Cambria", "constructor"];
  assertEquals(asked.map(resolveFamily), [
    "source sans 3",
    "helvetica",
    "courier",
    "georgia",
    "source serif",
    undefined,
  ]);
});

Deno.test("each style takes its own file, and other scripts fall back", async () => {
  for (const [style, name] of [["", "Regular"], ["B", "Bold"], ["I", "It"]]) {
    const { bytes, warnings } = await setText(`${TEXT} 仓库`, { font: { family: "Source Sans 3", style } });
    assertEquals([warnings, fontNames(bytes)], [[], [`SourceSans3-${name}`, "NotoSansSC-Regular"]]);
    for (const reader of ["pdf.js", "PDFium"]) assertEquals(await copiedLines(bytes, reader), [`${TEXT} 仓库`]);
  }
});

Deno.test("CSS reaches every weight of a family, a WOFF2 file among them", async () => {
  for (const [weight, name] of [[200, "Light"], [500, "Regular"], [600, "Bold"], [800, "Black"]]) {
    const { bytes } = await setHtml(`<p style="font: ${weight} 9pt 'Source Sans 3'">a</p>`);
    assertEquals(fontNames(bytes), [`SourceSans3-${name}`]);
  }
});

Deno.test("CFF, TrueType and variable files of one design look alike, regular and bold", async () => {
  const alike = (a, b) => {
    assertAlmostEquals(a.right, b.right, 2);
    assertAlmostEquals(a.darkness / b.darkness, 1, 0.03);
  };
  const plain = await draw("plain outline"), bold = await draw("source sans 3", "B");
  for (const family of ["source sans 3", "sourcesans3vf", "compactvaried"]) alike(await draw(family), plain);
  for (const family of ["sourcesans3vf", "compactvaried"]) alike(await draw(family, "B"), bold);
  assert((await draw("plain outline", "B")).darkness > plain.darkness * 1.2);
});

Deno.test("a font traced from a collection looks like the same font copied", async () => {
  const traced = await draw("georgia"), copied = await draw("courier");
  assertEquals(traced.pixels.length, copied.pixels.length);
  assert(traced.pixels.every((value, i) => Math.abs(value - copied.pixels[i]) < 24));
});

Deno.test("each file that cannot be used is named with the reason", async () => {
  const reasons = [/cut\.otf is damaged/, /empty\.ttf is damaged/, /restricted\.otf .*forbids/];
  assertEquals(fontProblems().length, reasons.length);
  reasons.forEach((reason, i) => assertMatch(fontProblems()[i], reason));
  await assertRejects(() => setText("a", { font: { family: "cut" } }), UserError, "cut.otf is damaged");
  await assertRejects(() => setText("a", { font: { family: "hollow inside" } }), UserError, "hollow.otf is damaged");
  assertMatch(scanFontFolder(join(folder, "absent")).problems[0], /absent cannot be read/);
});

Deno.test("a font with damaged bytes is either usable or refused by name", async () => {
  const scratch = Deno.makeTempDirSync({ dir: folder });
  const starts = [0, ...["head", "name", "OS/2", "cmap", "hhea", "maxp"].map((tag) => tableOffset(regular, tag))];
  const damage = fc.array(fc.tuple(fc.constantFrom(...starts), fc.nat(120), fc.nat(255)), { minLength: 1 });
  let count = 0;
  const property = fc.property(damage, (changes) => {
    const bytes = regular.slice(), path = join(scratch, `${count++}.otf`);
    for (const [start, offset, value] of changes) bytes[start + offset] = value;
    Deno.writeFileSync(path, bytes);
    const { families, problems } = scanFontFolder(scratch);
    try {
      assertEquals(families.size > 0, problems.length === 0);
      for (const [font] of families.values()) folderFace(font).covers(0x41);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.message);
    } finally {
      Deno.removeSync(path);
    }
    for (const problem of problems) assertMatch(problem, /\.otf (is damaged|holds|has a licence|names no)/);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});
