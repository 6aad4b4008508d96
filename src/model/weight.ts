// What a document counts toward max_store_bytes.
import type { Change, ComposedDocument, Entry } from "./document.ts";

/** Layout keeps glyphs and positions for all text, so a character costs far more than its own two bytes. */
const CHARACTER_BYTES = 16;
const VALUE_BYTES = 64;

/** Estimates the memory that a document, or a part of one, holds once it is laid out. */
export function weightOf(value: unknown, counted = new Set<object>()): number {
  if (typeof value === "string") return VALUE_BYTES + value.length * CHARACTER_BYTES;
  if (typeof value !== "object" || value === null) return 0;
  if (ArrayBuffer.isView(value)) {
    if (counted.has(value)) return 0;
    counted.add(value);
    return value.byteLength;
  }
  let size = VALUE_BYTES;
  if (Array.isArray(value)) {
    for (const item of value) size += weightOf(item, counted);
    return size;
  }
  for (const key in value) {
    // Styles are shared by many blocks.
    if (key !== "style" && key !== "font") size += weightOf(value[key as keyof object], counted);
  }
  return size;
}

/** How much `weightOf(document)` will grow. It costs what the change does, whatever the document holds. */
export function growthOf(document: ComposedDocument, change: Change): number {
  if (change.kind === "font") return 0;
  if (change.kind === "furniture") return weightOf(change.furniture) - weightOf(document.furniture);
  const total = (entries: Entry[]): number => entries.reduce((sum, entry) => sum + weightOf(entry), 0);
  return total(change.entries) - total(document.entries.slice(change.start, change.start + change.deleteCount));
}
