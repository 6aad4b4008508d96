// A version's words, as they are compared.
import type { Rect } from "../../model/frames.ts";
import { runsOf } from "../structure/lists.ts";
import type { CellPlace, Passage, Version } from "./version.ts";

export interface Token {
  text: string;
  page: number;
  /** Its place among the version's boxes, and that of its end if a line's end breaks it. */
  word: number;
  tail?: { word: number; page: number; text: string };
  /** What follows it: a space, a line break, or nothing. */
  then: string;
  cell?: CellPlace;
  isStruck: boolean;
}

/** Its length follows from the width of the page. */
const LEADER = /[.·](?:[ \u00a0]?[.·]){4,}/g;
const BREAK = /[\p{L}\d][-‐\u00ad]$/u;

export function tokensOf(passages: Passage[]): Token[] {
  const tokens: Token[] = [];
  for (const { page, text, firstWord, cells, struck } of withoutRepeatedHeads(passages)) {
    // Each of a leader's words stays, empty, so that the others keep their places.
    const parts = text.replace(LEADER, (dots) => dots.replace(/[^ ]/g, "")).split(/([ \n\u200b])/);
    for (let at = 0; at < parts.length; at += 2) {
      const word = firstWord + at / 2,
        then = parts[at + 1] ?? "\n",
        last = tokens.at(-1),
        text = parts[at].normalize("NFC");
      if (!text) {
        if (last && then === "\n") last.then = then;
        continue;
      }
      const cell = cells?.[at / 2];
      // A hyphen at the end of a cell joins nothing to the next cell.
      const isSameCell = !cell || !last?.cell || last.cell.column === cell.column;
      if (last?.then === "\n" && !last.tail && isSameCell && BREAK.test(last.text)) {
        Object.assign(last, { tail: { word, page, text }, then });
      } else tokens.push({ text, page, word, then, cell, isStruck: !!struck?.includes(at / 2) });
    }
  }
  return tokens;
}

/** A table that goes on from the page before has its head again. */
function withoutRepeatedHeads(passages: Passage[]): Passage[] {
  const runs = runsOf(passages, (each, last) => !each.isTableHead || !last.isTableHead || each.page !== last.page);
  let head: string | undefined;
  return runs.filter((run, at) => {
    const [{ isTableHead, cells, page }] = run, before = head;
    if (isTableHead || !cells) head = isTableHead ? run.map(({ text }) => text).join("").replace(/\s/g, "") : undefined;
    return !isTableHead || head !== before || page === runs[at - 1][0].page;
  }).flat();
}

/** The ways to read a token: a hyphen at a line's end may belong to the word or not, unless it follows a digit. */
export function readingsOf({ text, tail }: Token): string[] {
  if (!tail) return [text];
  const head = text.slice(0, -1), hyphenated = `${head}-${tail.text}`;
  return [/\d$/.test(head) ? hyphenated : head + tail.text, hyphenated];
}

export function boxAt({ boxes }: Version, word: number): Rect {
  return { x: boxes[word * 4], y: boxes[word * 4 + 1], width: boxes[word * 4 + 2], height: boxes[word * 4 + 3] };
}
