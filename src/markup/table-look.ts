import type { CellStyle } from "../model/blocks.ts";
import type { Border, Sides } from "../model/style.ts";
import { PALETTE } from "../model/theme.ts";

export type Section = "head" | "body" | "foot";

/** Above and below a table, in ems. */
export const TABLE_GAP = 0.9;

const RULE: Border = { width: 0.5, color: PALETTE.rule };
const STRONG_RULE: Border = { width: 0.75, color: PALETTE.strongRule };

/** The default look: quiet horizontal rules, a tinted header, and a stronger rule above the totals. */
export const SECTION_LOOK: Record<Section, Omit<CellStyle, "text">> = {
  head: { background: PALETTE.tint, border: { bottom: STRONG_RULE }, verticalAlign: "bottom", header: true },
  body: { border: { bottom: RULE } },
  foot: { border: { top: STRONG_RULE } },
};

export function cellPadding(fontSize: number): Sides {
  return { top: fontSize * 0.36, right: fontSize * 0.55, bottom: fontSize * 0.36, left: fontSize * 0.55 };
}
