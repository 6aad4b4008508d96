// Where no rule parts them, two lines are one row if a cell wraps from the one to the other.
import { widthOf } from "../bounds.ts";
import { countOf, median, runsOf, shareOf, sumOf } from "../lists.ts";
import { breaksOff, BULLET, endsSentence, isMeasure, isValue, startsInLowerCase } from "../wording.ts";
import type { DrawnRows } from "./drawn-rows.ts";
import type { ColumnBands } from "./spans.ts";
import type { TableEntry } from "./table.ts";

/** An entry and the one above it in its column, with the places of their lines in the band. */
interface Pair {
  band: TableEntry[][];
  above: TableEntry;
  entry: TableEntry;
  from: number;
  to: number;
  step: number;
}

/** A step this much longer than the one between the lines of a cell leads to another row. */
const ROW_STEP = 1.13;
/** In ems. Lines that are closer belong to cells that are centred on each other; farther ones never to one cell. */
const [MIN_LEADING, MAX_LEADING] = [0.85, 1.75];
const PLAIN_LEADING = 1.3;
/** What a break counts for if only the first cell shows it, since a label may be broken by hand. */
const LONE_BREAK = 0.7;
/** In ems: with nothing to show that a stub is narrower, it is taken to have this much room, if the next column leaves it. */
const USUAL_STUB_WIDTH = 14;
/** In ems. */
const MIN_WRAPPED_WIDTH = 9;
/** In ems. */
const MIN_INDENT = 0.3;
const SENTENCE_CASE = /^\p{Lu}\p{Ll}.* \p{Ll}{4}/u;
const ANSWER = /^(?:[\p{So}\p{Co}•√×]|Yes|No|[YN])$/u;

export class Wrapping {
  readonly #pairs: Map<TableEntry[][], Pair[]>;
  /** The longest step between two lines of a cell. */
  readonly #leading: number;
  /** Columns whose entries all start in lower case, where that is no sign of a wrap. */
  readonly #lowerCase: Set<number>;
  /** Rows stand farther apart than the lines within them. */
  readonly #padded: boolean;
  /** A label that wraps has its figures on its first line, and not on its last. */
  readonly #topAligned: boolean;
  /** Where a label has to wrap. */
  readonly #stubEnd: number;
  /** Where groups of rows start. Empty if labels wrap, since their further lines may hang by the same indent. */
  readonly #groups: Pair[];

