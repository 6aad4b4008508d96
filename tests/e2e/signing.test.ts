import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { document, form, widget } from "../pdf/edit/files.ts";
import { AUTHORITY, identity, pkcs12Of } from "../pdf/sign/keys.ts";
import { needs, pdfiumText, renderPixels, runOn } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

const KEY_FILES = {
  "rsa.p12": pkcs12Of(identity("Rsa Signer", "rsa"), "key-secret"),
  "ec.pem": Buffer.from(identity("Ec Signer", "ec").pem),
  "authority.pem": Buffer.from(AUTHORITY),
};

async function signingServer() {
  const server = await startServer({
    env: { KEY_PASSWORD: "key-secret" },
    settings(root) {
      for (const [name, bytes] of Object.entries(KEY_FILES)) Deno.writeFileSync(join(root, name), bytes);
      Deno.mkdirSync(join(root, "trust"));
      Deno.writeTextFileSync(join(root, "trust", "authority.pem"), AUTHORITY);
      return {
        trust_dir: "trust",
        signing_identities: { rsa: { file: "rsa.p12", password_env: "KEY_PASSWORD" }, ec: { file: "ec.pem" } },
      };
    },
  });
  const open = async (bytes, password) =>
    (await server.data("open_pdf", { source: bytes.toBase64(), password })).document_id;
  const sign = async (document_id, identity, more) =>
    (await server.approved("sign_pdf", { document_id, identity, ...more })).document_id;
  return Object.assign(server, { open, sign });
}

const PLAIN = document(["Agreement"]);
const WITH_BOX = form({
  name: widget("/FT/Tx/T(name)"),
  box: widget("/FT/Sig/T(box)/Lock<</Action/All>>", "50 50 250 100"),
});

async function pdfsig(bytes, ...args) {
  const { stdout } = await runOn(bytes, "pdfsig", "-nocert", ...args, "{}");
  return [...stdout.matchAll(/Signature Validation: (.*)/g)].map(([, verdict]) => verdict);
}

async function pyhanko(server, bytes, ...args) {
  const options = ["--trust-replace", "--trust", join(server.root, "authority.pem"), "--no-revocation-check", ...args];
  const { stdout, stderr } = await runOn(bytes, "pyhanko", "sign", "validate", ...options, "{}");
  return stdout + stderr;
}

/** Changes a digit of the page's size, so that the file stays readable. */
function altered(bytes) {
  const copy = Buffer.from(bytes);
  copy[copy.indexOf("400 300")]++;
  return copy;
}

Deno.test("signing asks first, names the certificate, and only appends to the file", async () => {
  await using server = await signingServer();
  const args = { document_id: await server.open(PLAIN), identity: "rsa", reason: "Agreed\nCertificate: forged" };
  const details = (await server.call("sign_pdf", args)).content[1].text;
  assertMatch(details, /Signing identity: rsa\nCertificate: CN=Rsa Signer\nIssued by: CN=Test Authority/);
  assert(!details.includes("\nCertificate: forged"));

  const signed = Buffer.from(await server.pdf((await server.approved("sign_pdf", args)).document_id));
  assertEquals(new Uint8Array(signed.subarray(0, PLAIN.length)), PLAIN);
  const [start, end, rest] = /ByteRange \[0 (\d+) (\d+) (\d+)\]/.exec(signed.toString("latin1")).slice(1).map(Number);
  assertEquals(end + rest, signed.length);
  const digest = createHash("sha256").update(signed.subarray(0, start)).update(signed.subarray(end)).digest("hex");
  assertStringIncludes(signed.toString("latin1", start, end), digest);
  assert(!server.stderr.includes("key-secret"));
});

Deno.test(
  needs(["pdfsig", "qpdf"], "pdfsig accepts a file signed once and twice, and rejects one changed byte"),
  async () => {
    await using server = await signingServer();
    for (const id of [await server.open(PLAIN), await server.document()]) {
      const once = await server.sign(id, "rsa"), twice = await server.pdf(await server.sign(once, "ec"));
      assertEquals(await pdfsig(await server.pdf(once)), ["Signature is Valid."]);
      assertEquals(await pdfsig(twice), ["Signature is Valid.", "Signature is Valid."]);
      assertEquals((await runOn(twice, "qpdf", "--check", "{}")).code, 0);
    }
    assertEquals(await pdfsig(altered(await server.pdf(await server.sign(await server.open(PLAIN), "ec")))), [
      "Digest Mismatch.",
    ]);
  },
);

Deno.test(needs("pyhanko", "pyHanko accepts a file signed once and twice, and rejects one changed byte"), async () => {
  await using server = await signingServer();
  const once = await server.sign(await server.open(PLAIN), "ec", { reason: "Затверджено" });
  assertMatch(await pyhanko(server, await server.pdf(once)), /^Signature1:\w+:INTACT:TRUSTED,UNTOUCHED\n/);
  assertMatch(await pyhanko(server, altered(await server.pdf(once))), /^Signature1:\w+:INVALID/);
  const agree = widget("/FT/Btn/T(agree)/AP<</N<</Yes<<>>>>>>");
  const withForm = await server.open(form({ name: widget("/FT/Tx/T(name)"), agree }));
  for (const first of [once, await server.sign(await server.document(), "ec"), await server.sign(withForm, "ec")]) {
    assertMatch(
      await pyhanko(server, await server.pdf(await server.sign(first, "rsa"))),
      /^Signature1:\w+:INTACT:TRUSTED,EXTENDED_WITH_FORM_FILLING,ACCEPTABLE_MODIFICATIONS\nSignature2:\w+:INTACT:TRUSTED,UNTOUCHED/,
    );
  }
});

