// Words that run over a page break cannot be replaced, and must not pass for replaced.
import type { Block } from "../../structure/blocks/block.ts";

/** So many lines at either end of a page may be a running header or footer that one page alone does not show to be so. */
const MAX_RUNNING_LINES = 3;
/** A match reaches no further from the break. */
const MAX_LINES = 12;

/** The lines with which a page's text starts and ends. */
export interface PageEnds {
  first: string[];
  last: string[];
}

export function endsOf(blocks: Block[]): PageEnds {
  const lines = blocks.filter(({ kind }) => !/^(header|footer|footnote)$/.test(kind)).flatMap(({ lines }) => lines);
  const [first, last] = [lines.slice(0, MAX_LINES), lines.slice(-MAX_LINES)].map((some) =>
    some.map(({ text }) => text)
  );
  return { first, last };
}

export function runsOverBreak(pattern: RegExp, { last }: PageEnds, { first }: PageEnds): boolean {
  const spans = (lines: string[], next: string[]): boolean => {
    const before = lines.join("\n");
    return `${before}\n${next.join("\n")}`.matchAll(pattern)
      .some(({ index, 0: found }) => index < before.length && index + found.length > before.length + 1);
  };
  // Lines into which a match runs on its own page are no header or footer.
  const skips = [...Array(MAX_RUNNING_LINES + 1).keys()];
  const ends = skips.map((feet) => Math.max(0, last.length - feet))
    .filter((end) => !spans(last.slice(0, end), last.slice(end)));
  const starts = skips.filter((start) => !spans(first.slice(0, start), first.slice(start)));
  return ends.some((end) => starts.some((start) => spans(last.slice(0, end), first.slice(start))));
}
