import { UserError } from "../model/errors.ts";

/** Above a 108-megapixel photograph. */
export const MAX_PIXELS = 120_000_000;
/** For formats that are unpacked to be checked: 50 megapixels of 8-bit colour with alpha. */
export const MAX_DECODED_BYTES = 200_000_000;
export const MAX_SIDE = 65_535;
export const MAX_PROFILE_BYTES = 4 << 20;

/** Judges a picture by its header, before anything is allocated for it. */
export function checkSize(format: string, columns: number, rows: number, decodedBitsPerPixel = 0): void {
  if (columns === 0 || rows === 0) throw damaged(format, "its width or height is zero");
  const most = Math.min(MAX_PIXELS, MAX_DECODED_BYTES * 8 / decodedBitsPerPixel);
  if (columns * rows <= most && Math.max(columns, rows) <= MAX_SIDE) return;
  throw new UserError(
    "limit_exceeded",
    `The ${format} is ${columns} × ${rows} pixels; the limit for its kind is ${Math.floor(most / 1e6)} megapixels ` +
      `and ${MAX_SIDE} pixels a side. Scale it down.`,
  );
}

export function damaged(format: string, cause: string): UserError {
  return new UserError("invalid_image", `The ${format} is damaged: ${cause}. Export it again.`);
}

export function truncated(format: string): UserError {
  return new UserError("invalid_image", `The ${format} is truncated. Send the whole file, or give its path.`);
}
