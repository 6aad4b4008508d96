// Lines to paragraphs: first into stacks, each line under the last, and then cut where a new paragraph starts.
import { type Bounds, byTop, centreX, overlapX, unionOf, widthOf } from "../bounds.ts";
import { median, runsOf } from "../lists.ts";
import type { Rulings } from "../rulings.ts";
import { SpatialIndex } from "../spatial-index.ts";
import { blockElementOf, type TaggedElement, type Tags } from "../tags.ts";
import { isBold, isInField, type Line, lineOf, runOf } from "../text/line.ts";
import { UNSPACED } from "../text/words.ts";
import {
  breaksOff,
  BULLET,
  endsSentence,
  isCaption,
  isContentsEntry,
  isIndexEntry,
  isNote,
  MARKER,
  SECTION_NUMBER,
  startsInLowerCase,
} from "../wording.ts";
import { type Block, blockOf } from "./block.ts";

/** In ems, from baseline to baseline: double spacing, and the most that is taken as single with no other evidence. */
const [MAX_LEADING, PLAIN_LEADING] = [2.5, 1.65];

interface Evidence {
  rulings: Rulings;
  hasBullet(line: Line): boolean;
  tags?: Tags;
}

export function paragraphsOf(given: Line[], { rulings, hasBullet, tags }: Evidence): Block[] {
  const stacks = stacksOf(withInitialsJoined(given), rulings), leadings = leadingsOf(stacks);
  const elementOf = (line: Line, word: 0 | -1): TaggedElement | undefined => blockElementOf(line.words.at(word)!, tags);
  return stacks.flatMap((stack) => {
    const column = unionOf(stack), places = new Map(stack.map((line, at) => [line, at]));
    return runsOf(stack, (line, above, paragraph) => {
      const [own, other] = [elementOf(line, -1), elementOf(above, -1)];
      if (
        own && other && own !== other &&
        !(startsInLowerCase(line.text) && !endsSentence(above.text) && own.role === "P")
      ) return true;
      const leading = leadings.get(Math.round(line.size)), below = stack[places.get(line)! + 1];
      return hasBullet(line) || differs(line, above, paragraph, column) ||
        standsApart(line, paragraph, below, leading) ||
        (!(own && own === other && own.role !== "P") && opens(line, paragraph, below, column));
    });
  }).map((lines) => ({ ...blockOf("paragraph", lines), element: elementOf(lines[0], -1) }));
}

