// Running headers and footers. Their words are compared once, however many pages repeat them, and page numbers never.
import { type Token, tokensOf } from "./tokens.ts";
import type { Passage, Version } from "./version.ts";

const PAGE_NUMBER = /^\W*(?:page )?0(?: ?(?:of|\/) ?0)?\W*$/i;
const BARE_NUMBER = /^\W*(\d+)\W*$/;
const NUMBER = /\d+/g;
/** Between a page's number and the total: a slash, or "of" in some language. */
const OUT_OF = /^\s*(?:\/|\p{L}{1,4})\s*$/u;
/** A count with this many digits is a Bates or an invoice number, and where it starts matters. */
const SERIAL_DIGITS = 4;
const MASK = "\0";

/** What stands in the margin of several pages in either version, is only a page number, or names a section. */
export function runningIn(versions: Version[]): Set<Passage> {
  const inMargins = versions.map(({ passages, pageCount }) =>
    withoutFigures(passages.filter(({ repeats }) => repeats?.in === "margin"), pageCount)
  );
  const repeated = inMargins.map((own, side) =>
    [...Map.groupBy(own, keyOf)].flatMap(([key, all]) => {
      // What does not read as a header must also keep to one height.
      const heights = Map.groupBy(all, ({ repeats }) => repeats!.top);
      const steady = all.filter(({ isMarginal, repeats }) => isMarginal || heights.get(repeats!.top)!.length > 1);
      return PAGE_NUMBER.test(key) || steady.length > Math.max(1, Math.min(2, versions[side].pageCount / 3))
        ? steady
        : [];
    })
  );
  const keys = new Set(repeated.flat().map(keyOf));
  return new Set(inMargins.flatMap((own, side) => {
    const headings = headingsOf(versions[side]), hasRunning = repeated[side].length > 0;
    const heights = new Set(repeated[side].map(({ repeats }) => repeats!.top));
    return own.filter((each) => {
      const isInPlace = each.isMarginal || heights.has(each.repeats!.top);
      if (!keys.has(keyOf(each))) return hasRunning && isInPlace && headings.has(lettersOf(each));
      // A version of one page repeats nothing, but a figure that stands alone in its text is no page number.
      return isInPlace || (!hasRunning && !PAGE_NUMBER.test(keyOf(each)));
    });
  }));
}

/** A number by itself is a total, unless the document has such a page or it rises in step with another page's. */
function withoutFigures(inMargins: Passage[], pageCount: number): Passage[] {
  const numberOf = ({ text }: Passage): number => Number(BARE_NUMBER.exec(text)?.[1]);
  const series = Map.groupBy(inMargins, (each) => numberOf(each) - each.page);
  return inMargins.filter((each) =>
    !(numberOf(each) > pageCount) || series.get(numberOf(each) - each.page)!.some(({ page }) => page !== each.page)
  );
}

/** Each version's words: as they are `shown`, and with page numbers `masked`. */
interface RunningWords {
  shown: Token[][];
  masked: Token[][];
}

/**
 * First the running words that the other version lacks altogether. Then, for each page, those that the other has only
 * on other pages: an amount that changed places, or a line that one page lost.
 */
