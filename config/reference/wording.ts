const UNITS = { GiB: 2 ** 30, MiB: 2 ** 20, MB: 1e6, KiB: 2 ** 10, bytes: 1 };

export const amount = (value: number): string => value.toLocaleString("en");

/** In the largest unit that divides it. */
export function size(bytes: number): string {
  const [unit, each] = Object.entries(UNITS).find(([, each]) => bytes % each === 0)!;
  return `${amount(bytes / each)} ${unit}`;
}

export function escaped(text: string): string {
  return text.replace(/[|<*[]/g, "\\$&").replaceAll("\n", " ");
}

export const listed = (names: Iterable<string>): string => [...names].map((name) => `\`${name}\``).join(", ");
