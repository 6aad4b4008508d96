// Filling a reply of limited size with what a page gives.
import { Buffer } from "node:buffer";

/** Where in a page to start, and how many bytes of JSON are left. */
export interface Room {
  offset: number;
  bytes: number;
  /** Nothing is in the reply yet, so something must go in. */
  isEmpty: boolean;
}

/** `next` is the offset of what did not fit. */
export interface Fitted<Item> {
  items: Item[];
  bytes: number;
  next?: number;
}

function sizeOf(item: unknown): number {
  return Buffer.byteLength(JSON.stringify(item));
}

export function fittedItems<Item>(all: Item[], room: Room): Fitted<Item> {
  let bytes = 0;
  for (let at = room.offset; at < all.length; at++) {
    const size = sizeOf(all[at]) + 1;
    if (bytes + size > room.bytes && !(room.isEmpty && at === room.offset)) {
      return { items: all.slice(room.offset, at), bytes, next: at };
    }
    bytes += size;
  }
  return { items: all.slice(room.offset), bytes };
}

/** Only a page that would not fit any reply is cut. */
export function fittedBlocks<Page, Item>(page: Page, all: Item[], room: Room): Fitted<Page & { blocks: Item[] }> {
  const { items, bytes, next } = fittedItems(all, room);
  if (next !== undefined && !room.isEmpty) return { items: [], bytes: 0, next: room.offset };
  return { items: [{ ...page, blocks: items }], bytes: bytes + sizeOf({ ...page, blocks: [] }), next };
}

export function fittedText<Page>(page: Page, text: string, room: Room): Fitted<Page & { text: string }> {
  const item = { ...page, text: text.slice(room.offset) };
  let bytes = sizeOf(item);
  if (bytes <= room.bytes) return { items: [item], bytes };
  if (!room.isEmpty) return { items: [], bytes: 0, next: room.offset };
  for (; bytes > room.bytes; bytes = sizeOf(item)) {
    item.text = headOf(item.text, Math.floor(item.text.length * room.bytes / bytes) - 1);
  }
  return { items: [item], bytes, next: room.offset + item.text.length };
}

/** At most so many units, ending with a line where one ends in the latter half, and never inside a surrogate pair. */
function headOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf("\n", length - 1) + 1;
  return text.slice(0, lineEnd > length / 2 ? lineEnd : length).replace(/[\ud800-\udbff]$/, "");
}
