import type { BreakToken, Fragment } from "../fragment.ts";
import { type ContainerToken, firstToken, isContainerToken } from "./token.ts";

/**
 * The same break in another layout of the same box, for a page of another width. Undefined when the break lies inside
 * something that is set differently there, such as a paragraph or a table.
 */
export function transferred(resume: BreakToken, to: Fragment): BreakToken | undefined {
  if (to.slice || to.kind !== "box" || to.box.kind === "lines" || !isContainerToken(resume)) return undefined;
  const old = resume, token = firstToken(to);
  if (old.children.length !== token.children.length) return undefined;
  const indexAt = ({ order }: ContainerToken, rank: number): number => order ? order[rank] : rank;
  // A figure that floats has changed places with its neighbours.
  const isMoved = (rank: number): boolean =>
    old.children[indexAt(old, rank)]?.fragment.box !== token.children[indexAt(old, rank)]?.fragment.box;
  if (to.box.kind === "block" && (isMoved(old.next) || old.open.some(({ rank }) => isMoved(rank)))) return undefined;
  const begun = new Set(Array.from({ length: old.next }, (_, rank) => indexAt(old, rank)));
  const ranks = new Map(Array.from({ length: old.next }, (_, rank) => [indexAt(token, rank), rank]));
  if (ranks.keys().some((index) => !begun.has(index))) return undefined;

  for (const { rank, resume } of old.open) {
    const index = indexAt(old, rank), inner = resume && transferred(resume, token.children[index].fragment);
    if (resume && !inner) return undefined;
    token.open.push({ rank: ranks.get(index)!, resume: inner });
  }
  const before = old.children[indexAt(old, old.next)], after = token.children[indexAt(token, old.next)];
  const origin = after ? after.y - (before.y - old.origin) : old.origin;
  return { ...token, consumed: old.consumed, overflowing: old.overflowing, next: old.next, origin } as ContainerToken;
}
