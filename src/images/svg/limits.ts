import { UserError } from "../../model/errors.ts";

export const MAX_SVG_BYTES = 32 << 20;
export const MAX_ELEMENTS = 200_000;
export const MAX_ATTRIBUTES = 500;
export const MAX_TEXT_LENGTH = 100_000;
export const MAX_VARIABLE_USES = 200_000;
/** Once text, markers and `use` have been spelled out. */
export const MAX_SHAPES = 400_000;
export const MAX_EMBEDDED_IMAGES = 1000;
export const MAX_RESVG_BYTES = 384 << 20;
export const MAX_HEAP_MIB = 512;

/** A small file can only take long by multiplying itself, so it gets less time than a large one. */
export function timeLimitMs(sourceLength: number): number {
  return Math.round(Math.min(20_000, 5000 + sourceLength / 500));
}

export function tooComplex(cause: string): UserError {
  return new UserError("limit_exceeded", `The SVG ${cause}. Simplify it, or export it as a PNG.`);
}
