// Which columns each piece of a table's text takes.
import { type Bounds, centreX, centreY, overlapX, widthOf } from "../bounds.ts";
import { countOf, rankIn, shareOf } from "../lists.ts";
import type { Line } from "../text/line.ts";
import { isValue, isYear } from "../wording.ts";
import { united } from "./columns.ts";
import { evenGroups, flushGroups } from "./groups.ts";
import { type Divider, isRuledAt, type Range, type TableEntry } from "./table.ts";

/** In a wider table, headings span only the columns that they cross. */
const MAX_SPANNED_COLUMNS = 100;

export class ColumnBands {
  readonly count: number;
  /** Most are parted by rules. */
  readonly ruled: boolean;
  /** How far the text that keeps within each column reaches. */
  readonly extents: { left: number; right: number }[];
  readonly lines: TableEntry[][];
  readonly #places: number[];
  readonly #anyRule: Divider;
  /** For each divider, whether it is ruled beside most lines, so that a lack of the rule means something. */
  readonly #mostlyRuled: boolean[];

  constructor(readonly dividers: Divider[], rows: Line[][], readonly region: Bounds, readonly em: number) {
    this.count = dividers.length + 1;
    this.#anyRule = { at: 0, ruled: united(dividers.flatMap(({ ruled }) => ruled)) };
    const places = this.#places = dividers.map(({ at }) => at);
    this.#mostlyRuled = dividers.map((it) => {
      const isBeside = ([first]: Line[]): boolean => isRuledAt(it, centreY(first));
      // Rules between the headings alone say nothing of the body.
      return it.ruled.length > 0 && shareOf(rows, isBeside) >= 0.3 && rows.findLastIndex(isBeside) >= rows.length >> 1;
    });
    this.ruled = countOf(this.#mostlyRuled, Boolean) * 2 >= dividers.length;
    this.extents = Array.from({ length: this.count }, () => ({ left: Infinity, right: -Infinity }));
    this.lines = rows.map((row) => row.map((line) => this.#entryOf(line)));
    this.extents.forEach((extent, at) => {
      if (extent.left <= extent.right) return;
      extent.left = places[at - 1] ?? region.left;
      extent.right = places[at] ?? region.right;
    });
  }

  #entryOf(line: Line): TableEntry {
    const slack = Math.min(this.em * 0.7, widthOf(line) / 4), y = centreY(line);
    let first = rankIn(this.#places, line.left + slack), last = rankIn(this.#places, line.right - slack);
    // Text that runs over a rule still belongs to one side of it.
    while (first < last && isRuledAt(this.dividers[last - 1], y) && this.#places[last - 1] > centreX(line)) last--;
    while (first < last && isRuledAt(this.dividers[first], y)) first++;
    if (first === last) {
      const extent = this.extents[first];
      extent.left = Math.min(extent.left, line.left);
      extent.right = Math.max(extent.right, line.right);
    }
    const { left, top, right, bottom, words, text, baseline, size, run, bold, italic, order } = line;
    // Spelt out, since a spread that adds fields is many times slower.
    return { left, top, right, bottom, words, text, baseline, size, run, bold, italic, order, first, last };
  }

  areRuledAt(y: number): boolean {
    return isRuledAt(this.#anyRule, y);
  }

  middleOf(column: number): number {
    return (this.extents[column].left + this.extents[column].right) / 2;
  }

  /** Whether the rule after a column, which the table has elsewhere, is left out at this height. */
  isOpenAt(column: number, y: number, inHeader: boolean): boolean {
    const divider = this.dividers[column];
    const expected = this.#mostlyRuled[column] || (inHeader && divider.ruled.length > 0);
    return expected && !isRuledAt(divider, y);
  }

  /** Widens the headings of the first lines over the columns that they name. */
  spreadHeadings(length: number, rules: Divider[]): void {
    if (this.count > MAX_SPANNED_COLUMNS) return;
    const lines = this.lines.slice(0, length), begun = new Set<number>();
    const groupsByLine = lines.map((line, at) => {
      const below = lines.slice(at + 1).flat();
      return evenGroups(line, below, this.extents) ?? flushGroups(line, below, this.extents);
    });
    lines.forEach((line, at) => {
      const below = lines.slice(at + 1).flat(), groups = groupsByLine[at];
      const lower = groupsByLine.slice(at + 1).flatMap((it) => [...it?.values() ?? []]);
      line.forEach((entry, index) => {
        const free = { first: (line[index - 1]?.last ?? -1) + 1, last: (line[index + 1]?.first ?? this.count) - 1 };
        const isTitle = at === 0 && line.length === 1 && below.some(({ first }) => first === 0) &&
          Math.abs(centreX(entry) - centreX(this.region)) < this.em * 0.3;
        const range = (begun.has(entry.first) ? undefined : this.#betweenRules(entry, free)) ??
          this.#overRule(entry, free, below, rules) ??
          (isTitle ? free : undefined) ?? groups?.get(entry) ?? this.#underHeading(entry, line, lines[at - 1]) ??
          this.#overClasses(entry, line, below) ??
          (line.length <= 3 ? this.#overGroups(entry, free, lower) : undefined) ??
          this.#centredOver(
            entry,
            free,
            // A heading that is centred in the height of the header stands beside this one, and not under it.
            below.filter(({ first, top }) => !begun.has(first) && top > entry.baseline),
            line,
            rules,
          );
        if (range) Object.assign(entry, range);
      });
      // A column whose own heading has begun lies under no later one.
      for (const { first, last } of line) if (first === last) begun.add(first);
    });
  }

  #betweenRules(entry: TableEntry, free: Range): Range | undefined {
    const y = centreY(entry), isRuled = (at: number): boolean => isRuledAt(this.dividers[at], y);
    if (!this.ruled && !this.areRuledAt(y)) return undefined;
    let { first, last } = entry;
    while (first > 0 && !isRuled(first - 1)) first--;
    while (last < this.count - 1 && !isRuled(last)) last++;
    const takesStub = this.ruled && (entry.first === 0 || this.dividers[0].ruled.length > 0);
    return first >= free.first && last <= free.last && (first > 0 || takesStub) ? { first, last } : undefined;
  }

  /** A short rule under a heading shows how far it reaches. */
  #overRule(entry: TableEntry, free: Range, below: TableEntry[], rules: Divider[]): Range | undefined {
    const x = centreX(entry), rule = rules.find((it) => it.at > entry.baseline && isRuledAt(it, x));
    if (!rule || !below.some(({ top }) => top > rule.at - this.em / 2)) return undefined;
    const [from, to] = rule.ruled.find(([from, to]) => from <= x && x <= to)!;
    if (Math.abs((from + to) / 2 - x) > this.em * 1.5 && Math.abs(entry.left - from - this.em * 0.3) > this.em * 0.4) {
      return undefined;
    }
    const between = below.filter((it) => it.baseline < rule.at && it.right > from && it.left < to);
    if (between.some((it, at) => at > 0 && it.baseline === between[at - 1].baseline)) return undefined;
    const covered = this.extents.map((_, at) => at).filter((at) => this.middleOf(at) > from && this.middleOf(at) < to);
    const [first, last] = [covered[0], covered.at(-1)!];
    const fits = first >= free.first && last <= free.last && first <= entry.last && last >= entry.first;
    return fits && covered.length < this.count ? { first, last } : undefined;
  }

  /** The second line of a heading that spans. */
  #underHeading(entry: TableEntry, line: TableEntry[], above: TableEntry[] = []): Range | undefined {
    const heading = above.find(({ first, last }) => first < last && first <= entry.first && entry.last <= last);
    if (!heading || entry.baseline - heading.baseline > entry.size * 1.4) return undefined;
    const isAlone = countOf(line, ({ first }) => first >= heading.first && first <= heading.last) === 1;
    const isAligned = Math.abs(centreX(entry) - centreX(heading)) < this.em / 2 ||
      Math.abs(entry.left - heading.left) < 1;
    return isAlone && isAligned ? { first: heading.first, last: heading.last } : undefined;
  }

  /** The one heading over a row of class marks, such as sizes or percentiles. Over years it may name just some. */
  #overClasses(entry: TableEntry, line: TableEntry[], below: TableEntry[]): Range | undefined {
    const marks = below.filter(({ first }) => first > 0), { extents, count } = this;
    if (marks.length !== count - 1 || count < 3 || line.some((it) => it.first > 0 !== (it === entry))) return undefined;
    const share = (centreX(entry) - extents[1].left) / (extents[count - 1].right - extents[1].left);
    return Math.abs(share - 0.5) < 0.2 && marks.every(({ text }) => isValue(text) && !isYear(text))
      ? { first: 1, last: count - 1 }
      : undefined;
  }

  /** A heading in the middle of all the groups below it. */
  #overGroups(entry: TableEntry, free: Range, groups: Range[]): Range | undefined {
    if (groups.length === 0) return undefined;
    const { first } = groups[0],
      { last } = groups.at(-1)!,
      { left } = this.extents[first],
      { right } = this.extents[last];
    const isCentred = Math.abs(centreX(entry) - (left + right) / 2) < (right - left) / (last - first + 1) * 0.6;
    return isCentred && first >= free.first && last <= free.last && first <= entry.first && entry.last <= last
      ? { first, last }
      : undefined;
  }

  /** The widest run of columns, each with a heading of its own below, in whose middle the entry stands. */
  #centredOver(
    entry: TableEntry,
    free: Range,
    below: TableEntry[],
    line: TableEntry[],
    rules: Divider[],
  ): Range | undefined {
    const named = new Set(below.flatMap(({ first, last }) => first === last ? [first] : []));
    if (entry.last === 0 || named.size === 0) return undefined;
    const x = centreX(entry), { extents, em, region } = this;
    // Columns that are set flush have their spare room on one side, and the heading is centred over that too.
    const offset = (first: number, last: number): number => {
      const { left } = extents[first], { right } = extents[last];
      const before = extents[first - 1].right + em, after = (extents[last + 1]?.left ?? region.right + em / 2) - em;
      return Math.min(
        ...[left + right, before + right, left + after, (before + left + right + after) / 2].map((sum) =>
          Math.abs(sum / 2 - x)
        ),
      );
    };
    const next = line[line.indexOf(entry) + 1];
    // Where it fits one column and the headings below follow closely, it is their first line.
    const under = below.find((it) => it.first === entry.first && overlapX(it, entry) > 0);
    const isRuledOff = under &&
      rules.some((it) => it.at > entry.baseline && it.at < under.baseline && isRuledAt(it, x));
    const isStacked = !isRuledOff && entry.first === entry.last && under &&
      under.baseline - entry.baseline < entry.size * 1.35 &&
      [under.left - entry.left, under.right - entry.right, centreX(under) - x].some((shift) =>
        Math.abs(shift) < entry.size * 0.3
      );
    if (isStacked || (entry.first === entry.last && line.length > (this.count - 1) / 2)) return undefined;
    let best: Range | undefined;
    for (let first = entry.first; first >= Math.max(1, free.first) && named.has(first); first--) {
      for (let last = entry.last; last <= free.last && named.has(last); last++) {
        if (next && this.middleOf(last) > (x + centreX(next)) / 2 + this.em && last > entry.last) break;
        const isWider = !best || last - first > best.last - best.first;
        if (isWider && offset(first, last) < em * 0.8) best = { first, last };
      }
    }
    return best;
  }
}
