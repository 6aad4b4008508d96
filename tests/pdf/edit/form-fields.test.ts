import { assert, assertEquals, assertRejects } from "@std/assert";
import { foreignPdf, text } from "../../support/foreign.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { document, form, widget } from "./files.ts";
import { annotationsOf, assertSamePixels, edited, opened, valuesOf } from "./results.ts";

const fixture = (name) => Deno.readFileSync(new URL(`../../fixtures/${name}.pdf`, import.meta.url));
/** `y` is the baseline's distance from the top. */
const words = (text, x, y) => `BT /F1 9 Tf ${x} ${300 - y} Td (${text}) Tj ET\n`;
const at = (x, y, width, height = 14) => ({ page_number: 1, x, y, width, height });
const shown = async (bytes, fields) =>
  (await readPages((await edited(bytes, "fill_form", { fields, flatten: true })).bytes))[0].items.map(({ text }) =>
    text
  );

Deno.test("a field with no tool tip is labelled by the words beside it", async () => {
  const content = [
    words("Name: __________________ Date of birth: _________", 20, 20),
    words("Street and number", 20, 42) + words("Postal code", 220, 42),
    words("1a  Wages, salaries and tips . . . . . . . . . . . . . . . . . . . . . . . .", 20, 85) +
    words("1a", 290, 85),
    words("I agree to the terms", 36, 110) + words("Send me news", 216, 110),
    words("Plan", 20, 135) + words("Basic", 76, 135) + words("Plus", 146, 135),
    words("Hours", 120, 165) + words("Rate", 220, 165) + words("Monday", 20, 180) + words("Tuesday", 20, 196),
    words("Signature of witness", 20, 270),
  ].join("");
  const expected = [
    ["Name", at(49, 9, 90)],
    ["Date of birth", at(196, 9, 45)],
    ["Street and number", at(20, 45, 190)],
    ["Postal code", at(220, 45, 90)],
    ["1a Wages, salaries and tips 1a", at(305, 74, 70)],
    ["I agree to the terms", { ...at(20, 101, 11, 11), type: "checkbox" }],
    ["Send me news", { ...at(200, 101, 11, 11), type: "checkbox" }],
    ["Plan", { ...at(60, 126, 81, 11), type: "radio", options: ["0", "1"] }],
    ["Monday, Hours", at(120, 169, 95)],
    ["Monday, Rate", at(220, 169, 95)],
    ["Tuesday, Hours", at(120, 185, 95)],
    ["Tuesday, Rate", at(220, 185, 95)],
    ["Signature of witness", { ...at(20, 235, 150, 25), type: "signature" }],
  ];
  const fields = expected.map(([, place], index) => ({ name: `f1_${index}`, ...place }));
  const { form_fields } = await opened((await edited(document([{ content }]), "add_form_fields", { fields })).bytes);
  assertEquals(form_fields.map(({ label }) => label), expected.map(([label]) => label));
  assertEquals(form_fields[7].option_labels, ["Basic", "Plus"]);
  assertEquals([form_fields[0].page_number, form_fields[0].box], [1, { x: 49, y: 9, width: 90, height: 14 }]);
});

Deno.test("cents follow their own line's label, and a label or a column's heading may wrap", async () => {
  const content = [
    words("Pensions", 20, 20) + words("b Taxable amount", 170, 20),
    words("Gains, if none check here", 20, 50) + words("13", 246, 50),
    words("Designee's", 20, 80) + words("name", 20, 91),
    words("Social security", 20, 130) + words("number", 20, 141) + words("Relationship", 120, 141),
    words("Children who", 270, 130),
    words("Add the lines above", 20, 190) + words("27", 246, 190) + words("Tax", 20, 202) + words("28", 246, 202),
    words("Your name", 20, 225) + words("Your spouse", 20, 266),
  ].join("");
  const expected = [
    ["Pensions", at(70, 9, 60)],
    ["Pensions (box 2)", at(131, 9, 20)],
    ["b Taxable amount", at(260, 9, 60)],
    ["b Taxable amount (box 2)", at(321, 9, 20)],
    ["Gains, if none check here", { ...at(215, 41, 11, 11), type: "checkbox" }],
    ["Gains, if none check here 13", at(260, 39, 60)],
    ["Designee's name", at(80, 70, 100, 24)],
    ["Social security number", at(20, 144, 95)],
    ["Relationship", at(120, 144, 95)],
    ["Children who", at(340, 119, 30, 26)],
    ["Add the lines above 27", at(260, 180, 60, 13)],
    ["Tax 28", at(260, 192, 60, 13)],
    ["Your name", at(20, 241, 150)],
    ["Your spouse", at(20, 269, 150)],
  ];
  const fields = expected.map(([, place], index) => ({ name: `f1_${index}`, ...place }));
  const { form_fields } = await opened((await edited(document([{ content }]), "add_form_fields", { fields })).bytes);
  assertEquals(form_fields.map(({ label }) => label.replace("’", "'")), expected.map(([label]) => label));
});

