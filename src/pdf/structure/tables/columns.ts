// Where a table's columns part: at its vertical rules, and at the channels of white that run through its rows.
import { type Bounds, centreX, centreY } from "../bounds.ts";
import { countOf, rankIn, runsOf, shareOf } from "../lists.ts";
import type { Ruling } from "../rulings.ts";
import type { Line } from "../text/line.ts";
import { isValue, isYear, MARKER, startsInLowerCase } from "../wording.ts";
import { type Divider, isRuledAt } from "./table.ts";

/** In ems: rules that stand closer are one double rule. */
const DOUBLE_RULE = 0.45;
/** In ems: a narrower ruled column with no text is a spacer. */
const MIN_EMPTY_COLUMN = 2;
/** In points. */
const CLEARANCE = 0.3;
/** Of the columns: a line of headings that span fills fewer. */
const FULL_SHARE = 2 / 3;
/** Unlike an error in brackets or a share, it is no gloss on the figure before it. */
const BARE_FIGURE = /^[-−–$€£]?\d[\d.,]*$/;

/** Groups parallel rulings by their place. */
export function ruledDividers(rulings: readonly Ruling[], axis: "x" | "y", em: number): Divider[] {
  const place = axis === "x" ? centreX : centreY;
  const groups = runsOf(
    rulings.toSorted((a, b) => place(a) - place(b)),
    (it, _, [first]) => place(it) - place(first) > em * DOUBLE_RULE,
  );
  return groups.map((group) => {
    const stretches = group.map((it): [number, number] => axis === "x" ? [it.top, it.bottom] : [it.left, it.right]);
    return { at: (place(group[0]) + place(group.at(-1)!)) / 2, ruled: united(stretches) };
  });
}

export function united(stretches: [number, number][]): [number, number][] {
  const all: [number, number][] = [];
  for (const [from, to] of stretches.toSorted((a, b) => a[0] - b[0])) {
    const last = all.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else all.push([from, to]);
  }
  return all;
}

/** The dividers inside the region, from the left. */
export function columnDividers(rows: Line[][], verticals: readonly Ruling[], region: Bounds, em: number): Divider[] {
  const inner = ruledDividers(verticals, "x", em)
    .filter(({ at }) => at > region.left + em * DOUBLE_RULE && at < region.right - em * DOUBLE_RULE)
    .filter((divider) => rows.some(([first]) => isRuledAt(divider, centreY(first))) && !isStray(divider, rows));
  const ruled = withoutSpacers(inner, rows, region, em), places = ruled.map(({ at }) => at);
  const spans = Array.from({ length: ruled.length + 1 }, (): Line[][] => []);
  for (const row of rows) {
    const within = row.filter((it) => rankIn(places, it.left + em / 2) === rankIn(places, it.right - em / 2));
    for (const [span, entries] of Map.groupBy(within, (it) => rankIn(places, centreX(it)))) spans[span].push(entries);
  }
  const white = spans.flatMap((span) =>
    channelsIn(span).filter((at) => ruled.length === 0 || partsRuledColumn(at, span))
  );
  return [...ruled, ...white.map((at) => ({ at, ruled: [] }))].sort((a, b) => a.at - b.at);
}

/** The edge of some ornament above or below: it parts no two texts, and would run through those of a column. */
function isStray(divider: Divider, rows: Line[][]): boolean {
  const { at } = divider;
  return !rows.some((row) =>
    row[0].left < at && row.at(-1)!.right > at && row.length > 1 && isRuledAt(divider, centreY(row[0]))
  ) &&
    shareOf(rows, (row) => row.some(({ left, right }) => left < at && right > at)) > 0.5;
}

