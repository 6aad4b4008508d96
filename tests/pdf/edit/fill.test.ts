import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { callTool } from "../../support/engine.ts";
import { pdfiumText, readPages, renderPixels } from "../../support/readers.ts";
import { document, form, stream, widget } from "./files.ts";
import { assertSamePixels, edited, everythingIn, opened, valuesOf } from "./results.ts";

/** The default widget's box, from the page's top left corner. */
const BOX = [50, 80, 200, 20];
const text = (entries = "", rect = undefined, options = undefined) =>
  form({ a: widget(`/FT/Tx/T(a)${entries}`, rect) }, options);

function fill(bytes, values, flatten) {
  const fields = Object.entries(values).map(([name, value]) =>
    Array.isArray(value) ? { name, values: value } : { name, value }
  );
  return edited(bytes, "fill_form", { fields, flatten });
}

const flattenedItems = async (bytes, value) =>
  (await readPages((await fill(bytes, { a: value }, true)).bytes))[0].items;

Deno.test("a value in any script reads back equal and is visible", async () => {
  for (const value of ["Склад 7", "倉庫 (東)", "مستودع", "किताब", "a\\b) (c"]) {
    const { bytes, fields_filled, codes } = await fill(text("", undefined, { acroForm: "/NeedAppearances true" }), {
      a: value,
    });
    assertEquals([fields_filled, codes], [1, []]);
    assertEquals(await valuesOf(bytes), { a: value });
    assertEquals((await opened(bytes)).form_fields[0].value, value);
    assert((await renderPixels(bytes)).ink(...BOX) > 100, value);
    assert(!everythingIn(bytes).includes("NeedAppearances"));
  }
});

Deno.test("flattening leaves the same pixels, as page text, and no form", async () => {
  const file = text("/MK<</BG[1 1 0.8]/BC[0 0 1]>>/DA(/Helv 10 Tf 1 0 0 rg)");
  const [live, flat] = [await fill(file, { a: "Склад 7" }), await fill(file, { a: "Склад 7" }, true)];
  assertSamePixels(await renderPixels(flat.bytes), await renderPixels(live.bytes));
  assertEquals(await pdfiumText(flat.bytes), ["Склад 7"]);
  assertEquals((await opened(flat.bytes)).form_fields, []);
  assert(!/Widget|AcroForm/.test(everythingIn(flat.bytes)));
});

Deno.test("an old value is gone from the file", async () => {
  const file = form({
    a: widget("/FT/Tx/T(a)/V(OLD)/RV(OLD)/AP<</N @ap>>"),
    ap: stream("% OLD", "/Subtype/Form/BBox[0 0 9 9]"),
  });
  const { bytes } = await fill(file, { a: "" });
  assert(!everythingIn(bytes).includes("OLD"));
  assertEquals((await renderPixels(bytes)).ink(...BOX), 0);
});

Deno.test("text is aligned as the field says, and right-to-left text starts at the right", async () => {
  const [[left], [centre], [right]] = await Promise.all([0, 1, 2].map((q) => flattenedItems(text(`/Q ${q}`), "word")));
  assertAlmostEquals(left.x, 52, 0.1);
  assertAlmostEquals(centre.x + centre.width / 2, 150, 0.1);
  assertAlmostEquals(right.x + right.width, 248, 0.1);
  const [hebrew] = await flattenedItems(text(), "שלום");
  assertAlmostEquals(hebrew.x + hebrew.width, 248, 0.5);
});

Deno.test("a multiline field wraps inside its box and keeps line breaks", async () => {
  const items = await flattenedItems(text("/Ff 4096", "50 150 150 220"), "one two three four five six\r\nseven");
  assertEquals(items.map((item) => item.text.trim()), ["one two three", "four five six", "seven"]);
  assert(items.every(({ x, y, width }) => x >= 50 && x + width <= 152 && y > 80 && y < 150));
});