Deno.test("added fields show nothing until they are filled, on a turned page too", async () => {
  const flat = document([{ text: "Flat", entries: "/Rotate 90/CropBox[10 10 390 290]" }]);
  const fields = [
    { name: "Имя", label: "Full name", ...at(20, 100, 200) },
    { name: "notes", ...at(20, 120, 200, 50) },
    { name: "agree", type: "checkbox", ...at(20, 180, 14) },
    { name: "size", type: "radio", options: ["S/M"], ...at(20, 200, 14) },
    { name: "size", type: "radio", options: ["Größer"], ...at(60, 200, 14) },
    { name: "city", type: "dropdown", options: ["Oslo", "Łódź"], ...at(20, 220, 100) },
  ];
  const { bytes } = await edited(flat, "add_form_fields", { fields });
  assertSamePixels(await renderPixels(bytes), await renderPixels(flat));
  const values = { "Имя": "Ann Lee", notes: "One\nTwo", agree: "true", size: "Größer", city: "Łódź" };
  const filled =
    (await edited(bytes, "fill_form", { fields: Object.entries(values).map(([name, value]) => ({ name, value })) }))
      .bytes;
  assertEquals(
    (await opened(filled)).form_fields.map(({ value }) => value),
    Object.values({ ...values, agree: "Yes" }),
  );
  assertEquals((await valuesOf(filled))["Имя"], "Ann Lee");
  const { ink } = await renderPixels(filled);
  assertEquals([ink(20, 100, 50, 14), ink(70, 100, 150, 14), ink(20, 200, 14, 14), ink(60, 200, 14, 14)].map(Boolean), [
    true,
    false,
    false,
    true,
  ]);
});

Deno.test("a field that cannot be added is refused with the cause", async () => {
  const existing = form({ a: widget("/FT/Tx/T(a)") });
  for (
    const [field, cause] of [
      [{ name: "a" }, "exists already"],
      [{ name: "b.c" }, "no dot"],
      [{ name: "b", type: "list" }, "needs options"],
      [{ name: "b", x: 390 }, "within its page"],
      [{ name: "b", page_number: 2 }, "no page 2"],
      [{ name: "b", width: 0 }, "above 0"],
    ]
  ) {
    await assertRejects(
      () => edited(existing, "add_form_fields", { fields: [{ ...at(5, 5, 50), ...field }] }),
      Error,
      cause,
    );
  }
});

Deno.test("radio buttons that export the same value can each be chosen", async () => {
  const bytes = fixture("radio-same-value"), [{ options }] = (await opened(bytes)).form_fields;
  assertEquals(options, ["Choice1", "Choice1 (2)", "Choice1 (3)"]);
  for (const [index, value] of options.entries()) {
    const filled = (await edited(bytes, "fill_form", { fields: [{ name: "plan", value }] })).bytes,
      { ink } = await renderPixels(filled);
    assertEquals([24, 54, 84].map((x) => ink(x, 30, 6, 6) > 0), options.map((_, each) => each === index));
    assertEquals((await opened(filled)).form_fields[0].value, value);
  }
});

