// Tells the numbers in a page's margins that count pages from those that say something.
import type { Passage, Version } from "./version.ts";

/** Stands for a page's number, or for the number of pages. */
export const MASK = "\0";

/** An amount never counts pages. */
const NUMBER = /([$€£¥] ?\d[\d.,]*|\d{1,3}(?:,\d{3})+|\d+ ?%)|\d+/g;
const ROMAN = /^([-–—([\s]*(?:page )?)(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})([-–—)\]\s]*)$/;
/** Between a page's number and the total: a slash, or "of" in some language. */
const OUT_OF = /^\s*(?:\/|\p{L}{1,4})\s*$/u;
const NUMBER_ALONE = new RegExp(
  `^[-–—|()[\\]\\s]*(?:page |p\\. ?)?${MASK}(?: ?(?:of|/) ?${MASK})?[-–—|()[\\]\\s]*$`,
  "i",
);
/** A count with this many digits is a Bates or an invoice number, and where it starts matters. */
const SERIAL_DIGITS = 4;
/** Left and right pages may have their numbers in different places. */
const NEARBY = [-2, -1, 1, 2];

/** The text of each passage in a margin, with what counts its pages masked. */
export function maskedTextsOf({ passages, pageCount }: Version): Map<Passage, string> {
  const inMargins = passages.filter(({ margin }) => margin), masked = new Map<Passage, string>();
  const shapeOf = ({ text, margin }: Passage): string => margin!.edge + text.replace(NUMBER, (_, sum) => sum ?? MASK);
  for (const group of Map.groupBy(inMargins, shapeOf).values()) {
    const byPage = Map.groupBy(group, ({ page }) => page);
    const headingCount = group.filter(({ isHeading }) => isHeading).length;
    for (const passage of group) {
      const isLevel = ({ margin }: Passage): boolean => isSameDepth(margin!.depth, passage.margin!.depth);
      // "Schedule 1" and "Schedule 2" may open pages that follow each other.
      const opensSection = passage.isHeading && headingCount <= pageCount / 2;
      const nearby = opensSection ? [] : NEARBY.flatMap((offset) => byPage.get(passage.page + offset) ?? []);
      const neighbours = nearby.filter(isLevel);
      masked.set(passage, maskedText(passage, neighbours, pageCount));
    }
  }
  return masked;
}

export function isPageNumber(masked: string): boolean {
  return NUMBER_ALONE.test(masked);
}

/** In points. */
export function isSameDepth(a: number, b: number): boolean {
  return Math.abs(a - b) <= 2;
}

/** `neighbours` have the same words at the same place on the pages nearby. */
function maskedText({ text, page, margin }: Passage, neighbours: Passage[], pageCount: number): string {
  if (margin!.isSetApart && ROMAN.test(text)) return text.replace(ROMAN, `$1${MASK}$2`);
  let place = -1, counter: { value: number; end: number } | undefined;
  const others = neighbours.map((other) => ({ ahead: other.page - page, numbers: other.text.match(NUMBER) ?? [] }));
  const count = text.match(NUMBER)?.length ?? 0;
  return text.replace(NUMBER, (digits: string, _, at: number) => {
    const value = Number(digits), before = counter;
    place++;
    const rises = others.some(({ ahead, numbers }) => Number(numbers[place]) === value + ahead);
    const stays = others.some(({ numbers }) => numbers[place] === digits);
    const isNamed = /\bpage $/i.test(text.slice(0, at)) && (margin!.isSetApart || margin!.row === 0);
    const isOwn = margin!.isSetApart && (value === page + 1 || text === "1") && (place === 0 || place === count - 1);
    counter = rises || (!stays && (isNamed || isOwn)) ? { value, end: at + digits.length } : undefined;
    if (before && OUT_OF.test(text.slice(before.end, at))) {
      // "Instalment 2 of 36" promises more pages than there are.
      return /\bpage\b/i.test(text) || value - before.value < pageCount - page ? MASK : digits;
    }
    if (!counter) return digits;
    return digits.length >= SERIAL_DIGITS && value > page + 1 ? `${MASK}${value - page}` : MASK;
  });
}
