// Finds what is to be replaced, and narrows it to the words that change.
import { UserError } from "../../../model/errors.ts";
import type { Glyph } from "../../content/page-content.ts";
import type { Block } from "../../structure/blocks/block.ts";
import { readingOf } from "../../structure/search/reading.ts";
import { glyphsOf } from "../../structure/text/clusters.ts";
import type { Line } from "../../structure/text/line.ts";

export interface Replacement {
  find: string;
  replace: string;
  /** A range. Unset: all. */
  pages?: string;
}

/** The part of a match that lies in one line, and what takes its place. */
export interface Swap {
  /** The replacement's place in the call. */
  position: number;
  line: Line;
  glyphs: Glyph[];
  text: string;
}

/** What one types, and what a page may have for it. */
const ALIKE = ["'‘’", '"“”', "-‐‑\u00ad"];
const HYPHENATION = "(?:[-‐\u00ad]\\n)?";
/** What is written as one word with its neighbour, in the scripts that have spaces. */
const CLINGING = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d\p{P}]/u;

export function patternFor(find: string): RegExp {
  const source = find.normalize().trim().split(/\s+/).map((word) =>
    [...word].map((char, at, all) => {
      const alike = ALIKE.find((set) => set.includes(char)) ?? char,
        isLetter = (text = ""): boolean => /\p{L}/u.test(text);
      const lineBreak = at === all.length - 1
        ? ""
        : alike[0] === "-"
        ? "\\n?"
        : isLetter(char) && isLetter(all[at + 1])
        ? HYPHENATION
        : "";
      return `[${[...alike].map((each) => `\\u{${each.codePointAt(0)!.toString(16)}}`).join("")}]${lineBreak}`;
    }).join("")
  ).join("\\s");
  // "30 days" is no part of "130 days", nor "$5" of "$5,000". A space at either end asks for the end of a word.
  const before = /^\s/.test(find) ? "(?<!\\S)" : /^\d/.test(find) ? "(?<!\\d[.,]?)" : "";
  const after = /\s$/.test(find) ? "(?!\\S)" : /\d$/.test(find) ? "(?![.,]?\\d)" : "";
  return new RegExp(before + source + after, "gu");
}

/** All replacements see the page as it was. `counts` grows by each one's matches. */
export function swapsOn(
  blocks: Block[],
  wanted: (Replacement & { position: number; pattern: RegExp })[],
  counts: number[],
): Swap[] {
  const { text, glyphsAt } = readingOf(blocks),
    lines = blocks.flatMap((block) => block.lines),
    taken = new Map<Glyph, number>();
  let lineOf: Map<Glyph, Line> | undefined;
  const joins = (at: number): boolean =>
    at > 0 && glyphsAt(at - 1, at).some((glyph) => glyphsAt(at, at + 1).includes(glyph));
  const clings = (at: number, to: number): boolean => {
    if (!CLINGING.test(text[at] ?? "")) return false;
    const [own, other] = [at, to].map((place) => glyphsAt(place, place + 1)[0]?.run);
    return !!own && own.font.name === other?.font.name && own.size === other.size;
  };
  return wanted.flatMap(({ pattern, replace, position }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      counts[position]++;
      let { start, end, words } = narrowed(match[0], match.index, replace.normalize().trim());
      if (start === end) return [];
      // The new words are shared out among the lines whole, so what clings to the old ones must go along.
      if (text.slice(start, end).includes("\n")) {
        while (clings(start - 1, start)) words = text[--start] + words;
        while (clings(end, end - 1)) words += text[end++];
      }
      // A ligature goes whole, so the rest of it is set anew.
      while (joins(start)) words = text[--start] + words;
      while (joins(end)) words += text[end++];
      const glyphs = glyphsAt(start, end);
      for (const glyph of glyphs) {
        if ((taken.get(glyph) ?? position) !== position) {
          throw new UserError(
            "invalid_argument",
            `replacements[${taken.get(glyph)}] and [${position}] find the same words. Make them one.`,
          );
        }
        taken.set(glyph, position);
      }
      lineOf ??= new Map(lines.flatMap((line) => glyphsIn(line).map((glyph) => [glyph, line])));
      return spread(words, Map.groupBy(glyphs, (glyph) => lineOf!.get(glyph)!)).map((swap) => ({ ...swap, position }));
    })
  );
}

export function glyphsIn(line: Line): Glyph[] {
  return line.words.flatMap((word) => word.glyphs.flatMap(glyphsOf));
}

/** Words that both share at either end keep their glyphs, and so their fonts. One old word stays to carry an insertion. */
function narrowed(found: string, offset: number, replace: string): { start: number; end: number; words: string } {
  const old = [...found.matchAll(/(?:[-‐\u00ad]\n|\S)+/g)], fresh = replace.split(/\s+/).filter(Boolean);
  if (old.map(([word]) => word).join(" ") === fresh.join(" ")) return { start: offset, end: offset, words: "" };
  while (old.length > 1 && old[0][0] === fresh[0]) old.shift(), fresh.shift();
  while (old.length > 1 && old.at(-1)![0] === fresh.at(-1)) old.pop(), fresh.pop();
  return {
    start: offset + old[0].index,
    end: offset + old.at(-1)!.index + old.at(-1)![0].length,
    words: fresh.join(" "),
  };
}

/** Each line of a match gets about as large a share of the new words as it had of the old. */
function spread(text: string, lines: Map<Line, Glyph[]>): Omit<Swap, "position">[] {
  const words = text.split(" "), total = [...lines.values()].reduce((sum, { length }) => sum + length, 0);
  let oldSoFar = 0, newSoFar = 0;
  return [...lines].map(([line, glyphs]) => {
    const share = (oldSoFar += glyphs.length) / total * text.length, own: string[] = [];
    while (words.length > 0 && (oldSoFar === total || newSoFar + words[0].length / 2 <= share)) {
      newSoFar += words[0].length + 1;
      own.push(words.shift()!);
    }
    return { line, glyphs, text: own.join(" ") };
  });
}
