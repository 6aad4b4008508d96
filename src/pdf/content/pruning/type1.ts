import { Buffer } from "node:buffer";
import { ENCODING_ENTRY, type Type1Program } from "../fonts/type1.ts";

/** The constants of eexec encryption (Adobe Type 1 Font Format, chapter 7). */
const [EEXEC_KEY, C1, C2] = [55665, 52845, 22719];
const TRAILER = "0".repeat(64);
const GLYPH_START = /\/([^\s/]+)\s+(\d+)\s+(?:RD|-\|) /g;
const GLYPH_END = /\s*(?:ND|\|-|(?:noaccess\s+)?def)\s*/y;

/** The font's clear text, encrypted part and trailer, with only the glyphs whose names pass the test. */
export function prunedType1({ bytes, clearText }: Type1Program, keeps: (name: string) => boolean): Buffer[] {
  const start = clearText.length +
    /^[ \t\r\n]*/.exec(bytes.toString("latin1", clearText.length, clearText.length + 8))![0].length;
  const trailer = bytes.indexOf(TRAILER, start), end = trailer < 0 ? bytes.length : trailer;
  const stored = bytes.subarray(start, end), isHex = /^[\da-f]{4}/i.test(stored.toString("latin1", 0, 4));
  const cipher = isHex ? Buffer.from(stored.toString("latin1").replace(/\s/g, ""), "hex") : stored;
  const source = crypted(cipher, false).toString("latin1");
  let at = source.indexOf("/CharStrings");
  if (at < 0 || !clearText.startsWith("%")) throw new RangeError("No outlines");
  let pruned = source.slice(0, GLYPH_START.lastIndex = at);
  for (let glyph; (glyph = GLYPH_START.exec(source));) {
    GLYPH_END.lastIndex = GLYPH_START.lastIndex + Number(glyph[2]);
    if (!GLYPH_END.test(source)) throw new RangeError("An outline has no end");
    pruned += source.slice(at, glyph[1] === ".notdef" || keeps(glyph[1]) ? GLYPH_END.lastIndex : glyph.index);
    at = GLYPH_START.lastIndex = GLYPH_END.lastIndex;
  }
  const head = clearText.replace(ENCODING_ENTRY, (entry, _, name) => keeps(name) ? entry : "");
  const tail = source.slice(at).replace(/(?<=closefile)[^]*/, "\n");
  return [Buffer.from(`${head}\n`, "latin1"), crypted(Buffer.from(pruned + tail, "latin1"), true), bytes.subarray(end)];
}

function crypted(input: Buffer, encrypts: boolean): Buffer {
  const output = Buffer.alloc(input.length);
  for (let at = 0, state = EEXEC_KEY; at < input.length; at++) {
    output[at] = input[at] ^ state >> 8;
    state = Math.imul((encrypts ? output[at] : input[at]) + state, C1) + C2 & 0xffff;
  }
  return output;
}