Deno.test("Acrobat's standard formats are shown, and the field keeps the plain number", async () => {
  const bytes = fixture("formatted-fields"),
    fields = [{ name: "amount", value: "1234.5" }, { name: "rate", value: "0.2" }];
  assertEquals(await shown(bytes, fields), ["$1,234.50", "20%"]);
  assertEquals(await valuesOf((await edited(bytes, "fill_form", { fields })).bytes), { amount: "1234.5", rate: "0.2" });
  const asShown = [{ name: "amount", value: "$1,234.50" }, { name: "rate", value: "20%" }];
  assertEquals(await valuesOf((await edited(bytes, "fill_form", { fields: asShown })).bytes), {
    amount: "1234.50",
    rate: "0.2",
  });
  for (
    const [script, value, text] of [
      ['AFNumber_Format(2, 2, 0, 0, " \\\\u20ac", false);', "-1234567,005", "-1.234.567,01 €"],
      ['AFNumber_Format(0, 0, 2, 0, "", true)', "-1234", "(1,234)"],
      ['AFNumber_Format(2, 0, 0, 0, "$", true)', "n/a", "n/a"],
      ["AFSpecial_Format(2);", "5551234567", "(555) 123-4567"],
      ["AFSpecial_Format(3);", "123456789", "123-45-6789"],
      ['AFDate_FormatEx("mmmm d, yyyy");', "2027-03-05", "March 5, 2027"],
      ["AFDate_Format(2);", "2027-03-05", "03/05/27"],
      ["event.value = 7; AFPercent_Format(0, 0);", "0.5", "0.5"],
    ]
  ) {
    assertEquals(
      await shown(form({ a: widget(`/FT/Tx/T(a)/AA<</F<</S/JavaScript/JS(${script})>>>>`) }), [{ name: "a", value }]),
      [text],
    );
  }
});

Deno.test("a number is stored as it was meant in any country's notation, or refused", async () => {
  const stored = async (script, value) => {
    const bytes = form({ a: widget(`/FT/Tx/T(a)/AA<</F<</S/JavaScript/JS(${script})>>>>`) });
    return (await valuesOf((await edited(bytes, "fill_form", { fields: [{ name: "a", value }] })).bytes)).a;
  };
  const [dollars, ungrouped, german, precise] = [[2, 0, "$"], [2, 1, ""], [2, 2, ""], [3, 2, ""]]
    .map(([decimals, style, sign]) => `AFNumber_Format(${decimals}, ${style}, 0, 0, "${sign}", true)`);
  const anywhere = {
    "1.234,50": "1234.50",
    "1,234.50": "1234.50",
    "1 234,5": "1234.5",
    "1'234'567": "1234567",
    "1,23,456": "123456",
    "0,125": "0.125",
    "(12)": "-12",
    "−12": "-12",
  };
  for (
    const [script, value, meant] of [
      ...[dollars, german].flatMap((script) => Object.entries(anywhere).map((pair) => [script, ...pair])),
      [dollars, "($1,234)", "-1234"],
      [dollars, "1.234", "1.234"],
      [ungrouped, "1,234", "1234"],
      [precise, "1,234", "1.234"],
      [german, "1.2340", "1.2340"],
    ]
  ) assertEquals(await stored(script, value), meant, `${value} in ${script}`);
  for (
    const [script, value, cause] of [
      [german, "1.234", "thousands or a fraction"],
      [german, "1,234", "thousands or a fraction"],
      [dollars, "12 50", "takes a number"],
      [dollars, "€12", "takes a number"],
      ["AFPercent_Format(0, 0)", "12", "% sign"],
    ]
  ) await assertRejects(() => stored(script, value), Error, cause);
});

Deno.test("a file that an annotation attaches is counted", async () => {
  const bytes = document([{
    entries: "/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</F(a.txt)/EF<</F @c1>>>>>>]",
  }]);
  assertEquals((await opened(bytes)).metadata.attachments, 1);
  assert((await annotationsOf(bytes))[0][0].file);
});

Deno.test("a field that holds a very long text does not keep its file from opening", async () => {
  const bytes = await foreignPdf("", ({ pages, catalog, set, add, stream }) => {
    const field = add({
      Subtype: "Widget",
      FT: "Tx",
      T: text("essay"),
      V: stream("word ".repeat(60_000)),
      Rect: [9, 9, 99, 99],
    });
    set(pages[0], { Annots: [field] });
    set(catalog, { AcroForm: { Fields: [field] } });
  });
  assertEquals((await opened(bytes)).form_fields.map(({ name }) => name), ["essay"]);
});
