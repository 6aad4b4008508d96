import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { dataUri, documentHandle } from "../../support/engine.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { document } from "./files.ts";
import { edited, everythingIn, opened } from "./results.ts";

const stamp = (bytes, ...stamps) => edited(bytes, "stamp_pdf", { stamps });
const blank = (entries = "") => document([{ content: "", entries }]);
const PLACED = { text: "Paid ✓ Оплачено", x: 30, y: 40, size: 14 };
/** Red on the left, blue on the right. */
const FLAG = dataUri(
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0h20v20H0z" fill="red"/><path d="M20 0h20v10H20z" fill="blue"/></svg>',
);

/** The top left 200 × 100 points, as coarse cells of ink. */
async function cornerOf(bytes, scale = 2) {
  const pixels = await renderPixels(bytes, { scale });
  const unit = 2 / scale;
  return Array.from(
    { length: 200 },
    (_, at) => pixels.ink(at % 20 * 10 * unit, Math.floor(at / 20) * 10 * unit, 10 * unit, 10 * unit),
  );
}

function assertAlike(actual, expected, message) {
  assert(expected.some((ink) => ink > 50));
  actual.forEach((ink, cell) => assertAlmostEquals(ink, expected[cell], 12, message));
}

Deno.test("a stamp is upright and in place on rotated and cropped pages", async () => {
  const stamps = [PLACED, { source: FLAG, x: 100, y: 70, size: 40 }];
  const expected = await cornerOf((await stamp(blank(), ...stamps)).bytes);
  for (const rotate of [0, 90, 180, 270, -90]) {
    for (const box of ["", "/CropBox[350 280 40 30]", "/MediaBox[-100 -50 300 250]/CropBox[-500 0 280 900]"]) {
      const { bytes, codes } = await stamp(blank(`/Rotate ${rotate}${box}`), ...stamps);
      assertEquals(codes, []);
      assertAlike(await cornerOf(bytes), expected, `${rotate} ${box}`);
    }
  }
});

Deno.test("lengths are real points on a page with its own unit", async () => {
  const [plain] = (await readPages((await stamp(blank(), PLACED)).bytes))[0].items;
  const [page] = await readPages((await stamp(blank("/UserUnit 2/Rotate 90"), PLACED)).bytes);
  assertEquals(page.width, 600);
  assertAlmostEquals(page.items[0].x, 30, 0.01);
  assertAlmostEquals(page.items[0].y, plain.y, 0.01);
  assertAlmostEquals(page.items[0].size * 2, 14, 0.01);
});

Deno.test("the state that a page leaves behind does not touch a stamp", async () => {
  const expected = await cornerOf((await stamp(blank(), PLACED)).bytes);
  for (
    const content of [
      "0.1 0 0 -0.1 50 50 cm 0 0 1 1 re W n",
      "2 0 0 2 0 0 cm q 0 0 1 1 re W n q q",
      "Q Q 3 0 0 3 0 0 cm Q",
      "3 0 0 3 0 0 cm q BT 3 Tr 40 Tc (Q) Tj % Q",
      "3 0 0 3 0 0 cm q BI /W 3/H 1/BPC 8/CS/G ID  Q  EI",
      "/OC /Hidden BDC",
    ]
  ) {
    const file = document([{ content }], {
      catalog: "/OCProperties<</OCGs[@layer]/D<</OFF[@layer]>>>>",
      objects: { resources: "<</Properties<</Hidden @layer>>>>", layer: "<</Type/OCG/Name(x)>>" },
    });
    const { document_id } = await (await opened(file)).call("stamp_pdf", { stamps: [PLACED] });
    assertAlike(await cornerOf(await documentHandle(document_id).pdf()), expected, content);
  }
});

Deno.test("a page with one Q too many looks as it did", async () => {
  const file = document([{ content: "1 0 0 1 100 100 cm Q 0 0 50 50 re f" }]);
  assertEquals(
    (await renderPixels((await stamp(file, PLACED)).bytes)).at(125, 175),
    (await renderPixels(file)).at(125, 175),
  );
});

