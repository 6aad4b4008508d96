// Blocks as plain text.
import type { Block } from "./blocks/block.ts";
import { listingText } from "./listings.ts";
import type { Table } from "./tables/table.ts";
import type { Line } from "./text/line.ts";
import { UNSPACED } from "./text/words.ts";

/** Compounds that start so keep their hyphen. */
const PREFIXES = /^(?:self|non|well|half|cross|high|low|long|short|all|anti|semi|quasi|full)$/;

/** And those that end so. */
const SUFFIXES =
  /^(?:based|defined|related|specific|oriented|dependent|friendly|driven|owned|income|term|scale|level)$/;
const BROKEN_WORD = /(?<!\p{L})(\p{L}+)[-‐]\n(\p{L}+)/gu;
const ENDING = /^(?:[a-z]?(?:ing|ity|ies|ent|ance|ence|ive|ous|al|ly|ed|er|ure)|[a-z]{0,3}(?:tion|sion|ment))s?$/;

/** Line for line, as the page has it. A table has one line for each row, with tabs between its cells. */
export function plainTextOf(blocks: readonly Block[]): string {
  const unwrapper = new Unwrapper(blocks);
  return blocks.filter(({ lines }) => lines.length > 0).map(({ kind, table, lines }) => {
    if (table) return tableText(table, unwrapper);
    return kind === "code" ? listingText(lines) : lines.map(({ text }) => text.replace(/\u00ad$/, "-")).join("\n");
  }).join("\n").replaceAll("\u00ad", "");
}

export function tableText(table: Table, unwrapper: Unwrapper): string {
  return slotsOf(table, (lines) => unwrapper.join(lines)).map((row) => row.join("\t").trimEnd()).join("\n");
}

/** A full grid. A cell that spans has its text in its first slot. */
export function slotsOf({ rowCount, columnCount, cells }: Table, textOf: (lines: Line[]) => string): string[][] {
  const rows = Array.from({ length: rowCount }, () => Array<string>(columnCount).fill(""));
  for (const { row, column, lines } of cells) rows[row][column] = textOf(lines);
  return rows;
}

/** Joins lines into running text. The page's other words tell whether a hyphen at a line's end belongs to its word. */
export class Unwrapper {
  #text?: string;
  #words?: Set<string>;
  /** Some word of the page is surely broken at a line's end. */
  #hyphenates?: boolean;

  constructor(private readonly blocks: readonly Block[]) {}

  join(lines: readonly Line[], textOf = (line: Line): string => line.text): string {
    if (lines.length === 1 && !lines[0].text.includes("\u00ad")) return textOf(lines[0]);
    let text = "";
    lines.forEach((line, at) => {
      const next = lines[at + 1], own = textOf(line);
      if (!next) text += own;
      else if (/[\p{L}\d)][-‐]$/u.test(line.text)) {
        text += this.#isHyphenation(line, next, lines)
          ? own.slice(0, -1)
          : own + (/^(?:and|or|to|und|oder) /.test(next.text) ? " " : "");
      } else {
        const isUnbroken = /\u00ad$|\S[—–]$|:\/\/\S*[/_=]$/.test(line.text) ||
          (UNSPACED.test(line.text.at(-1)!) && UNSPACED.test(next.text[0]));
        text += isUnbroken ? own : own + " ";
      }
    });
    return text.replaceAll("\u00ad", "");
  }

  #isHyphenation(line: Line, next: Line, lines: readonly Line[]): boolean {
    const head = /(?:^|[\s(“"‘—–])(\p{L}{2,})[-‐]$/u.exec(line.words.at(-1)!.text)?.[1].toLowerCase();
    const tail = /^\p{L}+(?![\p{L}-])/u.exec(next.text)?.[0];
    if (!head || !tail || /^(?:and|or|to|und|oder)$/.test(tail)) return false;
    const page = this.#text ??= this.blocks.flatMap((block) => block.lines).map(({ text }) => text).join("\n")
      .toLowerCase();
    const words = this.#words ??= new Set(page.replace(BROKEN_WORD, " ").split(/[^\p{L}-]+/u));
    const rest = tail.toLowerCase();
    if (words.has(head + rest)) return true;
    if (!/^\p{Ll}/u.test(tail) || words.has(`${head}-${rest}`) || PREFIXES.test(head)) return false;
    if (head.length > 3 && SUFFIXES.test(rest) && !/^(?:inter|under)$/.test(head)) return false;
    if (head.length > 3 && rest.length > 3 && words.has(head) && words.has(rest)) return false;
    // Text with a ragged edge is seldom hyphenated, so there it takes an ending that is no word, here or elsewhere.
    const isJustified = lines.some((other) => other !== line && Math.abs(other.right - line.right) < line.size * 0.25);
    if (isJustified || ENDING.test(rest)) return true;
    this.#hyphenates ??= page.matchAll(BROKEN_WORD).some(([, head, rest]) =>
      words.has(head + rest) || ENDING.test(rest)
    );
    return (this.#hyphenates && !(words.has(head) && head.length > 3)) ||
      (head.length > 2 && !words.has(head) && lines.length < 3 && rest.length < 4);
  }
}
