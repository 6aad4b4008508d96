// A heading is a short paragraph that stands out from the running text, and leads into something.
import { overlapX } from "../bounds.ts";
import { shareOf, sumOf } from "../lists.ts";
import { closest } from "../tags.ts";
import { isBold, isFixedPitch, type Line, runOf } from "../text/line.ts";
import {
  BULLET,
  isContentsEntry,
  isDivision,
  isHeadnote,
  isNote,
  MARKER,
  SECTION_NUMBER,
  startsInLowerCase,
} from "../wording.ts";
import type { Block } from "./block.ts";
import { isTabbed } from "./paragraphs.ts";

/** Of the body's size. */
const [LARGER, MUCH_LARGER, SMALLER] = [1.12, 1.4, 0.88];
const [MAX_WORDS, MAX_LARGE_WORDS] = [18, 30];
/** In points. */
const [MIN_SIZE, MAX_PROSE_SIZE] = [7.5, 12.1];
/** Of a section's number, which a tab may part from its title. */
const MAX_NUMBER_LENGTH = 12;
export const MAX_LEVEL = 6;

/** Takes blocks in the order of reading. Sets a level only where the file's tags state one. */
export function markHeadings(blocks: readonly Block[], body: Line): void {
  const flow = blocks.filter(({ kind }) => kind !== "header" && kind !== "footer" && kind !== "footnote");
  const tagOf = (block: Block): string | undefined => closest(block.element, /^(?:H\d*|Title)$/)?.role;
  const isTagged = flow.some(tagOf);
  flow.forEach((block, at) => {
    const tag = block.lines.length <= 4 && !block.table && tagOf(block);
    if (tag) {
      block.kind = "heading";
      block.level = tag === "Title" ? 1 : Math.min(MAX_LEVEL, Number(tag.slice(1))) || undefined;
    } else if (block.kind === "paragraph" && isHeading(block, flow[at - 1], flow[at + 1], body)) {
      if (!isTagged || !block.element || block.lines[0].size > body.size * MUCH_LARGER) block.kind = "heading";
    }
  });
}

