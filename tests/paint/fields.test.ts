import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { assertColor, BLUE, RED } from "../images/support.ts";
import { callTool, dataUri, documentHandle } from "../support/engine.ts";
import { needs, readPages, renderPixels, runOn, withPdfjs } from "../support/readers.ts";
import { pdfFrom } from "../pdf/write/documents.ts";
import { DESIGNED, fixture, printed, shown } from "./support.ts";

const pdfOf = (...pages) => pdfFrom(pages.map((html) => ["add_html", { html }]));
const widgetsOf = (bytes) => withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getAnnotations());

Deno.test("controls become labelled fields with their values", async () => {
  const widgets = await widgetsOf(await pdfOf(DESIGNED.form));
  assertEquals(widgets.map(({ fieldName, alternativeText, fieldValue }) => [fieldName, alternativeText, fieldValue]), [
    ["name", "Full name", "Zoë Müller"],
    ["iban", "IBAN", ""],
    ["plan", "Plan", ["l"]],
    ["terms", "I agree", "Yes"],
    ["news", "Send news", "Off"],
    ["pay", "Card", "bank"],
    ["pay", "Bank", "bank"],
    ["notes", "Notes", "First line\nSecond line"],
    ["name_2", "Witness", "Fixed"],
    ["pin", "PIN", ""],
  ]);
  const [name, iban, plan, , , , , notes, witness] = widgets;
  assertEquals([name.required, iban.maxLen, plan.options.length, notes.multiLine, witness.readOnly], [
    true,
    22,
    3,
    true,
    true,
  ]);
});

Deno.test("a placeholder is not printed as an answer, nor a password kept", async () => {
  const pdf = await pdfOf(fixture("iban.html"));
  assertEquals((await readPages(pdf))[0].text.match(/\S+/g), ["IBAN:", "Name:"]);
  const [{ rect: [left, bottom, right, top] }] = await widgetsOf(pdf), page = await renderPixels(pdf);
  assertEquals(page.ink(left + 1, page.height / 2 - top + 2, right - left - 2, top - bottom - 4), 0);
  assert(!new TextDecoder().decode(await pdfOf(DESIGNED.form)).includes("hunter2"));
});

Deno.test("the same form twice has fields of its own each time", async () => {
  const form = '<p><input name="a.b"><input type="radio" name="r" value="1"><input type="radio" name="r" value="1">';
  const widgets = await widgetsOf(await pdfOf(form, form));
  assertEquals(widgets.map(({ fieldName }) => fieldName), ["a_b", "r", "r", "a_b_2", "r_2", "r_2"]);
  assertEquals(new Set(widgets.slice(1, 3).map(({ buttonValue }) => buttonValue)).size, 2);
});

Deno.test("PDFium shows a tick only where there is one", async () => {
  const inkOf = async (checked) =>
    (await renderPixels((await printed(`<input type="checkbox" ${checked}>`)).pdf)).ink(0, 0, 20, 20);
  assert(await inkOf("checked") > 2 * await inkOf(""));
});

Deno.test(needs("pdftotext", "fields that pdf.js or fill_form fills show in Poppler"), async () => {
  const pdf = await pdfOf(DESIGNED.form), { id } = (await widgetsOf(pdf))[1];
  const typed = await withPdfjs(pdf, (document) => {
    document.annotationStorage.setValue(id, { value: "DE89 3704" });
    return document.saveDocument();
  });
  const opened = documentHandle((await callTool("open_pdf", { source: dataUri(pdf) })).document_id);
  const { document_id } = await opened.call("fill_form", {
    fields: [{ name: "iban", value: "DE89 3704" }, { name: "pay", value: "card" }],
  });
  for (const filled of [typed, await documentHandle(document_id).pdf()]) {
    const { stdout } = await runOn(filled, "pdftotext", "{}", "-");
    for (const value of ["Zoë Müller", "DE89 3704", "Large"]) assertStringIncludes(stdout, value);
  }
});

