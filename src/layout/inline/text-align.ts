import type { Style } from "../../style/style.ts";

export type LineAlignment = "left" | "right" | "center" | "justify";

/** `last` is for a line that a forced break or the end of the text closes. */
export function lineAlignment({ textAlign, textAlignLast }: Style, rtl: boolean, last: boolean): LineAlignment {
  const align = !last
    ? textAlign
    : textAlignLast !== "auto"
    ? textAlignLast
    : textAlign === "justify"
    ? "start"
    : textAlign;
  return align === "start" || align === "end" ? (align === "start") === rtl ? "right" : "left" : align;
}

/** From the left of the room. A line that is too long starts where it should and runs over at its end. */
export function alignmentOffset(align: LineAlignment, rtl: boolean, slack: number): number {
  if (slack < 0 || align === "justify") return rtl ? slack : 0;
  return align === "left" ? 0 : align === "right" ? slack : slack / 2;
}
