// Most of a large table is rows of cells that hold only text, which are read here several times faster than by the tokenizer.
import { decodeHTML } from "entities/decode";
import { type Attributes, NO_ATTRIBUTES } from "./elements.ts";
import type { TreeBuilder } from "./tree.ts";

const CELL_END = "</td>", ROW_END = "</tr>";
const SPACE = 0x20, NEWLINE = 0x0a, TAB = 0x09, TAG_END = 0x3e;
const MAX_KNOWN_TAGS = 500;

export class PlainRowReader {
  /** The start tags that the tokenizer has read, as they were typed. */
  readonly #known = new Map<string, Attributes>();

  constructor(private readonly tree: TreeBuilder) {}

  /** Notes a `td` or `tr` tag, so that its like need no tokenizer. */
  learn(typed: string, attributes: Attributes): void {
    if (this.#known.size < MAX_KNOWN_TAGS) this.#known.set(typed, attributes);
  }

  /** Reads on from between a row's cells for as long as it can. Returns where it stopped. */
  read(source: string, from: number): number {
    for (let at = from;;) {
      let start = afterBlanks(source, at);
      const endsRow = source.startsWith(ROW_END, start);
      if (endsRow) start = afterBlanks(source, start + ROW_END.length);
      if (!source.startsWith(endsRow ? "<tr" : "<td", start)) return at;
      const isBare = source.charCodeAt(start + 3) === TAG_END;
      const inside = isBare ? start + 4 : source.indexOf(">", start) + 1;
      const attributes = isBare ? NO_ATTRIBUTES : this.#known.get(source.slice(start, inside));
      if (!attributes) return at;
      if (endsRow) {
        this.tree.nextRow(attributes);
        at = inside;
        continue;
      }
      const end = source.indexOf("<", inside);
      if (end < 0 || !source.startsWith(CELL_END, end)) return at;
      const text = source.slice(inside, end);
      this.tree.addCell(text.includes("&") ? decodeHTML(text) : text, attributes);
      at = end + CELL_END.length;
    }
  }
}

function afterBlanks(source: string, at: number): number {
  for (let unit; at < source.length; at++) {
    if ((unit = source.charCodeAt(at)) !== SPACE && unit !== NEWLINE && unit !== TAB) break;
  }
  return at;
}
