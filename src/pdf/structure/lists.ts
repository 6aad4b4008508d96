// Small statistics and groupings.

/** The lower one of an even number. Undefined for none. */
export function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length - 1 >> 1];
}

export function sumOf<T>(items: readonly T[], value: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += value(item);
  return sum;
}

export function countOf<T>(items: readonly T[], test: (item: T, at: number) => unknown): number {
  let count = 0;
  for (let at = 0; at < items.length; at++) if (test(items[at], at)) count++;
  return count;
}

/** 0 for an empty list. */
export function shareOf<T>(items: readonly T[], test: (item: T, at: number) => unknown): number {
  return countOf(items, test) / (items.length || 1);
}

/** The key with the greatest total weight. */
export function commonest<T, Key>(
  items: readonly T[],
  keyOf: (item: T) => Key,
  weightOf: (item: T) => number = () => 1,
): Key | undefined {
  const totals = new Map<Key, number>();
  let best: Key | undefined, most = -1;
  for (const item of items) {
    const key = keyOf(item), total = (totals.get(key) ?? 0) + weightOf(item);
    totals.set(key, total);
    if (total > most) {
      best = key;
      most = total;
    }
  }
  return best;
}

/** Cuts a list wherever `parts` says that an item does not go with the run before it. */
export function runsOf<T>(items: readonly T[], parts: (item: T, previous: T, run: T[]) => unknown): T[][] {
  const runs: T[][] = [];
  let run: T[] | undefined;
  for (const item of items) {
    if (!run || parts(item, run[run.length - 1], run)) runs.push(run = [item]);
    else run.push(item);
  }
  return runs;
}

/** How many of the ascending values are at most `value`. */
export function rankIn(sorted: ArrayLike<number>, value: number): number {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = low + high >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Union-find over the numbers below a size. The least member stands for its set. */
export class DisjointSets {
  readonly #parents: number[] = [];

  constructor(size: number) {
    for (let at = 0; at < size; at++) this.#parents.push(at);
  }

  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const first = this.find(a), second = this.find(b);
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  groups<T>(items: readonly T[]): T[][] {
    return [...Map.groupBy(items, (_, at) => this.find(at)).values()];
  }
}
