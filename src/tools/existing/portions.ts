/** Hosts refuse a reply of more than about 25,000 tokens, and a result is sent twice. */
export const MAX_REPLY_BYTES = 32_000;

const MAX_VALUE_LENGTH = 1000;
const MAX_NESTED_ITEMS = 300;

/** The items from `offset` on that fit so many bytes, at least one, and the offset of the next if any is left. */
export function portionOf<Item>(list: Item[], offset: number, maxBytes: number): { items: Item[]; next?: number } {
  const items: Item[] = [];
  for (let at = offset; at < list.length; at++) {
    const item = abridged(list[at]);
    maxBytes -= new TextEncoder().encode(JSON.stringify(item)).length;
    if (maxBytes < 0 && items.length > 0) return { items, next: at };
    items.push(item);
  }
  return { items };
}

/** Cuts a file's overlong texts and lists, and marks the cut with an ellipsis. */
export function abridged<T>(value: T): T {
  return JSON.parse(JSON.stringify(value, (_, part) => {
    if (typeof part === "string" && part.length > MAX_VALUE_LENGTH) {
      return part.slice(0, MAX_VALUE_LENGTH).toWellFormed() + "…";
    }
    return Array.isArray(part) && part.length > MAX_NESTED_ITEMS ? [...part.slice(0, MAX_NESTED_ITEMS), "…"] : part;
  }));
}
