import { UserError } from "./errors.ts";
import type { Sides } from "./style.ts";

export interface PageSize {
  width: number;
  height: number;
}

export interface PageSetup {
  pageSize: PageSize;
  margins: Sides;
}

export type Orientation = "portrait" | "landscape";

/** Portrait width and height in points. */
const PAPER = {
  A3: [841.89, 1190.551],
  A4: [595.276, 841.89],
  A5: [419.528, 595.276],
  A6: [297.638, 419.528],
  B4: [708.661, 1000.63],
  B5: [498.898, 708.661],
  Letter: [612, 792],
  Legal: [612, 1008],
  Tabloid: [792, 1224],
  Executive: [522, 756],
} as const;

const POINTS_PER_UNIT = { pt: 1, mm: 72 / 25.4, cm: 72 / 2.54, in: 72 } as const;
const CUSTOM_SIZE = /^(\d+(?:\.\d+)?)\s*[x×]\s*(\d+(?:\.\d+)?)\s*(pt|mm|cm|in)?$/;
/** The largest side that PDF readers must support. */
const MAX_SIDE = 14_400;
const MIN_SIDE = 36;

export const DEFAULT_PAPER = "A4";
/** Two centimetres. */
export const DEFAULT_MARGIN = 56.7;

/** Reads a paper name, or a size such as `100x150mm`. `name` is the spelling to report back. */
export function paperSize(text: string): PageSize & { name: string } {
  const wanted = text.trim().toLowerCase();
  const named = namedPaper(wanted);
  if (named) return named;
  const match = CUSTOM_SIZE.exec(wanted);
  if (match) {
    const unit = POINTS_PER_UNIT[(match[3] ?? "pt") as keyof typeof POINTS_PER_UNIT];
    const [width, height] = [Number(match[1]) * unit, Number(match[2]) * unit];
    if (isPageSize({ width, height })) return { name: wanted, width, height };
  }
  throw new UserError(
    "invalid_argument",
    `Unknown page_size ${JSON.stringify(text.slice(0, 40))}. Use one of ${Object.keys(PAPER).join(", ")}, ` +
      `or a size such as "100x150mm" with sides of ${MIN_SIDE} to ${MAX_SIDE} pt.`,
  );
}

/** `wanted` is in lower case. */
export function namedPaper(wanted: string): PageSize & { name: string } | undefined {
  const [name, sides] = Object.entries(PAPER).find(([name]) => name.toLowerCase() === wanted) ?? [];
  return sides && { name: name!, width: sides[0], height: sides[1] };
}

/** As `paperSize` would read it back. */
export function paperName(size: PageSize): string {
  const { width, height } = oriented(size, "portrait");
  const [name] = Object.entries(PAPER).find(([, sides]) => Math.hypot(sides[0] - width, sides[1] - height) < 1) ?? [];
  return name ?? `${Math.round(size.width)}x${Math.round(size.height)}pt`;
}

export function isPageSize({ width, height }: PageSize): boolean {
  return Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE;
}

export function orientationOf({ width, height }: PageSize): Orientation {
  return width > height ? "landscape" : "portrait";
}

export function oriented({ width, height }: PageSize, orientation: Orientation): PageSize {
  return orientationOf({ width, height }) === orientation ? { width, height } : { width: height, height: width };
}
