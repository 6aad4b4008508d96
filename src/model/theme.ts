import type { TextStyle } from "./style.ts";

/** The colours that every default is drawn from. */
export const PALETTE = {
  ink: 0x1a1d21,
  muted: 0x5b6470,
  rule: 0xd5dae0,
  strongRule: 0x8a939e,
  tint: 0xeef1f5,
  link: 0x0b57b8,
} as const;

export const DEFAULT_FONT: TextStyle = { family: "helvetica", size: 11, color: PALETTE.ink };

/** A line's advance as a multiple of the font size, where a paragraph sets none. */
export const DEFAULT_LINE_SPACING = 1.25;

/** Above and below, and to each side of, a table cell's text, in ems. */
export const CELL_PADDING = [0.36, 0.55] as const;