  /** A band is the lines between two rules. */
  constructor(bands: TableEntry[][][], private readonly columns: ColumnBands, private readonly drawn: DrawnRows) {
    const pairs = bands.flatMap(pairsIn), lines = bands.flat();
    this.#pairs = Map.groupBy(pairs, ({ band }) => band);
    this.#lowerCase = new Set(
      [...Map.groupBy(lines.flat(), ({ first }) => first)]
        .filter(([, entries]) => shareOf(entries, ({ text }) => !/^\P{L}*\p{Lu}/u.test(text)) > 0.95).map(([column]) =>
          column
        ),
    );
    const wraps = pairs.filter((pair) =>
      pair.step < pair.entry.size * MAX_LEADING && !drawn.parted.has(pair.band[pair.to]) &&
      (this.#readsOn(pair) || (drawn.joined.has(pair.band[pair.to]) && !clashes(pair)))
    );
    const least = pairs.reduce((least, { step }) => Math.min(least, step), columns.em * MAX_LEADING);
    // With no wrap to go by, the closest lines give the leading, if they are close enough to be a paragraph's.
    const usual = median(wraps.map(({ step }) => step)) ?? Math.min(least, columns.em * PLAIN_LEADING);
    this.#leading = Math.min(usual, least * 1.1) * ROW_STEP;
    const steps = bands.flatMap((band) => band.slice(1).map((line, at) => line[0].baseline - band[at][0].baseline));
    const records = countOf(lines, (line) => line.some(isFigure));
    const labels = countOf(lines, ([{ first, text }]) => first === 0 && !startsInLowerCase(text));
    const rows = Math.max(records, labels * 0.6) - bands.length;
    this.#padded = countOf(steps, (step) => step > this.#leading) >= Math.max(1, rows * 0.7) &&
      !pairs.some((pair) => pair.step <= this.#leading && clashes(pair));
    const ofLabels = wraps.filter(({ entry }) => entry.first === 0);
    this.#topAligned =
      countOf(ofLabels, ({ band, from, to }) => band[from].length > band[to].length) * 2 > ofLabels.length;
    const [stub, next] = columns.extents, { em } = columns;
    const room = next && ofLabels.length === 0 ? Math.min(stub.left + em * USUAL_STUB_WIDTH, next.left - em) : 0;
    this.#stubEnd = Math.max(stub.right, room);
    const isShortLabel = ({ band, above, entry, from, to }: Pair): boolean =>
      above.first === 0 && band[from].length === 1 && band[to].some(isFigure) && !this.#isFull(above, entry);
    this.#groups = ofLabels.length === 0 ? pairs.filter((it) => opensGroup(it) || isShortLabel(it)) : [];
  }

  rowsOf(band: TableEntry[][]): TableEntry[][][] {
    const pairs = this.#pairs.get(band) ?? [], joined = new Uint8Array(band.length);
    for (const pair of pairs) if (this.#wraps(pair)) joined.fill(1, pair.from + 1, pair.to + 1);
    const arriving = Map.groupBy(pairs, ({ to }) => to);
    const rows = runsOf([...band.keys()], (at, _, [start]) => {
      const line = band[at], { size } = line[0], step = line[0].baseline - band[at - 1][0].baseline;
      const under = (arriving.get(at) ?? []).filter(({ from }) => from >= start), clashing = countOf(under, clashes);
      if (clashing > 0 && clashing * 2 >= countOf(under, ({ entry }) => entry.first > 0)) return true;
      if (this.drawn.joined.has(line) || step < size * MIN_LEADING) return false;
      const label = under.find(({ entry }) => entry.first === 0), readingOn = countOf(under, (it) => this.#readsOn(it));
      // A label may be broken by hand, with a row of the file's for each of its lines.
      if (this.drawn.parted.has(line)) return !(line.length === 1 && readingOn === 1 && joined[at]);
      const isComplete = under.length > 2 && line.length >= band[start].length - 1 && label?.from === start;
      // Sparse rows have their figures in different columns.
      const isNewFigure = (entry: TableEntry): boolean => isFigure(entry) && !under.some((it) => it.entry === entry);
      if (label && !this.#readsOn(label) && band[label.from].some(isFigure) && line.some(isNewFigure)) return true;
      // A new label counts for more than the wording of one other cell.
      if (label && !this.#wraps(label) && (clashing > 0 || (isComplete && readingOn * 2 < under.length))) return true;
      if (joined[at]) return false;
      // Cells that the row still lacks, set a line lower than its label.
      return under.length > 0 || step > this.#leading || line.some(({ first, last }) => first === 0 || first < last);
    });
    return rows.map((row) => row.map((at) => band[at]));
  }

  /** In a table of words: how many lines of several cells start anew, although the line above had room. */
  countPlainBreaks(): number {
    const pairs = [...this.#pairs.values()];
    if (this.#padded || shareOf(pairs.flat(), ({ entry }) => isValue(entry.text)) > 0.1) return 0;
    return sumOf(pairs, (own) => {
      const breaks = Map.groupBy(own.filter((pair) => this.#breaks(pair)), ({ to }) => to);
      return sumOf(
        [...breaks.values()],
        ([{ band, to, entry }, second]) => second ? 1 : band[to].length > 1 && band[to][0] === entry ? LONE_BREAK : 0,
      );
    });
  }

  /** For such a table, whose spacing and capitals say nothing: a row starts wherever a cell cannot have wrapped. */
  listedRowsOf(band: TableEntry[][]): TableEntry[][][] {
    const arriving = Map.groupBy(this.#pairs.get(band) ?? [], ({ to }) => to);
    return runsOf([...band.keys()], (at) => {
      const pairs = arriving.get(at) ?? [], [first] = band[at];
      if (first.baseline - band[at - 1][0].baseline < first.size * MIN_LEADING) return false;
      if (band[at].length === 1 && first.first > 0 && first.words.length > 2 && startsInLowerCase(first.text)) {
        return false;
      }
      return pairs.length < band[at].length || pairs.some((pair) => pair.from < at - 1 || this.#breaks(pair)) ||
        (band[at].length === this.columns.count && !pairs.some((pair) => this.#readsOn(pair)));
    }).map((row) => row.map((at) => band[at]));
  }

  #breaks({ above, entry }: Pair): boolean {
    return !this.#isFull(above, entry) && !breaksOff(above.text) && !BULLET.test(entry.text) &&
      !entry.text.startsWith("(");
  }

  #wraps(pair: Pair): boolean {
    const { band, above, entry, from, to, step } = pair, upper = band[from], lower = band[to];
    if (clashes(pair) || opensLowerCaseGroup(pair)) return false;
    // A label across the columns does not go on in a row that has figures under it.
    if (lower.some(({ first, text }) => first > entry.last && first <= above.last && isValue(text))) return false;
    // Nor does a label that stands alone over the figures.
    if (upper.length === 1 && above.first > 0 && lower.length > 2 && isValue(entry.text) && !breaksOff(above.text)) {
      return false;
    }
    if (step > this.#leading) {
      // Another paragraph or item of a long cell.
      const isLong = (entry.words.length > 4 && endsSentence(above.text)) || BULLET.test(entry.text);
      return entry.first > 0 && entry.first === entry.last && lower.length === 1 && isLong && step < entry.size * 2.2;
    }
    if (this.#readsOn(pair)) return true;
    if (above.bold !== entry.bold || (entry.first === 0 && lower.length > 1 && isValue(entry.text))) return false;
    if (this.#startsGroup(pair)) return false;
    if (this.#padded) return true;
    // A list of names, such as those of a program.
    if (startsInLowerCase(entry.text) && above.words.length === 1 && entry.words.length === 1) return false;
    if (isValue(above.text)) return false;
    // A colon ends the label of a group, and elsewhere leads on within its cell.
    if (above.text.endsWith(":")) return entry.first > 0 && lower.length === 1;
    const isFull = this.#isFull(above, entry);
    if (entry.first > 0) {
      // Where cells are set at the bottom of their row, it is the first line of the next.
      const next = band[to + 1], rest = next?.find(({ first }) => first === entry.first);
      if (rest && next[0].first === 0 && this.#readsOn({ ...pair, above: entry, entry: rest })) return false;
      return lower[0].first > 0 &&
        (BULLET.test(entry.text) || (isFull && lower.length < Math.max(2, this.columns.count - 1)));
    }
    const indent = entry.left - above.left, next = band[to + 1]?.[0];
    if (indent < -1 || entry.text.endsWith(":")) return false;
    if (upper.length > 1 && lower.length === 1 && this.#endsLabel(pair, next)) return true;
    if (!isFull) return false;
    if (upper.length === 1) return !opensGroup(pair) && (lower.length === 1 || !this.#topAligned);
    const leadsOn = next?.first === 0 && (startsInLowerCase(next.text) || next.left > entry.left + 1);
    return lower.length < upper.length && !leadsOn && (this.#topAligned || !upper.some(isFigure) || indent > 1);
  }

  /** A lone label and a row, set as the label and first row of some group are. The group may have no other row. */
  #startsGroup({ band, above, entry, from, to }: Pair): boolean {
    if (band[from].length > 1) return false;
    // With no indent to go by, the line must have had room for more, or each must read as a label of its own.
    const hasRoom = above.right + widthOf(entry.words[0]) + entry.size < this.columns.extents[1]?.left;
    const isOwnLabel = hasRoom || [above, entry].every(({ text }) => SENTENCE_CASE.test(text));
    const isIndented = entry.left - above.left > entry.size * MIN_INDENT;
    return (isIndented || (isOwnLabel && !this.#padded && band[to].some(isFigure))) &&
      this.#groups.some((it) => Math.abs(it.above.left - above.left) < 1 && Math.abs(it.entry.left - entry.left) < 1);
  }

  /** A lone line under a row's label. It could also name the next group of rows, or start the next label. */
  #endsLabel({ above, entry }: Pair, next: TableEntry | undefined): boolean {
    const { right } = this.columns.extents[0], space = entry.size * 0.25;
    if (above.right + space + widthOf(entry.words[0]) < right - entry.size) return false;
    if (!next || next.first > 0) return !next;
    if (entry.left > above.left + 1) return next.left < entry.left - 1 || breaksOff(entry.text);
    const hasRoom = entry.right + space + widthOf(next.words[0]) < right && !startsInLowerCase(next.text);
    return above.words.length > 2 && widthOf(above) > entry.size * MIN_WRAPPED_WIDTH && hasRoom &&
      next.left < entry.left + 1;
  }

  #readsOn(pair: Pair): boolean {
    const { band, above, entry, to } = pair;
    if (isValue(above.text)) return band[to].length === 1 && entry.first === 0 && /^\(\p{Ll}/u.test(entry.text);
    if (opensLowerCaseGroup(pair)) return false;
    if (breaksOff(above.text) || (entry.text.startsWith("(") && !above.text.startsWith("("))) return true;
    return startsInLowerCase(entry.text) && !isValue(entry.text) && !this.#lowerCase.has(entry.first);
  }

  /** The next entry's first word would not have fitted after this one. */
  #isFull(entry: TableEntry, next: TableEntry): boolean {
    const { left, right: end } = this.columns.extents[entry.first], right = entry.first === 0 ? this.#stubEnd : end;
    const isCentred = Math.abs(entry.left + entry.right - next.left - next.right) < 2;
    return (isCentred ? left + widthOf(entry) : entry.right) + widthOf(next.words[0]) + entry.size * 0.25 > right;
  }
}

const isFigure = ({ first, text }: TableEntry): boolean => first > 0 && isValue(text);

/** A lone label, and under it two rows that are indented alike. */
function opensGroup({ band, above, entry, from, to }: Pair): boolean {
  const next = band[to + 1];
  return entry.first === 0 && band[from].length === 1 && entry.left - above.left > entry.size * MIN_INDENT &&
    next?.[0].first === 0 && Math.abs(next[0].left - entry.left) < 1;
}

/** Its first member starts in lower case as the second does, and so is not the rest of the label. */
function opensLowerCaseGroup(pair: Pair): boolean {
  const { band, above, to } = pair;
  return opensGroup(pair) && !breaksOff(above.text) &&
    [band[to], band[to + 1]].every((line) => startsInLowerCase(line[0].text) && line.some(isFigure));
}

function pairsIn(band: TableEntry[][]): Pair[] {
  const last = new Map<number, { above: TableEntry; from: number }>(), pairs: Pair[] = [];
  band.forEach((line, to) => {
    for (const entry of line) {
      const before = last.get(entry.first), step = before ? entry.baseline - before.above.baseline : 0;
      if (before && step > entry.size * MIN_LEADING) {
        pairs.push({ band, above: before.above, entry, from: before.from, to, step });
      }
      last.set(entry.first, { above: entry, from: to });
    }
  });
  return pairs;
}

/** A figure under a figure, a tick under a tick, or a text under itself. */
function clashes({ above, entry }: Pair): boolean {
  if (entry.text === above.text) return true;
  const isWhole = ({ text }: TableEntry): boolean => isValue(text) || ANSWER.test(text);
  const areFigures = isWhole(entry) && isWhole(above) ||
    entry.first > 0 && [above, entry].every(({ text }) => isMeasure(text) || isValue(text) && !text.startsWith("("));
  return areFigures && !/\d ?[-–/]$/.test(above.text);
}
