// Mends lines in which a reader plainly sees a list or a table, and CommonMark does not.
import type { MarkdownIt } from "markdown-it";

const ITEM = /^([ \t]*)([-+*•◦▪▫‣●○■]|(\d{1,9}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})([.)]))([ \t]+)(?=\S)/;
const THEMATIC_BREAK = /^\s*([-*])(?:[ \t]*\1){2,}\s*$/;
const DELIMITER_ROW = /^\s*\|(?:\s*:?-+:?\s*\|)+\s*$/;
const VERBATIM = /^\s*(?:(`{3,})[^`]*$|(~{3,})|(\$\$|\\\[)\s*$|<(pre|script|style|textarea)\b|<!--)/i;
/** Text that was pasted from a web page may have a no-break space after a marker. */
const UNBROKEN_MARKER = /^([ \t]*(?:#{1,6}|-|\d{1,9}\.))\u00a0/;
/** Without any of these there is nothing to mend. */
const SIGNS = /^(?:(?:#{1,6}|-|\d{1,9}\.)\u00a0|[ \t]+[-+*\d]|[ \t]*(?:[•◦▪▫‣●○■]|[aAiI][.)] |\|\s*:?-))/m;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
/** The markers of each lettered list, by its first. */
const LETTERINGS = new Map(
  [LETTERS, NUMERALS].flatMap((list) => [list, list.map((label) => label.toUpperCase())]).map((
    list,
  ) => [list[0], list]),
);
const TAB = 4, CODE_INDENT = 4;
/** A smaller step looks like a slip, and not like a level. */
const LEVEL_STEP = 2;
/** How many lines may lie between `a.` and `b.`. */
const LOOKAHEAD = 30;
const MAX_LEVELS = 200;

/** An open list item. Columns are those of the text as it was typed. */
interface Item {
  indent: number;
  content: number;
  /** How far its marker, and its content, have been moved. */
  markerShift: number;
  shift: number;
  delimiter: string | undefined;
  number: number;
  /** HTML's `type`, in a list that is lettered. */
  type: string | undefined;
}

/** For a list that starts on a line, what its rewritten marker no longer says. */
type Attributes = Map<number, [string, string][]>;

export function plainlyMeant(parser: MarkdownIt): void {
  parser.core.ruler.before("block", "mend_lines", (state) => {
    if (!SIGNS.test(state.src)) return;
    const mender = new Mender(state.src.split("\n"));
    state.src = mender.mend();
    state.env.lists = mender.attributes;
  });
  parser.core.ruler.after("block", "list_attributes", ({ tokens, env }) => {
    const attributes = env.lists as Attributes | undefined;
    for (const token of attributes?.size ? tokens : []) {
      if (token.type === "ordered_list_open") token.attrs = attributes!.get(token.map![0]) ?? token.attrs;
    }
  });
}

class Mender {
  readonly attributes: Attributes = new Map();
  #open: Item[] = [];

  constructor(private lines: string[]) {}

  mend(): string {
    const { lines } = this;
    let closer: RegExp | undefined, afterBlank = true;
    for (let at = 0; at < lines.length; at++) {
      if (!closer) lines[at] = lines[at].replace(UNBROKEN_MARKER, "$1 ");
      const line = lines[at], start = line.search(/\S/);
      if (start >= 0 && closer) {
        this.#shift(at);
        if (closer.test(line)) closer = undefined;
      } else if (start >= 0) {
        const item = THEMATIC_BREAK.test(line) ? null : ITEM.exec(line);
        const isItem = item !== null && this.#item(at, item, afterBlank),
          content = isItem ? line.slice(item[0].length) : line;
        closer = closerOf(content);
        if (!isItem) this.#other(at, afterBlank || closer !== undefined || line[start] === "#");
      }
      afterBlank = start < 0;
    }
    return lines.join("\n");
  }

  #other(at: number, startsBlock: boolean): void {
    const { lines } = this, indent = widthOf(/^[ \t]*/.exec(lines[at])![0]);
    while (startsBlock && indent < (this.#open.at(-1)?.content ?? 0)) this.#open.pop();
    const isCode = indent >= (this.#open.at(-1)?.content ?? 0) + CODE_INDENT;
    const isSecondRow = /^\s*\|.*\|\s*$/.test(lines[at - 1] ?? "") && !/^\s*\|/.test(lines[at - 2] ?? "");
    if (!isCode && isSecondRow && DELIMITER_ROW.test(lines[at])) {
      const missing = lines[at - 1].split(/(?<!\\)\|/).length - lines[at].split("|").length;
      if (missing > 0) lines[at] = lines[at].trimEnd() + "-|".repeat(missing);
      if (missing < 0) lines[at - 1] = lines[at - 1].trimEnd() + " |".repeat(-missing);
    }
    this.#shift(at);
  }

  #shift(at: number): void {
    const shift = this.#open.at(-1)?.shift;
    if (shift) {
      this.lines[at] = this.lines[at].replace(/^[ \t]*/, (space) => " ".repeat(Math.max(0, widthOf(space) + shift)));
    }
  }

  /** Returns whether the line does start an item. */
  #item(at: number, [whole, space, marker, label, delimiter]: RegExpExecArray, afterBlank: boolean): boolean {
    const open = this.#open, indent = widthOf(space), number = Number(label);
    // A number that carries on the count belongs to the same list, however it is indented.
    const nests = (item: Item): boolean =>
      indent >= item.content ||
      (indent >= item.indent + LEVEL_STEP && item.delimiter !== ")" && number !== item.number + 1);
    const depth = open.findLastIndex(nests) + 1, parent: Item | undefined = open[depth - 1];
    const sibling: Item | undefined = open[depth], beyond = indent - (parent?.content ?? 0);
    const followsLeadIn = !afterBlank && (parent !== undefined || /:\**\s*$/.test(this.lines[at - 1]));
    if (beyond >= CODE_INDENT && (sibling ? sibling.indent !== indent : !followsLeadIn)) return false;
    const lettering = label && isNaN(number) ? this.#lettering(at, label, space, sibling) : undefined;
    const startsInProse = number > 1 && !afterBlank && !followsLeadIn && !sibling;
    if ((label && isNaN(number) && !lettering) || startsInProse || depth > MAX_LEVELS) return false;

    const fits = beyond >= 0 && beyond < CODE_INDENT;
    const markerShift = sibling?.indent === indent ? sibling.markerShift : (parent?.shift ?? 0) - (fits ? 0 : beyond);
    // Only a list that starts at 1 may follow a line of text.
    const isRenumbered = lettering !== undefined || (number > 1 && followsLeadIn && !sibling);
    if (isRenumbered) this.attributes.set(at, lettering ? [["type", lettering.type]] : [["start", label]]);
    const written = isRenumbered ? `1${lettering ? ")" : delimiter}` : label || "-+*".includes(marker) ? marker : "-";
    const content = widthOf(whole), isChanged = markerShift !== 0 || written !== marker;
    const start = " ".repeat(Math.max(0, indent + markerShift)) + written + " ";
    if (isChanged) this.lines[at] = start + this.lines[at].slice(whole.length);
    open.length = depth;
    const shift = isChanged ? start.length - content : 0;
    open.push({
      indent,
      content,
      markerShift,
      shift,
      delimiter,
      number: lettering?.number ?? number,
      type: lettering?.type,
    });
    return true;
  }

  /** A letter is a marker if it carries on a list, or starts one that the next letter carries on. */
  #lettering(
    at: number,
    label: string,
    space: string,
    sibling: Item | undefined,
  ): { type: string; number: number } | undefined {
    if (sibling?.type && label === LETTERINGS.get(sibling.type)![sibling.number]) {
      return { type: sibling.type, number: sibling.number + 1 };
    }
    if (!LETTERINGS.has(label)) return undefined;
    const second = space + LETTERINGS.get(label)![1] + this.lines[at][space.length + 1] + " ";
    return this.lines.slice(at + 1, at + LOOKAHEAD).some((line) => line.startsWith(second))
      ? { type: label, number: 1 }
      : undefined;
  }
}

/** What ends the code, formula or HTML that a line opens. */
function closerOf(line: string): RegExp | undefined {
  const [opening, backticks, tildes, dollars, tag] = VERBATIM.exec(line) ?? [];
  if (!opening) return undefined;
  if (backticks || tildes) return new RegExp(`^\\s*${backticks ?? tildes}+\\s*$`);
  const closer = dollars ? /\$\$|\\\]/ : new RegExp(tag ? `</${tag}` : "-->", "i");
  return dollars || !closer.test(line) ? closer : undefined;
}

function widthOf(text: string): number {
  if (!text.includes("\t")) return text.length;
  return [...text].reduce((width, character) => width + (character === "\t" ? TAB - width % TAB : 1), 0);
}
