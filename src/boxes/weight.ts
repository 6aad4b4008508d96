// Estimates of memory, for the store's budget. They were measured on laid-out documents.

/** A box with its fragment and what it remembers. */
export const BOX_BYTES = 900;
export const CHARACTER_BYTES = 8;
export const LINE_BYTES = 350;
export const CELL_BYTES = 64;

/** Laid-out text. Each line end starts a line, and a narrow page may start one at every word. */
export function textWeight(text: string): number {
  let lineEnds = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineEnds++;
  return text.length * CHARACTER_BYTES + lineEnds * LINE_BYTES;
}
