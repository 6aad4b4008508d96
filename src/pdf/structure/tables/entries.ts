// A table's text is cut finer than phrases are: at rules, at leaders, and between figures that stand close.
import { centreX, widthOf } from "../bounds.ts";
import { countOf, rankIn, runsOf } from "../lists.ts";
import { type Rulings, TYPED_RULE } from "../rulings.ts";
import { cutWord, isFixedPitch, joinLines, type Line, lineOf, rowsOf, runOf, type Word } from "../text/line.ts";
import { BULLET, isCaption, isValue, LEADER, MARKER, startsInLowerCase } from "../wording.ts";
import { cutAtEdge, withChannels } from "./seams.ts";
import { CURRENCY_SIGN } from "./signs.ts";

/** In ems: wider than the space that groups the thousands of one number, or that parts two words. */
const [CELL_GAP, TIGHT_CELL_GAP] = [0.42, 0.35];
/** A typewritten table has colons or bars for its vertical rules. */
const TYPED_BAR = /(?:^\.*|\.\.| \.*)[:|](?: |$)/;

const SHORT_LEADER = /[\p{L}\d)+](?: ?\.){2,3}$/u;
const DOTS = /^[.·…_]+$/;
const NIL_MARK = /^(?:[.…]{4,}|……+|-{6,})$/;
/** In ems. */
const MAX_NIL_WIDTH = 8;
/** The fewest words in the first line of a clause, and how far that may stand from its number, in ems. */
const CLAUSE_WORDS = 8, MAX_CLAUSE_HANG = 2.5;
const ABBREVIATION = /\..|^(?:Inc|Co|Corp|Ltd|etc|Jr|St|\p{Lu})\.$/u;

/** The rows of text from the top, each from the left. */
export function textRowsOf(phrases: readonly Line[], rulings: Rulings): Line[][] {
  const parts = phrases.flatMap((phrase) => isNilMark(phrase) ? [] : partsOf(phrase, rulings));
  return withNilMarks(parts, phrases.filter(isNilMark)).map((row) =>
    isClause(row, rulings)
      ? [joinLines(row)]
      : row.some(({ text }) => text.length === 1)
      ? runsOf(row, (next, previous) => !belongsTo(previous, next) || rulings.partsAcross(previous, next)).map(
        asOneEntry,
      )
      : row
  );
}

/** A sentence that hangs from a number such as 2.1, which would otherwise pass for a figure in a column of its own. */
function isClause(row: Line[], rulings: Rulings): boolean {
  const [number, text] = row;
  return row.length === 2 && /^\d{1,2}(?:\.\d{1,2})+\.?$/.test(number.text) && text.words.length >= CLAUSE_WORDS &&
    /^\p{Lu}/u.test(text.text) && text.left - number.right < number.size * MAX_CLAUSE_HANG &&
    !rulings.partsAcross(number, text);
}

/** It may as well be a leader or a typed rule. */
function isNilMark(phrase: Line): boolean {
  return NIL_MARK.test(phrase.text) && widthOf(phrase) < phrase.size * MAX_NIL_WIDTH;
}

/** Rows, with the dots or dashes that stand for a missing figure: after a row's label, and in a column of figures. */
function withNilMarks(parts: Line[], marks: Line[]): Line[][] {
  const rows = rowsOf(parts);
  if (marks.length === 0) return rows;
  const figures = rows.flatMap((row) => row.slice(1).filter(({ text }) => /\d/.test(text) && isValue(text)));
  const middles = figures.map(centreX).sort((a, b) => a - b);
  const placed = new Set(marks.filter(({ left, right }) => rankIn(middles, left) < rankIn(middles, right)));
  return rowsOf([...parts, ...placed]).filter((row) => row.some((it) => !placed.has(it)));
}

/** A figure's place is its own, however far off its currency sign stands. */
function asOneEntry(parts: Line[]): Line {
  const entry = joinLines(parts);
  if (parts.length > 1 && CURRENCY_SIGN.test(parts[0].text)) entry.left = parts[1].left;
  return entry;
}