function isHeading(block: Block, before: Block | undefined, after: Block | undefined, body: Line): boolean {
  const { lines } = block, [first] = lines, scale = first.size / body.size;
  if (
    first.size < MIN_SIZE || (isCode(first) && !isFixedPitch(body) && scale < LARGER) ||
    (first.words.length > 2 && isTabbed({ ...first, words: first.words.slice(1) }) &&
      !isDivision(first.words.slice(0, 2).map(({ text }) => text).join(" ")))
  ) return false;
  if (isTabbed(first) && first.words[0].text.length > MAX_NUMBER_LENGTH && scale < LARGER && !first.bold) return false;
  const isEntry = (it?: Block): boolean => it?.kind === "paragraph" && isContentsEntry(it.lines.at(-1)!);
  if (isEntry(before) && isEntry(after)) return false;
  if (isDivision(first.text) && lines.length === 1 && scale > SMALLER && after) return true;
  if (lines.length > (scale > LARGER ? 4 : 3) || scale < SMALLER * (first.bold ? 0.9 : 1)) return false;
  const text = lines.map((line) => line.text).join(" "), words = sumOf(lines, (line) => line.words.length);
  if (
    words > (scale > LARGER ? MAX_LARGE_WORDS : MAX_WORDS) || !isWorded(text) || isNote(text) || isHeadnote(text) ||
    BULLET.test(text)
  ) {
    return false;
  }
  if (
    isContentsEntry(lines.at(-1)!) ||
    (startsInLowerCase(text) && !MARKER.test(first.words[0].text) && scale < MUCH_LARGER)
  ) return false;
  if (/^["“].*["”]\.?$/.test(text) || /^\.\P{L}|^[,;:)]|[,;]$/u.test(text)) return false;
  // The second line of a caption.
  if (
    before?.kind === "caption" && before.lines.length === 1 && before.lines[0].words.length <= 2 &&
    block.top - before.bottom < first.size
  ) return false;
  const isSentence = /\p{L}{2}[.!]$/u.test(text) && words > 3 && !isTitleCase(text);
  if (scale > MUCH_LARGER) return !isSentence || words < 10;
  if (isSentence) return false;
  const isNumbered = SECTION_NUMBER.test(first.words[0].text) && words > 1;
  const isAllBold = lines.every((line) => line.bold || (isNumbered && isBoldBesideCode(line))) && !body.bold;
  // On a page of tables or code, a line of ordinary prose is larger than all the rest.
  if (
    !isAllBold && !isNumbered && first.size <= MAX_PROSE_SIZE && words > 8 && first.run.color === body.run.color &&
    !isTitleCase(text) && !first.italic
  ) return false;
  if (scale > LARGER) return isAllBold || !!after || isNumbered;
  const gapAbove = before && overlapX(before, block) > 0 && before.top < block.top
    ? block.top - before.bottom
    : Infinity;
  if (isAllBold) return !!after || gapAbove > first.size;
  if (!after || gapAbove < first.size * 0.6 || lines.length > 2 || /[.:]$/.test(text)) return false;
  const leadsIn = after.top > block.top && after.top - block.bottom < first.size * 3 && after.kind !== "figure" &&
    (after.lines.length > 1 || after.lines[0]?.words.length > 8 || isNumbered);
  if (!leadsIn) return false;
  const isCapitals = !/\p{Ll}/u.test(text) && /\p{Lu}{3}/u.test(text);
  const isSetApart = first.run.color !== body.run.color || first.run.font.weight > body.run.font.weight ||
    familyOf(first) !== familyOf(body) || scale > 1.04;
  if (isNumbered && /\d\.\d/.test(first.words[0].text)) return words <= 12 || isSetApart || first.italic;
  if (MARKER.test(first.words[0].text)) {
    return (isCapitals || first.italic || isSetApart) && !MARKER.test(after.lines[0]?.words[0].text ?? "");
  }
  if (isCapitals || (isSetApart && words <= 12 && scale > 0.97)) return true;
  return lines.length === 1 && words <= 8 && scale > 0.97 && after.lines.length > 1 && after.kind === "paragraph" &&
    (isTitleCase(text) || first.italic);
}

function isCode({ words }: Line): boolean {
  return shareOf(words, (word) => runOf(word).font.monospace) > 0.5;
}

/** Fixed-pitch type often has no bold. */
function isBoldBesideCode({ words }: Line): boolean {
  return isBold(runOf(words[0])) && words.map(runOf).every((run) => isBold(run) || run.font.monospace);
}

/** Not a number, a formula or an address. */
function isWorded(text: string): boolean {
  if (/[=∑∫]|https?:|www\.|\S@\S/.test(text)) return false;
  return /\p{L}{3}|\p{Lo}{2}|\p{Lu}{2}/u.test(text) &&
    text.replace(/[^\p{L}\p{M}]/gu, "").length >= text.replace(/^\d+(?:\.\d+)+\.? |\s/g, "").length * 0.45;
}

function isTitleCase(text: string): boolean {
  return shareOf(text.match(/\p{L}{4,}/gu) ?? [], (word) => /^\p{Lu}/u.test(word)) > 0.75;
}

function familyOf({ run }: Line): string {
  return run.font.name.replace(/[-,].*|(?:PS)?MT$|PS$/, "").slice(0, 5);
}

/** Joins "Chapter 4", or a bare number, with the title under it. */
export function withNumbersJoined(blocks: Block[]): Block[] {
  return blocks.filter((block, at) => {
    const title = blocks[at + 1], [line] = block.lines;
    if (title?.kind !== "heading" || block.kind !== "paragraph" || block.lines.length > 1) return true;
    if (
      !SECTION_NUMBER.test(line.text) || line.size < title.lines[0].size * 0.9 ||
      title.top - block.bottom > line.size * 1.5
    ) return true;
    Object.assign(title, {
      lines: [line, ...title.lines],
      top: Math.min(block.top, title.top),
      left: Math.min(block.left, title.left),
    });
    return false;
  });
}
