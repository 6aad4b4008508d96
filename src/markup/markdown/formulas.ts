// Keeps TeX from being read as Markdown, which would take its backslashes, stars and underscores.
import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { FORMULA_TAG } from "../html/elements.ts";

const MAX_DISPLAY_LINES = 200;
/** No space stands inside an inline formula's dollar signs, and no digit follows it. */
const DOLLARS = /\$\$(?:\\[^]|[^$\\]){1,4000}\$\$|(?<![a-z\d])\$(?![\s*_),.;/])(?:\\.|[^$\\`]){1,500}(?<!\s)\$(?!\d)/iy;
const BRACKETS = /\\\((?:(?!\\\()[^]){1,500}?\\\)|\\\[(?:(?!\\\[)[^]){1,4000}?\\\]/y;
/** What tells TeX from brackets that were only escaped, and from two prices. */
const TEX_SIGN = /\\[a-z]{2}|[\^_=]/i;
const PROSE = /[a-z]{2}|\*\*|\]\(/i;

/** The formula that starts at `at`, with its delimiters. */
export function formulaAt(text: string, at: number): string | undefined {
  const pattern = text[at] === "$" ? DOLLARS : text[at] === "\\" ? BRACKETS : undefined;
  if (!pattern) return undefined;
  pattern.lastIndex = at;
  const formula = pattern.exec(text)?.[0];
  const isDoubtful = formula && (pattern === BRACKETS || (/^\$\d/.test(formula) && PROSE.test(formula)));
  return isDoubtful && !TEX_SIGN.test(formula) ? undefined : formula;
}

export function formulas(parser: MarkdownIt): void {
  const element = (formula: string): string => `<${FORMULA_TAG}>${parser.utils.escapeHtml(formula)}</${FORMULA_TAG}>`;

  parser.inline.ruler.before("escape", "formula", (state: StateInline, silent) => {
    const formula = formulaAt(state.src, state.pos);
    if (!formula || state.pos + formula.length > state.posMax) return false;
    state.pos += formula.length;
    if (!silent) state.push("html_inline", "", 0).content = element(formula);
    return true;
  });

  // A line of a displayed formula may look like an item, a heading's underline or a blank.
  parser.block.ruler.before("table", "display_formula", (state: StateBlock, first, end, silent) => {
    const textAt = (line: number): string =>
      state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
    if (state.src[state.bMarks[first] + state.tShift[first]] !== "$" || state.sCount[first] - state.blkIndent >= 4) {
      return false;
    }
    if (!/^\$\$(?![^]*\$\$)/.test(textAt(first))) return false;
    let last = first + 1;
    while (last < Math.min(end, first + MAX_DISPLAY_LINES) && !textAt(last).includes("$$")) last++;
    if (last >= end || !/^[^$]*\$\$\s*$/.test(textAt(last))) return false;
    if (silent) return true;
    state.push("html_block", "", 0).content = `<p>${
      element(state.getLines(first, last + 1, state.blkIndent, false).trim())
    }</p>`;
    state.line = last + 1;
    return true;
  }, { alt: ["paragraph"] });
}
