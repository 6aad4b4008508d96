import { assert, assertEquals } from "@std/assert";
import { existsSync, globSync } from "node:fs";
import { foreignPdf, line, text } from "../../support/foreign.ts";
import { needs, runOn } from "../../support/readers.ts";
import { contentsOf, pageOf, textOf } from "./pages.ts";

const picture = (side) => `BI /W ${side} /H ${side} /CS /G /BPC 8 ID ${"x".repeat(side * side)} EI`;

function resources({ catalog, pages, set, add, form, resource }) {
  const [on, off] = [add({ Type: "OCG" }), add({ Type: "OCG" })];
  set(catalog, { OCProperties: { OCGs: [on, off], D: { OFF: [off] } } });
  resource("Properties", "Off", off);
  resource("Properties", "Either", add({ Type: "OCMD", OCGs: [on, off] }));
  resource("Properties", "Both", add({ Type: "OCMD", VE: ["And", on, off] }));
  resource("XObject", "Cropped", form(line("word"), { BBox: [0, 0, 9, 9] }));
  resource("XObject", "Group", form("/Solid gs 40 690 99 30 re f", { Group: { S: "Transparency" } }));
  const ExtGState = { Clear: { ca: 0 }, Half: { ca: 0.5 }, Solid: { ca: 1 }, Marker: { BM: "Multiply" } };
  set(catalog.context.lookup(pages[0]).Resources(), { ExtGState });
}

const WORD = line("word"), PATCH = "40 690 99 30 re f";
const VISIBILITY = [
  [WORD, "shown"],
  [`3 Tr ${WORD}`, "render-mode"],
  [`7 Tr ${WORD}`, "shown"],
  [`0 0 9 9 re W n ${WORD}`, "clipped"],
  ["/Cropped Do", "clipped"],
  [line("word", 700), "off-page"],
  [`/Clear gs ${WORD}`, "transparent"],
  [`/Clear gs 1 Tr ${WORD}`, "shown"],
  [line("word", 50, 700, 0.5), "tiny"],
  [`0 Tz ${WORD}`, "tiny"],
  [`/OC /Off BDC ${WORD} EMC`, "layer"],
  [`/OC /Both BDC ${WORD} EMC`, "layer"],
  [`/OC /Either BDC ${WORD} EMC`, "shown"],
  [`1 g ${WORD}`, "same-color"],
  [`0 0 0 1 k ${PATCH} 0 g ${WORD}`, "same-color"],
  [`${PATCH} 1 g ${WORD}`, "shown"],
  [`40 690 m 150 690 150 750 40 750 c f 1 g ${WORD}`, "shown"],
  [`q 99 0 0 30 40 690 cm ${picture(2)} Q 1 g ${WORD}`, "shown"],
  [`${WORD} 1 g ${PATCH}`, "covered"],
  [`${WORD} 99 0 0 30 40 690 cm ${picture(2)}`, "covered"],
  [`${WORD} /Half gs ${PATCH}`, "shown"],
  [`${WORD} /Marker gs ${PATCH}`, "shown"],
  [`${WORD} /Half gs /Group Do`, "shown"],
  [`${WORD} 30 680 120 50 re ${PATCH}*`, "shown"],
  [`q 99 0 0 30 40 690 cm ${picture(64)} Q 3 Tr ${WORD}`, "recognised"],
  [`${WORD} 600 0 0 800 0 0 cm ${picture(600)}`, "recognised"],
  [`q 600 0 0 800 0 0 cm ${picture(2)} Q 3 Tr ${WORD}`, "render-mode"],
];

Deno.test("a glyph says why no viewer shows it", async () => {
  for (const [content, expected] of VISIBILITY) {
    const { glyphs } = await pageOf(content, resources);
    const found = new Set(glyphs.map(({ hidden, recognised }) => hidden ?? (recognised ? "recognised" : "shown")));
    assertEquals([...found], [expected], content.slice(0, 120));
  }
});

Deno.test("places count from the top left of the page as it is cropped and turned", async () => {
  const expected = { 0: [30, 50, 1, 0], 90: [670, 30, 0, 1], 180: [450, 670, -1, 0], 270: [50, 450, 0, -1] };
  for (const [Rotate, place] of Object.entries(expected)) {
    const turn = ({ pages, set }) => set(pages[0], { Rotate: Number(Rotate), CropBox: [20, 30, 500, 750] });
    const [{ x, y, run }] = (await pageOf(WORD, turn)).glyphs;
    assertEquals([x, y, run.dx, run.dy].map((value) => value + 0), place);
  }
});

Deno.test("paths are sorted into rules, fills and drawings", async () => {
  const { rules, fills, drawings, images } = await pageOf(`2 w 10 700 m 110 700 l S 10 600 100 1 re f
    1 0 0 rg 10 500 100 20 re 10 400 100 20 re f 10 10 m 20 30 40 30 50 10 c f q 9 9 5 5 re W n 20 0 0 20 0 0 cm ${
    picture(2)
  } Q`);
  const boxes = (list) => list.map(({ x, y, width, height }) => [x, y, width, height]);
  assertEquals(boxes(rules), [[10, 99, 100, 2], [10, 199, 100, 1]]);
  assertEquals([boxes(fills), fills[0].color], [[[10, 280, 100, 20], [10, 380, 100, 20]], 0xff0000]);
  assertEquals([boxes(drawings), drawings[0].curves, boxes(images)], [[[10, 770, 40, 20]], 1, [[9, 786, 5, 5]]]);
});

