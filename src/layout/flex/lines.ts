// Flex lines and flexible lengths: CSS Flexbox, sections 9.3 and 9.7.
import type { Style } from "../../style/style.ts";
import { clamp } from "../sizes.ts";
import { EPSILON } from "../space.ts";
import type { FlexItem } from "./items.ts";

/** Balancing takes cubic time at worst, so more items than this wrap as usual. */
const MAX_BALANCED = 200;

/** Step 5. There is always a line, even with no items. */
export function collectLines(items: FlexItem[], style: Style, length: number, gap: number): FlexItem[][] {
  if (style.flexWrap === "nowrap" || items.length === 0) return [items];
  const balances = style.flexWrap.startsWith("balance") && items.length <= MAX_BALANCED;
  return balances ? balancedLines(items, length, gap, style.flexLineCount) : filledLines(items, length, gap);
}

/** As few lines as will do, but at least `least`, with the least sum of squared lengths. Earlier lines win ties. */
function balancedLines(items: FlexItem[], length: number, gap: number, least: number): FlexItem[][] {
  const sizes = items.map((item) => Math.max(0, item.size + item.mainMargins)), count = items.length;
  /** For each number of lines, and each item that they may start at: their cost, and where the first of them ends. */
  const best = [
    Array.from({ length: count + 1 }, (_, start) => ({ cost: start === count ? 0 : Infinity, end: count })),
  ];
  while (best.length <= Math.min(least, count) || best.at(-1)![0].cost === Infinity) {
    const rest = best.at(-1)!;
    best.push(rest.map((_, start) => {
      let choice = { cost: Infinity, end: count };
      for (let end = start + 1, used = sizes[start]; end <= count; used += gap + sizes[end++]) {
        if (used > length + EPSILON && end > start + 1) break;
        const cost = used * used + rest[end].cost;
        if (cost <= choice.cost + EPSILON) choice = { cost, end };
      }
      return choice;
    }));
  }
  let start = 0;
  return best.slice(1).reverse().map((choices) => items.slice(start, start = choices[start].end));
}

function filledLines(items: FlexItem[], length: number, gap: number): FlexItem[][] {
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
