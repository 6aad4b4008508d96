// What differs between two versions.
import type { Rect } from "../../model/frames.ts";
import { boxOf, centreY, edgesOf, unionOf } from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { isValue } from "../structure/wording.ts";
import { type Hunk, hunksOf, matchesBetween } from "./align.ts";
import { counterpartsOf } from "./counterparts.ts";
import { Lines } from "./lines.ts";
import { pictureChanges } from "./pictures.ts";
import { isRewrapped, withoutCutRows } from "./reflow.ts";
import { RunningText, type RunningWords } from "./running.ts";
import { boxAt, readingsOf, type Token, tokensOf } from "./tokens.ts";
import type { Version } from "./version.ts";

export interface Difference {
  kind: "text" | "picture";
  /** Set for a running header or footer, which is given once; and for a picture that is otherwise the same. */
  detail?: "running" | "moved" | "resized";
  /** Empty where something was added, or removed. A picture reads `[picture]`, and struck-out words `~~so~~`. */
  before: string;
  after: string;
  /** Where it stands, or where the other version's words would. A change that runs over a page break is one for each page. */
  old_page?: number;
  new_page?: number;
  old_boxes: Rect[];
  new_boxes: Rect[];
}

const STRUCK = "~~";

export function changesBetween(old: Version, current: Version): Difference[] {
  const versions = [old, current], running = new RunningText(versions);
  const [main, ...others] = (["main", "floats", "notes"] as const).map((flow) => {
    const tokens = versions.map(({ passages }) =>
      tokensOf(passages.filter((each) => each.flow === flow && !running.has(each)))
    );
    return { tokens, ...differences(tokens[0], tokens[1]) };
  });
  const counterparts = counterpartsOf(versions, main.tokens, main.hunks);
  const [everywhere, ...onPages] = running.differences(counterparts)
    .map((words) => runningChanges(withRewording(words, main, versions), versions));
  const text = acrossFlows([
    onPages.flat(),
    ...[main, ...others].map(({ tokens, edits }) => edits.flatMap((hunk) => described(hunk, tokens, versions))),
  ]);
  const lines = main.tokens.map((own, side) => new Lines(own, versions[side]));
  const all = [...everywhere, ...text, ...pictureChanges(versions, { lines, edits: main.hunks, counterparts })];
  return all.sort((a, b) => (a.new_page ?? a.old_page!) - (b.new_page ?? b.old_page!));
}

/**
 * A running line that was reworded on one page no longer repeats, so its new words count as the page's own. This takes
 * them out of `edits`, to be compared with the line whose place they have.
 */
function withRewording(
  words: RunningWords,
  { tokens, edits }: { tokens: Token[][]; edits: Hunk[] },
  versions: Version[],
): RunningWords {
  const { shown, masked, pages } = words, side = shown.findIndex(({ length }) => length === 0);
  if (!pages || side < 0 || shown[1 - side].length === 0) return words;
  const places = shown[1 - side].map(({ word }) => edgesOf(boxAt(versions[1 - side], word)));
  const isInPlace = ({ page, word }: Token): boolean => {
    const middle = centreY(edgesOf(boxAt(versions[side], word)));
    return page === pages[side] && places.some(({ top, bottom }) => middle > top && middle < bottom);
  };
  const wordsOf = (hunk: Hunk, of: number): Token[] => tokens[of].slice(...of === 0 ? hunk.old : hunk.new);
  const at = edits.findIndex((hunk) =>
    tokens[side][(side === 0 ? hunk.old : hunk.new)[0]]?.page === pages[side] && wordsOf(hunk, 1 - side).length === 0 &&
    wordsOf(hunk, side).every(isInPlace)
  );
  if (at < 0) return words;
  const own = wordsOf(edits.splice(at, 1)[0], side);
  return { pages, shown: shown.with(side, own), masked: masked.with(side, own) };
}

function runningChanges({ shown, masked, pages }: RunningWords, versions: Version[]): Difference[] {
  return differences(masked[0], masked[1]).edits.flatMap((hunk) => described(hunk, shown, versions))
    .map((change) => ({
      ...change,
      detail: "running",
      ...pages && { old_page: pages[0] + 1, new_page: pages[1] + 1 },
    }));
}

