import { UserError } from "../model/errors.ts";

/** Elements inside elements. Each level of a list takes two. */
export const MAX_DEPTH = 256;
/** Elements in one call, plain table cells aside. */
export const MAX_ELEMENTS = 1_500_000;
/** Paragraphs, items and the like among them, which cost several times as much to lay out. */
export const MAX_BLOCKS = 300_000;
/** Rows times columns. */
export const MAX_CELLS = 2_000_000;
export const MAX_COLUMNS = 1_000;
/** What the Markdown parser makes of the text: five or more tokens for a list item, none for a plain table cell. */
export const MAX_MARKDOWN_TOKENS = 1_000_000;
export const MAX_MARKDOWN_LINES = 1_000_000;
/** Different images in one call. */
export const MAX_IMAGES = 2_000;
/** Names, numbers and signs in one style sheet. Bootstrap has 60,000. */
export const MAX_CSS_TOKENS = 2_000_000;
/** Linked and imported style sheets in one call, and likewise `@font-face` files. */
export const MAX_STYLE_FILES = 100;
export const MAX_TAILWIND_CLASSES = 20_000;
/** Tests of a selector against an element, in one call. */
export const MAX_STYLE_STEPS = 60_000_000;

export function limitExceeded(subject: string, limit: number, unit: string, advice: string): UserError {
  return new UserError("limit_exceeded", `${subject} has more than ${limit.toLocaleString("en")} ${unit}. ${advice}`);
}

export function checkTableSize(rows: number, columns: number): void {
  if (columns > MAX_COLUMNS) throw limitExceeded("The table", MAX_COLUMNS, "columns", "Split it into several tables.");
  if (rows * columns > MAX_CELLS) throw limitExceeded("The table", MAX_CELLS, "cells", "Split it into several tables.");
}
