/** Points in a CSS pixel. Every length in a computed style is in points. */
export const PX = 0.75;

/** A percentage, or a sum or comparison that holds one. It stays unresolved until layout knows its basis. */
export interface Percentage {
  /** Set for a bare percentage, from 0 to 100. */
  percent?: number;
  of(basis: number): number;
}

export type Length = number | Percentage;

export function percentage(percent: number): Percentage {
  return { percent, of: (basis) => basis * percent / 100 };
}

export function resolve(length: Length, basis: number): number {
  return typeof length === "number" ? length : length.of(basis);
}

/** Undefined for a keyword, and for a percentage of something that is not known. */
export function definite(length: Length | string, basis: number | undefined): number | undefined {
  if (typeof length === "number") return length;
  return typeof length === "string" || basis === undefined ? undefined : length.of(basis);
}
