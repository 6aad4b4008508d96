import { codePointName, firstOf } from "./wording.ts";

/** Something that was asked for and is not on the page as asked. `message` ends with the fix. */
export interface Warning {
  code: string;
  message: string;
  block_id?: string;
  page_number?: number;
}

const NAMED_CODE_POINTS = 12;

export function missingGlyphWarning(codePoints: Iterable<number>): Warning {
  const names = firstOf([...new Set(codePoints)].map(codePointName), NAMED_CODE_POINTS);
  return {
    code: "missing_glyph",
    message: `No font has ${names}, ` +
      "so a box is drawn instead. Use other characters, or add a font that has them to fonts_dir.",
  };
}
