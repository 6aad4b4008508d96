// Our own look for a table of data: quiet horizontal rules, a tinted header, and a stronger rule above the totals.
import type { Sides } from "../model/style.ts";
import { CELL_PADDING, PALETTE } from "../model/theme.ts";
import { NO_BORDER } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import type { Stroke } from "../style/values.ts";

export type SectionKind = "head" | "body" | "foot";

/** Above and below a table, in ems. */
export const TABLE_GAP = 0.9;
export const BOLD = 700;

const RULE: Stroke = { width: 0.5, style: "solid", color: PALETTE.rule };
export const STRONG_RULE: Stroke = { width: 0.75, style: "solid", color: PALETTE.strongRule };

export const CELL_LOOK: Record<SectionKind, Partial<Style>> = {
  head: {
    backgroundColor: PALETTE.tint,
    border: { ...NO_BORDER, bottom: STRONG_RULE },
    verticalAlign: "bottom",
    fontWeight: BOLD,
  },
  body: { border: { ...NO_BORDER, bottom: RULE }, verticalAlign: "top" },
  foot: { border: { ...NO_BORDER, top: STRONG_RULE }, verticalAlign: "top", fontWeight: BOLD },
};

export function cellPadding(fontSize: number): Sides {
  const [y, x] = CELL_PADDING.map((ems) => ems * fontSize);
  return { top: y, right: x, bottom: y, left: x };
}
