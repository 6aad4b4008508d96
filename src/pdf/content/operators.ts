import { operatorCode } from "./lexer.ts";

/** By their own names, where those are identifiers. */
const SPELLINGS = {
  fEvenOdd: "f*",
  BEvenOdd: "B*",
  bEvenOdd: "b*",
  WEvenOdd: "W*",
  nextLine: "T*",
  showBelow: "'",
  showSpaced: '"',
};

// deno-fmt-ignore
const PLAIN = [
  "q", "Q", "cm", "w", "gs", "m", "l", "c", "v", "y", "h", "re", "S", "s", "f", "F", "B", "b", "n", "W",
  "BT", "ET", "Tc", "Tw", "Tz", "TL", "Tf", "Tr", "Ts", "Td", "TD", "Tm", "Tj", "TJ",
  "CS", "cs", "SC", "SCN", "sc", "scn", "G", "g", "RG", "rg", "K", "k", "sh", "BI", "Do", "DP", "BMC", "BDC", "EMC",
] as const;

/** The operators of a content stream, as the lexer returns them. */
export const OP = {
  // Spreading gives the object fixed places for its properties, which the compiler then folds to constants.
  ...Object.fromEntries(
    [...PLAIN.map((name) => [name, name]), ...Object.entries(SPELLINGS)]
      .map(([name, spelling]) => [name, operatorCode(spelling)]),
  ),
} as Record<typeof PLAIN[number] | keyof typeof SPELLINGS, number>;
