// Unicode's mathematical alphabets, by their `mathvariant` names.

const LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
const DIGITS = "0123456789";

/** Where each starts. */
const ALPHABETS = new Map<string, [latin: number, greek?: number, digits?: number]>([
  ["bold", [0x1d400, 0x1d6a8, 0x1d7ce]],
  ["italic", [0x1d434, 0x1d6e2]],
  ["bold-italic", [0x1d468, 0x1d71c, 0x1d7ce]],
  ["script", [0x1d49c]],
  ["bold-script", [0x1d4d0]],
  ["fraktur", [0x1d504]],
  ["double-struck", [0x1d538, undefined, 0x1d7d8]],
  ["bold-fraktur", [0x1d56c]],
  ["sans-serif", [0x1d5a0, undefined, 0x1d7e2]],
  ["bold-sans-serif", [0x1d5d4, 0x1d756, 0x1d7ec]],
  ["sans-serif-italic", [0x1d608]],
  ["sans-serif-bold-italic", [0x1d63c, 0x1d790]],
  ["monospace", [0x1d670, undefined, 0x1d7f6]],
]);

/** Letters that Unicode had already, each after its plain form. */
const OLDER: Record<string, string | undefined> = {
  "italic": "hℎ",
  "script": "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ",
  "fraktur": "CℭHℌIℑRℜZℨ",
  "double-struck": "CℂHℍNℕPℙQℚRℝZℤ",
};
const DOTLESS = "ıȷ", ITALIC_DOTLESS = 0x1d6a4;

/** The code point of a character in an alphabet, or its own if the alphabet lacks it. */
export function inAlphabet(character: string, variant: string): number {
  const starts = ALPHABETS.get(variant);
  if (!starts) return character.codePointAt(0)!;
  let at = LATIN.indexOf(character);
  if (at >= 0) {
    const older = OLDER[variant]?.indexOf(character) ?? -1;
    return older >= 0 ? OLDER[variant]!.charCodeAt(older + 1) : starts[0] + at;
  }
  if (starts[1] && (at = GREEK.indexOf(character)) >= 0) return starts[1] + at;
  if (starts[2] && (at = DIGITS.indexOf(character)) >= 0) return starts[2] + at;
  if (variant === "italic" && (at = DOTLESS.indexOf(character)) >= 0) return ITALIC_DOTLESS + at;
  return character.codePointAt(0)!;
}

/** The alphabet that a Latin letter or a digit is from. */
export function alphabetOf(character: string): string | undefined {
  const code = character.codePointAt(0)!, plain = character.normalize("NFKC");
  if (plain === character || plain.length > 1) return undefined;
  for (const variant of ALPHABETS.keys()) if (inAlphabet(plain, variant) === code) return variant;
  return undefined;
}
