import { BOLD, nearest, REGULAR, styleDistance } from "./weights.ts";

/** One font file that ships inside the program. `config/assets.ts` takes it from `@expo-google-fonts/<font>`. */
export interface BuiltIn {
  font: string;
  weight: number;
  italic: boolean;
}

/** Each has the widths of the standard font that it stands for. */
export const STANDARD_FONTS: Record<string, string> = { helvetica: "arimo", times: "tinos", courier: "cousine" };

/** The font of each built-in family. Every weight of these has an italic. */
export const FAMILY_FONTS: Record<string, string> = {
  ...STANDARD_FONTS,
  "inter": "inter",
  "source serif": "source-serif-4",
  "jetbrains mono": "jetbrains-mono",
  "carlito": "carlito",
  "gelasio": "gelasio",
};

/** Of the fonts that have more than regular and bold. */
const WEIGHTS: Record<string, number[]> = {
  "inter": [100, 200, 300, 400, 500, 600, 700, 800, 900],
  "source-serif-4": [300, 400, 500, 600, 700, 900],
  "jetbrains-mono": [300, 400, 500, 600, 700, 800],
  "gelasio": [400, 500, 600, 700],
};

/** The room, in ems above and below the baseline, that a script's stacked marks need. */
export type ScriptRoom = readonly [ascent: number, descent: number];

/** Regular and bold. Hebrew is in the core fonts. */
export const SCRIPT_FONTS: Record<string, ScriptRoom | undefined> = {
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
export const EMOJI_FONT = "noto-emoji", COLOR_EMOJI_FONT = "twemoji";
export const SYMBOL_FONTS = ["noto-sans-symbols", "noto-sans-symbols-2", "noto-sans-math", EMOJI_FONT];

export function isStandard(font: string): boolean {
  return Object.values(STANDARD_FONTS).includes(font);
}

function isFamily(font: string): boolean {
  return Object.values(FAMILY_FONTS).includes(font);
}

/** Whether its widths and kerning are stored. The book serif's are not, because it forms ligatures. */
export function isCore(font: string): boolean {
  return isFamily(font) && font !== FAMILY_FONTS["source serif"];
}

/** What the themes' tables ask of a font's regular file. Its widths and kerning are also stored with these features. */
const TABLE_FEATURES: Record<string, string | undefined> = {
  [FAMILY_FONTS.inter]: "tnum=1",
  [FAMILY_FONTS["source serif"]]: "liga=0,clig=0,calt=0",
};

export function tableFeaturesOf({ font, weight, italic }: BuiltIn): string | undefined {
  return weight === REGULAR && !italic ? TABLE_FEATURES[font] : undefined;
}

export function weightsOf(font: string): number[] {
  return WEIGHTS[font] ?? (isFamily(font) || font in SCRIPT_FONTS ? [REGULAR, BOLD] : [REGULAR]);
}

/** The file of `font` that is nearest to a style. */
export function nearestBuiltIn(font: string, wanted: number, italic: boolean): BuiltIn {
  const weight = nearest(weightsOf(font), (own) => styleDistance([own, own], false, wanted, false));
  return { font, weight, italic: italic && isFamily(font) };
}

export function builtInId({ font, weight, italic }: BuiltIn): string {
  return font + (weight === REGULAR ? "" : weight === BOLD ? "-bold" : `-${weight}`) + (italic ? "-italic" : "");
}

/** The default family is stored unpacked, because the first PDF waits for it. */
export function fontAsset(file: BuiltIn): string {
  return `fonts/${builtInId(file)}.ttf${file.font === STANDARD_FONTS.helvetica ? "" : ".zst"}`;
}

export function coverageAsset(file: BuiltIn): string {
  return `fonts/${builtInId(file)}.coverage`;
}

export function metricsAsset(file: BuiltIn, features?: string): string {
  return `fonts/${builtInId(file)}${features ? "-tables" : ""}.metrics${isStandard(file.font) ? "" : ".zst"}`;
}
