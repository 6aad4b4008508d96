// Which lines of a table's text make one row. Rules settle it where every row has one; else spacing and wording do.
import { centreY } from "../bounds.ts";
import { countOf, rankIn, runsOf, shareOf } from "../lists.ts";
import { BULLET, startsInLowerCase } from "../wording.ts";
import type { DrawnRows } from "./drawn-rows.ts";
import { hasStub, isRecord } from "./header.ts";
import type { ColumnBands } from "./spans.ts";
import type { Divider, TableEntry, TextLine } from "./table.ts";
import { Wrapping } from "./wrapping.ts";

export interface Row {
  entries: TableEntry[];
  top: number;
  bottom: number;
  /** The rule above it, if there is one. */
  rule?: Divider;
  header: boolean;
}

/** With more lines than this between two rules on average, the rules part groups of rows. */
const LINES_A_GROUP = 6;

/** So many lines that cannot be wraps show that the rules part groups of rows: in all, and to a group without and with a grid. */
const [MIN_BREAKS, BREAKS_A_GROUP] = [3, [1.5, 2.5]];

export function tableRowsOf(columns: ColumnBands, header: number, rules: Divider[], drawn: DrawnRows): Row[] {
  const { lines } = columns;
  const places = rules.map(({ at }) => at), bands = Array.from({ length: rules.length + 1 }, (): TextLine[] => []);
  for (const line of lines) bands[rankIn(places, centreY(line[0]))].push(line);
  const inHeader = new Set(lines.slice(0, header)), body = bands.map((band) => band.filter((it) => !inHeader.has(it)));
  const wrapping = new Wrapping(body, columns, drawn);
  const ruledBands = countOf(body, (band) => band.length > 0);
  const isListed = drawn.joined.size === 0 &&
    wrapping.countPlainBreaks() >= Math.max(MIN_BREAKS, ruledBands * BREAKS_A_GROUP[Number(columns.ruled)]);
  const candidates = body.map((band) => isListed ? wrapping.listedRowsOf(band) : wrapping.rowsOf(band));
  const areRows = (rows: TextLine[][]): boolean => {
    const records = countOf(
      rows,
      (row, at) => row.some(hasStub) && row.some(isRecord) && (at === 0 || !addsTo(rows[0], row)),
    );
    const full = countOf(rows, (row) => row.some(hasStub) && row.some((line) => line.some(({ first }) => first > 0)));
    if (full >= 2 && rows.every(([line], at) => at === 0 || drawn.parted.has(line))) return true;
    if (records >= 2 || (!columns.ruled && rows.length === 2 && full === 1 && headsGroup(rows[0], rows[1]))) {
      return true;
    }
    // The label of a group may have the first line to itself.
    const isLabelled = rows.length > 2 && rows[0].flat().length === 1 && hasStub(rows[0][0]);
    const areComplete = (least: number): boolean =>
      rows.slice(Number(isLabelled)).every((row) => row.length === 1 && row[0].length >= least);
    if (!columns.ruled) {
      const areRulesFew = ruledBands < (lines.length - header) / LINES_A_GROUP;
      return ruledBands <= 2 || (full >= 2 && areRulesFew) || areComplete(Math.max(2, columns.count - 1));
    }
    // In a grid, words make rows of their own only where the whole body has no rules, and is not two lists side by side.
    if (ruledBands === 1 && columns.count > 2 && areComplete(columns.count)) return true;
    const areLists = rows.some(([line]) => line.every(({ text }) => BULLET.test(text)));
    return ruledBands <= 2 && !areLists && full >= Math.max(3, rows.length * (columns.count > 2 ? 0.6 : 0.9));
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
    const splits = isListed || areRows(candidates[at]) || (grouped && candidates[at].some((row) => row.some(isRecord)));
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

/** A bold label alone, over a row in plain type. */
function headsGroup([label, ...more]: TextLine[], [line]: TextLine[]): boolean {
  return more.length === 0 && label.length === 1 && hasStub(label) && label[0].bold && hasStub(line) && !line[0].bold;
}

/** Its figures are the errors of those above, or its label goes on from theirs. */
function addsTo([above]: TextLine[], [line]: TextLine[]): boolean {
  const isBracketed = (it: TextLine): boolean => it.every(({ first, text }) => first === 0 || /^[([]/.test(text));
  return (isBracketed(line) && !isBracketed(above) && line.length > 1) ||
    (startsInLowerCase(line[0].text) && !startsInLowerCase(above[0].text));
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