/** Gives a drop capital to the first of the lines beside it. */
function withInitialsJoined(lines: Line[]): Line[] {
  const initials = lines.filter(({ text, size }) => size > 16 && /^["“‘]?\p{Lu}$/u.test(text));
  if (initials.length === 0) return lines;
  const index = new SpatialIndex(lines), changed = new Map<Line, Line[]>();
  for (const initial of initials) {
    const beside = index.touching({ ...initial, left: initial.right, right: initial.right + initial.size * 0.4 })
      .filter((it) => it.size < initial.size / 1.8 && it.left > centreX(initial) && !changed.has(it)).sort(byTop);
    if (beside.length < 2) continue;
    const [first, ...words] = beside[0].words, [letter] = initial.words;
    const joined = {
      ...first,
      left: letter.left,
      text: letter.text + first.text,
      glyphs: [...letter.glyphs, ...first.glyphs],
    };
    for (const line of beside) changed.set(line, [{ ...line, left: initial.left }]);
    changed.set(initial, []).set(beside[0], [lineOf([joined, ...words])]);
  }
  return lines.flatMap((line) => changed.get(line) ?? line);
}

function stacksOf(lines: Line[], rulings: Rulings): Line[][] {
  const index = new SpatialIndex(lines), next = new Map<Line, Line>(), above = new Map<Line, Line[]>();
  for (const line of lines) {
    const { left, right, baseline, size } = line;
    const under = index.touching({
      left,
      right,
      top: baseline + size * 0.3,
      bottom: baseline + size * (MAX_LEADING - 0.7),
    })
      .filter((it) => it.baseline - baseline > size * 0.6 && overlapX(it, line) > 0).sort((a, b) =>
        a.baseline - b.baseline
      );
    const level = under.filter((it) => it.baseline - under[0].baseline < size * 0.5);
    const alike = level.length === 1 ? level : level.filter((it) => isSetAlike(it, line));
    const follower = alike.length === 1 && alike[0];
    if (!follower) continue;
    const x = (Math.max(left, follower.left) + Math.min(right, follower.right)) / 2;
    const between = rulings.horizontal.touching({ left: x, right: x, top: line.bottom, bottom: follower.top });
    if (between.some((it) => widthOf(it) > size * 3)) continue;
    above.set(follower, [...above.get(follower) ?? [], line]);
  }
  for (const [line, candidates] of above) {
    const alike = candidates.length === 1 ? candidates : candidates.filter((it) => isSetAlike(it, line));
    if (alike.length === 1) next.set(alike[0], line);
  }
  const followers = new Set(next.values());
  return lines.filter((line) => !followers.has(line)).map((first) => {
    const stack: Line[] = [];
    for (let line: Line | undefined = first; line; line = next.get(line)) stack.push(line);
    return stack;
  });
}

function isSetAlike(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) <= a.size * (a.words[0].glyphs[0].recognised ? 0.2 : 0.07);
}

/** For each size of type, the usual step between two lines of a sentence. */
function leadingsOf(stacks: Line[][]): Map<number, number> {
  const steps = stacks.flatMap((stack) =>
    stack.slice(1).flatMap((line, at) => {
      const runsOn = startsInLowerCase(line.text) || (UNSPACED.test(line.text[0]) && !endsSentence(stack[at].text));
      return runsOn && isSetAlike(line, stack[at])
        ? { size: Math.round(line.size), step: line.baseline - stack[at].baseline }
        : [];
    })
  );
  return new Map(
    [...Map.groupBy(steps, ({ size }) => size)].map(([size, all]) => [size, median(all.map(({ step }) => step))!]),
  );
}

/** The line had room for the next one's first word. */
function endsShort(line: Line, next: Line, column: Bounds): boolean {
  const word = UNSPACED.test(next.text[0]) ? next.size * 2 : widthOf(next.words[0]);
  const isCentred = Math.abs(centreX(line) - centreX(next)) < line.size * 0.3 &&
    Math.abs(line.left - next.left) > line.size * 0.3;
  return (isCentred ? widthOf(column) - widthOf(line) : column.right - line.right) > word + line.size;
}

function differs(line: Line, above: Line, paragraph: Line[], column: Bounds): boolean {
  if (!isSetAlike(line, above)) {
    // A line's longest word may be in small capitals or code, while its sentence goes on.
    const holds = ({ words }: Line, { size }: Line): boolean => words.some((word) => Math.abs(word.size - size) < 0.1);
    return !(startsInLowerCase(line.text) && (holds(line, above) || holds(above, line)));
  }
  const last = runOf(above.words.at(-1)!), first = runOf(line.words[0]);
  if (readsOn(above, line)) return false;
  const isBreak = endsShort(above, line, column) || endsSentence(above.text);
  if (above.bold !== line.bold) {
    return isBreak || (isBold(last) !== isBold(first) && paragraph.every(({ bold }) => bold));
  }
  const isUniform = (it: Line): boolean =>
    it.words.every((word) => runOf(word).font === it.run.font && runOf(word).color === it.run.color);
  const changes = above.run.color !== line.run.color || above.run.font.name !== line.run.font.name;
  return changes && endsShort(above, line, column) && (paragraph.length === 1 ? isUniform(above) : isUniform(line));
}

function standsApart(line: Line, paragraph: Line[], below: Line | undefined, usual: number | undefined): boolean {
  const above = paragraph.at(-1)!, step = line.baseline - above.baseline, slack = line.size * 0.2;
  const runsOn = readsOn(above, line);
  if (paragraph.length > 1) return step > above.baseline - paragraph.at(-2)!.baseline + slack * (runsOn ? 3 : 1);
  if (runsOn) return step > Math.max(usual ?? 0, line.size * PLAIN_LEADING) + slack * 2;
  if (below && isSetAlike(below, line) && step > below.baseline - line.baseline + slack) return true;
  return step > (usual ? Math.max(usual, line.bold ? line.size * 1.4 : 0) : line.size * PLAIN_LEADING) + slack;
}

/** By its first word, its indent, or the end of the line before. */
function opens(line: Line, paragraph: Line[], below: Line | undefined, column: Bounds): boolean {
  const above = paragraph.at(-1)!, [first] = paragraph, { size, text } = line, word = line.words[0].text;
  const isShort = endsShort(above, line, column), isEnd = isShort || endsSentence(above.text);
  // A glyph with no known text may be a bullet, or any sign in the middle of a sentence.
  const isBullet = BULLET.test(word) && (word[0] !== "\ufffd" || isEnd || BULLET.test(first.text));
  if (isBullet || isContentsEntry(above) || (isTabbed(line) && !line.run.font.monospace)) return true;
  if (isIndexEntry(above) && (isIndexEntry(line) || (!!below && isIndexEntry(below)))) return true;
  // A form's next label does not go on from the value above it.
  if (isInField(above.words.at(-1)!) && !isInField(line.words[0])) return true;
  if ([line, first].every((it) => /^[⁰-⁹¹²³]/.test(it.text))) return true;
  const inList = MARKER.test(first.words[0].text) || /^\d{1,3}$/.test(first.words[0].text);
  const isOutdented = paragraph.length > 1 && above.left - line.left > size * 0.5;
  if (line.words.length > 1 && (MARKER.test(word) || SECTION_NUMBER.test(word) || /^[⁰-⁹¹²³]/.test(word))) {
    const isSibling = inList && Math.abs(line.left - first.left) < size && MARKER.test(word);
    if ((isEnd && !breaksOff(above.text) && (isShort || !/^\d+$/.test(word))) || isSibling || isOutdented) return true;
  }
  if (isEnd && (isCaption(text) || isNote(text))) return true;
  if (line.run.font.monospace && above.run.font.monospace) return false;
  if (startsInLowerCase(text) && !endsSentence(above.text)) return false;
  const isCentred = Math.abs(centreX(line) - centreX(above)) < size * 0.3;
  if (isCentred && Math.abs(line.left - above.left) > size * 0.3) return false;
  if (isOutdented && isEnd) return true;
  const isIndented = line.left - above.left > size * 0.6;
  if (
    isIndented && isEnd &&
    (paragraph.length > 1 || isShort || (below && line.left - below.left > size * 0.6 && !inList))
  ) return true;
  if (!isShort || breaksOff(above.text)) return false;
  if (above.bold && line.bold && paragraph.length < 3 && !endsSentence(above.text)) return false;
  return endsSentence(above.text) ||
    widthOf(above) < widthOf(column) * 0.6 &&
      (widthOf(line) > widthOf(column) * 0.8 || paragraph.length > 1 && widthOf(first) > widthOf(column) * 0.8);
}

/** One gap in it is far wider than the spaces of justified text get. */
export function isTabbed({ words, size }: Line): boolean {
  let least = Infinity, most = -Infinity;
  for (let at = 1; at < words.length; at++) {
    least = Math.min(least, words[at].left - words[at - 1].right);
    most = Math.max(most, words[at].left - words[at - 1].right);
  }
  return most > size * 1.5 && (words.length === 2 || least < size * 0.5);
}

function readsOn(above: Line, line: Line): boolean {
  return startsInLowerCase(line.text) && !endsSentence(above.text) && !MARKER.test(line.words[0].text);
}
