// What differs between two versions.
import type { Rect } from "../../model/frames.ts";
import { boxOf, edgesOf, unionOf } from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { isValue } from "../structure/wording.ts";
import { type Hunk, hunksOf } from "./align.ts";
import type { Passage, Picture, Version } from "./version.ts";

export interface Change {
  kind: "text" | "picture";
  /** Empty where something was added, or removed. A picture reads `[picture]`. */
  before: string;
  after: string;
  /** Where it stands, or where the other version's words would. A change that runs over a page break is one for each page. */
  old_page?: number;
  new_page?: number;
  old_boxes: Rect[];
  new_boxes: Rect[];
}

interface Token {
  text: string;
  page: number;
  /** Its place among the version's boxes, and that of its end if a line's end breaks it. */
  word: number;
  tail?: { word: number; page: number; text: string };
  /** What follows it: a space, a line break, or nothing. */
  then: string;
  /** In the body of a table: its column, and how many there are. */
  column?: number;
  columnCount?: number;
}

/** In points: printing shifts shapes by a pixel. */
const SAME_PLACE = 1.5;
const BREAK = /[\p{L}\d][-‐\u00ad]$/u;

export function changesBetween(old: Version, current: Version): Change[] {
  const running = new Set([old, current].flatMap(runningIn));
  const text = (["main", "floats", "notes"] as const).flatMap((flow) => {
    const [a, b] = [old, current].map((version) => tokensOf(version, flow, running));
    return differences(a, b).flatMap((hunk) => described(hunk, [a, b], [old, current]));
  });
  const all = [...text, ...pictureChanges(old.pictures, current.pictures)];
  return all.sort((a, b) => (a.new_page ?? a.old_page!) - (b.new_page ?? b.old_page!));
}

/** What stands in the margin of several pages, or is only a page number. */
function runningIn({ passages }: Version): string[] {
  const inMargins = Map.groupBy(
    passages.filter(({ repeats }) => repeats?.in === "margin"),
    ({ repeats }) => repeats!.key,
  );
  const pageCount = (passages.at(-1)?.page ?? 0) + 1;
  return [...inMargins].filter(([key, all]) =>
    /^\W*(?:page )?0(?: ?(?:of|\/) ?0)?\W*$/i.test(key) || all.length > Math.max(1, Math.min(2, pageCount / 3))
  )
    .map(([key]) => key);
}

function tokensOf({ passages }: Version, flow: Passage["flow"], running: Set<string>): Token[] {
  const tokens: Token[] = [];
  let heading: string | undefined, sinceHeading = 0, lastPage = -1;
  for (const { flow: own, repeats, page, text, firstWord, columns } of passages) {
    if (own !== flow || (repeats?.in === "margin" && running.has(repeats.key))) continue;
    // A table that goes on from the page before has its heading again.
    const isRepeated = repeats?.in === "table" && repeats.key === heading && page !== lastPage && sinceHeading <= 1;
    [heading, sinceHeading] = repeats?.in === "table" ? [repeats.key, 0] : [heading, sinceHeading + 1];
    lastPage = page;
    if (isRepeated) continue;
    const parts = text.split(/([ \n\u200b])/);
    for (let at = 0; at < parts.length; at += 2) {
      const word = firstWord + at / 2,
        then = parts[at + 1] ?? "\n",
        last = tokens.at(-1),
        text = parts[at].normalize("NFC");
      const column = columns?.ofWords[at / 2];
      // A hyphen at the end of a cell joins nothing to the next cell.
      const isSameCell = column === undefined || last?.column === undefined || last.column === column;
      if (last?.then === "\n" && !last.tail && isSameCell && BREAK.test(last.text)) {
        Object.assign(last, { tail: { word, page, text }, then });
      } else tokens.push({ text, page, word, then, column, columnCount: columns?.count });
    }
  }
  return tokens;
}

/** The ways to read a token: a hyphen at a line's end may belong to the word or not, unless it follows a digit. */
function readingsOf({ text, tail }: Token): string[] {
  if (!tail) return [text];
  const head = text.slice(0, -1), hyphenated = `${head}-${tail.text}`;
  return [/\d$/.test(head) ? hyphenated : head + tail.text, hyphenated];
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

function boxAt({ boxes }: Version, word: number): Rect {
  return { x: boxes[word * 4], y: boxes[word * 4 + 1], width: boxes[word * 4 + 2], height: boxes[word * 4 + 3] };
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

function pictureChanges(old: Picture[], current: Picture[]): Change[] {
  const kinds = new Map<string, { picture: Picture; id: number }[]>();
  let count = 0;
  const idOf = (picture: Picture): number => {
    const alike = kinds.get(picture.digest) ?? [];
    kinds.set(picture.digest, alike);
    const known = alike.find((it) =>
      it.picture.shapes.every((value, at) => Math.abs(value - picture.shapes[at]) <= SAME_PLACE)
    );
    return (known ?? alike[alike.push({ picture, id: count++ }) - 1]).id;
  };
  const [a, b] = [old, current].map((pictures) => {
    // A logo at one place on every page is there as often as there are pages.
    const seen = new Set<string>();
    return pictures.map((picture) => ({ ...picture, id: idOf(picture) })).filter(({ id, box }) => {
      const key = `${id} ${Math.round(box.x)} ${Math.round(box.y)}`;
      return !seen.has(key) && seen.add(key);
    });
  });
  return hunksOf(a.map(({ id }) => id), b.map(({ id }) => id)).flatMap((hunk) => {
    const [removed, added] = [a.slice(...hunk.old), b.slice(...hunk.new)];
    return Array.from({ length: Math.max(removed.length, added.length) }, (_, at): Change => ({
      kind: "picture",
      before: removed[at] ? "[picture]" : "",
      after: added[at] ? "[picture]" : "",
      old_page: removed[at] && removed[at].page + 1,
      new_page: added[at] && added[at].page + 1,
      old_boxes: removed[at] ? [removed[at].box] : [],
      new_boxes: added[at] ? [added[at].box] : [],
    }));
  });
}