Deno.test("a comb field has one character in each cell", async () => {
  const pixels = await renderPixels((await fill(text(`/Ff ${1 << 24}/MaxLen 5`), { a: "123" })).bytes);
  const inked = (offset, width) =>
    [0, 1, 2, 3, 4].map((cell) => pixels.ink(50 + cell * 40 + offset, 80, width, 20) > 0);
  assertEquals(inked(15, 10), [true, true, true, false, false]);
  assert(!inked(0, 15).includes(true));
});

Deno.test("a turned field reads upright on a turned page", async () => {
  const [item] = await flattenedItems(text("/MK<</R 90>>", "50 50 70 250", { page: "/Rotate 90" }), "upright");
  assertAlmostEquals(item.x, 52, 0.1);
  assertAlmostEquals(item.y, 64, 1);
});

Deno.test("long text shrinks to fit, silently only where the form leaves the size open", async () => {
  const value = "A rather long company name, with its department and floor";
  assertEquals((await fill(text("/DA(/Helv 0 Tf)"), { a: value })).codes, []);
  assertEquals((await fill(text(), { a: value })).codes, ["text_shrunk"]);
  const [item] = await flattenedItems(text(), value);
  assert(item.text === value && item.x + item.width <= 250 && item.size > 6);
});

Deno.test("text that cannot fit is kept whole with a warning, and refuses to be flattened", async () => {
  const value = "word ".repeat(100);
  const { bytes, codes, document_id } = await fill(text(), { a: value });
  assertEquals([codes, await valuesOf(bytes)], [["text_overflow"], { a: value }]);
  await assertRejects(() => fill(text(), { a: value }, true), Error, "Flattening would lose text");
  await assertRejects(() => fill(bytes, {}, true), Error, "Flattening would lose text");
  const shortened = await callTool("fill_form", { document_id, fields: [{ name: "a", value: "word" }] });
  assertEquals(shortened.warnings, undefined);
});

Deno.test("a password field shows dots", async () => {
  assertEquals((await flattenedItems(text("/Ff 8192"), "abc"))[0].text, "•••");
});

const states = (on) => `/AS/Off/AP<</N<</${on} @apOn/Off @apOff>>>>`;
const CHOICES = form({
  agree: widget(`/FT/Btn/T(agree)${states("Ja")}`, "10 270 30 290"),
  bare: widget("/FT/Btn/T(bare)", "40 270 60 290"),
  size: "<</FT/Btn/Ff 32768/T(size)/Kids[@kid1 @kid2]>>",
  kid1: widget(`/Parent @size${states("klein")}`, "70 270 90 290"),
  kid2: widget(`/Parent @size${states("gro#C3#9F")}`, "100 270 120 290"),
  plan: "<</FT/Btn/Ff 32768/T(plan)/Opt[(Monthly)(Yearly)]/Kids[@kid3 @kid4]>>",
  kid3: widget(`/Parent @plan${states("0")}`, "130 270 150 290"),
  kid4: widget(`/Parent @plan${states("1")}`, "160 270 180 290"),
  country: widget("/FT/Ch/Ff 131072/T(country)/TU(Where you live)/Opt[[(pl)(Poland)][(ua)(Ukraine)]]"),
  tags: widget(`/FT/Ch/Ff ${1 << 21}/T(tags)/Opt[(red)(green)(blue)]`, "50 100 250 150"),
  signature: widget("/FT/Sig/T(signature)", "50 10 250 50"),
  apOn: stream("0 0 1 1 re f", "/Subtype/Form/BBox[0 0 1 1]"),
  apOff: stream("", "/Subtype/Form/BBox[0 0 1 1]"),
});

