// Asks HarfBuzz, once, what the program would otherwise have to load it and each font to learn.
import { readAsset } from "../../src/assets/read.ts";
import { type BuiltIn, fontAsset, isStandard } from "../../src/text/built-in.ts";
import { builtInOptions } from "../../src/text/face.ts";
import { HarfBuzzFont } from "../../src/text/harfbuzz.ts";
import { encodeMetrics, type MeasuredCharacter } from "../../src/text/metrics.ts";

/** Characters that the core fonts set with one glyph each and no more than pair kerning. */
const SIMPLE_RANGES = [
  " ~",
  "\u00a0\u00ac",
  "\u00ae\u017f", // Latin-1 after the soft hyphen, and Latin Extended-A
  "\u01a0\u01a1",
  "\u01af\u01b0",
  "\u0218\u021b",
  "\u0386\u03ce", // Greek
  "\u0400\u045f", // Cyrillic
  "\u0490\u0491",
  "\u1ea0\u1ef9", // Vietnamese
  "\u2013\u2022",
  ...Array.from("…‰′″‹›€№™←↑→↓−≈≠≤≥■□▪○●◦", (character) => character + character),
];

/** The other core fonts have many weights and far more kerning, so less of them is stored. */
const WESTERN_RANGES = [" ~", "\u00a0\u00ac", "\u00ae\u00ff", "\u2013\u2022", "……", "€€", "™™", "←←", "→→", "−−"];

function load(file: BuiltIn, features?: string): HarfBuzzFont {
  return new HarfBuzzFont(readAsset(fontAsset(file)), builtInOptions(file, features));
}

export function measureCoverage(file: BuiltIn): Uint8Array {
  return load(file).coverage();
}

export function measureMetrics(file: BuiltIn, features?: string): Uint8Array {
  const font = load(file, features);
  const alphabet = (isStandard(file.font) ? SIMPLE_RANGES : WESTERN_RANGES).flatMap(expand).filter((character) => {
    const shaped = font.shape(character);
    return shaped.count === 1 && shaped.glyph(0) !== 0;
  });
  const scripts = alphabet.map(scriptOf);
  const none: MeasuredCharacter = { unit: 0, glyph: 0, advance: 0, kerning: new Array(alphabet.length + 1).fill(0) };
  return encodeMetrics([
    none,
    ...alphabet.map((left, index) => {
      const glyph = font.shape(left).glyph(0), advance = font.advance(glyph);
      const kerning = [...none.kerning];
      for (const [script, slots] of Map.groupBy(alphabet.keys(), (i) => scripts[index] ?? scripts[i] ?? "a")) {
        const pairs = font.shape(script + slots.map((i) => left + alphabet[i]).join(""));
        if (pairs.count !== 1 + slots.length * 2) throw new Error(`${left} forms a ligature in ${file.font}`);
        slots.forEach((i, pair) => kerning[i + 1] = pairs.advance(1 + pair * 2) - advance);
      }
      return { unit: left.charCodeAt(0), glyph, advance, kerning };
    }),
  ]);
}

/** A letter of the character's script. A font kerns each script apart, and a text's first letter says which it is. */
function scriptOf(character: string): string | undefined {
  if (/\p{sc=Greek}/u.test(character)) return "α";
  if (/\p{sc=Cyrillic}/u.test(character)) return "я";
  return /\p{sc=Latin}/u.test(character) ? "a" : undefined;
}

function expand(range: string): string[] {
  const first = range.charCodeAt(0);
  return Array.from({ length: range.charCodeAt(1) - first + 1 }, (_, i) => String.fromCharCode(first + i));
}
