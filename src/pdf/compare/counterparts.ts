// Which page of the other version answers to each page, however the text has reflowed.
import { type Hunk, matchesBetween } from "./align.ts";
import type { Token } from "./tokens.ts";
import type { Version } from "./version.ts";

/** For each version, by page. A page whose words are all new has none. */
export type Counterparts = (number | undefined)[][];

/** The page that starts with the same word; failing that, the one that ends so, or else the one with most of its words. */
export function counterpartsOf(versions: Version[], tokens: Token[][], hunks: Hunk[]): Counterparts {
  const shared = versions.map(({ pageCount }) => Array.from({ length: pageCount }, () => new Map<number, number>()));
  for (const [i, j] of matchesBetween(hunks, tokens[0].length)) {
    const old = tokens[0][i].page, current = tokens[1][j].page, count = (shared[0][old].get(current) ?? 0) + 1;
    shared[0][old].set(current, count);
    shared[1][current].set(old, count);
  }
  const inOrder = shared.map((pages) => pages.map((others) => [...others.keys()]));
  return shared.map((pages, side) =>
    pages.map((others, page) => {
      const own = inOrder[side][page], theirs = inOrder[1 - side];
      if (own.length === 0) return besideNeighbour(page, inOrder[side], theirs);
      if (theirs[own[0]][0] === page) return own[0];
      if (theirs[own.at(-1)!].at(-1) === page) return own.at(-1);
      return own.reduce((best, other) => others.get(other)! > others.get(best)! ? other : best);
    })
  );
}

/** A page that shares no words answers to another such page, as far beyond the last pages that do. */
function besideNeighbour(page: number, own: number[][], theirs: number[][]): number | undefined {
  let last = page;
  while (own[last]?.length === 0) last--;
  const other = page - last + (own[last]?.at(-1) ?? -1);
  return theirs[other]?.length === 0 ? other : undefined;
}

/** Whether pages that have something are all left or all right ones, so that `page` is not meant to have it. */
export function isOnOtherSide(page: number, having: ReadonlySet<number>): boolean {
  return having.size > 1 && having.values().every((other) => (other - page) % 2 !== 0);
}