Deno.test("a page whose content breaks off in mid-operation still shows its stamp", async () => {
  for (const end of ["BT (cut sho", "[ /Open", "<4f6b"]) {
    const { bytes } = await stamp(document([{ content: `0 0 50 50 re f ${end}` }]), { text: "Paid", x: 30, y: 40 });
    assertStringIncludes((await readPages(bytes))[0].text, "Paid", end);
    assertEquals(
      (await renderPixels(bytes)).at(25, 275),
      (await renderPixels(document([{ content: "0 0 50 50 re f" }]))).at(25, 275),
    );
  }
});

Deno.test("page numbers go on the chosen pages, at their anchor", async () => {
  const { bytes } = await stamp(document(["a", "b", "c"]), {
    text: "{page} of {pages}",
    anchor: "bottom-right",
    pages: "2-",
  });
  const pages = await readPages(bytes);
  assertEquals(pages.map(({ items }) => items.map(({ text }) => text)), [["a"], ["b", "2 of 3"], ["c", "3 of 3"]]);
  const { x, y, width } = pages[2].items[1];
  assertAlmostEquals(x + width, 400 - 28.35, 0.1);
  assert(y > 260 && y < 272);
});

Deno.test("a watermark is centred, turned, translucent and shrunk to the page", async () => {
  const { bytes, codes } = await stamp(blank(), { text: "█████████████", rotate: 30, opacity: 0.5, color: "red" });
  assertEquals(codes, []);
  const pixels = await renderPixels(bytes);
  for (const [x, y] of [[200, 150], [287, 100], [113, 200]]) assertAlmostEquals(pixels.at(x, y)[1], 128, 2);
  assertEquals(pixels.at(287, 200), [255, 255, 255]);
  assertEquals(pixels.ink(0, 0, 25, 300) + pixels.ink(375, 0, 25, 300), 0);
});

Deno.test("an image keeps its shape and side, and is stored once for all pages", async () => {
  const { bytes } = await stamp(document(["a", "b", "c"]), {
    source: FLAG,
    x: 390,
    y: 10,
    anchor: "top-right",
    size: 100,
  });
  const pixels = await renderPixels(bytes, { page: 2 });
  assertEquals([pixels.at(300, 55), pixels.at(385, 15), pixels.at(385, 55)], [[255, 0, 0], [0, 0, 255], [
    255,
    255,
    255,
  ]]);
  const once = await stamp(document(["a"]), { source: FLAG });
  assertEquals(everythingIn(bytes).match(/Subtype ?\/Form/g), everythingIn(once.bytes).match(/Subtype ?\/Form/g));
});

Deno.test("text wraps at its width, and stamping again keeps the first stamp", async () => {
  const first = await stamp(document(["page"]), { text: "one two three", x: 10, y: 10, width: 50 });
  const second = await stamp(first.bytes, { text: "again", anchor: "right" });
  assertEquals((await readPages(second.bytes))[0].items.map(({ text }) => text.trim()), [
    "page",
    "one two",
    "three",
    "again",
  ]);
});

Deno.test("a stamp off the page, or with a character that no font has, is reported", async () => {
  const file = document(["a", { entries: "/CropBox[0 0 100 100]" }]);
  const { warnings, codes } = await stamp(file, { text: "far", x: 200, y: 20 }, { text: "\u{10FFFD}" });
  assertEquals(codes, ["outside_page", "missing_glyph"]);
  assertEquals(warnings[0].page_number, 2);
  assertStringIncludes(warnings[1].message, "U+10FFFD");
});

Deno.test("an incomplete stamp is an error that names it", async () => {
  await assertRejects(() => stamp(blank(), PLACED, { x: 1, y: 1 }), Error, "stamps[1] needs either text or source");
  await assertRejects(() => stamp(blank(), { text: "a", x: 1 }), Error, "only one of x and y");
});

Deno.test("too many stamps on too many pages are refused", async () => {
  await assertRejects(() => stamp(document(Array(101).fill("a")), ...Array(2000).fill(PLACED)), Error, "200000 times");
});

Deno.test("a placeholder that a stamp does not know is reported", async () => {
  const { codes } = await edited(document(["Lease"]), "stamp_pdf", {
    stamps: [{ text: "{page:06}" }, { text: "Filed {date}" }],
  });
  assertEquals(codes, ["unknown_placeholder"]);
});
