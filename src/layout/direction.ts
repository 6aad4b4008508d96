import type { Block } from "../model/blocks.ts";
import type { TextStyle } from "../model/style.ts";
import { simpleWidth, typeset } from "../text/typeset.ts";
import { childrenOf, plainText } from "./headings.ts";

const OPENING_LENGTH = 80;

export function readsRightToLeft(text: string, style: TextStyle): boolean {
  const opening = text.slice(0, OPENING_LENGTH).toWellFormed();
  return Number.isNaN(simpleWidth(opening, style)) && typeset([{ text: opening, style }]).direction === "rtl";
}

/** Lists, quotations and notes face the way that their first paragraph reads. */
export function startsRightToLeft([first]: readonly Block[]): boolean {
  if (first?.kind !== "paragraph") return first !== undefined && startsRightToLeft(childrenOf(first));
  return first.direction ? first.direction === "rtl" : readsRightToLeft(plainText(first), first.spans[0].style);
}
