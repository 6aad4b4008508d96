import { readJsonAsset } from "../../../assets/read.ts";

/** What PDFs and font programs take as known. Made by `config/fonts/pdf-tables.ts`. */
export interface FontTables {
  /** The glyph name of each code, by the encoding's name. */
  encodings: Record<string, string[]>;
  /** A line for each glyph name, with its code point. A file needs few, so they are searched and not parsed. */
  glyphList: string;
  /** Of the standard fonts other than Courier, by glyph name. */
  widths: Record<string, Record<string, number>>;
  macGlyphs: string[];
  cffStrings: string[];
  /** The Expert and Expert Subset character sets. */
  cffCharsets: string[][];
}

export const FONT_TABLES = "pdf/font-tables.json";

const IN_BOTH_DIRECTIONS = "GB-EUC GBpc-EUC GBK-EUC GBKp-EUC GBK2K UniGB-UCS2 UniGB-UTF16 B5pc HKscs-B5 ETen-B5 " +
  "ETenms-B5 CNS-EUC UniCNS-UCS2 UniCNS-UTF16 90ms-RKSJ 90msp-RKSJ 90pv-RKSJ Add-RKSJ EUC Ext-RKSJ UniJIS-UCS2 " +
  "UniJIS-UCS2-HW UniJIS-UTF16 UniJIS2004-UTF16 KSC-EUC KSCms-UHC KSCms-UHC-HW KSCpc-EUC UniKS-UCS2 UniKS-UTF16";

/** Those of ISO 32000-2, table 116, and the Unicode text of each of Adobe's character collections. */
export const PREDEFINED_CMAPS = [
  ...IN_BOTH_DIRECTIONS.split(" ").flatMap((name) => [`${name}-H`, `${name}-V`]),
  ...["83pv-RKSJ-H", "H", "V"],
  ...["GB1", "CNS1", "Japan1", "Korea1"].map((collection) => `Adobe-${collection}-UCS2`),
];

export function cmapAsset(name: string): string {
  return `pdf/${name}.cmap.zst`;
}

let tables: FontTables | undefined;

export function fontTables(): FontTables {
  return tables ??= readJsonAsset<FontTables>(FONT_TABLES);
}

export function namedEncoding(name: string | undefined): string[] | undefined {
  const { encodings } = fontTables();
  return name && Object.hasOwn(encodings, name) ? encodings[name] : undefined;
}
