import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { callTool } from "../../support/engine.ts";
import { readPages, renderPixels, withPdfjs } from "../../support/readers.ts";
import { document, form, stream, widget } from "./files.ts";
import { annotationsOf, bookmarksOf, edited, everythingIn, opened, valuesOf } from "./results.ts";

const select = (bytes, pages, more) => edited(bytes, "select_pages", { pages, ...more });
const textsOf = async (bytes) => (await readPages(bytes)).map(({ text }) => text);
const image = (data) =>
  stream(data, `/Subtype/Image/Width ${data.length}/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray`);
const drawing = (content, entries = "") => stream(content, `/Subtype/Form/BBox[0 0 400 300]${entries}`);

Deno.test("pages come in the order asked for, repeats included, with their labels", async () => {
  const file = document(["a", "b", "c"], { catalog: "/PageLabels<</Nums[0<</S/R>>2<</S/D>>]>>" });
  const { bytes, page_count, codes } = await select(file, "3,1-2,3");
  assertEquals([page_count, codes], [4, []]);
  assertEquals(await textsOf(bytes), ["c", "a", "b", "c"]);
  assertEquals(await withPdfjs(bytes, (pdf) => pdf.getPageLabels()), ["1", "I", "II", "1"]);
});

Deno.test("of ten images in a shared dictionary, one page takes only its own", async () => {
  const numbers = [...Array(10).keys()].map((index) => index + 1);
  const file = document(numbers.map((n) => ({ content: `400 0 0 300 0 0 cm /Im${n} Do` })), {
    objects: {
      resources: `<</XObject<<${numbers.map((n) => `/Im${n} @image${n}`).join("")}>>>>`,
      ...Object.fromEntries(numbers.map((n) => [`image${n}`, image(`PIXELS-${n}-`)])),
    },
  });
  const { bytes } = await select(file, "3");
  assertEquals(everythingIn(bytes).match(/PIXELS-\d+/g), ["PIXELS-3"]);
  assert((await renderPixels(bytes, { scale: 0.2 })).ink(0, 0, 400, 300) > 1000);
});

Deno.test("nothing of a dropped page remains, whatever pointed at it", async () => {
  const file = document([
    { content: "/Shared Do", entries: "/Annots[@link @reply @kept]/StructParents 0/B[@bead1]" },
    { content: "/Private Do BT /F2 9 Tf (SECRET text) Tj ET", entries: "/Annots[@note @field]/Thumb @thumb/B[@bead2]" },
  ], {
    catalog: "/Outlines @outlines/StructTreeRoot @tags/OpenAction[@p2/Fit]/Threads[@thread]/Dests<</SECRET[@p2/Fit]>>" +
      "/AcroForm<</Fields[@group @kept]/CO[@field]/DR @resources/DA(/F1 9 Tf)>>/PieceInfo<</App<</Private(SECRET)>>>>/Metadata @xmp",
    objects: {
      resources: "<</Font<</F1 @font/F2 @rare>>/XObject<</Shared @shared/Private @private>>>>",
      rare: "<</Type/Font/Subtype/Type1/BaseFont/SECRETFont>>",
      shared: drawing("BT /F1 9 Tf 9 9 Td (public) Tj ET", "/Resources @resources"),
      private: image("SECRET pixels"),
      thumb: image("SECRET thumbnail"),
      link: "<</Subtype/Link/Rect[0 0 9 9]/Dest/SECRET>>",
      note: "<</Subtype/Text/Rect[0 0 9 9]/Contents(SECRET note)/P @p2>>",
      reply: "<</Subtype/Text/Rect[0 0 9 9]/IRT @note>>",
      group: "<</T(SECRET group)/Kids[@field]>>",
      field: widget("/FT/Tx/T(pin)/V(SECRET value)/Parent @group"),
      kept: widget("/FT/Tx/T(kept)/V(yes)/A<</S/ResetForm/Fields[@field]>>"),
      outlines: "<</First @mark1/Last @mark2>>",
      mark1: "<</Title(Kept)/Parent @outlines/Next @mark2/Dest[@p1/Fit]/SE @element>>",
      mark2: "<</Title(SECRET title)/Parent @outlines/Prev @mark1/A<</S/GoTo/D[@p2/Fit]>>>>",
      tags: "<</Type/StructTreeRoot/K @element>>",
      element: "<</S/P/P @tags/Pg @p2/K 0/ActualText(SECRET tag)>>",
      thread: "<</F @bead1/I<</Title(SECRET article)>>>>",
      bead1: "<</T @thread/N @bead2/V @bead2/P @p1/R[0 0 9 9]>>",
      bead2: "<</N @bead1/V @bead1/P @p2/R[0 0 9 9]>>",
      xmp: stream("<x><xmp:Thumbnails><i>SECRET</i></xmp:Thumbnails><dc:title>Stays</dc:title></x>", "/Type/Metadata"),
    },
  });
  const { bytes, codes } = await select(file, "1");
  assertEquals(everythingIn(bytes).match(/SECRET.{0,12}|534543524554/g), null);
  assertStringIncludes(everythingIn(bytes), "<dc:title>Stays");
  assertEquals(await textsOf(bytes), ["public"]);
  assertEquals(await valuesOf(bytes), { kept: "yes" });
  assertEquals(await bookmarksOf(bytes), ["Kept>1"]);
  assertEquals(codes, ["links_removed", "bookmarks_removed", "fields_removed", "threads_removed"]);
});

