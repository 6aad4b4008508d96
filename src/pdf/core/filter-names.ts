import { PDFArray, type PDFDict, PDFName, type PDFObject } from "pdf-lib";

/** The short names that inline images may use. */
export const LONG_FILTER_NAMES: Record<string, string | undefined> = {
  AHx: "ASCIIHexDecode",
  A85: "ASCII85Decode",
  LZW: "LZWDecode",
  Fl: "FlateDecode",
  RL: "RunLengthDecode",
  CCF: "CCITTFaxDecode",
  DCT: "DCTDecode",
};

const FILTER = PDFName.of("Filter");
const BY_SHORT_NAME = new Map<PDFObject | undefined, PDFName>(
  Object.entries(LONG_FILTER_NAMES).map(([short, long]) => [PDFName.of(short), PDFName.of(long!)]),
);

/** Some producers use the short names for any stream, and viewers accept that. */
export function spellOutFilters(stream: PDFDict): void {
  const filter = stream.get(FILTER);
  if (BY_SHORT_NAME.has(filter)) stream.set(FILTER, BY_SHORT_NAME.get(filter)!);
  else if (filter instanceof PDFArray) {
    filter.asArray().forEach((name, at) => filter.set(at, BY_SHORT_NAME.get(name) ?? name));
  }
}
