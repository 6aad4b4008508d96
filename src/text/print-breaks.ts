// Where a line may end under our own defaults: as Unicode has it, but for what a typesetter keeps whole.
import { breakOffsets } from "./breaks.ts";

/** Each match ends where no line may: after the dash of a range of short numbers, or before a number's scale. */
const INSIDE_NUMBER = /(?<![\d–/-])\d{1,5}%?–(?=\p{Sc}?\d)|\d (?=(?:m|b|tr)illion\b)/gu;
/** An option of a command, such as `--dry-run` or `-Wno-error`. Broken at a hyphen, it would read as something else. */
const FLAG = /(?<![^\s([|"'“‘=])--?[a-z][a-z\d]*(?:-[a-z\d]+){0,5}/gi;
const MAY_BAR = /–|illion|(?<![a-z\d])-[a-z]/i;

/** As `breakOffsets` gives them. */
export function printBreakOffsets(text: string): number[] {
  const offsets = breakOffsets(text);
  if (!MAY_BAR.test(text)) return offsets;
  const barred = new Set(text.matchAll(INSIDE_NUMBER).map((match) => match.index + match[0].length));
  for (const { index, 0: flag } of text.matchAll(FLAG)) {
    for (let at = 1; at < flag.length; at++) barred.add(index + at);
  }
  return offsets.filter((offset) => !barred.has(offset));
}