function withoutSpacers(dividers: Divider[], rows: Line[][], region: Bounds, em: number): Divider[] {
  const places = dividers.map(({ at }) => at), used = new Set<number>();
  for (const row of rows) for (const entry of row) used.add(rankIn(places, centreX(entry)));
  const isSpacer = (column: number): boolean =>
    !used.has(column) && (places[column] ?? region.right) - (places[column - 1] ?? region.left) < em * MIN_EMPTY_COLUMN;
  const kept: Divider[] = [];
  dividers.forEach((divider, at) => {
    if (!isSpacer(at)) kept.push({ ...divider });
    else if (kept.length > 0) kept.at(-1)!.ruled = united([...kept.at(-1)!.ruled, ...divider.ruled]);
  });
  return isSpacer(dividers.length) ? kept.slice(0, -1) : kept;
}

/** Between rules, white parts columns only if it does so row after row, between figures or under a heading for each side. */
function partsRuledColumn(at: number, rows: Line[][]): boolean {
  const pairs = rows.map((row) => {
    const next = row.findIndex(({ left }) => left >= at);
    return next > 0 && row[next - 1].right <= at ? [row[next - 1].text, row[next].text] : undefined;
  });
  const parted = pairs.filter((pair) => pair !== undefined);
  if (parted.length < Math.max(3, rows.length * 0.4) || shareOf(parted, ([left]) => MARKER.test(left)) > 0.8) {
    return false;
  }
  const isHeaded = parted[0].some((text) => !isValue(text) || isYear(text));
  // A stub often has no heading, and several columns of figures may have only one between them.
  const areBareFigures = parted.every((pair) => pair.every((text) => BARE_FIGURE.test(text)));
  return pairs[0] !== undefined || isHeaded || areBareFigures || shareOf(rows, (row) => row.length > 2) > 0.5;
}

/** A stretch of x over which the same number of rows have text, and the same number have a gap between two entries. */
interface Step {
  from: number;
  to: number;
  covered: number;
  parted: number;
}

function channelsIn(rows: Line[][]): number[] {
  if (!rows.some((row) => row.length > 1)) return [];
  const steps = profileOf(rows), peaksBefore = peaks(steps), peaksAfter = peaks(steps.toReversed()).reverse();
  // A heading may span a channel, so a channel is a valley that most rows leave open, and need not be empty.
  const isValley = ({ covered, parted }: Step, at: number): boolean =>
    parted >= covered && Math.min(peaksBefore[at], peaksAfter[at]) >= Math.max(covered * 2, 1);
  const valleys = runsOf(steps.filter(isValley), (step, previous) => step.from > previous.to + 0.02);
  const crossed = new Set<number>();
  const places = valleys.map((valley) => {
    const least = valley.reduce((least, { covered }) => Math.min(least, covered), Infinity);
    // Where no way is clear, the one that parts the most rows cuts through a heading that spans, and no other.
    const floor = valley.filter(({ covered }) => covered === least).reduce((a, b) =>
      ((least > 0 && b.parted - a.parted) || b.to - b.from - (a.to - a.from)) > 0 ? b : a
    );
    const place = (floor.from + floor.to) / 2;
    if (least > 0) crossed.add(place);
    return place;
  });
  return withoutIdle(places, rows).filter((place, at, all) => !partsSentences(place, all[at + 1] ?? Infinity, rows))
    .map((place, _, all) => crossed.has(place) ? besideFullRows(place, rows, all.length + 1) : place);
}

/** Headings that span may hide a channel. A divider then moves out of the text of a fuller row, if no other is in the way. */
function besideFullRows(place: number, rows: Line[][], columnCount: number): number {
  const crosses = ({ left, right }: Line): boolean => left < place && right > place;
  const isFull = ({ length }: Line[]): boolean => length > columnCount * FULL_SHARE;
  const entry = rows.find((row) => isFull(row) && row.some(crosses))?.find(crosses);
  const isInWay = (it: Line, x: number): boolean =>
    it !== entry && it.left < Math.max(x, place) && it.right > Math.min(x, place);
  const edges = entry ? [entry.left - CLEARANCE, entry.right + CLEARANCE] : [];
  return edges.find((x) => !rows.some((row) => isFull(row) && row.some((it) => isInWay(it, x)))) ?? place;
}

