// Flex lines and flexible lengths: CSS Flexbox, sections 9.3 and 9.7.
import { clamp } from "../sizes.ts";
import { EPSILON } from "../space.ts";
import type { FlexItem } from "./items.ts";

/** Step 5. There is always a line, even with no items. */
export function collectLines(items: FlexItem[], length: number, gap: number): FlexItem[][] {
  if (length === Infinity) return [items];
  const lines: FlexItem[][] = [[]];
  let used = -gap;
  for (const item of items) {
    const outer = item.size + item.mainMargins;
    used += gap + outer;
    if (used > length + EPSILON && lines.at(-1)!.length > 0) {
      lines.push([]);
      used = outer;
    }
    lines.at(-1)!.push(item);
  }
  return lines;
}

/** What a line's items take along the main axis, at the sizes that they now have. */
export function lengthOf(items: FlexItem[], gap: number): number {
  let length = gap * Math.max(0, items.length - 1);
  for (const item of items) length += item.size + item.mainMargins;
  return length;
}

/** Step 6: grows or shrinks the items of one line to fill `length`. */
export function resolveFlexibleLengths(items: FlexItem[], length: number, gap: number): void {
  const grows = lengthOf(items, gap) < length;
  const factorOf = ({ box: { style } }: FlexItem): number => grows ? style.flexGrow : style.flexShrink;
  const weightOf = (item: FlexItem): number => grows ? factorOf(item) : factorOf(item) * (item.base - item.edges);
  for (const item of items) {
    item.frozen = factorOf(item) === 0 || (grows ? item.base > item.size : item.base < item.size);
  }

  let initialFree: number | undefined;
  for (let flexible; (flexible = items.filter((item) => !item.frozen)).length > 0;) {
    let factors = 0, weights = 0;
    for (const item of flexible) {
      item.size = item.base;
      factors += factorOf(item);
      weights += weightOf(item);
    }
    let free = length - lengthOf(items, gap);
    initialFree ??= free;
    if (factors < 1 && Math.abs(initialFree * factors) < Math.abs(free)) free = initialFree * factors;
    const perWeight = weights > 0 && free > 0 === grows ? free / weights : 0;

    let violation = 0;
    for (const item of flexible) {
      const target = item.base + perWeight * weightOf(item);
      item.size = clamp(target, item);
      violation += item.size - target;
    }
    if (!(Math.abs(violation) > EPSILON / 100)) return;
    for (const item of flexible) item.frozen = (item.size - (item.base + perWeight * weightOf(item))) * violation > 0;
  }
}