Deno.test("text that pdf.js types into a field shows in PDFium, and pdf.js reads it back", async () => {
  const { pdf } = await printed('<input name="a">'), [{ id }] = await widgetsOf(pdf);
  const typed = await withPdfjs(pdf, (document) => {
    document.annotationStorage.setValue(id, { value: "WWWWWWWW" });
    return document.saveDocument();
  });
  const [before, after] = await Promise.all(
    [pdf, typed].map(async (own) => (await renderPixels(own)).ink(0, 0, 100, 20)),
  );
  assert(after > 1.5 * before, `${before} to ${after}`);
  assertEquals((await widgetsOf(typed))[0].fieldValue, "WWWWWWWW");
});

Deno.test("render_page shows a field over a box that covers it, as the file does", async () => {
  const drawn = async (value) => {
    const html = `<input value="${value}"><div style="position: absolute; inset: 0; background: white"></div>`;
    const { document_id } = await callTool("create_pdf", { html });
    return (await callTool("render_page", { document_id })).png.toBase64();
  };
  assert(await drawn("One") !== await drawn("Another"));
});

Deno.test("a box or button keeps its value in any script, and is filled by it", async () => {
  const pdf = await pdfOf(
    '<input type=radio name=r value="はい"><input type=radio name=r value="不可"><input type=checkbox name=c value="Größe" checked>',
  );
  const open = (bytes) => callTool("open_pdf", { source: dataUri(bytes) }),
    { document_id, form_fields } = await open(pdf);
  assertEquals(form_fields[0].options, ["はい", "不可"]);
  assertEquals((await widgetsOf(pdf))[2].exportValue, "Größe");
  const filled = await callTool("fill_form", { document_id, fields: [{ name: "r", value: "不可" }] });
  assertEquals((await open(await documentHandle(filled.document_id).pdf())).form_fields[0].value, "不可");
});

Deno.test("a text area has room for its rows, and fields on neighbouring lines stand apart", async () => {
  const [two, six, upper, lower] = (await widgetsOf(
    await pdfOf(
      '<textarea style="font:10pt/12pt serif"></textarea><textarea rows=6 style="font:10pt/12pt serif"></textarea><input><br><input>',
    ),
  )).map(({ rect }) => rect);
  assert(two[3] - two[1] >= 24 && six[3] - six[1] >= 72);
  assert(upper[1] - lower[3] > 2);
});

Deno.test("a blank inside a sentence is labelled by its placeholder", async () => {
  const html = 'Made between Harbor Labs and <input placeholder="Legal name"> Born: <input placeholder="DD/MM">';
  assertEquals((await widgetsOf(await pdfOf(html))).map(({ alternativeText }) => alternativeText), [
    "Legal name",
    "Born",
  ]);
});

Deno.test("what is disabled is neither filled nor chosen", async () => {
  const html = "<fieldset disabled><input></fieldset><select><option disabled>no<option>yes</select>";
  const [input, select] = await widgetsOf(await pdfOf(html));
  assertEquals([input.readOnly, select.fieldValue], [true, ["yes"]]);
});

const listed = async (html) =>
  (await callTool("open_pdf", { source: dataUri(await pdfOf(html), "application/pdf") })).form_fields;

Deno.test("an input of type signature is a place to sign", async () => {
  const html = '<label>Client <input type="signature" name="client"></label>';
  assertEquals((await widgetsOf(await pdfOf(html))).map(({ fieldType }) => fieldType), ["Sig"]);
  const [{ name, type, label }] = await listed(html);
  assertEquals([name, type, label], ["client", "signature", "Client"]);
});

Deno.test("radio buttons in a sentence are listed under their own labels", async () => {
  const button = (value, label) => `<label><input type="radio" name="unit" value="${value}"> ${label}</label>`;
  const [{ option_labels }] = await listed(`<p>Paid per ${button("h", "hour")} ${button("d", "day")}`);
  assertEquals(option_labels, ["hour", "day"]);
});

