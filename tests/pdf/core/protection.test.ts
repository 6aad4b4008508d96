import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { callTool, newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, handleOf, line, opened, text } from "../../support/foreign.ts";
import { needs, readPages, runOn, withPdfjs } from "../../support/readers.ts";

const textIn = async (bytes, password) => (await readPages(await bytes, password))[0].text.trim();
const locked = async (password) => (await opened(foreignPdf(line("Keep this word")))).pdf({ password });

Deno.test("a password hides the content and the metadata, and opens them in another reader", async () => {
  const plain = await opened(foreignPdf(line("Salaries"), ({ pdf }) => pdf.setTitle("Łódź")));
  const bytes = await plain.pdf({ password: "pässwörd 密" });
  assert(!Buffer.from(bytes).includes("Salaries"));
  await assertRejects(() => readPages(bytes), Error, "No password given");
  assertEquals(await textIn(bytes, "pässwörd 密"), "Salaries");
  assertEquals((await withPdfjs(bytes, (pdf) => pdf.getMetadata(), "pässwörd 密")).info.Title, "Łódź");
  assertEquals(await (await opened(bytes, "pässwörd 密".normalize("NFD"))).pageTexts(), ["Salaries"]);
});

Deno.test({
  ...needs("qpdf", "qpdf finds AES-256, revision 6, under the right version"),
  async fn() {
    const composed = await newDocument();
    await composed.call("add_text", { text: "Hello" });
    for (
      const [document, version] of [[composed, "2.0"], [
        await opened(foreignPdf(line("Hello"))),
        "1.7 extension level 8",
      ]]
    ) {
      const { code, stdout } = await runOn(
        await document.pdf({ password: "pw" }),
        "qpdf",
        "--password=pw",
        "--check",
        "{}",
      );
      assertEquals(code, 0);
      for (const part of ["R = 6", "stream encryption method: AESv3", `PDF Version: ${version}\n`]) {
        assertStringIncludes(stdout, part);
      }
    }
    const unlocked = await (await opened(composed.pdf({ password: "pw" }), "pw")).pdf({ remove_password: true });
    assertStringIncludes(
      (await runOn(unlocked, "qpdf", "--check", "{}")).stdout,
      "PDF Version: 2.0\nFile is not encrypted",
    );
  },
});

Deno.test({
  ...needs("qpdf", "an owner password with an empty user password opens with its content, in every cipher"),
  async fn() {
    const plain = await foreignPdf(line("Keep this word"));
    for (const cipher of [["40"], ["128", "--use-aes=n"], ["128", "--use-aes=y"], ["256"]]) {
      const options = [
        "--allow-weak-crypto",
        "--object-streams=generate",
        "--encrypt",
        "",
        "owner",
        ...cipher,
        "--extract=n",
        "--",
      ];
      const { bytes } = await runOn(plain, "qpdf", ...options, "{}", "-");
      const document = await opened(bytes);
      assertEquals(await document.pageTexts(), ["Keep this word"]);
      assertEquals(await document.pdf(), bytes);
      const changed = handleOf(await document.call("redact_pdf", { terms: ["word"] }));
      assertEquals([await textIn(changed.pdf()), changed.codes], ["Keep this", []]);
      assertStringIncludes(
        (await runOn(await changed.pdf(), "qpdf", "--show-encryption", "{}")).stdout,
        "extract for any purpose: not allowed",
      );
    }
  },
});

Deno.test("a missing password and a wrong one are told apart", async () => {
  const bytes = await locked("right");
  assertEquals((await failureOf(opened(bytes))).code, "password_required");
  assertEquals((await failureOf(opened(bytes, "wrong"))).code, "wrong_password");
});

Deno.test("a protected document, and one made from it, stay protected unless the call removes the password", async () => {
  const bytes = await locked("first");
  const document = await opened(bytes, "first");
  assertEquals(await document.pdf(), bytes);
  const derived = handleOf(await document.call("redact_pdf", { terms: ["word"] }));
  await assertRejects(() => textIn(derived.pdf()), Error, "No password given");
  assertEquals(await textIn(derived.pdf(), "first"), "Keep this");
  assertEquals(await textIn(derived.pdf({ remove_password: true })), "Keep this");
  assertEquals(await textIn(document.pdf({ password: "second" }), "second"), "Keep this word");
  assertEquals((await failureOf(document.pdf({ password: "x", remove_password: true }))).code, "invalid_argument");
});

Deno.test("merging files with different passwords needs a new one", async () => {
  const document_ids = [(await opened(locked("one"), "one")).id, (await opened(locked("two"), "two")).id];
  assertEquals((await failureOf(callTool("merge_pdfs", { document_ids }))).code, "password_required");
  const merged = await handleOf(await callTool("merge_pdfs", { document_ids, password: "new" })).pdf();
  await assertRejects(() => readPages(merged, "one"), Error, "Incorrect Password");
  assertEquals((await readPages(merged, "new")).length, 2);
});

Deno.test("a signed file is listed as such, and is not encrypted", async () => {
  const document = await opened(foreignPdf("", ({ catalog, set, add }) => {
    const V = add({
      Type: "Sig",
      ByteRange: [0, 1, 2, 3],
      Contents: text("x"),
      Reason: text("Agreed"),
      M: text("D:20240131120000+01'00'"),
    });
    set(catalog, { AcroForm: { Fields: [add({ FT: "Sig", T: text("Buyer"), V })] } });
  }));
  assertEquals(document.result.signatures, [{
    field: "Buyer",
    reason: "Agreed",
    signed_at: "2024-01-31T12:00:00+01:00",
    status: "invalid",
    trusted: false,
    problem: "The file was rewritten or cut after signing, or the signature leaves part of it out.",
    covers_whole_file: false,
  }]);
  assertEquals((await failureOf(document.pdf({ password: "pw" }))).code, "signed_pdf");
});

Deno.test("an encrypted file no longer claims to be PDF/A", async () => {
  const composed = await newDocument({ conformance: ["pdfa-4"], title: "Archive" });
  await composed.call("add_text", { text: "Hello" });
  const { base64, warnings } = await (await opened(composed.pdf())).call("output_pdf", { password: "pw" });
  assertEquals(warnings.map(({ code }) => code), ["conformance_removed"]);
  const { metadata } = await withPdfjs(Uint8Array.fromBase64(base64), (pdf) => pdf.getMetadata(), "pw");
  assertEquals([metadata.get("dc:title"), metadata.get("pdfaid:part")], ["Archive", null]);
});
