import { PDFDict, PDFRawStream } from "pdf-lib";
import { numberAt, numbersAt } from "./objects.ts";
import { lastPlaceOf, type ObjectParser } from "./object-parser.ts";
import { decodeRows } from "./unpack.ts";

export interface CrossReferences {
  /** By object number: a byte offset, or the negated number of the object stream that holds it, or 0 if it is free. */
  places: Map<number, number>;
  /** Newest first. */
  trailers: PDFDict[];
}

/** Where the current version of each object lies. Throws if the file's tables are unsound. */
export function readCrossReferences(parser: ObjectParser): CrossReferences {
  const places = new Map<number, number>();
  const trailers: PDFDict[] = [];
  const last = lastPlaceOf("startxref", parser.data);
  if (last < 0 || parser.data.includes("endobj", last)) throw new SyntaxError("No table at the end");
  const visited = new Set<number>();
  let offset: number | undefined = parser.at(last + "startxref".length).integer();
  while (offset) {
    if (visited.has(offset)) throw new SyntaxError("The tables form a loop");
    visited.add(offset);
    const section = new Map<number, number>();
    const trailer: PDFDict = parser.at(offset).accept("xref")
      ? readTable(parser, section)
      : readStream(parser, section);
    // A table may list as free the objects that only newer readers should find.
    const hidden = numberAt(trailer, "XRefStm");
    if (hidden) readStream(parser.at(hidden), section);
    for (const [number, place] of section) if (!places.has(number)) places.set(number, place);
    trailers.push(trailer);
    offset = numberAt(trailer, "Prev");
  }
  return { places, trailers };
}

function readTable(parser: ObjectParser, section: Map<number, number>): PDFDict {
  while (!parser.accept("trailer")) {
    const first = parser.integer(), count = parser.integer();
    for (let number = first; number < first + count; number++) {
      const offset = parser.integer();
      parser.integer();
      const used = parser.accept("n");
      if (!used && !parser.accept("f")) throw new SyntaxError("Unreadable table entry");
      section.set(number, used ? offset : 0);
    }
  }
  const trailer = parser.parseObject();
  if (!(trailer instanceof PDFDict)) throw new SyntaxError("No trailer");
  return trailer;
}

function readStream(parser: ObjectParser, section: Map<number, number>): PDFDict {
  parser.objectHeader();
  const stream = parser.parseObject();
  const rows = stream instanceof PDFRawStream && decodeRows(stream);
  if (!rows) throw new SyntaxError("Unreadable table");
  const { dict } = stream;
  const widths = numbersAt(dict, "W");
  if (widths.length !== 3 || !(widths[1] > 0) || widths.some((width) => width < 0 || width > 8)) {
    throw new SyntaxError("Unreadable table");
  }
  const listed = numbersAt(dict, "Index");
  const ranges = listed.length > 0 ? listed : [0, numberAt(dict, "Size") ?? 0];
  let position = 0;
  const field = (width: number): number => {
    let value = 0;
    while (width-- > 0) value = value * 256 + rows[position++];
    return value;
  };
  for (let range = 0; range + 1 < ranges.length; range += 2) {
    for (let index = 0; index < ranges[range + 1] && position < rows.length; index++) {
      const type = widths[0] ? field(widths[0]) : 1, place = field(widths[1]);
      position += widths[2];
      const number = ranges[range] + index;
      if (!section.get(number)) section.set(number, type === 1 ? place : type === 2 ? -place : 0);
    }
  }
  return dict;
}
