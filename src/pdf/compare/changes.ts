// What differs between two versions.
import type { Rect } from "../../model/frames.ts";
import { boxOf, edgesOf, unionOf } from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { isValue } from "../structure/wording.ts";
import { type Hunk, hunksOf } from "./align.ts";
import { Lines } from "./lines.ts";
import { pictureChanges } from "./pictures.ts";
import { runningIn, unmatchedRunningWords } from "./running.ts";
import { boxAt, readingsOf, type Token, tokensOf } from "./tokens.ts";
import type { Version } from "./version.ts";

export interface Change {
  kind: "text" | "picture";
  /** Set for a running header or footer, which is given once; and for a picture that is otherwise the same. */
  detail?: "running" | "moved" | "resized";
  /** Empty where something was added, or removed. A picture reads `[picture]`. */
  before: string;
  after: string;
  /** Where it stands, or where the other version's words would. A change that runs over a page break is one for each page. */
  old_page?: number;
  new_page?: number;
  old_boxes: Rect[];
  new_boxes: Rect[];
}

export function changesBetween(old: Version, current: Version): Change[] {
  const versions = [old, current], running = runningIn(versions);
  const [main, ...others] = (["main", "floats", "notes"] as const).map((flow) => {
    const tokens = versions.map(({ passages }) =>
      tokensOf(passages.filter((each) => each.flow === flow && !running.has(each)))
    );
    return { tokens, hunks: differences(tokens[0], tokens[1]) };
  });
  const text = acrossFlows(
    [main, ...others].map(({ tokens, hunks }) => hunks.flatMap((hunk) => described(hunk, tokens, versions))),
  );
  const lines = main.tokens.map((own, side) => new Lines(own, versions[side]));
  const inMargins = unmatchedRunningWords(versions, running, (page) => lines[0].isSetLike(page, lines[1]))
    .flatMap(({ shown, masked }) =>
      differences(masked[0], masked[1]).flatMap((hunk) => described(hunk, shown, versions))
    )
    .map((change): Change => ({ ...change, detail: "running" }));
  const all = [...inMargins, ...text, ...pictureChanges(versions, lines, main.hunks)];
  return all.sort((a, b) => (a.new_page ?? a.old_page!) - (b.new_page ?? b.old_page!));
}

/** Words that only passed from one flow to another, as "Signed:" does when a signature makes it part of a figure, stay. */
function acrossFlows(flows: Change[][]): Change[] {
  const all = flows.flatMap((own, flow) => own.map((change) => ({ change, flow }))), settled = new Set<Change>();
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

function differences(a: Token[], b: Token[]): Hunk[] {
  const ids = new Map<string, number>(), whole = new Set<string>();
  for (const tokens of [a, b]) for (const { text, tail } of tokens) if (!tail && text.includes("-")) whole.add(text);
  const idOf = (token: Token): number => {
    const [joined, hyphenated] = token.tail ? readingsOf(token) : [token.text],
      text = whole.has(hyphenated) ? hyphenated : joined;
    let id = ids.get(text);
    if (id === undefined) ids.set(text, id = ids.size);
    return id;
  };
  const hunks = hunksOf(a.map(idOf), b.map(idOf));
  const edits = hunks.filter((hunk) => !isReflow(a.slice(...hunk.old), b.slice(...hunk.new)));
  return [...edits, ...movesBetween(hunks, a, b)].sort((x, y) => x.old[0] - y.old[0]);
}

/** Values that keep their place in the order of reading, but stand in another column: a debit that became a credit. */
function movesBetween(hunks: Hunk[], a: Token[], b: Token[]): Hunk[] {
  const moves: Hunk[] = [];
  let i = 0, j = 0;
  for (const hunk of [...hunks, { old: [a.length], new: [b.length] }]) {
    for (; i < hunk.old[0]; i++, j++) {
      const hasMoved = a[i].column !== b[j].column && a[i].columnCount === b[j].columnCount;
      if (hasMoved && (isValue(a[i].text) || a[i].text.length === 1)) moves.push({ old: [i, i + 1], new: [j, j + 1] });
    }
    [i, j] = [hunk.old[1], hunk.new[1]];
  }
  return moves;
}

/** The same letters, parted differently only where a line ends. */
function isReflow(a: Token[], b: Token[]): boolean {
  if (a.length === 0 || b.length === 0) return false;
  // A line's end is marked, and may stand for a space, a hyphen or nothing.
  const [x, y] = [a, b].map((tokens) =>
    tokens.map(({ text, tail, then }) => (tail ? `${text.slice(0, -1)}\n${tail.text}` : text) + then).join("").slice(
      0,
      -1,
    )
      .replace(/[\u200b\u00ad]/g, "")
  );
  const partsDigits = (text: string, at: number): boolean => /^\d\n\d$/.test(text.slice(at - 1, at + 2));
  let i = 0, j = 0;
  while (i < x.length || j < y.length) {
    if (x[i] === y[j] || (x[i] === "\n" && /^[ -]$/.test(y[j] ?? "")) || (y[j] === "\n" && /^[ -]$/.test(x[i] ?? ""))) {
      [i, j] = [i + 1, j + 1];
    } else if (x[i] === "\n" && !partsDigits(x, i)) i++;
    else if (y[j] === "\n" && !partsDigits(y, j)) j++;
    else return false;
  }
  return true;
}

function described(hunk: Hunk, tokens: Token[][], versions: Version[]): Change[] {
  const [olds, news] = [hunk.old, hunk.new].map(([from, to], side) => {
    const pages = runsOf(tokens[side].slice(from, to), (token, last) => token.page !== last.page);
    const near = tokens[side][to] ?? tokens[side].at(-1);
    return {
      pages: pages.map((some) => sideOf(some, versions[side])),
      rest: { text: "", page: near && near.page + 1, boxes: [] },
    };
  });
  return Array.from({ length: Math.max(olds.pages.length, news.pages.length) }, (_, at): Change => {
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
    text: tokens.map((token) => readingsOf(token)[0] + (token.then === "\u200b" ? "" : " ")).join("").trim(),
    page: page + 1,
    boxes: runsOf(words, (_, last) => last.then === "\n").map((line) =>
      boxOf(unionOf(line.map(({ word }) => edgesOf(boxAt(version, word)))))
    ),
  };
}
