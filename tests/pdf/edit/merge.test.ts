import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { callTool, dataUri, newDocument } from "../../support/engine.ts";
import { needs, readPages, renderPixels, runOn, withPdfjs } from "../../support/readers.ts";
import { document, form, stream, widget } from "./files.ts";
import { annotationsOf, bookmarksOf, edited, everythingIn, merged, opened, valuesOf, withFile } from "./results.ts";

function order(name) {
  return document([{ text: `${name} one`, entries: "/Annots[@qty @link @note]" }, `${name} two`], {
    catalog: "/AcroForm<</Fields[@qty]/DA(/Helv 10 Tf 0 g)/DR<</Font<</Helv @font>>>>>>/Outlines @outlines" +
      "/Names<</Dests<</Names[(end)[@p2/Fit]]>>/EmbeddedFiles<</Names[(data.txt)@spec]>>>>",
    objects: {
      qty: widget(`/FT/Tx/T(qty)/V(${name})/P @p1`),
      link: "<</Type/Annot/Subtype/Link/Rect[0 0 50 50]/A<</S/GoTo/D(end)>>>>",
      note: `<</Type/Annot/Subtype/Text/Rect[60 60 80 80]/Contents(note ${name})>>`,
      outlines: "<</First @mark/Last @mark/Count 1>>",
      mark: `<</Title(${name})/Parent @outlines/Dest(end)>>`,
      spec: "<</Type/Filespec/F(data.txt)/EF<</F @data>>>>",
      data: stream(`data of ${name}`),
      info: `<</Title(${name})>>`,
    },
  });
}

Deno.test("merging keeps both files' fields, bookmarks, links, notes and attachments", async () => {
  const { bytes, page_count, warnings, codes } = await merged(order("A"), order("B"));
  assertEquals(page_count, 4);
  assertEquals((await readPages(bytes)).map(({ text }) => text), ["A one", "A two", "B one", "B two"]);
  assertEquals(await valuesOf(bytes), { qty: "A", qty_2: "B" });
  assertEquals(await bookmarksOf(bytes), ["A>2", "B>4"]);
  const annotations = (await annotationsOf(bytes)).flat();
  assertEquals(annotations.flatMap(({ target }) => target ?? []), [2, 4]);
  assertEquals(annotations.filter(({ subtype }) => subtype === "Text").map((note) => note.contentsObj.str), [
    "note A",
    "note B",
  ]);
  assertEquals((await opened(bytes)).metadata.title, "A");
  assertEquals(codes, ["fields_renamed", "metadata_replaced"]);
  assertStringIncludes(
    warnings[0].message,
    'Input 2: Renamed form fields whose names an earlier input uses: "qty" is now "qty_2"',
  );
});

Deno.test(needs("qpdf", "attachments of one name both survive a merge"), async () => {
  const { bytes } = await merged(order("A"), order("B"));
  assertEquals((await runOn(bytes, "qpdf", "--show-attachment=data.txt", "{}")).stdout, "data of A");
  assertEquals((await runOn(bytes, "qpdf", "--show-attachment=data.txt_2", "{}")).stdout, "data of B");
});

Deno.test("a new field name avoids the names that its own file already has", async () => {
  const file = form({ a: widget("/FT/Tx/T(qty)/V(1)"), b: widget("/FT/Tx/T(qty_2)/V(2)") });
  const { bytes } = await merged(form({ a: widget("/FT/Tx/T(qty)/V(0)") }), file);
  assertEquals(await valuesOf(bytes), { qty: "0", qty_3: "1", qty_2: "2" });
});

Deno.test("old-style named destinations of one name stay apart", async () => {
  const file = document([{ entries: "/Annots[<</Subtype/Link/Rect[0 0 9 9]/Dest/top>>]" }], {
    catalog: "/Dests<</top<</D[@p1/Fit]>>>>",
  });
  assertEquals((await annotationsOf((await merged(file, file)).bytes)).flat().map(({ target }) => target), [1, 2]);
});

Deno.test("an image that several inputs hold is stored once", async () => {
  const file = (text) =>
    document([{ content: `% ${text}\nq 99 0 0 99 0 0 cm /Logo Do Q` }], {
      objects: {
        resources: "<</XObject<</Logo @logo>>>>",
        logo: stream(
          "LOGO".repeat(4),
          "/Subtype/Image/Width 4/Height 4/BitsPerComponent 8/ColorSpace/DeviceGray/SMask @mask",
        ),
        mask: stream("\xff", "/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray"),
      },
    });
  const { bytes } = await merged(file("a"), file("b"), file("c"));
  assertEquals(everythingIn(bytes).match(/LOGOLOGOLOGOLOGO/g).length, 1);
  assert((await renderPixels(bytes, { page: 2 })).ink(0, 210, 90, 90) > 1000);
});

