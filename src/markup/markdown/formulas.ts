// Keeps TeX from being read as Markdown, which would take its backslashes, stars and underscores.
import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { FORMULA_TAG } from "../html/elements.ts";
import { formulaAt, OPENS_ENVIRONMENT, splitAtFormulas } from "../tex.ts";

const MAX_DISPLAY_LINES = 200;
const MATHML = /<math[\s>](?:(?!<math)[^]){0,20000}?<\/math>/y;
/** As in Pandoc, macros need no dollar signs. Each further line defines one too, or goes on with the last. */
const MACRO = String.raw`\\(?:(?:re)?newcommand|DeclareMathOperator|DeclarePairedDelimiter|def)\b`;
const DEFINITIONS = new RegExp(String.raw`^(?=${MACRO})(?:(?:${MACRO}|[ \t}]).*(?:\n|$))+$`);
const HOLDS_CODE = /<(pre|code|kbd|samp|script|style|textarea|svg|math|!--|\?|!\[)/i;

export function formulas(parser: MarkdownIt): void {
  const element = (formula: string): string => `<${FORMULA_TAG}>${parser.utils.escapeHtml(formula)}</${FORMULA_TAG}>`;

  parser.inline.ruler.before("escape", "formula", (state: StateInline, silent) => {
    const formula = formulaAt(state.src, state.pos);
    if (!formula || state.pos + formula.length > state.posMax) return false;
    state.pos += formula.length;
    if (!silent) state.push("html_inline", "", 0).content = element(formula);
    return true;
  });

  parser.inline.ruler.before("html_inline", "mathml", (state: StateInline, silent) => {
    if (!state.src.startsWith("<math", state.pos)) return false;
    MATHML.lastIndex = state.pos;
    const [math] = MATHML.exec(state.src) ?? [];
    if (!math || state.pos + math.length > state.posMax) return false;
    state.pos += math.length;
    if (!silent) state.push("html_inline", "", 0).content = math;
    return true;
  });

  // A line of a displayed formula may look like an item, a heading's underline or a blank.
  parser.block.ruler.before("table", "display_formula", (state: StateBlock, first, end, silent) => {
    const textAt = (line: number): string =>
      state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
    const initial = state.src[state.bMarks[first] + state.tShift[first]];
    if ((initial !== "$" && initial !== "\\" && initial !== "<") || state.sCount[first] - state.blkIndent >= 4) {
      return false;
    }
    const opening = textAt(first), closer = closerOf(opening);
    if (!closer || opening.includes(closer, 2)) return false;
    const ends = (line: string): boolean => line.includes(closer) || closerOf(line) === closer;
    let last = first + 1;
    while (last < Math.min(end, first + MAX_DISPLAY_LINES) && !ends(textAt(last))) last++;
    if (last >= end || !textAt(last).trimEnd().endsWith(closer)) return false;
    const formula = state.getLines(first, last + 1, state.blkIndent, false).trim();
    if (initial !== "<" && opening.trim().length > 2 && formulaAt(formula, 0) !== formula) return false;
    if (silent) return true;
    state.push("html_block", "", 0).content = `<p>${initial === "<" ? formula : element(formula)}</p>`;
    state.line = last + 1;
    return true;
  }, { alt: ["paragraph"] });

  parser.core.ruler.after("block", "formula_blocks", ({ tokens }) => {
    for (const [at, token] of tokens.entries()) {
      const { type, content } = token, isParagraph = tokens[at - 1]?.type === "paragraph_open" && token.level === 1;
      if (isParagraph && content.endsWith("}") && DEFINITIONS.test(content)) token.content = `$$${content}$$`;
      else if (type === "fence" && token.info.trim() === "math") {
        token.type = "html_block";
        token.content = `<p>${element(`$$${content.trim().replace(/^\$\$([^]*)\$\$$/, "$1")}\n$$`)}</p>`;
      } else if (
        type === "html_block" && /[$\\]/.test(content) && !HOLDS_CODE.test(content) && !content.includes(FORMULA_TAG)
      ) {
        // The text between its tags is HTML already.
        token.content = content.replace(
          /<\/?[a-z][^<>]*>|[^<]+/gi,
          (text) =>
            text[0] === "<" ? text : splitAtFormulas(text, true)
              .map((part, i) => i % 2 ? `<${FORMULA_TAG}>${part}</${FORMULA_TAG}>` : part).join(""),
        );
      }
    }
  });
}

/** What ends the displayed formula that a line opens. */
function closerOf(line: string): string | undefined {
  if (/^<math[\s>]/.test(line)) return "</math>";
  if (line.startsWith("$$")) return "$$";
  if (line.startsWith("\\[")) return "\\]";
  const environment = OPENS_ENVIRONMENT.exec(line)?.[1];
  return environment && `\\end{${environment}}`;
}
