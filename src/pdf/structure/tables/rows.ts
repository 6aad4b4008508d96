// Which lines of a table's text make one row. Rules settle it where every row has one; else spacing and wording do.
import { centreX, centreY, widthOf } from "../bounds.ts";
import { countOf, median, rankIn, runsOf, shareOf } from "../lists.ts";
import { breaksOff, BULLET, isValue, isYear, startsInLowerCase } from "../wording.ts";
import type { Columns } from "./spans.ts";
import { type Divider, type Entry, ruledLength } from "./table.ts";

export interface Row {
  entries: Entry[];
  top: number;
  bottom: number;
  /** The rule above it, if there is one. */
  rule?: Divider;
  header: boolean;
}

/** The entries that stand level with each other, from the left. */
type TextLine = Entry[];

const MAX_HEADER_LINES = 9;
/** A step this much longer than the one between the lines of a cell leads to another row. */
const ROW_STEP = 1.13;

const baselineOf = (line: TextLine): number => line[0].baseline;
const hasStub = (line: TextLine): boolean => line[0].first === 0;
const isFigure = ({ text }: Entry): boolean => isValue(text) && !isYear(text);

/** Its cells, but for the first, are mostly figures. */
function isRecord(line: TextLine): boolean {
  const data = line.filter(({ first }) => first > 0);
  return data.length > 0 && shareOf(data, isFigure) >= 0.5;
}

/** How many lines at the top name the columns. */
export function headerLength(lines: TextLine[], rules: Divider[], width: number): number {
  const bottoms = lines.map((line) => centreY(line[0]));
  const ends = rules.filter((rule) => ruledLength(rule) > width * 0.85).map(({ at }) => rankIn(bottoms, at))
    .filter((count) => count > 0 && count < lines.length);
  const firstRecord = lines.findIndex((line, at) => hasStub(line) && isRecord(line) && at > 0);
  const limit = Math.min(MAX_HEADER_LINES, firstRecord < 0 ? Infinity : firstRecord);
  // A rule under a title that spans the table does not end the header.
  const ruled = ends.find((count) => count <= limit && lines.slice(0, count).some((line) => line.length > 1));
  if (ruled) return ruled;
  if (hasStub(lines[0]) && isRecord(lines[0]) && !lines[0][0].bold) return 0;
  let length = firstRecord > 0 && firstRecord <= MAX_HEADER_LINES ? firstRecord : 0;
  const isFull = (line: TextLine): boolean => hasStub(line) && line.length >= lines[firstRecord].length;
  if (length > 2 && countOf(lines.slice(0, length), isFull) > 2) length = 0;
  while (length > 1 && lines[length - 1].length === 1 && hasStub(lines[length - 1])) length--;
  if (length > 0) return length;
  const plain = lines.findIndex((line) => !line.every(({ bold }) => bold));
  return plain > 0 && plain <= MAX_HEADER_LINES && lines[plain - 1].length + plain > 2 ? plain : 0;
}

export function rowsOf(lines: TextLine[], header: number, rules: Divider[], columns: Columns): Row[] {
  const places = rules.map(({ at }) => at), bands = Array.from({ length: rules.length + 1 }, (): TextLine[] => []);
  for (const line of lines) bands[rankIn(places, centreY(line[0]))].push(line);
  const inHeader = new Set(lines.slice(0, header)), body = bands.map((band) => band.filter((it) => !inHeader.has(it)));
  const reader = new BodyReader(body, columns);
  const candidates = body.map((band) => reader.rowsOf(band));
  const ruledBands = countOf(body, (band) => band.length > 0);
  const areRows = (rows: TextLine[][]): boolean => {
    const records = countOf(rows, (row) => row.some(hasStub) && row.some(isRecord));
    const full = countOf(rows, (row) => row.some(hasStub) && row.some((line) => line.some(({ first }) => first > 0)));
    if (!columns.ruled) {
      return ruledBands <= 2 || records >= 2 || (full >= 2 && ruledBands < (lines.length - header) / 6) ||
        rows.every((row) => row.length === 1 && row[0].length >= Math.max(2, columns.count - 1));
    }
    return records >= (ruledBands > 4 ? 3 : 2) ||
      (ruledBands <= 2 && full >= 3 && (columns.count > 2 || reader.padded));
  };
  // Where rules enclose groups of rows, they do so throughout.
  const grouped =
    shareOf(candidates.filter((rows) => rows.length > 0), (rows) => rows.length > 1 && areRows(rows)) > 0.3;
  return bands.flatMap((band, at): Row[] => {
    const [top, bottom] = [places[at - 1], places[at]];
    if (band.length === 0) {
      const isRow = columns.ruled && bottom - top > columns.em * 0.9 && columns.areRuledAt((top + bottom) / 2);
      return isRow ? [{ entries: [], top, bottom, rule: rules[at - 1], header: false }] : [];
    }
    const splits = areRows(candidates[at]) || (grouped && candidates[at].some((row) => row.some(isRecord)));
    const groups = [
      ...headerRows(band.filter((line) => inHeader.has(line))),
      ...splits ? candidates[at] : body[at].length > 0 ? [body[at]] : [],
    ];
    return groups.map((group, index) => ({
      entries: group.flat(),
      top: group[0][0].top,
      bottom: group.at(-1)![0].bottom,
      rule: index === 0 ? rules[at - 1] : undefined,
      header: inHeader.has(group[0]),
    }));
  });
}

/** A new level of headings starts where they divide the columns otherwise than those above. */
function headerRows(lines: TextLine[]): TextLine[][] {
  return runsOf(
    lines,
    (line, _, above) =>
      line.some((entry) =>
        above.some((other) =>
          other.some((it) =>
            it.first <= entry.last && entry.first <= it.last && (it.first !== entry.first || it.last !== entry.last)
          )
        )
      ),
  );
}

