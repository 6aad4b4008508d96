/** Something that was asked for and is not on the page as asked. `message` ends with the fix. */
export interface Warning {
  code: string;
  message: string;
  block_id?: string;
  page_number?: number;
}

const NAMED_CODE_POINTS = 12;

export function missingGlyphWarning(codePoints: Iterable<number>): Warning {
  const names = [...new Set(codePoints)].map((point) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`);
  const unnamed = names.length - NAMED_CODE_POINTS;
  return {
    code: "missing_glyph",
    message:
      `No font has ${names.slice(0, NAMED_CODE_POINTS).join(", ")}${unnamed > 0 ? ` and ${unnamed} more` : ""}, ` +
      "so a box is drawn instead. Use other characters, or add a font that has them to fonts_dir.",
  };
}
