// Blocks as Markdown. The page's text stays text: whatever would be read as markup is escaped.
import type { Block } from "./blocks/block.ts";
import { MAX_LEVEL } from "./blocks/headings.ts";
import { listingText } from "./listings.ts";
import { slotsOf, Unwrapper } from "./plain-text.ts";
import type { Table } from "./tables/table.ts";
import type { Line } from "./text/line.ts";
import { BULLET } from "./wording.ts";

const [RAISED, LOWERED] = [/[⁰-ⁿ¹²³ᵃ-ᶻʰ-ˣ]+(?:,[⁰-ⁿ¹²³ᵃ-ᶻʰ-ˣ]+)*/g, /[₀-₎]+/g];
/** An underscore inside a word, a lone star or a bracket that starts no link means nothing, and is left alone. */
const MARKUP =
  /[\\`]|\*(?=\S)|(?<=\S)\*|(?<![\p{L}\p{N}_])_+(?=[^\s_])|<(?=[A-Za-z/!?]|[^\s<>@]+@)|&(?=#?\w+;)|\](?=[(:])|~(?=~)|(?<=\S)~/gu;
const BLOCK_MARKUP = /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=_*:](?=[-=_*:| ]*$)|\|)/;
/** Unlike a bullet, it says something of its item. */
const TELLING_MARK = /^[☐☑☒✓✔]/;

export function markdownOf(blocks: readonly Block[]): string {
  const unwrapper = new Unwrapper(blocks), shown = blocks.filter(({ lines }) => lines.length > 0);
  const inline = (lines: readonly Line[]): string => unwrapper.join(lines, (line) => withScripts(line, escaped));
  /** The indent of the text of the open items, outermost first. */
  let indents: number[] = [];
  return shown.map((block, at) => {
    const { kind, lines, table, level = 1 } = block;
    const before = at === 0 ? "" : kind === "list_item" && shown[at - 1].kind === kind ? "\n" : "\n\n";
    indents = kind === "list_item" ? indents.slice(0, level - 1) : [];
    if (table) {
      const hasSpans = table.cells.some(({ rowSpan, columnSpan }) => rowSpan * columnSpan > 1);
      return before + (hasSpans ? htmlTable(table, unwrapper) : pipeTable(table, inline));
    }
    if (kind === "heading") {
      return `${before}${"#".repeat(Math.min(level, MAX_LEVEL))} ${inline(lines).replace(/ (#+)$/, " \\$1")}`;
    }
    if (kind === "figure") return before + lines.map((line) => asText(inline([line]))).join("\n");
    if (kind === "code") return before + fenced(listingText(lines));
    if (kind !== "list_item") return before + asText(inline(lines));
    const text = inline(lines), indent = indents.at(-1) ?? 0, number = /^\d{1,9}[.)] /.exec(text)?.[0];
    const rest = number
      ? text.slice(number.length)
      : TELLING_MARK.test(text)
      ? text
      : text.replace(BULLET.test(text) ? BULLET : /^(?:[-–—]|\\?\*) /, "").trimStart();
    indents.push(indent + (number ?? "- ").length);
    return before + " ".repeat(indent) + (number ?? "- ") + asText(rest);
  }).join("");
}

function escaped(text: string): string {
  return text.replace(MARKUP, (signs) => signs.replace(/./g, "\\$&"));
}

function asText(text: string): string {
  return text.replace(BLOCK_MARKUP, "\\$&").replace(/^(\d{1,9})([.)](?: |$))/, "$1\\$2");
}

function withScripts({ words, text }: Line, escape: (text: string) => string): string {
  if (!words.some(({ scripted }) => scripted)) return escape(text);
  const tagged = (tag: string) => (run: string): string => `<${tag}>${run.normalize("NFKC")}</${tag}>`;
  return words.map(({ text, scripted }) =>
    scripted ? escape(text).replace(RAISED, tagged("sup")).replace(LOWERED, tagged("sub")) : escape(text)
  ).join(" ");
}

function fenced(code: string): string {
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}\n${code}\n${fence}`;
}

function pipeTable(table: Table, inline: (lines: readonly Line[]) => string): string {
  const [head, ...body] = slotsOf(table, (lines) => inline(lines).replaceAll("|", "\\|"));
  return [head, head.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function htmlTable({ cells, rowCount, headerRows }: Table, unwrapper: Unwrapper): string {
  const entities = (text: string): string =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const rows = Array<string>(rowCount).fill("");
  for (const { row, rowSpan, columnSpan, lines } of cells) {
    const tag = row < headerRows ? "th" : "td";
    const spans = (rowSpan > 1 ? ` rowspan="${rowSpan}"` : "") + (columnSpan > 1 ? ` colspan="${columnSpan}"` : "");
    rows[row] += `<${tag}${spans}>${unwrapper.join(lines, (line) => withScripts(line, entities))}</${tag}>`;
  }
  return `<table>\n${rows.map((row) => `<tr>${row}</tr>\n`).join("")}</table>`;
}
