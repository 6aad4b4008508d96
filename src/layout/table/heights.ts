// Shares extra height among rows and row groups, as Chromium reads CSS Tables, section 3.10.
import { sum } from "../../model/sums.ts";

export interface RowHeight {
  height: number;
  /** It, or a cell in it, has a height of its own. */
  constrained: boolean;
  percent: number | undefined;
}

export interface RowBand extends RowHeight {
  startsSpan: boolean;
}

export interface SectionBand extends RowHeight {
  isBody: boolean;
}

/** Returns what is left of `extra` once bands with a percentage of `basis` have come as near to it as they can. */
function meetPercentages(bands: RowHeight[], extra: number, basis: number | undefined): number {
  if (basis === undefined) return extra;
  const lacks = bands.map(({ percent = 0, height }) => Math.max(0, basis * percent / 100 - height));
  const lack = sum(lacks), given = Math.min(lack, extra);
  if (lack > 0) bands.forEach((band, i) => band.height += given * lacks[i] / lack);
  return extra - given;
}

function enlarge(bands: RowHeight[], extra: number, evenly: boolean): void {
  const total = evenly ? 0 : sum(bands.map(({ height }) => height));
  for (const band of bands) band.height += extra * (total > 0 ? band.height / total : 1 / bands.length);
}

/** `basis` is for percentages. Without one, the height is that of a cell which spans these rows. */
export function enlargeRows(rows: RowBand[], extra: number, basis: number | undefined): void {
  const empty = rows.filter(({ height, percent }) => height === 0 && !(percent && basis));
  const isFree = ({ constrained, percent }: RowHeight): boolean =>
    !constrained || (percent !== undefined && basis === undefined);
  extra = meetPercentages(rows, extra, basis);
  if (extra <= 0 || rows.length === 0) return;
  const spanning = basis === undefined ? rows.filter((row, i) => i > 0 && row.startsSpan) : [];
  if (spanning.length > 0) return enlarge(spanning, extra, true);
  const free = rows.filter((row) => row.height > 0 && isFree(row));
  if (free.length > 0) return enlarge(free, extra, false);
  if (basis === undefined && empty.length === rows.length) return enlarge(rows.slice(-1), extra, true);
  if (basis === undefined || empty.length === 0) return enlarge(rows, extra, false);
  enlarge(empty.some(isFree) ? empty.filter(isFree) : empty, extra, true);
}

/** Bodies grow before a header or a footer, and those with no height of their own before the others. */
export function enlargeSections(sections: SectionBand[], height: number): void {
  const lack = height - sum(sections.map((section) => section.height));
  const extra = lack > 0 ? meetPercentages(sections, lack, height) : 0;
  if (extra <= 0) return;
  const eligible = sections.some(({ isBody }) => isBody) ? sections.filter(({ isBody }) => isBody) : sections;
  const choices = [
    eligible.filter(({ constrained }) => !constrained),
    eligible.filter(({ percent }) => percent === undefined),
    eligible,
  ];
  enlarge(choices.find((bands) => bands.length > 0) ?? [], extra, false);
}
