// What a document counts toward max_store_bytes.
import type { Change, ComposedDocument, Document, Entry } from "./document.ts";
import type { Source } from "./source.ts";

const VALUE_BYTES = 32, ENTRY_BYTES = 400;

/** Of plain data as it stands in memory. */
export function weightOfData(value: unknown, counted = new Set<object>()): number {
  if (typeof value === "string") return VALUE_BYTES + 2 * value.length;
  if (typeof value !== "object" || value === null) return 0;
  if (ArrayBuffer.isView(value)) return counted.has(value) ? 0 : (counted.add(value), value.byteLength);
  let weight = VALUE_BYTES;
  const items = Array.isArray(value) ? value : value instanceof Map ? value.values() : Object.values(value);
  for (const item of items) weight += weightOfData(item, counted);
  return weight;
}

function sourcesOf(entries: readonly Entry[]): Map<string, Source> {
  const sources = new Map<string, Source>();
  for (const { source, within } of entries) {
    sources.set(source.id, source);
    if (within) sources.set(within.source.id, within.source);
  }
  return sources;
}

export function weightOfEntries(entries: readonly Entry[], counted?: Set<string>): number {
  let weight = entries.length * ENTRY_BYTES;
  for (const [id, source] of sourcesOf(entries)) if (!counted?.has(id)) weight += source.weight;
  return weight;
}

/** A source counts whole for as long as any of its blocks stays. */
export function weightOf(document: Document): number {
  return document.kind === "opened"
    ? weightOfData(document)
    : weightOfEntries(document.entries) + weightOfData([document.bands, document.attachments]);
}

/** How much `weightOf(document)` will grow. It costs what the change does, unless a source's blocks lie apart. */
export function growthOf({ entries, bands }: ComposedDocument, change: Change): number {
  if (change.kind === "font") return 0;
  if (change.kind === "bands") return weightOfData(change.bands) - weightOfData(bands);
  const end = change.start + change.deleteCount, removed = entries.slice(change.start, end);
  const isShared = ({ id, within }: Entry): boolean => within !== undefined || id.includes(".");
  const mayRemain = removed.some(isShared) || change.entries.some(({ within }) => within);
  const remaining = mayRemain
    ? new Set(sourcesOf([...entries.slice(0, change.start), ...entries.slice(end)]).keys())
    : undefined;
  return weightOfEntries(change.entries, remaining) - weightOfEntries(removed, remaining);
}
