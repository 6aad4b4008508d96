// What each paragraph is for: a running header or footer, a footnote, a caption or an item of a list.
import { type Bounds, heightOf, overlapX, splitAtGaps, unionOf } from "../bounds.ts";
import { shareOf, sumOf } from "../lists.ts";
import { closest } from "../tags.ts";
import { isFixedPitch, type Line, type Word } from "../text/line.ts";
import {
  BULLET,
  endsSentence,
  isCaption,
  isContentsEntry,
  isDivision,
  isNote,
  MARKER,
  namesPage,
  PAGE_NUMBER,
} from "../wording.ts";
import type { Block } from "./block.ts";

/** Shares of the page's height, within which running text stands. A bare page number may stand farther in. */
const [MARGIN, WIDE_MARGIN] = [0.115, 0.25];
/** A book's running head, with its page number at the far end, may stand this far down. */
const BOOK_MARGIN = 0.17;
/** Of the body's size. */
const SMALL_TYPE = 0.94;
/** In points: only prose shows that a larger type is the body's. */
const MAX_BODY_SIZE = 16;
/** In points: a larger line over a title is part of that title. */
const MAX_KICKER_SIZE = 14;

/** A line that is set as the running text is: in the largest type that a good part of the page's prose has. */
export function bodyOf(blocks: readonly Block[]): Line | undefined {
  const paragraphs = blocks.filter(({ kind }) => kind === "paragraph");
  const isTypewritten = shareOf(paragraphs, ({ lines }) => isFixedPitch(lines[0])) > 0.8;
  const isProse = ({ lines }: Block): boolean =>
    (lines.length > 2 && !lines[0].bold) || (endsSentence(lines.at(-1)!.text) && lines[0].words.length > 5);
  const length = (lines: Line[]): number => sumOf(lines, ({ text }) => text.length);
  const prose = paragraphs.filter(isProse).flatMap(({ lines }) => lines).filter((line) =>
      !isFixedPitch(line) || isTypewritten
    ),
    all = blocks.flatMap(({ lines }) => lines);
  const hasProse = length(prose) > Math.min(150, length(all) / 4);
  // With no prose, as on a title page, the plainest lines stand in for it.
  const plain = all.filter(({ bold, size }) => !bold && size <= MAX_BODY_SIZE);
  const lines = hasProse ? prose : plain.length > 0 ? plain : all;
  const sizes = [...Map.groupBy(lines, ({ size }) => Math.round(size * 2)).values()].sort((a, b) =>
    length(b) - length(a)
  );
  const common =
    sizes.filter((it) => length(it) >= length(sizes[0]) * (hasProse ? 0.4 : 1)).sort((a, b) =>
      b[0].size - a[0].size
    )[0];
  if (!common) return undefined;
  const styles = Map.groupBy(common, ({ run, bold }) => `${run.font.name} ${run.color} ${bold}`).values();
  const [line] = [...styles].sort((a, b) => length(b) - length(a))[0];
  return hasProse || line.size <= MAX_BODY_SIZE ? line : { ...line, size: MAX_BODY_SIZE, bold: false };
}

export function markMargins(blocks: readonly Block[], page: Bounds, body: Line): void {
  for (const block of blocks) {
    if (block.kind !== "paragraph") continue;
    const artifact = block.lines[0].run.mark?.artifact, isHigh = block.bottom < page.top + heightOf(page) * WIDE_MARGIN;
    const isLow = block.top > page.bottom - heightOf(page) * WIDE_MARGIN;
    if (/^(?:Header|Footer|Pagination|PageNum)$/.test(artifact ?? "") && (isHigh || isLow)) {
      block.kind = isHigh ? "header" : "footer";
    }
  }
  const bands = splitAtGaps(blocks.filter(({ lines, kind }) => lines.length > 0 && kind !== "figure"), "y");
  if (bands.length < 2) return;
  for (
    const [band, inner, kind] of [[bands[0], bands[1], "header"], [bands.at(-1)!, bands.at(-2)!, "footer"]] as const
  ) {
    const bounds = unionOf(band), next = unionOf(inner), isTop = kind === "header";
    const depth = (isTop ? bounds.top - page.top : page.bottom - bounds.bottom) / heightOf(page);
    const gap = (isTop ? next.top - bounds.bottom : bounds.top - next.bottom) / body.size;
    const endsContents = !isTop && /^\p{L}/u.test(band[0].lines[0].text) &&
      [band[0].lines[0], inner[0].lines.at(-1)!].every(isContentsEntry);
    if (endsContents || !band.every(mayRun)) continue;
    if (isRunning(band, { depth, gap, below: isTop ? inner[0].lines[0] : undefined }, body)) {
      for (const block of band) block.kind = kind;
    }
  }
}

function mayRun({ kind, lines, element }: Block): boolean {
  return kind === "paragraph" && lines.length <= 2 && !element && !isCaption(lines[0].text) && !isNote(lines[0].text);
}