Deno.test("resources that a page uses only indirectly are kept", async () => {
  const file = document([{ content: "/Bare Do /Lacking Do /Pattern cs /Tile scn /Fade gs /A#e9 Do" }, "b"], {
    objects: {
      resources: "<</XObject<</Bare @bare/Lacking @lacking/I1 @i1/I2 @i2/I3 @i3/I4 @i4/A#e9 @i5/I6 @i6>>" +
        "/Pattern<</Tile @tile>>/ExtGState<</Fade<</SMask<</S/Alpha/G @mask>>>>>>/Font<</F1 @font>>>>",
      bare: drawing("/I1 Do"),
      lacking: drawing("/I2 Do", "/Resources<<>>"),
      tile: stream(
        "/I3 Do",
        "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 9 9]/XStep 9/YStep 9/Resources @resources",
      ),
      mask: drawing("/I4 Do", "/Resources @resources/Group<</S/Transparency>>"),
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`i${n}`, image(`PIXELS${n}`)])),
    },
  });
  const found = everythingIn((await select(file, "1")).bytes).match(/PIXELS\d/g).sort();
  assertEquals(found, [1, 2, 3, 4, 5].map((n) => `PIXELS${n}`));
});

Deno.test("bookmarks and links follow their pages, and a dropped bookmark's children take its place", async () => {
  const file = document(["a", { text: "b", entries: "/Annots[<</Subtype/Link/Rect[0 0 9 9]/Dest[2/Fit]>>]" }, "c"], {
    catalog: "/Outlines @outlines",
    objects: {
      outlines: "<</First @chapter/Last @chapter>>",
      chapter: "<</Title(Chapter)/Dest[@p1/Fit]/Parent @outlines/First @section/Last @section/Count 2>>",
      section: "<</Title(Section)/Dest[@p2/Fit]/Parent @chapter/First @part/Last @part/Count 1>>",
      part: "<</Title(Part)/Dest[@p3/Fit]/Parent @section>>",
    },
  });
  const { bytes } = await select(file, "3,2");
  assertEquals(await bookmarksOf(bytes), ["Section>2", ["Part>1"]]);
  assertEquals((await annotationsOf(bytes))[1][0].target, 1);
});

Deno.test("a repeated page has its own annotations, and its field shows one value on every copy", async () => {
  const { bytes } = await select(form({ name: widget("/FT/Tx/T(name)/P @p1") }), "1,1,1");
  assertEquals(new Set((await annotationsOf(bytes)).flat().map(({ id }) => id)).size, 3);
  assertEquals((await opened(bytes)).form_fields.map(({ name }) => name), ["name"]);
  const filled = await edited(bytes, "fill_form", { fields: [{ name: "name", value: "Ada" }], flatten: true });
  assertEquals(await textsOf(filled.bytes), ["Ada", "Ada", "Ada"]);
});

Deno.test("rotation adds to a page's own, and alone it keeps the tags", async () => {
  const file = document(["a", "b"], { tree: "/Rotate 90", catalog: "/StructTreeRoot<</Type/StructTreeRoot>>" });
  const { bytes, codes } = await select(file, undefined, { rotate: -180, rotate_pages: "2" });
  assertEquals(await withPdfjs(bytes, async (pdf) => [(await pdf.getPage(1)).rotate, (await pdf.getPage(2)).rotate]), [
    90,
    270,
  ]);
  assertEquals(codes, []);
  assertStringIncludes(everythingIn(bytes), "StructTreeRoot");
});

Deno.test("a long selection is whole and in order", async () => {
  const texts = Array.from({ length: 150 }, (_, index) => `page ${index}`);
  assertEquals(await textsOf((await select(document(texts, { version: "1.7" }), "150-1")).bytes), texts.toReversed());
});

Deno.test("a page that does not exist, or an odd angle, is an error that says so", async () => {
  await assertRejects(() => select(document(["a"]), "2"), Error, "There is no page 2");
  await assertRejects(() => select(document(["a"]), "1", { rotate: 45 }), Error, "90, 180 or 270");
});

Deno.test("a warning follows its page, and goes with it", async () => {
  const { document_id } = await edited(document(["a", "b"]), "stamp_pdf", {
    stamps: [{ text: "x", x: 999, y: 9, pages: "2" }],
  });
  const pagesWarned = async (tool, args) =>
    (await callTool(tool, args)).warnings?.map(({ page_number }) => page_number);
  assertEquals(await pagesWarned("select_pages", { document_id, pages: "2" }), [1]);
  assertEquals(await pagesWarned("select_pages", { document_id, pages: "1" }), undefined);
  assertEquals(await pagesWarned("merge_pdfs", { document_ids: [(await opened(document(["c"]))).id, document_id] }), [
    3,
  ]);
});
