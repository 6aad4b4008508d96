// Small font programs, and simple fonts that embed them.
import { Buffer } from "node:buffer";

/** The standard fonts of pdf.js are in the Compact Font Format, whatever their names say. */
export const CFF = Deno.readFileSync(
  new URL("standard_fonts/FoxitSerif.pfb", import.meta.resolve("pdfjs-dist/package.json")),
);
export const TRUETYPE = Deno.readFileSync(new URL("../../../.assets/fonts/arimo.ttf", import.meta.url));

function encrypted(text, key) {
  return Buffer.from([...Buffer.from(`zzzz${text}`, "latin1")].map((byte) => {
    const cipher = byte ^ key >> 8;
    key = (cipher + key) * 52845 + 22719 & 0xffff;
    return cipher;
  })).toString("latin1");
}

/** A Type 1 font whose glyphs are bars of different heights, at the codes from 1 on. Gives its three parts. */
export function type1(names) {
  const bar = (height) =>
    encrypted(
      Buffer.from([139, 248, 136, 13, 139, 22, 248, 36, 6, 248, height, 7, 252, 36, 6, 9, 14]).toString("latin1"),
      4330,
    );
  const outlines = [".notdef", ...names].map((name, at) => `/${name} ${bar(0).length} RD ${bar(20 * at)} ND\n`).join(
    "",
  );
  const clear = "%!PS-AdobeFont-1.0: Bars\n10 dict begin /FontName /Bars def /FontType 1 def /PaintType 0 def\n" +
    "/FontMatrix [0.001 0 0 0.001 0 0] def /FontBBox {0 0 500 700} def\n/Encoding 256 array\n" +
    `0 1 255 {1 index exch /.notdef put} for\n${names.map((name, at) => `dup ${at + 1} /${name} put\n`).join("")}` +
    "readonly def\ncurrentdict end\ncurrentfile eexec\n";
  const secret = "dup /Private 8 dict dup begin /RD {string currentfile exch readstring pop} executeonly def\n" +
    "/ND {noaccess def} executeonly def /BlueValues [] def /password 5839 def /MinFeature {16 16} def\n" +
    `2 index /CharStrings ${names.length + 1} dict dup begin\n${outlines}end end readonly put noaccess put\n` +
    "dup /FontName get exch definefont pop mark currentfile closefile\n";
  return [clear, encrypted(secret, 55665), `${"0".repeat(64)}\n`.repeat(8) + "cleartomark\n"].map((part) =>
    Buffer.from(part, "latin1")
  );
}

export function embedded({ add, stream }, Subtype, file, data, entries, more) {
  const FontDescriptor = add({
    Type: "FontDescriptor",
    FontName: "ABCDEF+Test",
    Flags: Subtype === "TrueType" ? 32 : 4,
    [file]: stream(data, entries),
  });
  const widths = { FirstChar: 0, LastChar: 255, Widths: Array(256).fill(600) };
  return add({ Type: "Font", Subtype, BaseFont: "ABCDEF+Test", FontDescriptor, ...widths, ...more });
}

export function embeddedType1(file, names) {
  const parts = type1(names), [Length1, Length2, Length3] = parts.map(({ length }) => length);
  return embedded(file, "Type1", "FontFile", Buffer.concat(parts), { Length1, Length2, Length3 });
}
