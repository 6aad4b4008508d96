import Parser, { type MarkdownIt, type StateBlock, type Token } from "markdown-it";
import { limitExceeded, MAX_CELLS } from "../limits.ts";
import { formulaAt, splitAtFormulas } from "../tex.ts";
import { isPlain } from "./inline.ts";

const MAX_BARS = 16;
const [stockTable] = new Parser("zero").enable("table").block.ruler.getRules("");

/**
 * The parser reads a table's header, and we read its rows: it would drop the cells that a row has beyond the header's,
 * and make three tokens for every cell, where plain cells need none.
 */
export function tables(parser: MarkdownIt): void {
  parser.block.ruler.at("table", (state, startLine, endLine, silent) => {
    const first = state.tokens.length;
    if (!stockTable(state, startLine, Math.min(endLine, startLine + 2), silent)) return false;
    if (silent) return true;
    const head = state.tokens.slice(first + 1, -1);
    readRows(state, endLine, head.filter(({ type }) => type === "th_open"));
    // Markdown has no table without a header, so people leave one blank.
    if (state.line > startLine + 2 && head.every(({ content }) => content === "")) {
      state.tokens.splice(first + 1, head.length);
    }
    return true;
  }, { alt: ["paragraph", "reference"] });
}

function readRows(state: StateBlock, endLine: number, header: Token[]): void {
  const closing = state.tokens.pop()!, { parentType } = state;
  let html = "";
  // An attribute says it without CSS, which would load a parser.
  for (const cell of header) {
    const align = cell.attrGet("style")?.toString().replace("text-align:", "");
    cell.attrs = align ? [["align", align]] : null;
    html += align ? `<col align="${align}">` : "<col>";
  }
  const flush = (): void => {
    state.push("html_block", "", 0).content = html;
    html = "";
  };
  state.parentType = "table";
  for (let row; (row = rowAt(state, endLine)); state.line++) {
    if ((state.env.cells = (state.env.cells as number) + header.length) > MAX_CELLS) {
      throw limitExceeded("The Markdown", MAX_CELLS, "table cells", "Add it in several calls.");
    }
    html += "<tr>";
    for (const content of cellsOf(row, header.length, state)) {
      html += "<td>";
      if (isPlain(content)) html += content;
      else {
        flush();
        Object.assign(state.push("inline", "", 0), { content, children: [] });
      }
    }
  }
  flush();
  state.parentType = parentType;
  state.tokens.push(closing);
}

/** The current line, or nothing where the table ends. */
function rowAt(state: StateBlock, endLine: number): string {
  const { line } = state, indent = state.sCount[line] - state.blkIndent;
  if (line >= endLine || indent < 0 || indent >= 4) return "";
  const text = state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]).trim();
  const interrupted = text[0] !== "|" &&
    state.md.block.ruler.getRules("blockquote").some((rule) => rule(state, line, endLine, true));
  return interrupted ? "" : text;
}

/** Cells beyond `count` join the last. */
function cellsOf(row: string, count: number, state: StateBlock): string[] {
  const cells = row.includes("\\|")
    ? row.split(/(?<!\\)\|/).map((cell) => withNorms(cell, state).replaceAll("\\|", "|"))
    : row.split("|");
  if (row[0] === "|") cells.shift();
  if (row.includes("$")) rejoinFormulas(cells, count + Number(row.endsWith("|")));
  while (cells.length > count && cells.at(-1)!.trim() === "") cells.pop();
  if (cells.length > count) cells.push(cells.splice(count - 1).join("|"));
  return cells.map((cell) => cell.trim());
}

/**
 * The bars of `$\|x\|_2$` are TeX's double ones, and not single ones that were escaped. So is any pair, from an author
 * who writes norms outside tables.
 */
function withNorms(cell: string, { src, env }: StateBlock): string {
  if (!cell.includes("$") || cell.includes("`")) return cell;
  env.writesNorms ??= src.split("\n").some((line) => line.includes("\\|") && !/(?<!\\)\||`/.test(line));
  const norm = env.writesNorms ? /\\\|([^|]+)\\\|/g : /\\\|([^|]+)\\\|(?=[_^])/g;
  return splitAtFormulas(cell, true)
    .map((part, i) => i % 2 ? part.replace(norm, "\\Vert $1\\Vert ") : part).join("");
}

/** In a row with too many cells, the bars of `$|x|$` belong to the formula. */
function rejoinFormulas(cells: string[], count: number): void {
  for (let at = 0; at < Math.min(count, cells.length - 1) && cells.length > count; at++) {
    if (cells[at].split("$").length % 2) continue;
    const start = cells[at].lastIndexOf("$"), formula = formulaAt(cells.slice(at, at + MAX_BARS + 1).join("|"), start);
    const bars = (formula?.split("|").length ?? 1) - 1;
    if (bars <= cells.length - count) cells.splice(at, bars + 1, cells.slice(at, at + bars + 1).join("|"));
  }
}