const SWITCH = "<style>input{display:block;margin:0;appearance:none;width:60px;height:20px;background:blue}" +
  ':checked::after{content:"";float:right;padding:10px;background:red}</style>';

Deno.test("a switch is a field that has both of the author's looks", async () => {
  const { pdf, at } = await shown(`${SWITCH}<input type=checkbox name=a><input type=checkbox name=b checked>`);
  assertColor(at(50, 10), BLUE);
  assertColor(at(50, 30), RED);
  const widgets = await widgetsOf(pdf);
  assertEquals(widgets.map(({ fieldName, fieldValue }) => [fieldName, fieldValue]), [["a", "Off"], ["b", "Yes"]]);

  const opened = documentHandle((await callTool("open_pdf", { source: dataUri(pdf) })).document_id);
  const { document_id } = await opened.call("fill_form", {
    fields: [{ name: "a", value: "true" }, { name: "b", value: "false" }],
  });
  const filled = await renderPixels(await documentHandle(document_id).pdf());
  assertColor(filled.at(38, 7), RED);
  assertColor(filled.at(38, 22), BLUE);
});

Deno.test("styled controls are accessible: a picture in a field needs no text, and a gauge says its value", async () => {
  const tick =
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'%3E%3Ccircle r='5'/%3E%3C/svg%3E";
  const { pdf } = await printed(
    `${SWITCH}<style>:checked{background:url("${tick}")}</style><input type=checkbox title=On>` +
      '<progress value=.4 style="appearance:none"></progress>',
    { conformance: ["pdfua-2"], title: "Controls", language: "en" },
  );
  const tree = await withPdfjs(pdf, async (file) => (await file.getPage(1)).getStructTree());
  assertStringIncludes(JSON.stringify(tree), '"alt":"40%"');
});

const labelsOf = async (html) => (await listed(html)).map(({ label }) => label);

Deno.test("a blank in a sentence is labelled by its name, or else by a quotation", async () => {
  assertEquals(
    await labelsOf(
      '<p>Made between <input name="client_name">, and <input name="sellerName"> on <input name="f3"> days of notice.' +
        '<p>City <input name="a"> Postal code <input name="b">',
    ),
    ["Client name", "Seller name", "on … days of notice", "City", "Postal code"],
  );
});

Deno.test("a group of radio buttons is labelled by its question, and a field in a grid by its headings", async () => {
  const pair = (name) => `<input type="radio" name="${name}"> Yes <input type="radio" name="${name}"> No`;
  assertEquals(
    await labelsOf(
      `<p>Do you carry <b>any</b> insurance at all? ${pair("q1")}<p><b>Paid monthly:</b><p>${pair("q2")}` +
        `<p>${pair("auto_renewal")}<table><tr><th><th>Buyer<th>Seller` +
        '<tr><td>Name<td><input name="a"><td><input name="b">' +
        '<tr><td>Pays<td><input type="radio" name="c"><td><input type="radio" name="c"></table>',
    ),
    ["Do you carry any insurance at all?", "Paid monthly", "Auto renewal", "Name, Buyer", "Name, Seller", "Pays"],
  );
});

Deno.test("a placeholder is printed where nothing else names its field, and is not its value", async () => {
  const { pdf } = await printed(`<h3>Join</h3><input placeholder=Email><label>Town <input placeholder=Oslo></label>
    <div><p>Name</p><input placeholder=Kim></div>`);
  const opened = documentHandle((await callTool("open_pdf", { source: dataUri(pdf) })).document_id);
  const textAfter = async (name, value) => {
    const filled = documentHandle(
      (await opened.call("fill_form", { fields: [{ name, value }], flatten: true })).document_id,
    );
    return (await readPages(await filled.pdf()))[0].text.match(/Email|Oslo|Kim|typed/g);
  };
  assertEquals(await textAfter("town", ""), ["Email"]);
  assertEquals(await textAfter("join", "typed"), ["typed"]);
});
