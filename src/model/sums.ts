export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[] | Uint8Array): number {
  return sum(values) / values.length;
}
