// Blocks that a page break should not part.
import { type Element, FOOTNOTE_TAG, type Node, textOf } from "../../markup/html/elements.ts";
import { addClass, hasClass, hasTag, levelOf } from "./elements.ts";

/** The most that a closing section holds, in blocks and in characters, to move to the next page as a whole. */
const SHORT_SECTION = { blocks: 5, characters: 400 };
/** The most that a table holds, in rows and in characters, to do the same. */
const SHORT_TABLE = { rows: 7, characters: 600 };
/** The most that is kept together at the end of a longer section. */
const CLOSING_LINES = { blocks: 3, characters: 200 };
/** A paragraph that leads into a block, or is its title. */
const ANNOUNCEMENT = /[:：]$|^(Algorithm|Listing) \d.{0,100}$/;

export function keepTogether(all: Node[]): void {
  const blocks = all.filter((block) => !hasTag(block, FOOTNOTE_TAG));
  blocks.forEach((block, at) => {
    const announces = hasTag(block, "p") && hasTag(blocks[at + 1], "ul", "ol", "pre", "table");
    if (announces && ANNOUNCEMENT.test(textOf(block).trim())) addClass(block, "pdf-with-next");
    if (hasTag(block, "table") && isShortTable(block)) addClass(block, "pdf-whole");
  });
  // Otherwise its last line or two might have the last page to themselves.
  const closing = shortClosingSection(blocks);
  closing.forEach((block, at) => addClass(block, at < closing.length - 1 ? "pdf-whole pdf-with-next" : "pdf-whole"));
  if (closing.length === 0) keepClosingLines(blocks);
}

/** The last few lines of a long section go to the next page together. */
function keepClosingLines(blocks: Node[]): void {
  let characters = 0;
  for (const block of blocks.slice(-CLOSING_LINES.blocks).reverse()) {
    if (
      !hasTag(block, "p") || hasClass(block, "pdf-caption") || !isText(block) || characters >= CLOSING_LINES.characters
    ) return;
    addClass(block, characters === 0 ? "pdf-closing" : "pdf-closing pdf-with-next");
    characters += textOf(block).length + 1;
  }
}

/** The blocks under the last heading, if they are a few lines of text. */
function shortClosingSection(blocks: Node[]): Element[] {
  const heading = blocks.findLastIndex((block) => levelOf(block) < Infinity), section = blocks.slice(heading + 1);
  if (heading < 0 || section.length > SHORT_SECTION.blocks || !section.every(isText)) return [];
  return section.map(textOf).join("").length <= SHORT_SECTION.characters ? section as Element[] : [];
}

function isShortTable(table: Element): boolean {
  const rows = table.children.flatMap((part) => hasTag(part, "thead", "tbody", "tfoot") ? part.children : part)
    .filter((row) => hasTag(row, "tr"));
  return rows.length <= SHORT_TABLE.rows && !holdsPicture(table) &&
    rows.map(textOf).join("").replace(/\s+/g, " ").length <= SHORT_TABLE.characters;
}

function isText(node: Node): boolean {
  return hasTag(node, "p", "ul", "ol", "blockquote") && !holdsPicture(node);
}

function holdsPicture(node: Node): boolean {
  return typeof node !== "string" && (["img", "svg", "pre"].includes(node.tag) || node.children.some(holdsPicture));
}
