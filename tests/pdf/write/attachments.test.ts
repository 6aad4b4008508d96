import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../../src/model/errors.ts";
import { dataUri, newDocument } from "../../support/engine.ts";
import { needs, runOn } from "../../support/readers.ts";
import { invoice, pdfFrom } from "./documents.ts";

const file = (name, content = "a,b") => ({ name, source: dataUri(content) });

Deno.test(needs("qpdf", "attachments come out as they went in"), async () => {
  const pdf = await pdfFrom([], {
    attachments: [file("Zoë (1).csv", "ü,1"), { ...file("a.txt"), description: "Notes" }],
  });
  assertEquals((await runOn(pdf, "qpdf", "--show-attachment=Zoë (1).csv", "{}")).stdout, "ü,1");
  const { stdout } = await runOn(pdf, "qpdf", "--list-attachments", "--verbose", "{}");
  for (const part of ["description: Notes", "text/csv"]) assertStringIncludes(stdout, part);
});

Deno.test("factur-x.xml makes a PDF/A-3 invoice of its own profile", async () => {
  const profiles = [
    ["urn:factur-x.eu:1p0:minimum", "MINIMUM", "Data"],
    ["urn:factur-x.eu:1p0:basicwl", "BASIC WL", "Data"],
    ["urn:cen.eu:en16931:2017#compliant#urn:factur-x.eu:1p0:basic", "BASIC", "Alternative"],
    ["urn:cen.eu:en16931:2017", "EN 16931", "Alternative"],
    ["urn:cen.eu:en16931:2017#conformant#urn:factur-x.eu:1p0:extended", "EXTENDED", "Alternative"],
  ];
  for (const [guideline, profile, relationship] of profiles) {
    const text = new TextDecoder().decode(
      await pdfFrom([], { attachments: [file("factur-x.xml", invoice(guideline))] }),
    );
    const parts = [
      "%PDF-1.7",
      "<pdfaid:part>3<",
      `<fx:ConformanceLevel>${profile}<`,
      `/AFRelationship /${relationship}`,
      "/text#2Fxml",
    ];
    for (const part of parts) assertStringIncludes(text, part);
  }
});

Deno.test("what no file can be is refused with its cause", async () => {
  const cases = [
    [{ conformance: ["pdfa-2b", "pdfa-3b"] }, "at once"],
    [{ conformance: ["pdfa-4", "pdfua-1"] }, "at once"],
    [{ conformance: ["pdfa-4f"] }, "Add one"],
    [{ conformance: ["pdfa-2b"], attachments: [file("a")] }, "Use pdfa-3b"],
    [{ conformance: ["pdfa-4"], attachments: [file("a")] }, "Use pdfa-4f"],
    [{ attachments: [file("a"), file("a")] }, "Two attachments"],
    [{ attachments: [file("../a")] }, "no folder"],
    [{ attachments: [file(undefined)] }, "needs a name"],
    [{ attachments: [file("factur-x.xml", "<a/>")] }, "no Factur-X profile"],
  ];
  for (const [args, cause] of cases) await assertRejects(() => newDocument(args), UserError, cause);
});