Deno.test("glyphs know their marked content and their annotation", async () => {
  const content = `/P <</MCID 4>> BDC /Span <</ActualText (b)>> BDC ${
    line("a")
  } EMC EMC /Artifact <</Subtype /Footer>> BDC ${line("c")} EMC`;
  const { glyphs: [a, c, d, ...rest] } = await pageOf(content, ({ pages, set, add, form }) => {
    const note = (F) =>
      add({
        Subtype: "FreeText",
        F,
        Contents: text("d"),
        Rect: [100, 100, 140, 120],
        AP: { N: form(line("d", 0, 0), { BBox: [0, 0, 20, 10] }) },
      });
    set(pages[0], { Annots: [note(4), note(2)] });
  });
  assertEquals([a.run.mark.mcid, a.run.mark.actual.text, c.run.mark.artifact, c.run.mark.mcid], [
    4,
    "b",
    "Footer",
    undefined,
  ]);
  assertEquals([d.run.annotation, d.x, d.y, d.run.size, rest], ["FreeText", 100, 700, 24, []]);
});

Deno.test("a form that draws itself, and pixels that spell operators, do not derail the reading", async () => {
  const content = `/Loop Do BI /W 12 /H 1 /CS /G /BPC 8 ID  EI (b) Tj  \nEI ${line("c")}`;
  const { glyphs, incomplete } = await pageOf(
    content,
    ({ form, resource }) => resource("XObject", "Loop", form(`${line("a")}/Loop Do`)),
  );
  assertEquals([textOf(glyphs), incomplete], ["ac", false]);
  assert((await pageOf(`/P <</A BDC ${WORD}`)).incomplete);
});

async function assertPlacedAsByMupdf(bytes) {
  const { stdout } = await runOn(bytes, "mutool", "draw", "-q", "-F", "stext", "-o", "-", "{}", "1");
  const [{ glyphs }] = await contentsOf(bytes),
    theirs = [...stdout.matchAll(/ x="([-\d.]+)" y="([-\d.]+)"[^>]* c="([acemnorsuw])"/g)];
  const missing = theirs.filter(([, x, y, letter]) =>
    !glyphs.some((glyph) => glyph.text.includes(letter) && Math.hypot(glyph.x - x, glyph.y - y) < 0.3)
  );
  assertEquals(missing.map(([found]) => found), []);
  return theirs.length;
}

Deno.test(needs("mutool", "every text operator places its glyphs where MuPDF does"), async () => {
  const content =
    `0.9 0.1 -0.1 0.9 30 0 cm BT /F1 14 Tf 2 Tc 5 Tw 80 Tz 18 TL 50 750 Td (one or) Tj ( more) Tj (new row) '
    9 1 (some more) " 0 -30 TD [(a) 80 (c) -900 (e)] TJ T* 4 Ts <72756e> Tj 1.5 0 0.3 1.5 60 500 Tm (saw) Tj ET`;
  assertEquals(await assertPlacedAsByMupdf(await foreignPdf(content)), 32);
});

const SAMPLES = new URL("../../../../shared/samples/", import.meta.url);
const samples = existsSync(SAMPLES) ? needs("mutool", "real files' glyphs stand where MuPDF puts them") : {
  name: "real files' glyphs stand where MuPDF puts them (skipped: no ../shared/samples)",
  ignore: true,
};

Deno.test(samples, async () => {
  const names = globSync("{google,pdflatex,libre-office}*.pdf", { cwd: SAMPLES });
  assert(names.length > 0);
  for (const name of names) {
    assert(await assertPlacedAsByMupdf(Deno.readFileSync(new URL(name, SAMPLES))) > 0, name);
  }
});

Deno.test("a glyph that kerning leads off the page is hidden, though its run starts and ends on it", async () => {
  const { glyphs } = await pageOf("BT /F1 10 Tf 50 700 Td [(a) -90000 (b) 90000 (c)] TJ ET");
  assertEquals(glyphs.map(({ hidden }) => hidden), [undefined, "off-page", undefined]);
});

Deno.test("a stray EMC in a form does not end the layer around it", async () => {
  const { glyphs } = await pageOf(`/OC /Off BDC /Stray Do EMC ${line("b")}`, (file) => {
    resources(file);
    file.resource("XObject", "Stray", file.form(`EMC ${line("a")}`));
  });
  assertEquals(glyphs.map(({ hidden }) => hidden), ["layer", undefined]);
});

Deno.test("an inline image ends neither at an EI among base 85 digits nor after the text that follows", async () => {
  const based = await pageOf(`BI /W 4 /H 3 /BPC 8 /CS /G /F [/A85] ID 87cEI\n(URD]j7BEbo~> EI ${line("after")}`);
  const close = await pageOf("BT /F1 12 Tf 50 700 Td BI /W 1 /H 1 /BPC 8 /CS /G ID x EI (\xe9t\xe9) Tj ET");
  assertEquals([based, close].map(({ glyphs, incomplete }) => [textOf(glyphs), incomplete]), [["after", false], [
    "\xe9t\xe9",
    false,
  ]]);
});

Deno.test("replacement text loses the escape that names its language", async () => {
  const { glyphs } = await pageOf(`/Span <</ActualText <FEFF001B656E001B0041>>> BDC ${line("x")} EMC`);
  assertEquals(glyphs[0].run.mark.actual.text, "A");
});
