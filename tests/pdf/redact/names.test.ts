import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { foreignPdf, line, text } from "../../support/foreign.ts";
import { renderPixels } from "../../support/readers.ts";
import { everythingIn, redacted } from "./redacted.ts";

const GREY = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, Width: 2, Height: 2 };
const TINT = { FunctionType: 2, Domain: [0, 1], N: 1, C0: [1, 1, 1], C1: [0, 0.5, 0] };
const wide = (words) => Buffer.from(words, "utf16le").swap16().toString("latin1");
const arimo = Buffer.from(Deno.readFileSync(new URL("../../../.assets/fonts/arimo.ttf", import.meta.url)));

const pageWith = (draw) =>
  foreignPdf("", (file) => {
    file.set(file.pdf.getPage(0).node.Resources(), { ColorSpace: {} });
    file.set(file.pages[0], { MediaBox: [0, 0, 200, 100], Contents: file.stream(draw(file)) });
  });
const pixelsOf = async (bytes) => Buffer.from((await renderPixels(bytes, { scale: 1 })).data);

Deno.test("a term leaves every name that someone made up, and the page looks the same", async () => {
  const places = {
    "a picture and a form": ({ resource, stream, form }) => {
      const Resources = { XObject: { OakwoodSeal: stream(Buffer.alloc(4), GREY) } };
      resource("XObject", "Oakwood_logo", form("20 0 0 20 0 0 cm /OakwoodSeal Do", { Resources }));
      return "/Oakwood#5flogo Do";
    },
    "a colour, also of an inline image": ({ resource }) => {
      resource("ColorSpace", "OakwoodGreen", ["Separation", "OAKWOOD 349 C", "DeviceRGB", TINT]);
      return "/OakwoodGreen cs 1 scn 0 0 30 30 re f 9 0 0 9 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /OakwoodGreen ID z EI";
    },
    "a layer": ({ resource, add, set, catalog }) => {
      const layer = add({ Type: "OCG", Name: text("For Oakwood") });
      resource("Properties", "oakwoodonly", layer);
      set(catalog, { OCProperties: { OCGs: [layer], D: { OFF: [layer] } } });
      return "/OC /oakwoodonly BDC 0 0 30 30 re f EMC 50 50 9 9 re f";
    },
    "a font, with its program and its map": ({ resource, add, stream }) => {
      const program = Buffer.from(arimo.toString("latin1").replaceAll(wide("Arimo R"), wide("Oakwood")), "latin1");
      assert(!program.equals(arimo));
      const names = { FontName: "OakwoodSans", FontFamily: text("Oakwood Sans") };
      const FontDescriptor = { ...names, Flags: 32, FontFile2: stream(program) };
      const ToUnicode = stream("/CMapName /OakwoodSans-UCS def 1 beginbfrange <20> <7e> <0020> endbfrange");
      resource("Font", "Oakwood", add({ Subtype: "TrueType", BaseFont: "OakwoodSans", FontDescriptor, ToUnicode }));
      return "BT /Oakwood 12 Tf 20 50 Td (kept) Tj ET";
    },
    "a field's font": ({ set, catalog, F1 }) => {
      set(catalog, { AcroForm: { Fields: [], DA: text("/OakwoodSans 9 Tf"), DR: { Font: { OakwoodSans: F1 } } } });
      return "";
    },
    "marks and keywords": () => "/Oakwood BMC /P <</OakwoodId 1 /For /Oakwood>> BDC 0 0 9 9 re f EMC EMC BX Oakwood EX",
    "private entries": ({ set, catalog }) => (set(catalog, { OakwoodCase: { For: ["JoLeeLtd", "C123-45-6789"] } }), ""),
    "a colour profile": ({ set, catalog, stream }) => {
      const DestOutputProfile = stream(`desc\0\0Oakwood press\0${wide("Oakwood")}`, { N: 3 });
      return set(catalog, { OutputIntents: [{ DestOutputProfile }] }), "";
    },
  };
  const traces = async (bytes) => (await everythingIn(bytes)).replaceAll("\0", "").match(/oakwood|jo ?lee|45-6789/g);
  for (const [place, draw] of Object.entries(places)) {
    const before = await pageWith(draw);
    const { bytes } = await redacted(before, {
      terms: ["Oakwood", "Jo Lee"],
      patterns: ["/\\d{3}-\\d\\d-\\d{4}/"],
      accept_unverified: true,
    });
    assertEquals([!!await traces(before), await traces(bytes)], [true, null], place);
    assert((await pixelsOf(before)).equals(await pixelsOf(bytes)), place);
  }
});