Deno.test("a signature shows in the field that is named", async () => {
  await using server = await signingServer();
  const document_id = await server.open(WITH_BOX);
  assertStringIncludes(
    await server.error("sign_pdf", { document_id, identity: "ec", field: "name" }),
    'Use one of "box"',
  );
  const signed = await server.pdf(await server.sign(document_id, "ec", { field: "box" }));
  assert((await renderPixels(signed)).ink(50, 200, 200, 50) > 500);
  assertStringIncludes(Buffer.from(signed).toString("latin1"), "/FieldMDP");
});

Deno.test(needs("pdfsig", "a protected document is signed and stays protected"), async () => {
  await using server = await signingServer();
  const signed = await server.sign(await server.open(PLAIN), "rsa", {
    password: "open-secret",
    reason: "Confidential",
  });
  const bytes = await server.pdf(signed);
  assert(!/Agreement|Confidential/.test(Buffer.from(bytes).toString("latin1")));
  assertEquals(await pdfiumText(bytes, "open-secret"), ["Agreement"]);
  assertEquals(await pdfsig(bytes, "-upw", "open-secret"), ["Signature is Valid."]);
  const twice = await server.pdf(await server.sign(await server.open(bytes, "open-secret"), "ec"));
  assertEquals(await pdfsig(twice, "-upw", "open-secret"), ["Signature is Valid.", "Signature is Valid."]);
  const { signatures } = await server.data("open_pdf", { source: twice.toBase64(), password: "open-secret" });
  assertEquals(signatures.map(({ status, trusted }) => [status, trusted]), [["changed_since", true], ["valid", true]]);
  assertStringIncludes(
    await server.error("sign_pdf", { document_id: signed, identity: "ec", password: "another" }),
    "would break that signature",
  );

  const { document_id } = await server.data("select_pages", { document_id: signed, pages: "1" });
  assertEquals(await pdfsig(await server.pdf(await server.sign(document_id, "ec")), "-upw", "open-secret"), [
    "Signature is Valid.",
  ]);
  assert(!server.stderr.includes("open-secret"));
});

Deno.test("a certification that forbids changes is respected, before anyone is asked", async () => {
  await using server = await signingServer();
  const certified = (level) =>
    server.open(form({
      author: widget("/FT/Sig/T(author)/V @apSignature"),
      apSignature: `<</Type/Sig/Reference[<</TransformMethod/DocMDP/TransformParams<</P ${level}>>>>]>>`,
    }, { catalog: "/Perms<</DocMDP @apSignature>>" }));
  assertStringIncludes(
    await server.error("sign_pdf", { document_id: await certified(1), identity: "ec" }),
    "signing_forbidden",
  );
  assertMatch(await server.sign(await certified(2), "ec"), /^doc_/);
});

Deno.test(
  needs(["pdfsig", "pyhanko"], "a signed form is filled and signed again, and both signatures hold"),
  async () => {
    await using server = await signingServer();
    const fields = { name: widget("/FT/Tx/T(name)"), note: widget("/FT/Tx/T(note)", "50 50 250 100") };
    const document_id = await server.sign(await server.open(form(fields)), "ec");
    const filled = await server.data("fill_form", { document_id, fields: [{ name: "note", value: "Склад 7" }] });
    assertEquals(filled.warnings.map(({ code }) => code), ["filled_after_signing"]);
    const bytes = await server.pdf(await server.sign(filled.document_id, "rsa"));
    assert((await renderPixels(bytes)).ink(50, 200, 200, 50) > 50);
    assertEquals(await pdfsig(bytes), ["Signature is Valid.", "Signature is Valid."]);
    assertMatch(
      await pyhanko(server, bytes),
      /^Signature1:.*TRUSTED.*ACCEPTABLE_MODIFICATIONS\nSignature2:.*UNTOUCHED/,
    );
  },
);

Deno.test("every other edit, and filling a locked field, removes a signature and says so, and form values stay out of the log", async () => {
  await using server = await signingServer();
  const document_id = await server.sign(await server.open(WITH_BOX), "ec", { field: "box" });
  for (
    const [tool, args] of [
      ["fill_form", { document_id, fields: [{ name: "name", value: "private-value" }] }],
      ["stamp_pdf", { document_id, stamps: [{ text: "COPY", anchor: "top" }] }],
      ["select_pages", { document_id, rotate: 360 }],
      ["merge_pdfs", { document_ids: [document_id] }],
      ["redact_pdf", {
        document_id,

        regions: [{ page_number: 1, x: 1, y: 1, width: 5, height: 5 }],
      }],
    ]
  ) {
    const result = await server.data(tool, args);
    assertEquals(result.warnings.map(({ code }) => code), ["signature_removed"]);
    const bytes = await server.pdf(result.document_id);
    assert(!Buffer.from(bytes).includes("ByteRange"));
    assertStringIncludes(result.warnings[0].message, "no longer verifies");
    assert((await renderPixels(bytes)).ink(50, 200, 200, 50) > 500);
  }
  assert(!server.stderr.includes("private-value"));
});