/** `depth` is from the page's edge, as a share of its height; `gap` is to the other text, in ems. */
function isRunning(
  band: Block[],
  { depth, gap, below }: { depth: number; gap: number; below?: Line },
  body: Line,
): boolean {
  const lines = band.flatMap((it) => it.lines), [first] = lines, isNumbered = lines.some(holdsPageNumber);
  const areUnder = (scale: number): boolean => lines.every(({ size }) => size < body.size * scale);
  const isBareNumber = lines.length === 1 && PAGE_NUMBER.test(first.text.replace(/^[-–\s]+|[-–\s]+$/g, ""));
  if (isBareNumber && depth < WIDE_MARGIN && areUnder(1.5)) return true;
  const isSpread = isNumbered && !(below && isContentsEntry(below)) &&
    first.words.some((word, at) => at > 0 && isFarApart(first.words[at - 1], word));
  if (
    depth > (isSpread && below && gap > 1 ? BOOK_MARGIN : MARGIN) || gap < (isNumbered ? 0.4 : 0.9) ||
    (!isNumbered && lines.some(startsWithMark))
  ) return false;
  if (below && isDivision(first.text) && below.size > body.size * 1.1) return false;
  // A small line over a much larger title names the section that the page is in.
  if (below && lines.length === 1 && !first.bold && below.size > first.size * 1.45 && first.size <= MAX_KICKER_SIZE) {
    return true;
  }
  if (lines.some(({ text, size }) => endsSentence(text) && size > body.size * SMALL_TYPE)) return false;

  if (isNumbered && (isSpread || !below ? areUnder(1.3) : areUnder(1.12) && !lines.every(({ bold }) => bold))) {
    return true;
  }
  if (band.length > 1 && areUnder(1.4) && lines.length <= 3 && depth < MARGIN * 0.7) return true;
  const isQuiet = lines.every(({ size, bold }) => size < body.size * (bold ? SMALL_TYPE : 1.03));
  const isFirstLineOfBody = !isNumbered && depth > MARGIN * 0.55 &&
    lines.every(({ size }) => Math.abs(size - body.size) < 0.1);
  return isQuiet && !isFirstLineOfBody;
}

function holdsPageNumber({ words, text, size }: Line): boolean {
  if (namesPage(text) || PAGE_NUMBER.test(text)) return true;
  const isApart = (at: number): boolean => words.length > 1 && words[at + 1].left - words[at].right > size * 0.8;
  return (PAGE_NUMBER.test(words[0].text) && isApart(0) &&
    (Number(words[0].text) > 12 || isFarApart(words[0], words[1]))) ||
    (PAGE_NUMBER.test(words.at(-1)!.text) && isApart(words.length - 2));
}

/** Farther than a heading stands from its number. */
function isFarApart(a: Word, b: Word): boolean {
  return b.left - a.right > a.size * 5;
}

function startsWithMark({ text, words }: Line): boolean {
  return /^(?:[⁰-⁹¹²³*†‡]|\d{1,3}[.)]? ?[\p{L}“"‘])/u.test(text) && words.length > 1;
}

/** Small type at the foot of a column, from the first paragraph that starts with a mark. */
export function markFootnotes(blocks: readonly Block[], page: Bounds, body: Line): void {
  const notes: Block[] = [], floors: Block[] = [];
  const lower = blocks.filter(({ kind, bottom }) => kind !== "footer" && bottom > page.top + heightOf(page) / 2);
  for (const block of lower.sort((a, b) => b.bottom - a.bottom).slice(0, 100)) {
    const isSmall = block.kind === "paragraph" && block.lines[0].size < body.size * SMALL_TYPE;
    if (isSmall && !floors.some((it) => overlapX(it, block) > 0)) notes.push(block);
    else floors.push(block);
  }
  const marked = notes.filter(({ lines }) => startsWithMark(lines[0]));
  const isUnderTable = (note: Block): boolean =>
    floors.some((it) =>
      it.kind !== "paragraph" && overlapX(it, note) > 0 && Math.abs(note.top - it.bottom) < body.size * 1.5
    );
  for (const note of notes) {
    if (!isUnderTable(note) && marked.some((it) => it.top <= note.top && overlapX(it, note) > 0)) {
      note.kind = "footnote";
    }
  }
  for (const block of blocks) {
    if (block.kind === "paragraph" && closest(block.element, /^(?:FE)?Note$/)) block.kind = "footnote";
  }
}

export function markCaptions(blocks: readonly Block[]): void {
  for (const block of blocks) {
    if (block.kind !== "paragraph" || isContentsEntry(block.lines.at(-1)!)) continue;
    if (isCaption(block.lines[0].text) || closest(block.element, /^Caption$/)) block.kind = "caption";
  }
}

/** Takes blocks in the order of reading. An item's level follows from how far its marker is indented. */
export function markListItems(blocks: readonly Block[], bullets: (line: Line) => boolean): void {
  let indents: number[] = [];
  const signs = blocks.map(({ lines }) => lines[0]?.words[0].text);
  // Alone, a star or a dash is the sign that a note explains, or opens a speech.
  const isLoneSign = (at: number): boolean =>
    /^[*–—]$/.test(signs[at]) && signs[at + 1] !== signs[at] && blocks[at - 1]?.kind !== "list_item" &&
    (!!blocks[at - 1]?.table || signs.indexOf(signs[at]) === signs.lastIndexOf(signs[at]));
  for (const [at, block] of blocks.entries()) {
    const [line] = block.lines;
    const isItem = block.kind === "paragraph" &&
      ((MARKER.test(signs[at]) && !isLoneSign(at) && line.words.length > 1 && !/^[A-Z]\. [A-Z]\./.test(line.text)) ||
        (BULLET.test(line.text) && /[\p{L}\p{N}]/u.test(line.text)) || bullets(line) ||
        (block.element?.role === "LI" || (block.element?.index === 0 && block.element.parent?.role === "LBody")));
    if (!isItem) {
      if (block.left < indents[0] + 1 || block.kind !== "paragraph") indents = [];
      continue;
    }
    // A jump to another column starts the list anew.
    if (line.left - indents.at(-1)! > line.size * 8) indents = [];
    indents = [...indents.filter((indent) => indent < line.left - line.size * 0.8), line.left];
    block.kind = "list_item";
    block.level = indents.length;
  }
}
