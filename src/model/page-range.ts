import { UserError } from "./errors.ts";

/** Repeats are allowed, so a short text could otherwise name any number of pages. */
const MAX_PAGES_NAMED = 100_000;
const PART = /^(\d+|last|end)?(?:(-)(\d+|last|end)?)?$/;

/**
 * Reads pages as printed, such as `1-3,7`, `5-`, `9-7`, `last`, `odd` or `all`.
 * Returns indices from 0, in the order given.
 */
export function parsePageRange(text: string, pageCount: number): number[] {
  const indices: number[] = [];
  for (const written of text.toLowerCase().split(/[,;]/)) {
    const part = written.split(/[-‐–—]/).map((side) => side.trim()).join("-");
    if (part === "") continue;
    const [first, last, step] = readPart(part, pageCount);
    for (let page = first; step > 0 ? page <= last : page >= last; page += step) indices.push(page - 1);
    if (indices.length > MAX_PAGES_NAMED) {
      throw new UserError("limit_exceeded", `pages names more than ${MAX_PAGES_NAMED} pages. Name fewer.`);
    }
  }
  if (indices.length === 0) {
    throw new UserError("invalid_page_range", `pages names no page. Use a range such as "1-3,7".`);
  }
  return indices;
}

function readPart(part: string, pageCount: number): [first: number, last: number, step: number] {
  if (part === "all") return [1, pageCount, 1];
  if (part === "odd" || part === "even") return [part === "odd" ? 1 : 2, pageCount, 2];
  const [, from, dash, to] = PART.exec(part) ?? [];
  // "-2" could mean the first two pages or the last but one.
  if (from === undefined) {
    throw new UserError(
      "invalid_page_range",
      `Cannot read ${JSON.stringify(part.slice(0, 40))} in pages. Use a range such as "1-3,7", "5-" or "last".`,
    );
  }
  const pageOf = (word = "last"): number => checkedPageNumber(/\d/.test(word) ? Number(word) : pageCount, pageCount);
  const first = pageOf(from);
  const last = dash ? pageOf(to) : first;
  return [first, last, first <= last ? 1 : -1];
}

export function checkedPageNumber(pageNumber: number, pageCount: number): number {
  if (pageNumber >= 1 && pageNumber <= pageCount) return pageNumber;
  throw new UserError(
    "invalid_page_range",
    `There is no page ${pageNumber}: pages count from 1, and the document has ${pageCount}.`,
  );
}

/** The inverse of `parsePageRange`. */
export function formatPageRange(indices: readonly number[]): string {
  const parts: string[] = [];
  for (let start = 0, end = 0; start < indices.length; start = ++end) {
    while (indices[end + 1] === indices[end] + 1) end++;
    parts.push(start === end ? `${indices[start] + 1}` : `${indices[start] + 1}-${indices[end] + 1}`);
  }
  return parts.join(",");
}
