// Adobe's encodings, glyph names, font metrics and CMaps, which PDFs refer to by name. pdf.js ships them all.
import { join } from "@std/path";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import type { FontTables } from "../../src/pdf/content/fonts/tables.ts";

const INTERNALS = "getGlyphsUnicode, getDingbatsGlyphsUnicode, getMetrics, getEncoding, MacStandardGlyphOrdering, " +
  "CFFStandardStrings, ExpertCharset, ExpertSubsetCharset, BinaryCMapReader";
const ENCODINGS = ["Standard", "WinAnsi", "MacRoman", "MacExpert", "Expert", "SymbolSet", "ZapfDingbats"];

/** pdf.js does not export its tables, so a copy of its worker that does is loaded. */
async function internalsOf(folder: string) {
  const path = join(folder, "build/internals.mjs");
  const source = Deno.readTextFileSync(join(folder, "build/pdf.worker.mjs"));
  Deno.writeTextFileSync(path, `${source}\nexport { ${INTERNALS} };`);
  return await import(pathToFileURL(path).href);
}

let internals: ReturnType<typeof internalsOf> | undefined;

export async function fontTables(folder: string): Promise<Uint8Array> {
  const pdfjs = await (internals ??= internalsOf(folder));
  const widths = Object.entries(pdfjs.getMetrics()).flatMap(([name, table]) =>
    typeof table === "function" ? [[name, table()]] : []
  );
  const tables: FontTables = {
    encodings: Object.fromEntries(ENCODINGS.map((name) => [`${name}Encoding`, pdfjs.getEncoding(`${name}Encoding`)])),
    glyphList: Object.entries({ ...pdfjs.getGlyphsUnicode(), ...pdfjs.getDingbatsGlyphsUnicode() })
      .map(([name, point]) => `\n${name} ${point}`).join(""),
    widths: Object.fromEntries(widths),
    macGlyphs: pdfjs.MacStandardGlyphOrdering,
    cffStrings: pdfjs.CFFStandardStrings,
    cffCharsets: [pdfjs.ExpertCharset, pdfjs.ExpertSubsetCharset],
  };
  return Buffer.from(JSON.stringify(tables));
}

/** A predefined CMap in the syntax that PDFs embed, so that one parser reads both. */
export async function predefinedCMap(folder: string, name: string): Promise<Uint8Array> {
  const { BinaryCMapReader } = await (internals ??= internalsOf(folder));
  const hex = (code: number, bytes = 1): string =>
    `<${code.toString(16).padStart(2 * bytes, "0").replace(/^.(..)*$/, "0$&")}>`;
  const text = (bytes: string): string => `<${Buffer.from(bytes, "latin1").toString("hex")}>`;
  const sections: Record<string, string> = { codespacerange: "", cidchar: "", cidrange: "", bfchar: "", bfrange: "" };
  const map = {
    vertical: false,
    addCodespaceRange: (bytes: number, low: number, high: number) =>
      sections.codespacerange += hex(low, bytes) + hex(high, bytes),
    mapOne: (code: number, to: number | string) =>
      typeof to === "number" ? sections.cidchar += hex(code) + to : sections.bfchar += hex(code) + text(to),
    mapCidRange: (low: number, high: number, cid: number) => sections.cidrange += hex(low) + hex(high) + cid,
    mapBfRange: (low: number, high: number, to: string) => sections.bfrange += hex(low) + hex(high) + text(to),
  };
  let head = "";
  const binary = Deno.readFileSync(join(folder, "cmaps", `${name}.bcmap`));
  await new BinaryCMapReader().process(binary, map, (base: string) => head = `/${base} usecmap\n`);
  const body = Object.entries(sections).map(([kind, entries]) => `0 begin${kind} ${entries} end${kind}\n`);
  return Buffer.from(`${head}/WMode ${Number(map.vertical)} def\n${body.join("")}`);
}
