// Changes and certificates that are made to look harmless.
import { assertEquals, assertMatch } from "@std/assert";
import { PDFHexString, PDFRef } from "pdf-lib";
import { append, dictAt, entriesAt, put } from "../../../src/pdf/core/objects.ts";
import { document, widget } from "../edit/files.ts";
import { identity, SIGNING } from "./keys.ts";
import { text } from "../../support/foreign.ts";
import { judged, revised, signed } from "./signed.ts";

const ANN = identity("Ann Lee", "ec");

/** Ann's signature of two pages with a field on the second, under a lock that allows changes up to a `level`. */
function contract({ level = 3, lock = "/Action/Include/Fields[]", fields = "", annotations = "" } = {}) {
  const pages = [{ text: "Pay 100", entries: `/Annots[${annotations}]` }, { entries: "/Annots[@sum @box]" }];
  const objects = {
    form: `<</Fields[@sum @box ${fields}]/DA(/Helv 12 Tf 0 g)/DR<</Font<</Helv @helv>>>>>>`,
    helv: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    sum: widget("/FT/Tx/T(sum)/V(100)"),
    box: widget(`/FT/Sig/T(box)/Lock<<${lock}/P ${level}>>`, "50 50 250 100"),
  };
  return signed(document(pages, { catalog: "/AcroForm @form", objects }), ANN, "box");
}

async function isAltered(bytes, change) {
  const { signatures } = await judged(revised(await bytes, change));
  return !!signatures.find(({ field }) => field === "box").altered;
}

function addField({ context, catalog, pages }, entries) {
  const field = context.register(context.obj({ Subtype: "Widget", FT: "Sig", T: text("new"), F: 4, ...entries }));
  append(pages[0], "Annots", [field]);
  append(dictAt(catalog, "AcroForm"), "Fields", [field]);
}

Deno.test("a signature that is copied into another field, with another reason, is invalid there", async () => {
  const { signatures } = await judged(revised(await contract(), (file) => {
    const copy = dictAt(file.fields.box, "V").clone();
    put(copy, "Reason", text("I waive all claims"));
    addField(file, { V: file.context.register(copy), Rect: [0, 0, 200, 50] });
  }));
  const { status, trusted } = signatures.find(({ field }) => field === "new");
  assertEquals([status, trusted], ["invalid", false]);
});

Deno.test("a field that is filled and written again in another encoding is not altered, unless it says more", async () => {
  const filled = (name) => ({ fields }) => {
    put(fields.sum, "V", text("200"));
    put(fields.sum, "T", PDFHexString.fromText(name));
  };
  assertEquals([await isAltered(contract(), filled("sum")), await isAltered(contract(), filled("fee"))], [false, true]);
});

Deno.test("a page's font is content, even if it is also listed as a field or a comment", async () => {
  for (const listing of [{ fields: "@font" }, { annotations: "@font" }]) {
    const altered = await isAltered(contract(listing), ({ catalog }) => {
      put(dictAt(dictAt(dictAt(dictAt(catalog, "Pages"), "Resources"), "Font"), "F1"), "BaseFont", "Symbol");
    });
    assertEquals(altered, true);
  }
});

Deno.test("an object that a page lacked cannot be supplied under another generation", async () => {
  const { signatures: [{ altered }] } = await judged(revised(
    await signed(document([{ entries: "/Resources<</XObject<</Later 900 0 R>>>>", content: "/Later Do" }]), ANN),
    ({ context }) => context.assign(PDFRef.of(900, 1), context.stream("0 0 99 99 re f", { Subtype: "Form" })),
  ));
  assertEquals(altered, true);
});

Deno.test("where comments are forbidden, nothing else may cover a page", async (test) => {
  const cover = ({ context }) => ({
    Rect: [0, 0, 400, 300],
    AP: { N: context.register(context.stream("1 g 0 0 400 300 re f", { BBox: [0, 0, 400, 300] })) },
  });
  const changes = {
    "a signature field that nobody signed": (file) => addField(file, cover(file)),
    "a comment that calls itself a page": (file) =>
      append(file.pages[0], "Annots", [
        file.context.register(file.context.obj({ Type: "Page", Subtype: "Stamp", ...cover(file) })),
      ]),
    "a field of another page": ({ pages }) => append(pages[0], "Annots", [entriesAt(pages[1], "Annots")[0]]),
  };
  for (const [name, change] of Object.entries(changes)) {
    await test.step(name, async () => assertEquals(await isAltered(contract({ level: 2 }), change), true));
  }
});

Deno.test("a locked field may not be made to look different through the form's defaults", async () => {
  const changes = [
    (form) => put(form, "DA", text("/Helv 12 Tf 1 g")),
    (form) => put(form, "NeedAppearances", true),
    (form) => put(dictAt(dictAt(dictAt(form, "DR"), "Font"), "Helv"), "BaseFont", "ZapfDingbats"),
  ];
  for (const change of changes) {
    const redrawn = ({ catalog }) => change(dictAt(catalog, "AcroForm"));
    assertEquals(await isAltered(contract({ lock: "/Action/All" }), redrawn), true);
    assertEquals(await isAltered(contract(), redrawn), false);
  }
});

Deno.test("neither a web server's certificate nor one from an authority for certain names is trusted", async () => {
  const problemOf = async (pem) => (await judged(await signed(document(["x"]), { pem }))).signatures[0].problem ?? "";
  const purposes = (more) => ({ extensions: [SIGNING, { name: "extKeyUsage", clientAuth: true, ...more }] });
  assertMatch(await problemOf(identity("example.com", "ec", purposes({ serverAuth: true })).pem), /not for signing/);
  assertEquals(await problemOf(identity("Card", "ec", purposes()).pem), "");
  const onlyExampleCom = { id: "2.5.29.30", value: "\x30\x11\xa0\x0f\x30\x0d\x82\x0bexample.com" };
  const branch = identity("Branch", "rsa", { extensions: [{ name: "basicConstraints", cA: true }, onlyExampleCom] });
  const clerk = identity("Clerk", "ec", { issuer: ["Branch", branch.key] });
  assertMatch(await problemOf(clerk.pem + branch.certificate), /constraint/);
});