Deno.test("the format's own names stay, though a term or a pattern spells them", async () => {
  const before = await pageWith(({ resource, stream }) => {
    resource("ColorSpace", "C", ["CalGray", { WhitePoint: [1, 1, 1] }]);
    resource("XObject", "I", stream(Buffer.alloc(4), GREY));
    return `${line("kept", 20, 50)} /C cs 0.5 sc 0 0 9 9 re f 20 0 0 20 90 9 cm /I Do`;
  });
  const terms = ["White", "Gray", "Page", "Ann", "Helvetica", "Cal", "Medi", "Vice"];
  const { bytes, result } = await redacted(before, { terms, patterns: ["/[A-Z][a-z]{4,}/"], accept_unverified: true });
  assertEquals(result.counts.slice(0, terms.length), terms.map(() => 0));
  assert((await pixelsOf(before)).equals(await pixelsOf(bytes)));
});

Deno.test("a font that the viewer supplies keeps its name, and so do the parameters of a filter", async () => {
  const before = await pageWith(({ resource, add, stream }) => {
    resource("Font", "G", add({ Type: "Font", Subtype: "TrueType", BaseFont: "Georgia,Bold" }));
    resource(
      "XObject",
      "I",
      stream(Buffer.alloc(4), { ...GREY, DecodeParms: { EarlyChange: 0, EncodedByteAlign: true } }),
    );
    return "BT /G 12 Tf 20 50 Td (kept) Tj ET /I Do";
  });
  const { result } = await redacted(before, { terms: ["Georgia", "Change", "Encoded"], accept_unverified: true });
  assertEquals(result.counts, [0, 0, 0]);
});

Deno.test("a profile's tables and PostScript's delimiters stay, though a term or a pattern spells them", async () => {
  const ramp = Buffer.from(Array.from({ length: 256 }, (_, level) => level)).toString("latin1");
  const profile = Buffer.alloc(156), tags = [`mft1\0\0\0\0${ramp}`, "text\0\0\0\0for 123456789 IEC61966-2.1"];
  profile.write("acsp", 36);
  [2, 0, 156, tags[0].length, 0, 156 + tags[0].length, tags[1].length]
    .forEach((value, at) => profile.writeUInt32BE(value, 128 + 4 * at));
  const before = await pageWith(({ set, catalog, stream }) => {
    const DestOutputProfile = stream(Buffer.concat([profile, Buffer.from(tags.join(""), "latin1")]), { N: 3 });
    set(catalog, { OutputIntents: [{ DestOutputProfile }], Map: { ToUnicode: stream("/Notice (Case 55512) def") } });
    return "";
  });
  const { bytes } = await redacted(before, { terms: ["123-45-6789"], patterns: ["/.Case \\d+./", "/\\d{5}/"] });
  const all = await everythingIn(bytes);
  for (const kept of ["/0123456789:", "for xxxxxxxxx iec61966", "(xxxxxxxxxx)"]) assert(all.includes(kept), kept);
});

Deno.test("a name with a byte that Unicode takes for a space is changed in content too", async () => {
  const before = await pageWith(({ resource, form }) => {
    resource("XObject", "Voil\xc3\xa0Oakwood", form("0 0 30 30 re f"));
    return Buffer.from("/Voil\xc3\xa0Oakwood Do", "latin1");
  });
  assert((await pixelsOf(before)).equals(await pixelsOf((await redacted(before, { terms: ["Oakwood"] })).bytes)));
});