Deno.test("equal drawings on different layers stay apart, each shown or hidden as it was", async () => {
  const file = (view) =>
    document([{ content: "/Box Do" }], {
      version: "1.5",
      catalog: `/OCProperties<</OCGs[@layer]/D<<${view}>>>>`,
      objects: {
        resources: "<</XObject<</Box @box>>>>",
        box: stream("0 0 400 300 re f", "/Subtype/Form/BBox[0 0 400 300]/OC @layer"),
        layer: "<</Type/OCG/Name(Notes)>>",
      },
    });
  const { bytes } = await merged(file("/BaseState/OFF"), file(""), file("/OFF[@layer]"));
  const shown = [];
  for (const page of [0, 1, 2]) shown.push((await renderPixels(bytes, { page, scale: 0.2 })).ink(0, 0, 400, 300) > 0);
  assertEquals(shown, [false, true, false]);
});

Deno.test("page labels are kept, and the newest version wins", async () => {
  const preface = document(["a", "b"], { catalog: "/PageLabels<</Nums[0<</S/r>>]>>" });
  const annex = document(["d"], { version: "2.0", catalog: "/PageLabels<</Nums[0<</S/D/P(A-)/St 7>>]>>" });
  const { bytes } = await merged(preface, document(["c"]), annex);
  assertEquals(await withPdfjs(bytes, (pdf) => pdf.getPageLabels()), ["i", "ii", "3", "A-7"]);
  assert(everythingIn(bytes).startsWith("%PDF-2.0"));
});

Deno.test("a form that leaves drawing to the viewer does not blank a filled one", async () => {
  const filled = await edited(form({ a: widget("/FT/Tx/T(a)") }), "fill_form", {
    fields: [{ name: "a", value: "Склад" }],
  });
  const { bytes } = await merged(
    filled.bytes,
    form({ b: widget("/FT/Tx/T(b)/V(shown)") }, { acroForm: "/NeedAppearances true" }),
  );
  assert(!everythingIn(bytes).includes("NeedAppearances"));
  for (const page of [0, 1]) assert((await renderPixels(bytes, { page })).ink(50, 80, 200, 20) > 50);
});

Deno.test("a claim that not every input makes is removed and named, and links into the tags still work", async () => {
  const composed = await newDocument({ title: "Report", language: "en", conformance: ["pdfa-4", "pdfua-2"] });
  await composed.call("add_markdown", { markdown: "# First\n\n[Go](#first)" });
  const { bytes, codes, warnings } = await withFile(
    await callTool("merge_pdfs", { document_ids: [composed.id, composed.id, (await opened(document(["x"]))).id] }),
  );
  assertEquals(codes, ["partly_tagged", "conformance_removed"]);
  assertStringIncludes(warnings[1].message, "PDF/A and PDF/UA");
  assert(!/pdfaid:|pdfuaid:/.test(everythingIn(bytes)));
  assertEquals(await bookmarksOf(bytes), ["First>1", "First>2"]);
  assertEquals((await annotationsOf(bytes)).flat().map(({ target }) => target), [1, 2]);
});

Deno.test("an XFA copy of a form is removed and named, and a form that is only XFA is refused", async () => {
  const xfa = (catalog) =>
    form({ a: widget("/FT/Tx/T(a)"), apXfa: stream("<xdp/>") }, { acroForm: "/XFA @apXfa", catalog });
  const { bytes, codes } = await merged(xfa(""), document(["x"]));
  assertEquals(codes, ["xfa_removed"]);
  assert(!everythingIn(bytes).includes("<xdp/>"));
  await assertRejects(
    () => merged(document(["x"]), xfa("/NeedsRendering true")),
    Error,
    "Input 2: This is a dynamic XFA form",
  );
});

Deno.test("inputs with different passwords need a new one, which then protects the result", async () => {
  const locked = async (password) => opened(await (await opened(document([password]))).pdf({ password }), password);
  const document_ids = [(await locked("one")).id, (await locked("two")).id];
  await assertRejects(() => callTool("merge_pdfs", { document_ids }), Error, "different passwords");
  const { bytes } = await withFile(await callTool("merge_pdfs", { document_ids, password: "new" }), "new");
  await assertRejects(() => readPages(bytes), Error, "No password given");
  assertEquals((await readPages(bytes, "new")).map(({ text }) => text), ["one", "two"]);
});

Deno.test("an error names the input at fault", async () => {
  const sources = [dataUri(document(["a"])), dataUri("plain text")];
  await assertRejects(() => callTool("merge_pdfs", { sources }), Error, "Input 2: The source does not start");
  await assertRejects(() => callTool("merge_pdfs", {}), Error, "either document_ids or sources");
});

Deno.test("a portfolio does not hide the other inputs' pages, and is named", async () => {
  const { bytes, codes } = await merged(
    document(["Cover"], { catalog: "/Collection<</View/D>>" }),
    document(["Lease"]),
  );
  assertEquals([codes, everythingIn(bytes).includes("/Collection")], [["portfolio_not_merged"], false]);
});
