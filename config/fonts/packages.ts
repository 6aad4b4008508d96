import { type BuiltIn, builtInId, COLOR_EMOJI_FONT, nearestBuiltIn, weightsOf } from "../../src/text/built-in.ts";

const VERSIONS: Record<string, string> = {
  "arimo": "0.4.3",
  "tinos": "0.4.2",
  "cousine": "0.4.3",
  "inter": "0.4.3",
  "source-serif-4": "0.4.2",
  "jetbrains-mono": "0.4.1",
  "carlito": "0.4.1",
  "gelasio": "0.4.1",
  "twemoji": "15.0.3",
  "noto-emoji": "0.4.7",
  "noto-sans": "0.4.2",
  "noto-sans-arabic": "0.4.3",
  "noto-sans-armenian": "0.4.2",
  "noto-sans-bengali": "0.4.4",
  "noto-sans-devanagari": "0.4.2",
  "noto-sans-ethiopic": "0.4.2",
  "noto-sans-georgian": "0.4.3",
  "noto-sans-gujarati": "0.4.2",
  "noto-sans-gurmukhi": "0.4.1",
  "noto-sans-jp": "0.4.3",
  "noto-sans-kannada": "0.4.3",
  "noto-sans-khmer": "0.4.3",
  "noto-sans-kr": "0.4.3",
  "noto-sans-lao": "0.4.2",
  "noto-sans-malayalam": "0.4.2",
  "noto-sans-math": "0.4.2",
  "noto-sans-myanmar": "0.4.2",
  "noto-sans-oriya": "0.4.2",
  "noto-sans-sc": "0.4.3",
  "noto-sans-sinhala": "0.4.2",
  "noto-sans-symbols": "0.4.1",
  "noto-sans-symbols-2": "0.4.1",
  "noto-sans-tamil": "0.4.3",
  "noto-sans-tc": "0.4.3",
  "noto-sans-telugu": "0.4.2",
  "noto-sans-thaana": "0.4.2",
  "noto-sans-thai": "0.4.2",
};

const WEIGHT_NAMES = ["Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black"];

/** Every font file that ships. */
export const FONT_FILES: BuiltIn[] = Object.keys(VERSIONS).flatMap((font) => {
  const styles = weightsOf(font).flatMap((weight) =>
    [false, true].map((italic) => nearestBuiltIn(font, weight, italic))
  );
  return [...new Map(styles.map((file) => [builtInId(file), file])).values()];
});

/** As `name@version`. */
export function fontPackage({ font }: BuiltIn): string {
  return `${font === COLOR_EMOJI_FONT ? "twemoji-colr-font" : `@expo-google-fonts/${font}`}@${VERSIONS[font]}`;
}

/** The folder of that package in which the file lies alone. */
export function styleFolder({ font, weight, italic }: BuiltIn): string {
  return font === COLOR_EMOJI_FONT ? "" : weight + WEIGHT_NAMES[weight / 100 - 1] + (italic ? "_Italic" : "");
}
