// Differences in the order or the parting of words that come only from where lines and pages end.
import type { Hunk } from "./align.ts";
import type { Token } from "./tokens.ts";

/** A line that ends with a hyphen, and one that does not. */
const [HYPHENATED, BROKEN] = ["\r", "\n"];
/** With no hyphen, only a word that is this long or in a table's cell is broken between two letters. */
const MIN_OVERLONG = 20;
/** A row that a page break cuts differs in no more places. */
const MAX_HUNKS_IN_ROW = 8;

/** The same letters, parted differently only where a line ends. */
export function isRewrapped(a: Token[], b: Token[]): boolean {
  const all = [...a, ...b];
  if (a.length === 0 || b.length === 0 || all.some(({ isStruck }) => isStruck !== a[0].isStruck)) return false;
  const [x, y] = [a, b].map((tokens) =>
    tokens.map(({ text, tail, then }) => (tail ? text.slice(0, -1) + HYPHENATED + tail.text : text) + then).join("")
      .slice(0, -1).replace(/[\u200b\u00ad]/g, "")
  );
  const isCramped = all.some(({ text, cell }) => cell || text.length >= MIN_OVERLONG);
  const standsFor = (own = "", other = ""): boolean =>
    own === other || (own === BROKEN && other === " ") || (own === HYPHENATED && /[-‐]/.test(other));
  const mayVanish = (text: string, at: number): boolean => {
    const sides = (text[at - 1] ?? "") + (text[at + 1] ?? "");
    if (/^\d\d$/.test(sides)) return false;
    return text[at] === HYPHENATED || (text[at] === BROKEN && (isCramped || !/^[\p{Ll}\p{Lu}]{2}$/u.test(sides)));
  };
  let i = 0, j = 0;
  while (i < x.length || j < y.length) {
    // As in "short- and long-term".
    if (x[i] === HYPHENATED && y.startsWith("- ", j)) j++;
    else if (y[j] === HYPHENATED && x.startsWith("- ", i)) i++;
    else if (!standsFor(x[i], y[j]) && !standsFor(y[j], x[i])) {
      if (mayVanish(x, i)) j--;
      else if (mayVanish(y, j)) i--;
      else return false;
    }
    [i, j] = [i + 1, j + 1];
  }
  return true;
}

/** A table's row that runs over a page break is read in two parts, each from its first cell to its last. */
export function withoutCutRows(hunks: Hunk[], a: Token[], b: Token[]): Hunk[] {
  const kept: Hunk[] = [];
  for (let first = 0; first < hunks.length; first++) {
    const { old: [i], new: [j] } = hunks[first];
    const count = !a[i]?.cell ? -1 : hunks.slice(first, first + MAX_HUNKS_IN_ROW).findIndex((last) => {
      const [old, current] = [a.slice(i, last.old[1]), b.slice(j, last.new[1])];
      return old.length === current.length && (isCutFrom(old, current) || isCutFrom(current, old));
    });
    if (count < 0) kept.push(hunks[first]);
    else first += count;
  }
  return kept;
}

/** `whole` may be cut too, in another place. */
function isCutFrom(cut: Token[], whole: Token[]): boolean {
  const isOneRow = (tokens: Token[]): boolean =>
    tokens.every(({ cell, page }, at) =>
      cell && (page !== tokens[at - 1]?.page || cell.row === tokens[at - 1].cell!.row)
    );
  const byColumn = (tokens: Token[]): string =>
    tokens.toSorted((x, y) => x.cell!.column - y.cell!.column).map(({ text, cell }) => `${cell!.column} ${text}`)
      .join();
  return cut[0].page !== cut.at(-1)!.page && isOneRow(cut) && isOneRow(whole) && byColumn(cut) === byColumn(whole);
}
