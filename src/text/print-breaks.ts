// Where a line may end under our own defaults: as Unicode has it, but for what a typesetter keeps whole.
import { breakOffsets } from "./breaks.ts";

/** Each match ends where no line may: after the dash of a range of short numbers, or before a number's scale. */
const INSIDE_NUMBER = /(?<![\d–/-])\d{1,5}%?–(?=\p{Sc}?\d)|\d (?=(?:m|b|tr)illion\b)/gu;

/** As `breakOffsets` gives them. */
export function printBreakOffsets(text: string): number[] {
  const offsets = breakOffsets(text);
  if (!text.includes("–") && !text.includes("illion")) return offsets;
  const barred = new Set(text.matchAll(INSIDE_NUMBER).map((match) => match.index + match[0].length));
  return offsets.filter((offset) => !barred.has(offset));
}