class BodyReader {
  /** The least step from one line of a column to the next. */
  readonly #leading: number;
  /** Rows stand farther apart than the lines within them. */
  readonly padded: boolean;

  constructor(bands: TextLine[][], private readonly columns: Columns) {
    const steps: { step: number; above: Entry; entry: Entry; line: TextLine }[] = [];
    for (const band of bands) {
      const last = new Map<number, Entry>();
      for (const line of band) {
        for (const entry of line) {
          const above = last.get(entry.first), step = above ? entry.baseline - above.baseline : 0;
          if (above && step > entry.size * 0.85) steps.push({ step, above, entry, line });
          last.set(entry.first, entry);
        }
      }
    }
    const least = steps.reduce((least, { step }) => Math.min(least, step), Infinity);
    const tight = steps.filter(({ step }) => step <= least * ROW_STEP);
    this.#leading = median(tight.map(({ step }) => step)) ?? columns.em * 1.2;
    const wraps = ({ entry, above, line }: (typeof steps)[number]): boolean =>
      !isValue(entry.text) && (line.length < columns.count || readsOn(above, entry));
    this.padded = tight.length < steps.length && this.#leading < columns.em * 1.65 && shareOf(tight, wraps) > 0.6;
  }

  rowsOf(band: TextLine[]): TextLine[][] {
    const rows: TextLine[][] = [];
    let open = new Map<number, Entry>();
    band.forEach((line, at) => {
      if (at === 0 || this.#startsRow(line, band[at - 1], open, band[at + 1])) {
        rows.push([]);
        open = new Map();
      }
      rows.at(-1)!.push(line);
      for (const entry of line) open.set(entry.first, entry);
    });
    return rows;
  }

  /** `open` has the last entry of each column of the row so far. */
  #startsRow(line: TextLine, previous: TextLine, open: Map<number, Entry>, next?: TextLine): boolean {
    const under = line.filter(({ first }) => open.has(first)), above = (entry: Entry): Entry => open.get(entry.first)!;
    const clashes = countOf(
      under,
      (it) => isValue(it.text) && isValue(above(it).text) && !/\d ?[-–/]$/.test(above(it).text),
    );
    if (clashes > 0 && clashes * 2 >= countOf(under, ({ first }) => first > 0)) return true;
    const step = baselineOf(line) - baselineOf(previous), { size } = line[0];
    // Cells that are centred on each other interleave their lines.
    if (step < size * 0.85) return under.some((it) => it.baseline - above(it).baseline > this.#leading * ROW_STEP);
    if (step > this.#leading * ROW_STEP || step > size * 1.75) {
      // Another paragraph or item of a long cell.
      const isLong = (it: Entry): boolean =>
        it.first > 0 && open.has(it.first) && (it.words.length > 4 || BULLET.test(it.text));
      return !(line.length === 1 && isLong(line[0]) && line[0].first === line[0].last && step < size * 2.2);
    }
    if (under.some((it) => it.bold !== above(it).bold && !readsOn(above(it), it)) && hasStub(line)) return true;
    if (this.padded) return false;
    if (!hasStub(line)) {
      if (under.length === 0) return line.some(({ first, last }) => first !== last);
      return !under.some((it) => readsOn(above(it), it)) &&
        (line.length >= Math.max(2, open.size - 1) ||
          !under.every((it) => this.#isFull(above(it), it) || BULLET.test(it.text)));
    }
    const [stub] = line, label = open.get(0);
    if (!label) return under.length > 0;
    if (label.text.endsWith(":")) return true;
    const indent = stub.left - label.left;
    if (open.size === 1) {
      // A label that wraps has its figures on its last line. A label over a group has its members indented alike.
      const isMember = indent > size * 0.3 && next && hasStub(next) && Math.abs(next[0].left - stub.left) < 1;
      return !(readsOn(label, stub) ||
        (this.#isFull(label, stub) && label.words.length > 2 && !isMember && indent > -1));
    }
    if (line.some((it) => it.first > 0 && isValue(it.text) && open.has(it.first))) return true;
    if (startsInLowerCase(label.text) && line.length >= open.size && !breaksOff(label.text)) return true;
    if (readsOn(label, stub)) return false;
    if (line.length >= open.size) {
      return !(line.length > 1 && line.slice(1).every((it) =>
        open.has(it.first) && readsOn(above(it), it) && it.words.length > 2
      ) && this.#isFull(label, stub));
    }
    const leadsOn = line.length === 1 && next && hasStub(next) &&
      (readsOn(stub, next[0]) || next[0].left > stub.left + 1);
    return !!leadsOn || stub.text.endsWith(":") ||
      !under.every((it) => this.#isFull(above(it), it) && !isValue(above(it).text));
  }

  /** The next entry's first word would not have fitted after this one. */
  #isFull(entry: Entry, next: Entry): boolean {
    const extent = this.columns.extents[entry.first];
    const isCentred = Math.abs(centreX(entry) - centreX(next)) < 1;
    return (isCentred ? widthOf(entry) + extent.left : entry.right) + widthOf(next.words[0]) + entry.size * 0.25 >
      extent.right;
  }
}

function readsOn(entry: Entry, next: Entry): boolean {
  if (isValue(entry.text)) return false;
  return breaksOff(entry.text) || (next.text.startsWith("(") && !entry.text.startsWith("(")) ||
    (startsInLowerCase(next.text) && (entry.words.length > 1 || !startsInLowerCase(entry.text)));
}
