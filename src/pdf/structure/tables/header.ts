// Where a table's headings end and its body starts.
import { centreX, centreY } from "../bounds.ts";
import { countOf, median, rankIn } from "../lists.ts";
import { areFigures, breaksOff, isValue, startsInLowerCase } from "../wording.ts";
import type { DrawnRows } from "./drawn-rows.ts";
import { type Divider, ruledLength, type TextLine } from "./table.ts";

const MAX_HEADER_LINES = 9;
const MIN_CLASSES = 3;
/** In ems: more white than lies between the lines of one heading. */
const BODY_GAP = 0.6;

export const hasStub = (line: TextLine): boolean => line[0].first === 0;

/** Its cells, but for the first, are mostly figures. */
export function isRecord(line: TextLine): boolean {
  return areFigures(line.filter(({ first }) => first > 0).map(({ text }) => text));
}

/** How many lines at the top name the columns. */
export function headerLength(lines: TextLine[], rules: Divider[], width: number, { joined }: DrawnRows): number {
  let length = apparentLength(lines, rules, width);
  // The last lines of the longest heading may look like a row.
  const goesOn = (line: TextLine): boolean =>
    joined.has(line) && !rules.some(({ at }) => at > lines[length - 1][0].baseline && at < line[0].baseline);
  while (length > 0 && length < MAX_HEADER_LINES && goesOn(lines[length])) length++;
  return length;
}

function apparentLength(lines: TextLine[], rules: Divider[], width: number): number {
  const bottoms = lines.map((line) => centreY(line[0]));
  // A rule that leaves out the stub lies under headings that span.
  const stubEnd = median(lines.filter(hasStub).map(([stub]) => stub.right)) ?? Infinity;
  const ends = rules.filter((rule) => ruledLength(rule) > width * 0.85 && rule.ruled[0][0] < stubEnd).map(({ at }) =>
    rankIn(bottoms, at)
  )
    .filter((count) => count > 0 && count < lines.length);
  // A label may serve several rows, and stand beside a later one. A total may have none.
  const isUnlabelledRow = (line: TextLine, above: TextLine): boolean =>
    line.length > 1 && hasStub(above) && !line.some(({ bold }) => bold) &&
    (above.every(({ bold }) => bold) || !isValue(line[0].text)) &&
    line.slice(1).every(({ text }) => /^[^\p{L}(]+$/u.test(text) && isValue(text));
  // Figures that are centred on a label of two lines stand level with neither.
  const isLabelled = (line: TextLine, above: TextLine): boolean =>
    hasStub(line) || isUnlabelledRow(line, above) ||
    (above.length === 1 && hasStub(above) && line[0].top < above[0].bottom);
  // "Rate per" goes on with "1,000".
  const endsHeadings = (line: TextLine, above: TextLine): boolean =>
    line.every(({ first, text }) => !isValue(text) || above.some((it) => it.first === first && breaksOff(it.text)));
  const firstRecord = lines.findIndex((line, at) =>
    at > 0 && isLabelled(line, lines[at - 1]) && isRecord(line) && !endsHeadings(line, lines[at - 1])
  );
  if (firstRecord > 0 && firstRecord < MAX_HEADER_LINES && namesClasses(lines, firstRecord, ends)) {
    return firstRecord + 1;
  }
  const limit = Math.min(MAX_HEADER_LINES, firstRecord < 0 ? Infinity : firstRecord);
  // A rule under a title that spans the table does not end the header.
  // Nor does one under headings that span, if those of the single columns follow before the next rule.
  const isUpperTier = (count: number, next: number): boolean =>
    next <= limit && onlySpan(lines.slice(0, count), lines.slice(count, next)) &&
    (firstRecord > 0 || lines.slice(count, next).flat().every(({ bold }) => bold));
  const ruled = ends.find((count, at) =>
    count <= limit && lines.slice(0, count).some((line) => line.length > 1) && !isUpperTier(count, ends[at + 1])
  );
  if (ruled) return ruled;
  if (hasStub(lines[0]) && isRecord(lines[0]) && !lines[0][0].bold) return 0;
  if (lines.length > 1 && hasStub(lines[0]) && isRecord(lines[0]) && isRecord(lines[1])) return 1;
  let length = firstRecord > 0 && firstRecord <= MAX_HEADER_LINES ? firstRecord : 0;
  const isFull = (line: TextLine): boolean => hasStub(line) && line.length >= lines[firstRecord].length;
  if (length > 2 && countOf(lines.slice(0, length), isFull) > 2) length = 0;
  const row = lines.slice(0, length).findIndex((line, at) => at > 0 && isFull(line) && startsBody(line, lines[at - 1]));
  if (row > 0) length = row;
  // Rows that are mostly words may come before the first record, and then only the bold type shows where they start.
  const plain = lines.findIndex((line) => !line.every(({ bold }) => bold));
  if (plain > 0 && lines.slice(plain, length).some(isFull) && lines.slice(0, plain).some((line) => line.length > 2)) {
    length = plain;
  }
  while (length > 1 && labelsRows(lines, length - 1, rules)) length--;
  if (length > 0) return length;
  return plain > 0 && plain <= MAX_HEADER_LINES && lines[plain - 1].length + plain > 2 ? plain : 0;
}

/** The upper lines have headings, but too few for the columns that the lower fill. */
function onlySpan(upper: TextLine[], lower: TextLine[]): boolean {
  const [few, many] = [upper, lower].map((lines) =>
    Math.max(0, ...lines.map((line) => countOf(line, ({ first }) => first > 0)))
  );
  return few > 0 && few * 2 <= many;
}

/** Figures head columns too, such as ages or percentiles under one heading that spans. They rise, or a rule sets them off. */
function namesClasses(lines: TextLine[], at: number, ends: number[]): boolean {
  const above = lines.slice(0, at), line = lines[at];
  if (at + 1 === lines.length || !onlySpan(above, [line])) return false;
  const marks = line.flatMap(({ first, text }) => first > 0 && /\d[\d,.]*/.exec(text)?.[0] || [])
    .map((mark) => parseFloat(mark.replaceAll(",", "")));
  const rise = marks.length >= MIN_CLASSES && marks.every((mark, index) => index === 0 || mark > marks[index - 1]);
  if (ends.includes(at)) return rise && !above.some(hasStub) && ends.includes(at + 1);
  return ends.includes(at + 1) || (rise && above.flat().filter(({ first }) => first > 0).length === 1);
}

/** It has a figure, and stands well below a full line of words. */
function startsBody(line: TextLine, above: TextLine): boolean {
  return above.length >= line.length && line[0].top - above[0].bottom > line[0].size * BODY_GAP &&
    !above.some(({ text }) => isValue(text)) && line.some(({ text }) => areFigures([text]));
}

/** A lone text under the headings: in the stub, or else set off from them, across their columns, or set as a later label is. */
function labelsRows(lines: TextLine[], place: number, rules: Divider[]): boolean {
  const line = lines[place], above = lines[place - 1];
  if (line.length > 1) return false;
  const [{ first, last, text, baseline, size }] = line;
  if (first === 0) return !(hasStub(above) && breaksOff(above[0].text));
  if (above.length < 2 || startsInLowerCase(text) || /^[([]/.test(text)) return false;
  return first < last || baseline - above[0].baseline > size * 1.6 ||
    rules.some(({ at }) => at > above[0].baseline && at < baseline) ||
    lines.slice(place + 2).some(([it, other]) =>
      !other && !isValue(it.text) && Math.abs(centreX(it) - centreX(line[0])) < 1
    );
}
