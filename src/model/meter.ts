// Counts the memory that building and laying out will keep, so that a store's budget follows what is really held.

/** Measured on V8, with what each usually brings: a box's element, a fragment's place, a run's line. */
export const BYTES = { box: 450, style: 1700, fragment: 650, run: 450, cell: 40, character: 4, rule: 20 } as const;

let total = 0;

export function spend(bytes: number): void {
  total += bytes;
}

/** `work` must not wait, or it would be charged for other calls. */
export function metered<T>(work: () => T): [result: T, bytes: number] {
  const before = total;
  return [work(), total - before];
}
