import { UserError } from "../../model/errors.ts";
import type { Rect } from "../../model/frames.ts";

const LENGTH = { type: "number" } as const;

/** A place on a page, spelt as `extract_text` gives it and `redact_pdf` takes it. */
export const BOX_PARAMETERS = {
  page_number: { type: "integer" },
  x: LENGTH,
  y: LENGTH,
  width: LENGTH,
  height: LENGTH,
} as const;

export function boxArgument(
  { page_number, x, y, width, height }: Partial<Rect> & { page_number?: number },
  name: string,
): Rect {
  if (page_number !== undefined && x !== undefined && y !== undefined && width! > 0 && height! > 0) {
    return { x, y, width: width!, height: height! };
  }
  throw new UserError("invalid_argument", `${name} needs page_number, x, y, and a width and height above 0.`);
}

export function requireCount(list: unknown[], name: string, most: number): void {
  if (list.length === 0) throw new UserError("invalid_argument", `${name} is empty. Give at least one.`);
  if (list.length > most) {
    throw new UserError("limit_exceeded", `${name} has more than ${most} entries. Make several calls.`);
  }
}
