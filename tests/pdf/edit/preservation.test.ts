import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { catalogOf, dictAt, nameAt } from "../../../src/pdf/core/objects.ts";
import { parsePdf } from "../../../src/pdf/core/parse.ts";
import { structureUnder } from "../../../src/pdf/core/tags.ts";
import { callTool, newDocument } from "../../support/engine.ts";
import { needs, readPages, runOn, withPdfjs } from "../../support/readers.ts";
import { verapdf } from "../write/verapdf.ts";
import { document, form, widget } from "./files.ts";
import { edited, everythingIn, merged, opened, withFile } from "./results.ts";

async function report(title, conformance = ["pdfua-2", "pdfa-4"], language = "en") {
  const composed = await newDocument({ title, language, conformance });
  await composed.call("add_markdown", {
    markdown: `# ${title}\n\nSee [the end](#end) or [the site](https://example.com).`,
  });
  for (const text of ["## Middle\n\n| A | B |\n|-|-|\n| 1 | |", "## End\n\n- Last"]) {
    await composed.call("add_page");
    await composed.call("add_markdown", { markdown: text });
  }
  return composed.pdf();
}

/** By pdf.js: for each page, the role and text of each element that holds text. */
function tagsOf(bytes) {
  return withPdfjs(bytes, async (pdf) => {
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number), texts = {};
      let id;
      for (const item of (await page.getTextContent({ includeMarkedContent: true })).items) {
        if (item.type) id = item.id;
        else texts[id] = (texts[id] ?? "") + item.str;
      }
      const describe = ({ role, children = [] }) =>
        children.flatMap((child) =>
          child.role ? describe(child) : child.type === "content" ? `${role} ${texts[child.id]?.trim()}` : `${role} @`
        );
      pages.push(describe(await page.getStructTree() ?? {}));
    }
    return pages;
  });
}

Deno.test("selected, reordered and repeated pages keep their tags, and a dropped page's go", async () => {
  const original = await report("Budget"), [one, two, three] = await tagsOf(original);
  assertEquals([one[0], two[1]], ["H1 Budget", "TH A"]);
  const { bytes } = await edited(original, "select_pages", { pages: "3,1,3,1" });
  assertEquals(await tagsOf(bytes), [three, one, three, one]);
  assert(!/\/Table|Middle/.test(everythingIn(bytes)));
  const swapped = parsePdf((await edited(original, "select_pages", { pages: "2,1" })).bytes);
  const roles = [...structureUnder(dictAt(catalogOf(swapped), "StructTreeRoot"))].map((node) => nameAt(node, "S"));
  assertEquals(roles.filter((role) => /^(H\d|Document)$/.test(role)), ["Document", "H2", "H1"]);
});

Deno.test("an element's description goes with part of its content", async () => {
  const content = "/P <</MCID 0>> BDC BT /F1 12 Tf (Text) Tj ET EMC";
  const { bytes } = await edited(
    document([{ content }, { content }], {
      catalog: "/StructTreeRoot @root",
      objects: {
        root: "<</Type/StructTreeRoot/K @both>>",
        both: "<</S/P/P @root/Pg @p1/ActualText(Open and secret)/K[0 <</Type/MCR/Pg @p2/MCID 0>>]>>",
      },
    }),
    "select_pages",
    { pages: "2" },
  );
  assertEquals(await tagsOf(bytes), [["P Text"]]);
  assert(!everythingIn(bytes).includes("secret"));
});

Deno.test("merged files keep their tags, each with its own roles", async () => {
  const tagged = (role) =>
    document([{ content: "/Own <</MCID 0>> BDC BT /F1 12 Tf (Text) Tj ET EMC" }], {
      catalog: "/StructTreeRoot @root",
      objects: {
        root: `<</Type/StructTreeRoot/K @own/RoleMap<</Own/${role}>>>>`,
        own: "<</S/Own/P @root/Pg @p1/K 0/ID(a)>>",
      },
    });
  const { bytes, codes } = await merged(document(["Cover"]), tagged("H1"), tagged("P"));
  assertEquals([await tagsOf(bytes), codes], [[[], ["H1 Text"], ["P Text"]], ["partly_tagged"]]);
});

