import { UserError } from "../model/errors.ts";

/** A few lines of CSS can ask for a thousand shadows on each of a thousand boxes. */
const MAX_SHAPES = 300_000;

let spent = 0;

export function startPage(): void {
  spent = 0;
}

/** Counts the shapes from which one page's effects are built. */
export function spend(shapes: number): void {
  if ((spent += shapes) <= MAX_SHAPES) return;
  throw new UserError(
    "limit_exceeded",
    `One page's shadows, blurs and gradients take over ${MAX_SHAPES} shapes. Replace its block with one that has fewer.`,
  );
}
