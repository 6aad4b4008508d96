// Random blocks of format 1 in which every word is unique, so that a lost or repeated one shows.
import * as fc from "fast-check";
import { evenSides } from "../../src/model/style.ts";

const style = fc.record({
  family: fc.constantFrom("helvetica", "times", "courier"),
  size: fc.constantFrom(8, 11, 11, 11, 16),
  bold: fc.boolean(),
  color: fc.constant(0),
});
const gaps = { spaceBefore: fc.constantFrom(0, 6, 18), spaceAfter: fc.constantFrom(0, 8) };
const wordCount = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: 1, max: 12 }) },
  fc.integer({ min: 30, max: 300 }),
);
const rule = { width: 0.5, color: 0x888888 };
const cellStyle = fc.record({
  text: style,
  padding: fc.constantFrom(evenSides(0), evenSides(4)),
  border: fc.constantFrom(undefined, evenSides(rule)),
  verticalAlign: fc.constantFrom(undefined, "middle", "bottom"),
});
const few = (item, maxLength, minLength = 1) => fc.array(item, { minLength, maxLength, size: "max" });

const plainSpan = fc.record({ text: wordCount, style });
const paragraphOf = (span) =>
  fc.record({
    kind: fc.constant("paragraph"),
    spans: few(span, 3),
    level: fc.constantFrom(undefined, undefined, undefined, 1, 2),
    align: fc.constantFrom(undefined, "center", "right", "justify"),
    ...gaps,
  });
const note = fc.record({ text: fc.constant("*"), style, note: few(paragraphOf(plainSpan), 1) });
const paragraph = paragraphOf(fc.oneof({ weight: 15, arbitrary: plainSpan }, note));

function blockOf(depth) {
  if (depth === 0) return paragraph;
  const inner = blockOf(depth - 1), blocks = few(fc.oneof({ weight: 3, arbitrary: paragraph }, inner), 3);
  const box = fc.record({
    kind: fc.constant("box"),
    blocks: few(fc.oneof({ weight: 8, arbitrary: inner }, fc.constant({ kind: "page_break" })), 4, 0),
    padding: fc.constantFrom(undefined, evenSides(6), evenSides(30)),
    border: fc.constantFrom(undefined, evenSides(rule)),
    width: fc.constantFrom(undefined, undefined, "fit", 150, { percent: 60 }),
    minHeight: fc.constantFrom(0, 0, 0, 80, 900),
    keepTogether: fc.boolean(),
    ...gaps,
  });
  const richCell = fc.record({
    content: fc.oneof({ weight: 4, arbitrary: wordCount }, blocks),
    style: cellStyle,
    colSpan: fc.constantFrom(1, 1, 1, 2),
    rowSpan: fc.constantFrom(1, 1, 2, 7),
  });
  const rows = (cell, most, least) => few(fc.record({ cells: few(cell, 4, 0), style: cellStyle }), most, least);
  const cell = fc.oneof({ weight: 4, arbitrary: fc.integer({ min: 0, max: 4 }) }, richCell);
  return fc.oneof(
    paragraph,
    box,
    fc.record({
      kind: fc.constant("columns"),
      items: few(fc.record({ box, grow: fc.constantFrom(0, 1) }), 3),
      gap: fc.constantFrom(0, 10),
      verticalAlign: fc.constantFrom(undefined, "middle"),
      direction: fc.constantFrom("ltr", "rtl"),
    }),
    fc.record({
      kind: fc.constant("list"),
      style,
      items: few(fc.record({ marker: fc.constant("•"), blocks }), 4),
      ...gaps,
    }),
    fc.record({
      kind: fc.constant("table"),
      head: rows(cell, 2, 0),
      body: rows(cell, depth > 1 ? 25 : 4, 1),
      foot: rows(cell, 1, 0),
      width: fc.constantFrom(undefined, "fit"),
      direction: fc.constantFrom("ltr", "rtl"),
      ...gaps,
    }),
  );
}

/** Replaces each word count with that many new words, and returns them all. */
function withWords(shapes) {
  const words = [];
  const fill = (value, key) => {
    if (typeof value === "number" && ["text", "content", "cells"].includes(key)) {
      const made = Array.from(
        { length: value },
        (_, i) => `w${(words.length + i).toString(26).replace(/\d/g, (d) => "qrstuvxyzA"[d])}`,
      );
      words.push(...made);
      return made.map((word) => ` ${word} `).join("").replaceAll("  ", " ");
    }
    if (Array.isArray(value)) return value.map((item) => fill(item, key));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, fill(field, name)]));
  };
  return { blocks: fill(shapes), words };
}

export const randomBlocks = few(blockOf(2), 6).map(withWords);
export const randomPageSize = fc.constantFrom({ width: 595, height: 842 }, { width: 420, height: 300 }, {
  width: 300,
  height: 420,
});