Deno.test(needs("verapdf", "claims that are kept through a merge or a selection still hold"), async () => {
  const [first, second] = [await report("Budget"), await report("Haushalt", undefined, "de")];
  const files = {
    merged: (await merged(first, second)).bytes,
    mixed: (await merged(first, await report("Plain", ["pdfua-2"]))).bytes,
    turned: (await edited(first, "select_pages", { rotate: 90 })).bytes,
    selected: (await edited(first, "select_pages", { pages: "3,1,1" })).bytes,
  };
  const passing = (...standards) => ({ standards, broken: [] });
  assertEquals(await verapdf(files), {
    merged: passing("PDF/A-4", "PDF/UA-2"),
    mixed: passing("PDF/UA-2"),
    turned: passing("PDF/A-4", "PDF/UA-2"),
    selected: passing("PDF/A-4"),
  });
});

const encrypted = async (bytes, ...options) =>
  (await runOn(
    bytes,
    "qpdf",
    "--allow-weak-crypto",
    "--object-streams=generate",
    "--encrypt",
    ...options,
    "--",
    "{}",
    "-",
  )).bytes;
const encryptionOf = async (bytes, password) =>
  (await runOn(bytes, "qpdf", `--password=${password}`, "--show-encryption", "{}")).stdout;

Deno.test(needs("qpdf", "every edit keeps the cipher, both passwords and the permissions"), async () => {
  const plain = form({ name: widget("/FT/Tx/T(name)/V(Before)") });
  const ciphers = [["40", "--print=n"], ["128", "--use-aes=n"], ["128", "--use-aes=y", "--cleartext-metadata"], [
    "256",
    "--force-R5",
  ], ["256"]];
  for (const [index, cipher] of ciphers.entries()) {
    const original = await encrypted(plain, "user", "owner", ...cipher, "--extract=n");
    const source = await opened(original, index % 2 ? "user" : "owner");
    assertEquals(source.form_fields[0].value, "Before");
    for (
      const result of [
        await source.call("fill_form", { fields: [{ name: "name", value: "After" }] }),
        await source.call("select_pages", { pages: "1,1" }),
        await callTool("merge_pdfs", { document_ids: [(await opened(document(["Open"]))).id, source.id] }),
      ]
    ) {
      const { bytes, codes } = await withFile(result, "user");
      assertEquals(codes, []);
      for (const password of ["user", "owner"]) {
        assertEquals(await encryptionOf(bytes, password), await encryptionOf(original, password));
      }
      await assertRejects(() => readPages(bytes), Error, "No password given");
    }
  }
});

Deno.test(needs("qpdf", "a file that opens with no password keeps its restrictions"), async () => {
  const original = await encrypted(document(["Text"]), "", "owner", "256", "--print=none");
  const { bytes, codes } = await edited(original, "stamp_pdf", { stamps: [{ text: "COPY" }] });
  assertEquals([codes, await encryptionOf(bytes, "")], [[], await encryptionOf(original, "")]);
  assertStringIncludes((await readPages(bytes))[0].text, "COPY");
});

Deno.test(needs("qpdf", "passwords are spelt as the standard spells them"), async () => {
  const long = "ü".repeat(70);
  for (
    const [stored, typed, ...cipher] of [["prix€9", "prix€9", "128", "--use-aes=y"], [
      "ab c",
      "a\u00adb\u200c\u00a0c",
      "256",
    ]]
  ) {
    const source = await opened(await encrypted(document(["Text"]), stored, "owner", ...cipher), typed);
    assertEquals((await source.call("extract_text")).pages[0].text, "Text");
    assert((await source.call("render_page", { page_number: 1, dpi: 20 })).png.length > 0);
  }
  for (const [typed, stored] of [["a\u00adb\u200cc", "abc"], [`${long}x`, `${long}y`]]) {
    const bytes = await (await opened(document(["Text"]))).pdf({ password: typed });
    assertEquals((await readPages(bytes, stored))[0].text, "Text");
    assertEquals((await opened(bytes, typed)).page_count, 1);
  }
});