Deno.test("check boxes, radio buttons and choices are stored and shown", async () => {
  const values = {
    agree: "true",
    bare: "Yes",
    size: "GROß",
    plan: "Monthly",
    country: "Ukraine",
    tags: ["blue", "red"],
  };
  const { bytes } = await fill(CHOICES, values);
  const listed = Object.fromEntries((await opened(bytes)).form_fields.map(({ name, value }) => [name, value]));
  assertEquals(listed, { ...values, agree: "Ja", size: "groß", country: "ua", signature: undefined });
  const { agree, plan, country, tags } = await valuesOf(bytes);
  assertEquals([agree, plan, country, tags], ["Ja", "Monthly", ["ua"], ["red", "blue"]]);
  const flat = (await fill(bytes, {}, true)).bytes;
  for (const file of [bytes, flat]) {
    const pixels = await renderPixels(file);
    assertEquals([10, 40, 70, 100, 130, 160].map((x) => pixels.ink(x + 2, 12, 16, 16) > 30), [
      true,
      true,
      false,
      true,
      true,
      false,
    ]);
  }
  assertStringIncludes((await pdfiumText(flat))[0], "Ukraine");
  const cleared = await fill(bytes, { agree: "false", size: "Off" });
  assertEquals((await valuesOf(cleared.bytes)).agree, "Off");
  assertEquals((await renderPixels(cleared.bytes)).ink(102, 12, 16, 16), 0);
});

Deno.test("open_pdf lists what fill_form takes", async () => {
  const fields = (await opened(CHOICES)).form_fields;
  assertEquals(fields.find(({ name }) => name === "country"), {
    name: "country",
    type: "dropdown",
    label: "Where you live",
    box: { x: 50, y: 80, width: 200, height: 20 },
    value: "",
    options: ["pl", "ua"],
    option_labels: ["Poland", "Ukraine"],
    page_number: 1,
  });
  for (const { name, options } of fields.filter((field) => field.options)) {
    const { bytes } = await fill(CHOICES, { [name]: options.at(-1) });
    assertEquals((await opened(bytes)).form_fields.find((field) => field.name === name).value, options.at(-1));
  }
});

Deno.test("errors list the valid names and options, and never repeat the value", async () => {
  for (
    const [file, values, expected] of [
      [CHOICES, { Country: "PRIVATE" }, 'no field "Country". Use one of: "country", "agree"'],
      [CHOICES, { country: "PRIVATE" }, 'Use one of: "pl" (Poland), "ua" (Ukraine)'],
      [CHOICES, { size: "PRIVATE" }, '"Off", "klein", "groß"'],
      [CHOICES, { agree: "PRIVATE" }, 'true, false, "Ja"'],
      [CHOICES, { country: ["pl", "ua"] }, "takes one value"],
      [CHOICES, { signature: "PRIVATE" }, "sign_pdf"],
      [text("/MaxLen 3"), { a: "PRIVATE" }, "at most 3 characters"],
      [text(), { a: "PRIVATE\nx" }, "single line"],
      [document(["no form"]), { a: "PRIVATE" }, "Use stamp_pdf"],
    ]
  ) {
    const error = await assertRejects(() => fill(file, values), Error, expected);
    assert(!error.message.includes("PRIVATE"));
  }
});

Deno.test("nested fields, and widgets that the form forgot to list, can be filled", async () => {
  const file = form({
    person: "<</T(person)/FT/Tx/Kids[@kid]>>",
    kid: widget("/T(name)/Parent @person"),
    kidOrphan: widget("/FT/Tx/T(orphan)"),
  });
  const values = { "person.name": "Ada", orphan: "found" };
  assertEquals(await valuesOf((await fill(file, values)).bytes), values);
});

Deno.test("whatever filling cannot keep or show is named", async () => {
  const file = form({
    a: widget("/FT/Tx/T(a)/Ff 1"),
    hidden: "<</Subtype/Widget/F 2/Rect[0 0 9 9]/FT/Tx/T(hidden)/V(far too long for its box)>>",
    apXmp: stream('<rdf:Description pdfaid:part="2" pdfaid:conformance="B"/>', "/Type/Metadata"),
  }, { acroForm: "/CO[@a]", catalog: "/Metadata @apXmp" });
  const { codes, bytes } = await fill(file, { a: "\u{10FFFD}" }, true);
  assertEquals(codes, ["conformance_removed", "missing_glyph", "read_only_field", "scripts_not_run", "fields_removed"]);
  assertStringIncludes(everythingIn(bytes), "<rdf:Description/>");
});

Deno.test("a widget that names its page as its parent is flattened, and the page stays", async () => {
  assertEquals(await pdfiumText((await fill(text("/Parent @p1"), { a: "kept" }, true)).bytes), ["kept"]);
});