/** Words that only passed from one flow to another, as "Signed:" does when a signature makes it part of a figure, stay. */
function acrossFlows(flows: Difference[][]): Difference[] {
  const all = flows.flatMap((own, flow) => own.map((change) => ({ change, flow }))), settled = new Set<Difference>();
  const additions = Map.groupBy(all.filter(({ change }) => !change.before), ({ change }) => change.after);
  for (const { change, flow } of all.filter(({ change }) => !change.after)) {
    const twin = additions.get(change.before)?.find((other) =>
      other.flow !== flow && !settled.has(other.change) &&
      Math.abs(other.change.new_page! - (change.new_page ?? change.old_page!)) <= 1
    );
    if (twin) settled.add(change).add(twin.change);
  }
  return flows.flat().filter((change) => !settled.has(change));
}

/** `hunks` are all the places where the words differ, and `edits` the changes among them. */
function differences(a: Token[], b: Token[]): { hunks: Hunk[]; edits: Hunk[] } {
  const ids = new Map<string, number>(), whole = new Set<string>();
  for (const tokens of [a, b]) for (const { text, tail } of tokens) if (!tail && text.includes("-")) whole.add(text);
  const idOf = (token: Token): number => {
    const [joined, hyphenated] = token.tail ? readingsOf(token) : [token.text],
      text = (token.isStruck ? STRUCK : "") + (whole.has(hyphenated) ? hyphenated : joined);
    let id = ids.get(text);
    if (id === undefined) ids.set(text, id = ids.size);
    return id;
  };
  const hunks = hunksOf(a.map(idOf), b.map(idOf));
  const edits = withoutCutRows(hunks, a, b).filter((hunk) => !isRewrapped(a.slice(...hunk.old), b.slice(...hunk.new)));
  return { hunks, edits: [...edits, ...movesBetween(hunks, a, b)].sort((x, y) => x.old[0] - y.old[0]) };
}

/** Values that keep their place in the order of reading, but stand in another column: a debit that became a credit. */
function movesBetween(hunks: Hunk[], a: Token[], b: Token[]): Hunk[] {
  const moves: Hunk[] = [];
  for (const [i, j] of matchesBetween(hunks, a.length)) {
    const { cell, text } = a[i], other = b[j].cell;
    const hasMoved = cell?.column !== other?.column && cell?.columnCount === other?.columnCount;
    if (hasMoved && (isValue(text) || text.length === 1)) moves.push({ old: [i, i + 1], new: [j, j + 1] });
  }
  return moves;
}

function described(hunk: Hunk, tokens: Token[][], versions: Version[]): Difference[] {
  const [olds, news] = [hunk.old, hunk.new].map(([from, to], side) => {
    const pages = runsOf(tokens[side].slice(from, to), (token, last) => token.page !== last.page);
    const near = tokens[side][to] ?? tokens[side].at(-1);
    return {
      pages: pages.map((some) => sideOf(some, versions[side])),
      rest: { text: "", page: near && near.page + 1, boxes: [] },
    };
  });
  return Array.from({ length: Math.max(olds.pages.length, news.pages.length) }, (_, at): Difference => {
    const old = olds.pages[at] ?? olds.rest, current = news.pages[at] ?? news.rest;
    const next = tokens[1][hunk.new[1]] ?? tokens[1].at(-1);
    // Where words were removed, the new version has a box of no width before the word that follows.
    const caret = next ? [{ ...boxOf(edgesOf(boxAt(versions[1], next.word))), width: 0 }] : [];
    return {
      kind: "text",
      before: old.text,
      after: current.text,
      old_page: old.page,
      new_page: current.page,
      old_boxes: old.boxes,
      new_boxes: current.boxes.length > 0 ? current.boxes : caret,
    };
  });
}

function sideOf(tokens: Token[], version: Version): { text: string; page: number; boxes: Rect[] } {
  const [{ page }] = tokens;
  const words = tokens.flatMap(({ word, tail, then }) =>
    tail ? [{ word, then: "\n" }, ...tail.page === page ? [{ word: tail.word, then }] : []] : { word, then }
  );
  return {
    text: runsOf(tokens, (token, last) => token.isStruck !== last.isStruck).map((run) => {
      const text = run.map((token) => readingsOf(token)[0] + (token.then === "\u200b" ? "" : " ")).join("").trim();
      return run[0].isStruck ? STRUCK + text + STRUCK : text;
    }).join(" "),
    page: page + 1,
    boxes: runsOf(words, (_, last) => last.then === "\n").map((line) =>
      boxOf(unionOf(line.map(({ word }) => edgesOf(boxAt(version, word)))))
    ),
  };
}
