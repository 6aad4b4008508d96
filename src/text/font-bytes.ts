// Whole font files, for the libraries that set text themselves.
import type { TextStyle } from "../model/style.ts";
import { fontStack } from "./fallback.ts";
import { itemize } from "./itemize.ts";
import { NAME_IDS } from "./sfnt.ts";

export function familyBytes(family: string, bold = false, italic = false): Uint8Array {
  return fontStack({ family, bold, italic }).primary.bytes();
}

/** The fonts that `text` would be set in, in order of first use, each with the family name inside its file. */
export function fontsCovering(
  text: string,
  style: Pick<TextStyle, "family" | "bold" | "italic" | "language">,
): { family: string; bytes: Uint8Array }[] {
  const { items } = itemize([{ text, style: { ...style, size: 1, color: 0, monochrome: true } }], {});
  return [...new Set(items.map((item) => item.face))].map((face) => {
    const sfnt = face.sfnt();
    return { family: sfnt.name(NAME_IDS.typographicFamily) ?? sfnt.name(NAME_IDS.family)!, bytes: face.bytes() };
  });
}