/** A currency sign stands at the left of its cell, and a bullet before its item. */
function belongsTo(sign: Line, next: Line): boolean {
  if (next.text === "%" || next.text === ")") return /\d$/.test(sign.text) && next.left - sign.right < sign.size * 1.5;
  if (sign.text.length > 1) return false;
  if (CURRENCY_SIGN.test(sign.text)) return isValue(next.text);
  return BULLET.test(sign.text) && next.left - sign.right < sign.size * 2 && /^\p{L}{2}/u.test(next.text);
}

export function partsOf(phrase: Line, rulings: Rulings): Line[] {
  if (TYPED_RULE.test(phrase.text)) return [];
  const isBar = (word: Word): boolean => TYPED_BAR.test(word.text) && rulings.isTypedBar(word);
  if (isFixedPitch(phrase) && phrase.words.some(isBar)) {
    return betweenBars(phrase.words).flatMap((words) => partsOf(lineOf(words), rulings));
  }
  const led = phrase.text.length > 3 &&
    (LEADER.test(phrase.text) || (phrase.text.endsWith(".") && SHORT_LEADER.test(phrase.text)));
  const hasSign = phrase.words.some(endsInDollar);
  if (phrase.words.length === 1 && !led && !hasSign) return [phrase];
  const unled = led ? withoutLeaders(phrase.words) : phrase.words;
  const words = hasSign ? unled.flatMap(withSignApart) : unled;
  const isCrossed = rulings.vertical.touching(phrase).length > 0;
  // Justified type opens gaps in a caption too.
  if (!led && !isCrossed && words.length > 4 && isCaption(phrase.text)) return [phrase];
  const gapBefore = (word: Word, previous: Word): number => (word.left - previous.right) / word.size;
  const space = words.reduce(
    (least, word, at) => at > 0 ? Math.min(least, gapBefore(word, words[at - 1])) : least,
    Infinity,
  );
  const parts = runsOf(words, (word, previous) => {
    const gap = gapBefore(word, previous);
    // A dollar sign at the end of a phrase is the next cell's.
    if (word.text === "$" && word === words.at(-1) && runOf(word) !== runOf(previous) && isValue(previous.text)) {
      return true;
    }
    if (
      gap > CELL_GAP && gap > space * 1.7 && !/[.,:;]$/.test(previous.text) &&
      !(previous === words[0] && MARKER.test(previous.text))
    ) return true;
    if (isCrossed && rulings.partsAcross(previous, word)) return true;
    if (gap > 1) return led;
    // Tight cells: a figure that is drawn apart, with more than a space before it and yet none drawn.
    const isApart = !previous.spaced && runOf(word) !== runOf(previous) && previous.text.length > 1 &&
      gap > Math.max(TIGHT_CELL_GAP, runOf(word).font.spaceWidth * 1.3);
    if (isApart && !MARKER.test(previous.text) && /\d/.test(word.text) && isValue(word.text)) return true;
    const isFigure = gap > CELL_GAP && /\d/.test(previous.text) && isValue(previous.text);
    return isFigure && (word.text === "$" || (/\d/.test(word.text) && isValue(word.text)));
  });
  return parts.length === 1 && !led ? [phrase] : parts.map(lineOf);
}

function betweenBars(words: Word[]): Word[][] {
  const isBar = ({ text }: Word): boolean => /^\.*[:|]$/.test(text);
  // Where a leader runs from a word up to the bar, the bar goes with the leader.
  const shorn = (word: Word): Word[] =>
    !TYPED_BAR.test(word.text) ? [word] : withoutLeaders([word]).filter((part) => !isBar(part));
  return runsOf(words, (_, previous) => TYPED_BAR.test(previous.text))
    .map((run) => run.flatMap((word) => isBar(word) ? [] : shorn(word))).filter((run) => run.length > 0);
}