export function unmatchedRunningWords(
  versions: Version[],
  running: Set<Passage>,
  isSetAlike: (page: number) => boolean,
): RunningWords[] {
  const own = versions.map(({ passages }) =>
    passages.filter((each) => running.has(each) && !PAGE_NUMBER.test(keyOf(each)))
  );
  const masks = masksOf(own), headings = versions.map(headingsOf);
  const wordsOf = (passage: Passage): string => masks.get(passage)!.split(/\s/).filter(isWorded).join(" ");
  const distinct = own.map((passages) => Map.groupBy(passages, wordsOf));
  // Which sections get to head a page depends on where the pages break.
  const namesSection = (passage: Passage): boolean => headings.every((all) => all.has(lettersOf(passage)));
  const lacking = distinct.map((groups, side) => {
    const hasSections = own[1 - side].some(namesSection);
    return [...groups].flatMap(([words, [first]]) =>
      distinct[1 - side].has(words) || (hasSections && namesSection(first)) ? [] : first
    );
  });
  const byPage = own.map((passages) => Map.groupBy(passages.filter((each) => !namesSection(each)), ({ page }) => page));
  const misplaced = Array.from({ length: Math.min(versions[0].pageCount, versions[1].pageCount) }, (_, page) => {
    const here = byPage.map((pages) => pages.get(page) ?? []);
    const left = here.map((passages, side) => {
      const others = new Set(here[1 - side].map(wordsOf));
      return passages.filter((each) => !others.has(wordsOf(each)));
    });
    const isUnreported = left.every((some, side) => some.every((each) => distinct[1 - side].has(wordsOf(each))));
    if (!isUnreported || left.flat().length === 0) return [];
    const differsInNumbers = String(left[0].map(keyOf)) === String(left[1].map(keyOf));
    return (differsInNumbers && versions[0].pageCount === versions[1].pageCount) || isSetAlike(page) ? [left] : [];
  });
  return [lacking, ...misplaced.flat()].map((sides) => runningWordsOf(sides, masks));
}

function runningWordsOf(sides: Passage[][], masks: Map<Passage, string>): RunningWords {
  const masked = sides.map((own) => tokensOf(own.map((passage) => ({ ...passage, text: masks.get(passage)! }))));
  return {
    shown: sides.map((own, side) => tokensOf(own).filter((_, at) => isWorded(masked[side][at].text))),
    masked: masked.map((tokens) => tokens.filter(({ text }) => isWorded(text))),
  };
}

/** More than a page number and the marks around it. */
function isWorded(word: string): boolean {
  return !word.includes(MASK) || /[\p{L}\d]/u.test(word);
}

/** Each passage's text, with what counts its pages masked. */
function masksOf(sides: Passage[][]): Map<Passage, string> {
  const groups = sides.flatMap((own) => [...Map.groupBy(own, keyOf)]), counters = new Map<string, Set<number>>();
  for (const [key, group] of groups) counters.set(key, new Set([...counters.get(key) ?? [], ...countersIn(group)]));
  return new Map(groups.flatMap(([key, group]) =>
    group.map((passage) => {
      const { text, page } = passage;
      let place = 0, counterEnd: number | undefined;
      const masked = text.replace(NUMBER, (digits: string, at: number) => {
        const isTotal = counterEnd !== undefined && OUT_OF.test(text.slice(counterEnd, at));
        const counts = counters.get(key)!.has(place++) || /\bpage $/i.test(text.slice(0, at));
        counterEnd = counts ? at + digits.length : undefined;
        if (!counts) return isTotal ? MASK : digits;
        return digits.length >= SERIAL_DIGITS && Number(digits) > page + 1 ? `${MASK}${Number(digits) - page}` : MASK;
      });
      return [passage, masked] as const;
    })
  ));
}

/** The places, among a repeated passage's numbers, of those that mostly rise with the page. Numbering may start again. */
function countersIn(group: Passage[]): number[] {
  const numbers = group.map(({ text }) => (text.match(NUMBER) ?? []).map(Number));
  return [...numbers[0].keys()].filter((place) => {
    if (group.length === 1) {
      return numbers[0][place] === group[0].page + 1 && (place === 0 || place === numbers[0].length - 1);
    }
    const rises = group.filter(({ page }, at) =>
      at > 0 && page > group[at - 1].page && numbers[at][place] - numbers[at - 1][place] === page - group[at - 1].page
    );
    return 2 * rises.length >= group.length - 1;
  });
}

function keyOf({ repeats }: Passage): string {
  return repeats!.key;
}

function headingsOf({ passages }: Version): Set<string> {
  return new Set(passages.filter(({ isHeading }) => isHeading).map(lettersOf).filter(Boolean));
}

/** A running head may set a heading in capitals, and number it in its own way. */
function lettersOf({ text }: Passage): string {
  return text.toLowerCase().replace(/^\P{L}*(?:chapter|section|appendix \p{L}\b)|\P{L}/gu, "");
}
