/** One font file that ships inside the program. `config/assets.ts` takes it from `@expo-google-fonts/<font>`. */
export interface BuiltIn {
  font: string;
  bold: boolean;
  italic: boolean;
}

/** Each has the widths of the font that it stands for, and all four styles. */
export const CORE_FONTS: Record<string, string> = { helvetica: "arimo", times: "tinos", courier: "cousine" };

/** The room, in ems above and below the baseline, that a script's stacked marks need. */
export type Room = readonly [ascent: number, descent: number];

/** Regular and bold. Hebrew is in the core fonts. */
export const SCRIPT_FONTS: Record<string, Room | undefined> = {
  "noto-sans-arabic": [1.05, 0.55],
  "noto-sans-devanagari": [1, 0.45],
  "noto-sans-bengali": [1, 0.45],
  "noto-sans-gurmukhi": [1, 0.45],
  "noto-sans-gujarati": [1, 0.45],
  "noto-sans-oriya": [1, 0.5],
  "noto-sans-tamil": [1, 0.45],
  "noto-sans-telugu": [1, 0.6],
  "noto-sans-kannada": [1, 0.6],
  "noto-sans-malayalam": [1, 0.45],
  "noto-sans-sinhala": [1, 0.45],
  "noto-sans-thai": [1.1, 0.4],
  "noto-sans-lao": [1.15, 0.4],
  "noto-sans-khmer": [1.1, 0.55],
  "noto-sans-myanmar": [1.1, 0.65],
  "noto-sans-thaana": [1.1, 0.45],
  "noto-sans-armenian": undefined,
  "noto-sans-georgian": undefined,
  "noto-sans-ethiopic": undefined,
  "noto-sans": undefined,
};

/** Regular only, like the symbol fonts: their bold faces would add 16 MB. */
export const HAN_FONTS = ["noto-sans-sc", "noto-sans-tc", "noto-sans-jp", "noto-sans-kr"];
export const EMOJI_FONT = "noto-emoji";
export const SYMBOL_FONTS = ["noto-sans-symbols", "noto-sans-symbols-2", "noto-sans-math", EMOJI_FONT];

export function isCore(font: string): boolean {
  return Object.values(CORE_FONTS).includes(font);
}

/** The file of `font` that is nearest to a style. */
export function nearestBuiltIn(font: string, bold: boolean, italic: boolean): BuiltIn {
  const core = isCore(font);
  return { font, bold: bold && (core || font in SCRIPT_FONTS), italic: italic && core };
}

export function builtInId({ font, bold, italic }: BuiltIn): string {
  return font + (bold ? "-bold" : "") + (italic ? "-italic" : "");
}

/** The default family is stored unpacked, because the first PDF waits for it. */
export function fontAsset(file: BuiltIn): string {
  return `fonts/${builtInId(file)}.ttf${file.font === CORE_FONTS.helvetica ? "" : ".zst"}`;
}

export function coverageAsset(file: BuiltIn): string {
  return `fonts/${builtInId(file)}.coverage`;
}

export function metricsAsset(file: BuiltIn): string {
  return `fonts/${builtInId(file)}.metrics`;
}
