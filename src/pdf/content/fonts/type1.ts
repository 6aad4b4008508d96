import type { Buffer } from "node:buffer";
import { namedEncoding } from "./tables.ts";

/** One entry of the encoding in a font's clear text. Its groups are the code, in decimal or as `8#101`, and the name. */
export const ENCODING_ENTRY = /dup\s+(8#\d+|\d+)\s*\/([^\s/]+)\s+put/g;

/** A Type 1 font: clear text, and then encrypted outlines. */
export class Type1Program {
  readonly clearText: string;

  constructor(readonly bytes: Buffer) {
    const end = bytes.indexOf("eexec");
    this.clearText = bytes.toString("latin1", 0, end < 0 ? bytes.length : end + "eexec".length);
  }

  /** The glyph name of each code. */
  encoding(): (string | undefined)[] {
    if (/\/Encoding\s+StandardEncoding/.test(this.clearText)) return namedEncoding("StandardEncoding")!;
    const names: string[] = [];
    for (const [, digits, name] of this.clearText.matchAll(ENCODING_ENTRY)) {
      const code = digits.startsWith("8#") ? parseInt(digits.slice(2), 8) : Number(digits);
      if (code < 256) names[code] = name;
    }
    return names;
  }
}