/** Justified lines of narrow cells may happen to open in the same place. What follows then has no heading, and reads on. */
function partsSentences(place: number, next: number, rows: Line[][]): boolean {
  const readsOn = (entry: Line, before: Line | undefined): boolean =>
    startsInLowerCase(entry.text) && !isValue(entry.text) &&
    !!before && entry.order === before.words.at(-1)!.glyphs.at(-1)!.run.order;
  return rows.every((row) => {
    const at = row.findIndex(({ left }) => left >= place && left < next);
    return at < 0 || readsOn(row[at], row[at - 1]);
  }) && rows.some((row) => row.some(({ left, right }) => left < place && right > place));
}

function profileOf(rows: Line[][]): Step[] {
  const events: { x: number; covered: number; parted: number }[] = [];
  for (const row of rows) {
    row.forEach(({ left, right }, at) => {
      events.push({ x: left, covered: 1, parted: at > 0 ? -1 : 0 });
      events.push({ x: right, covered: -1, parted: at < row.length - 1 ? 1 : 0 });
    });
  }
  events.sort((a, b) => a.x - b.x);
  const steps: Step[] = [];
  let covered = 0, parted = 0;
  for (let at = 0; at + 1 < events.length; at++) {
    covered += events[at].covered;
    parted += events[at].parted;
    if (events[at + 1].x - events[at].x > 0.01) {
      steps.push({ from: events[at].x, to: events[at + 1].x, covered, parted });
    }
  }
  return steps;
}

/** For each step, the highest that comes before it with no lower step between. */
function peaks(steps: Step[]): number[] {
  const stack: { covered: number; peak: number }[] = [];
  return steps.map(({ covered }) => {
    let peak = covered;
    while (stack.length > 0 && stack.at(-1)!.covered >= covered) peak = Math.max(peak, stack.pop()!.peak);
    stack.push({ covered, peak });
    return peak;
  });
}

/** Neighbours that no row fills both of are one column, whose heading is aligned otherwise than its figures. */
function withoutIdle(places: number[], rows: Line[][]): number[] {
  for (;;) {
    const both = places.map(() => 0), extents = [...places, 0].map(() => ({ left: Infinity, right: -Infinity }));
    for (const row of rows) {
      let previous = -2;
      for (const entry of row) {
        const first = rankIn(places, entry.left), last = rankIn(places, entry.right);
        if (previous === first - 1) both[previous]++;
        previous = last;
        if (first !== last) continue;
        extents[first].left = Math.min(extents[first].left, entry.left);
        extents[first].right = Math.max(extents[first].right, entry.right);
      }
    }
    const sizes = extents.map(() => 0);
    for (const row of rows) for (const entry of row) sizes[rankIn(places, centreX(entry))]++;
    const gapAt = (at: number): number => extents[at + 1].left - extents[at].right;
    // Columns that take turns, as debits and credits do, are both well filled.
    const idle = places.map((_, at) => at).filter((at) =>
      both[at] === 0 && Math.min(sizes[at], sizes[at + 1]) <= Math.max(3, countOf(rows, (row) => row.length === 1))
    );
    // Headings and figures that alternate pair off. Where one would be left over, the nearest go together first.
    const dropped = new Set(
      runsOf(idle, (at, previous) => at > previous + 1).flatMap((run) =>
        run.length % 2 === 1
          ? run.filter((_, index) => index % 2 === 0)
          : run.filter((at) =>
            !(at > run[0] && gapAt(at - 1) <= gapAt(at)) && !(at < run.at(-1)! && gapAt(at + 1) < gapAt(at))
          )
      ),
    );
    if (dropped.size === 0) return places;
    places = places.filter((_, at) => !dropped.has(at));
  }
}
