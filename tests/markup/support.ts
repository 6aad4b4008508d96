import { parseHtml } from "../../src/markup/html.ts";
import { parseMarkdown } from "../../src/markup/markdown.ts";
import { UserError } from "../../src/model/errors.ts";
import { DEFAULT_FONT } from "../../src/model/theme.ts";

const FAMILIES = { arial: "helvetica", helvetica: "helvetica", serif: "times", courier: "courier" };

/** Any source that starts with `ok` or `data:` is an image of 100 x 50 pt, whose id is the source. */
export const context = {
  font: DEFAULT_FONT,
  resolveFamily: (name) => Object.hasOwn(FAMILIES, name) ? FAMILIES[name] : undefined,
  loadImage: (src) =>
    /^(ok(?!.*%)|data:)/.test(src)
      ? Promise.resolve({ id: src, width: 100, height: 50 })
      : Promise.reject(new UserError("not_found", "No such file.")),
};

export function summary(parsed) {
  const blocks = parsed.map(({ block }) => block);
  const warnings = parsed.flatMap((entry) => entry.warnings ?? []);
  return {
    parsed,
    blocks,
    block: blocks[0],
    warnings,
    messages: warnings.map(({ message }) => message).join("\n"),
    lines: linesOf(blocks),
    span: (text) => spansOf(blocks).find((span) => span.text.includes(text)),
  };
}

export const html = async (text) => summary(await parseHtml(text, context));
export const markdown = async (text) => summary(await parseMarkdown(text, context));

/** Every paragraph, and every string cell as one, in reading order; a footnote follows its first mark's paragraph. */
export function paragraphsOf(blocks, notes = new Set()) {
  return blocks.flatMap((block) => {
    if (block.kind === "paragraph") {
      const bodies = block.spans.filter(({ note }) => note && !notes.has(note) && notes.add(note));
      return [block, ...bodies.flatMap(({ note }) => paragraphsOf(note, notes))];
    }
    if (block.kind === "box") return paragraphsOf(block.blocks, notes);
    if (block.items) return paragraphsOf(block.items.flatMap((item) => item.blocks ?? [item.box]), notes);
    if (block.kind !== "table") return [];
    const cells = rowsOf(block).flatMap((row) => row.cells.map((_, index) => cellAt(row, index)));
    const asBlocks = ({ content, style }) =>
      typeof content === "string" ? [{ kind: "paragraph", spans: [{ text: content, style: style.text }] }] : content;
    return paragraphsOf([...block.caption ?? [], ...cells.flatMap(asBlocks)], notes);
  });
}

export const spansOf = (blocks) => paragraphsOf(blocks).flatMap((paragraph) => paragraph.spans);
export const linesOf = (blocks) => paragraphsOf(blocks).map(({ spans }) => spans.map(({ text }) => text).join(""));
export const rowsOf = (table) => [...table.head, ...table.body, ...table.foot];

export function cellAt({ cells, style }, index) {
  return typeof cells[index] === "string" ? { content: cells[index], style } : cells[index];
}

export function gridOf(table) {
  const text = ({ content }) => typeof content === "string" ? content : linesOf(content).join("|");
  return rowsOf(table).map((row) => row.cells.map((_, index) => text(cellAt(row, index))));
}
