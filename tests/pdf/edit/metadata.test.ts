import { assert, assertEquals, assertRejects } from "@std/assert";
import { newDocument } from "../../support/engine.ts";
import { needs, readPages, withPdfjs } from "../../support/readers.ts";
import { verapdf } from "../write/verapdf.ts";
import { document, stream } from "./files.ts";
import { bookmarksOf, edited, everythingIn, opened } from "./results.ts";

const XMP = '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
  '<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/" pdf:Keywords="Old keys">' +
  "<dc:title><rdf:Alt><rdf:li>Old title</rdf:li></rdf:Alt></dc:title><dc:creator><rdf:Seq><rdf:li>Old author</rdf:li></rdf:Seq></dc:creator>" +
  "</rdf:Description></rdf:RDF></x:xmpmeta>";
const OLD = document([{ text: "One", entries: "/Metadata @own" }, "Two", "Three"], {
  catalog: "/Metadata @xmp",
  objects: {
    info: "<</Title(Old title)/Author(Old author)/Company(Old firm)>>",
    xmp: stream(XMP),
    own: stream("Old camera"),
  },
});
const metadataOf = (bytes) => withPdfjs(bytes, (pdf) => pdf.getMetadata());

Deno.test("metadata is set in both of its places, as text, and the rest stays", async () => {
  const title = "Łódź (R&D) </dc:title> $&";
  const { bytes } = await edited(OLD, "set_metadata", { title, keywords: "", language: "pl" });
  const { info, metadata } = await metadataOf(bytes);
  assertEquals([info.Title, info.Author, info.Language], [title, "Old author", "pl"]);
  assertEquals([metadata.get("dc:title"), metadata.get("dc:creator")], [title, ["Old author"]]);
  assert(!/Old (title|keys)/.test(everythingIn(bytes)));
});

Deno.test("clear leaves no old metadata anywhere", async () => {
  const { bytes } = await edited(OLD, "set_metadata", { clear: true, title: "New" });
  assert(!everythingIn(bytes).includes("Old"));
  assertEquals((await opened(bytes)).metadata.title, "New");
});

Deno.test("an outline is replaced, nested by its levels, or removed", async () => {
  const outline = [["A", 1, 1], ["A.1", 3, 2], ["A.2", 2, 2], ["Б", 1, 3]].map(([title, level, page_number]) => ({
    title,
    level,
    page_number,
  }));
  const { bytes } = await edited(OLD, "set_metadata", { outline });
  assertEquals(await bookmarksOf(bytes), ["A>1", ["A.1>2", "A.2>2"], "Б>3"]);
  assertEquals(await bookmarksOf((await edited(bytes, "set_metadata", { outline: [] })).bytes), []);
  await assertRejects(
    () => edited(OLD, "set_metadata", { outline: [{ title: "A", page_number: 4 }] }),
    Error,
    "no page 4",
  );
  await assertRejects(() => edited(OLD, "set_metadata", { language: "English (UK)" }), Error, "language tag");
});

Deno.test(needs("verapdf", "a file with new metadata still conforms"), async () => {
  const composed = await newDocument({ title: "Old", language: "en", conformance: ["pdfa-4", "pdfua-2"] });
  await composed.call("add_markdown", { markdown: "# Heading" });
  const { bytes } = await edited(await composed.pdf(), "set_metadata", {
    title: "New",
    author: "Zoë",
    subject: "S",
    keywords: "a, b",
  });
  assertEquals(await verapdf({ bytes }), { bytes: { standards: ["PDF/A-4", "PDF/UA-2"], broken: [] } });
});

Deno.test("Bates numbers are padded, and count the stamped pages from the first number", async () => {
  const stamps = [{ text: "ACME-{page:06}", anchor: "bottom-right", first_number: 999, pages: "3,2" }, {
    text: "{page:02}/{pages}",
    anchor: "top",
  }];
  const pages = await readPages((await edited(OLD, "stamp_pdf", { stamps })).bytes);
  assertEquals(pages.map(({ items }) => items.slice(1).map(({ text }) => text)), [["01/3"], ["ACME-000999", "02/3"], [
    "ACME-001000",
    "03/3",
  ]]);
});