function withoutLeaders(words: Word[]): Word[] {
  return words.flatMap((word, place) => {
    if (DOTS.test(word.text)) return [];
    // A spaced leader may start right at the word.
    const startsLeader = words[place + 1]?.text === "." && word.text.endsWith(".") && !ABBREVIATION.test(word.text);
    if (!startsLeader && !/[.·_]{2}|…/.test(word.text)) return [word];
    const { glyphs } = word, isDot = (at: number): boolean => DOTS.test(glyphs[at]?.text ?? "");
    const leads = (at: number): boolean =>
      isDot(at) && (isDot(at - 1) || isDot(at + 1) || glyphs[at].text !== "." || (startsLeader && !glyphs[at + 1]));
    return cutWord(word, (at) => leads(at) !== leads(at - 1)).filter(({ text }) => !DOTS.test(text));
  });
}

/** The sign at the left of a cell may touch the figure at the right of the cell before. */
function withSignApart(word: Word): Word[] {
  const { glyphs } = word, last = glyphs.length - 1;
  const touches = last > 0 && glyphs[last].run !== glyphs[last - 1].run && endsInDollar(word) &&
    isValue(word.text.slice(0, -1));
  return touches ? cutWord(word, (at) => at === last) : [word];
}

/** Other signs are also written after their figure. */
function endsInDollar({ text }: Word): boolean {
  return text.length > 1 && text.endsWith("$");
}

/** Cuts the entries that reach over a divider at a gap wider than a space: headings of narrow columns nearly touch. */
export function cutAtDividers(rows: Line[][], places: number[]): Line[][] {
  const edges: Partial<Record<"left" | "right", Map<number, Line[]>>> = {};
  const isAtEdge = (word: Word, edge: "left" | "right"): boolean =>
    ((edges[edge] ??= Map.groupBy(rows.flat(), (it) => Math.round(it[edge] * 2))).get(Math.round(word[edge] * 2))
      ?.length ?? 0) > 2;
  const crosses = ({ left, right }: Line): boolean => rankIn(places, left) !== rankIn(places, right);
  return rows.map((row) =>
    !row.some(crosses) ? row : row.flatMap((entry) => {
      if (!crosses(entry) || CURRENCY_SIGN.test(entry.words[0].text) && isValue(entry.text)) return entry;
      const space = Math.max(CELL_GAP * 0.85, entry.run.font.spaceWidth * 1.25) * entry.size;
      // One word at the edge of a column may be chance, unless it is drawn apart.
      const isTabbed = countOf(entry.words, (word, at) => at > 0 && isAtEdge(word, "left")) >=
        Math.max(2, rankIn(places, entry.right) - rankIn(places, entry.left));
      const startsColumn = (word: Word, previous: Word): boolean =>
        runOf(word) !== runOf(previous) &&
        (isAtEdge(word, "left") || (!previous.spaced && isAtEdge(previous, "right")));
      const isSeam = (before: Word, after: Word): boolean =>
        rankIn(places, centreX(before)) !== rankIn(places, centreX(after)) &&
        (isAtEdge(after, "left") || (isAtEdge(before, "right") && isValue(before.text)) ||
          (isAtEdge(after, "right") && isValue(after.text) && !isValue(before.text)));
      const cut = entry.words.map((word) => cutAtEdge(word, isSeam)), seams = new Set(cut.map(([, after]) => after));
      const parts = runsOf(
        cut.flat(),
        (word, previous) =>
          seams.has(word) || (isTabbed && isAtEdge(word, "left")) ||
          ((word.left - previous.right > space || startsColumn(word, previous)) &&
            rankIn(places, centreX(previous)) !== rankIn(places, centreX(word))),
      );
      const isJustified = entry.words.length > 4 && entry.words.every((word, at) =>
        at === 0 || word.left - entry.words[at - 1].right > space
      ) && entry.words.some(({ text }) => startsInLowerCase(text));
      // A heading that spans may have wide spaces. It has its row to itself, and its words read on or fit no column.
      const isOneHeading = row.length === 1 && parts.length === 2 && runOf(parts[0][0]) === runOf(parts[1][0]) &&
        (startsInLowerCase(parts[1][0].text) || parts.map(lineOf).some(crosses));
      return parts.length === 1 || isJustified || isOneHeading ? entry : withChannels(parts.map(lineOf));
    })
  );
}
