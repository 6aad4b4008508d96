import { Buffer } from "node:buffer";
import { truncated } from "../../model/wording.ts";
import type { PageResult } from "../../pdf/extract/extract.ts";

/** Hosts refuse a reply of more than about 25,000 tokens, and a result is sent twice. */
export const MAX_REPLY_BYTES = 32_000;

const MAX_VALUE_LENGTH = 1000;
const MAX_NESTED_ITEMS = 300;

/** The items from `offset` on that fit so many bytes, at least one, and the offset of the next if any is left. */
export function portionOf<Item>(list: Item[], offset: number, maxBytes: number): { items: Item[]; next?: number } {
  const items: Item[] = [];
  for (let at = offset; at < list.length; at++) {
    const item = abridged(list[at]);
    maxBytes -= sizeOf(item);
    if (maxBytes < 0 && items.length > 0) return { items, next: at };
    items.push(item);
  }
  return { items };
}

/** Cuts a file's overlong texts and lists, and marks the cut with an ellipsis. */
export function abridged<T>(value: T): T {
  return JSON.parse(JSON.stringify(value, (_, part) => {
    if (typeof part === "string") return truncated(part, MAX_VALUE_LENGTH);
    return Array.isArray(part) && part.length > MAX_NESTED_ITEMS ? [...part.slice(0, MAX_NESTED_ITEMS), "…"] : part;
  }));
}

function sizeOf(item: unknown): number {
  return Buffer.byteLength(JSON.stringify(item));
}

/** Takes what pages give, until it is full. A page's text or blocks are cut only if they would not fit any reply. */
export class Reply {
  readonly items: unknown[] = [];
  #room = MAX_REPLY_BYTES;

  /** Adds a page from `offset` on. Returns the offset of what did not fit, if anything. */
  add({ index, text, blocks, items = [], recognised }: PageResult, offset: number): number | undefined {
    const page = { page_number: index + 1, ...recognised && { ocr: true } }, isEmpty = this.items.length === 0;
    if (text !== undefined) {
      // A character takes at least a byte, so no more than this can fit.
      const item = { ...page, text: text.slice(offset, offset + MAX_REPLY_BYTES) };
      let size = sizeOf(item);
      if (size > this.#room && !isEmpty) return offset;
      for (; size > this.#room; size = sizeOf(item)) {
        item.text = headOf(item.text, Math.floor(item.text.length * this.#room / size) - 1);
      }
      this.items.push(item);
      this.#room -= size;
      return offset + item.text.length < text.length ? offset + item.text.length : undefined;
    }
    const list = blocks ?? items;
    let end = offset, room = this.#room - (blocks ? sizeOf({ ...page, blocks: [] }) : 0);
    while (end < list.length && ((room -= sizeOf(list[end]) + 1) >= 0 || (isEmpty && end === offset))) end++;
    if (blocks && end < list.length && !isEmpty) return offset;
    this.items.push(...blocks ? [{ ...page, blocks: list.slice(offset, end) }] : list.slice(offset, end));
    this.#room = room;
    return end < list.length ? end : undefined;
  }
}

/** At most so many units, ending with a line where one ends in the latter half, and never inside a surrogate pair. */
function headOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf("\n", length - 1) + 1;
  return text.slice(0, lineEnd > length / 2 ? lineEnd : length).replace(/[\ud800-\udbff]$/, "");
}
